"""Disposable folders of files that are opened memory-mapped, as the search index is."""

import json
import os
import shutil
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from skoscope.errors import ReplacedError
from skoscope.storage.cache import Parts, installation
from skoscope.storage.database import Database

_FOLDER = Path("cache", "search")
_MANIFEST = "manifest.json"
_REPLACED = "The search index was replaced while it was being opened. Ask again."
_SECONDS_BETWEEN_LOOKS = 0.005


@dataclass(frozen=True)
class Recipe:
    """All that a folder's content depends on."""

    name: str
    files: Sequence[str]
    """The corpora and annotation sets. The folder lasts no longer than they do."""
    version: str = ""
    """A folder of another version is replaced."""


class _Watch:
    """The files that this process has mapped. Reading one that was cut short would kill it."""

    def __init__(self) -> None:
        self.stamps: dict[str, list[int]] = {}
        self._era, self._looked = 0, 0.0

    def era(self) -> int:
        """A number that changes when any is touched. Nothing mapped earlier may then be read."""
        if (now := time.monotonic()) - self._looked > _SECONDS_BETWEEN_LOOKS:
            try:
                whole = all(_stamp(path) == stamp for path, stamp in self.stamps.copy().items())
            except OSError:
                whole = False
            if not whole:
                self._era, self.stamps = self._era + 1, {}
            self._looked = now
        return self._era


watch = _Watch()


def mapped_folder(database: Database, recipe: Recipe, fill: Callable[[Path], None]) -> Path:
    """The recipe's folder, which is filled anew if it is missing, out of date or was touched."""
    name = uuid.uuid5(uuid.NAMESPACE_OID, json.dumps([recipe.name, recipe.files])).hex
    version = uuid.uuid5(uuid.NAMESPACE_OID, recipe.version + installation()).hex
    folder = database.scratch / _FOLDER / f"{name}-{version}"
    if not _is_whole(folder):
        with database.scratch_lock(f"search {name}", file=recipe.files[0]):
            if not _is_whole(folder):
                drop_outdated(database, name)
                _fill(database, folder, recipe, fill)
    for file, stamp in _manifest(folder).get("stamps", {}).items():
        watch.stamps.setdefault(str(folder / file), stamp)
    return folder


def _fill(database: Database, folder: Path, recipe: Recipe, fill: Callable[[Path], None]) -> None:
    """The sources are noted first, so that a half-filled folder goes with them too."""
    manifest: dict[str, Any] = {"files": recipe.files}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _MANIFEST).write_text(json.dumps(manifest), "utf-8")
        fill(folder)
        manifest["stamps"] = _stamps(folder)
        (folder / _MANIFEST).write_text(json.dumps(manifest), "utf-8")
    except FileNotFoundError as error:  # somebody with a newer set has dropped the folder
        raise ReplacedError(_REPLACED) from error
    except (OSError, ValueError) as error:  # tantivy reports a full disk as a ValueError
        shutil.rmtree(folder, ignore_errors=True)
        raise database.failure(error) from error


def mapped_parts(database: Database, recipe: Recipe, make: Callable[[], Parts]) -> Parts:
    """Arrays and tables. A table may be made as a reader of batches, to keep memory level."""

    def fill(folder: Path) -> None:
        for name, part in make().items():
            if isinstance(part, np.ndarray):
                np.save(folder / f"{name}.npy", part, allow_pickle=False)
                continue
            with pa.ipc.new_file(str(folder / f"{name}.arrow"), part.schema) as writer:
                for batch in part.to_batches() if isinstance(part, pa.Table) else part:
                    writer.write_batch(batch)

    folder = mapped_folder(database, recipe, fill)
    stamps = _manifest(folder).get("stamps")
    with suppress(FileNotFoundError, EOFError, ValueError):  # a file is gone, or half written
        parts = {Path(name).stem: _mapped(folder / name) for name in stamps or ()}
        if stamps == _stamps(folder):  # or else it was dropped or filled anew meanwhile
            return parts
    raise ReplacedError(_REPLACED)


def _mapped(path: Path) -> Any:
    if path.suffix == ".npy":
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
    return pa.ipc.open_file(pa.memory_map(str(path))).read_all()


def _stamps(folder: Path) -> dict[str, list[int]]:
    """Sizes and times stand in for checksums, which would mean reading everything."""
    paths = (path for path in folder.iterdir() if path.name != _MANIFEST and path.suffix != ".lock")
    return {path.name: _stamp(str(path)) for path in paths}


def _stamp(path: str) -> list[int]:
    status = os.stat(path)  # noqa: PTH116 (searches wait for this)
    return [status.st_size, status.st_mtime_ns]


def _manifest(folder: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / _MANIFEST).read_bytes()))
    return {}


def _is_whole(folder: Path) -> bool:
    with suppress(OSError):
        return _manifest(folder).get("stamps") == _stamps(folder)
    return False


def drop_outdated(database: Database, name: str | None = None) -> None:
    """Delete the folders whose corpus or annotation set is gone, and those of this name."""
    for folder in (database.scratch / _FOLDER).glob("*"):
        sources = (database.folder / "tables" / file for file in _manifest(folder).get("files", ()))
        if (name and folder.name.startswith(name)) or not all(map(os.path.exists, sources)):
            shutil.rmtree(folder, ignore_errors=True)
