"""Arrays and tables kept by revision. Deleting or damaging them changes no result."""

import os
import shutil
import uuid
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
import pyarrow as pa

Parts = Mapping[str, Any]
"""NumPy arrays and Arrow tables, by name."""


class Cache:
    """One zip file to an entry, for the checksums that zip keeps."""

    def __init__(self, folder: Path, version: str = "") -> None:
        """Entries of another `version` are not read. By default, it is the whole installation's."""
        self._folder, self._version = folder, version

    def read(self, token: str, name: str) -> Parts | None:
        try:
            with zipfile.ZipFile(self._path(token, name)) as archive:
                names = archive.namelist()
                if archive.comment != _summary(names):
                    return None
                return {Path(part).stem: _part(archive, part) for part in names} or None
        except Exception:  # damage can show as any error
            return None

    def write(self, token: str, name: str, parts: Parts) -> None:
        """Keep an entry if the disk allows it, in place of other installations' and half ones."""
        path = self._path(token, name)
        partial = path.with_suffix(f".{uuid.uuid4().hex}.partial")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            for other in path.parent.glob(f"{path.name.partition('-')[0]}-*"):
                if other != path:
                    other.unlink(missing_ok=True)
            try:
                with zipfile.ZipFile(partial, "w") as archive:
                    for part, content in parts.items():
                        _add(archive, part, content)
                    archive.comment = _summary(archive.namelist())
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)

    def tokens(self) -> list[str]:
        return [path.name for path in self._folder.glob("*")]

    def drop(self, token: str) -> None:
        shutil.rmtree(self._folder / token, ignore_errors=True)

    def _path(self, token: str, name: str) -> Path:
        stem = uuid.uuid5(uuid.NAMESPACE_OID, name).hex
        return self._folder / token / f"{stem}-{self._version or installation()}.zip"


@cache
def installation() -> str:
    """Tells one installation from another, whose arrays may mean something else.

    The names in the environment's folder of packages carry their versions.
    """
    paths = sorted(_sources(Path(__file__).parent.parent))
    versions = sorted(path.name for path in Path(pa.__file__).parents[1].glob("*.dist-info"))
    return str(crc32(b"".join([*map(Path.read_bytes, paths), *map(str.encode, versions)])))


def _sources(package: Path) -> Iterator[Path]:
    """The code and queries of everything but the interfaces, which cache nothing."""
    for folder, children, names in os.walk(package):
        children[:] = set(children) - {"cli", "web", "__pycache__"}
        yield from (Path(folder, name) for name in names if name.endswith((".py", ".cypher")))


def _summary(names: list[str]) -> bytes:
    """Zip has no checksum for its list of names."""
    return b"%d" % crc32(" ".join(names).encode())


def _part(archive: zipfile.ZipFile, name: str) -> Any:
    if name.endswith(".arrow"):
        return pa.ipc.open_stream(archive.read(name)).read_all()
    with archive.open(name) as file:
        array = np.lib.format.read_array(file, allow_pickle=False)
        file.read()  # the checksum is compared at the end
        return array


def _add(archive: zipfile.ZipFile, name: str, content: Any) -> None:
    tabular = isinstance(content, pa.Table)
    with archive.open(name + (".arrow" if tabular else ".npy"), "w", force_zip64=True) as file:
        if tabular:
            with pa.ipc.new_stream(file, content.schema) as writer:
                writer.write_table(content.combine_chunks())
        else:
            np.lib.format.write_array(file, np.asarray(content), allow_pickle=False)
