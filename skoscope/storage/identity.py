"""The id that marks a workspace's nodes in a shared graph. A copy gets one of its own."""

import json
import uuid
from contextlib import suppress
from pathlib import Path

from skoscope.storage.claims import appearing, sync

_FILE_NAME = "id.json"


def known_id(folder: Path) -> str | None:
    """None unless the id was noted for this very folder, at this very path."""
    noted = _noted(folder)
    return noted.get("id") if _place(folder).items() <= noted.items() else None


def inherited_id(folder: Path) -> str | None:
    """A folder that was renamed or is mounted elsewhere keeps its inode, and so its id.

    Some file systems give no lasting inodes, so the same path is enough too.
    """
    noted = _noted(folder)
    return noted.get("id") if _place(folder).items() & noted.items() else None


def settle_id(folder: Path) -> str:
    """Note the inherited id for this folder, or else a new one."""
    id, place = inherited_id(folder) or uuid.uuid4().hex, _place(folder)
    with appearing(folder / _FILE_NAME) as partial:
        partial.write_text(json.dumps({"id": id, **place}), "utf-8")
        sync(partial)
    sync(folder)
    return id


def _place(folder: Path) -> dict[str, str]:
    return {"path": str(folder.resolve()), "inode": str(folder.stat().st_ino)}


def _noted(folder: Path) -> dict[str, str]:
    with suppress(FileNotFoundError, ValueError, AttributeError):
        return {k: str(v) for k, v in json.loads((folder / _FILE_NAME).read_bytes()).items()}
    return {}
