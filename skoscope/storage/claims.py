"""Writing so that a killed process leaves nothing half there, and no litter for long."""

import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

MARKER = ".writing"


@contextmanager
def claimed(folder: Path, clear: Callable[[str], None], prefix: str = "") -> Iterator[str]:
    """A new stem for names in the folder, with a marker that is locked while the block runs.

    An unlocked marker is a killed writer's. `clear` is given its stem, and that of a failed block.
    """
    from filelock import FileLock

    for other in folder.glob(f"{prefix}*{MARKER}"):
        with suppress(OSError):
            with FileLock(other, blocking=False):
                clear(other.stem)
            other.unlink()
    marker = folder / f"{prefix}{uuid.uuid4().hex}{MARKER}"
    try:
        with FileLock(marker):
            try:
                yield marker.stem
            except BaseException:
                clear(marker.stem)
                raise
    finally:
        with suppress(OSError):
            marker.unlink()


@contextmanager
def appearing(path: Path) -> Iterator[Path]:
    """Where to make a file or folder, which takes the path's place when the block ends well."""

    def clear(stem: str) -> None:
        shutil.rmtree(path.with_name(stem), ignore_errors=True)

    path.parent.stat()  # the lock would create a folder that is missing
    with claimed(path.parent, clear, ".skoscope-") as stem:
        path.with_name(stem).mkdir()
        partial = path.with_name(stem) / path.name
        yield partial
        if partial.is_dir() and path.is_dir():
            path.rmdir()
        partial.replace(path)
        clear(stem)


def sync(path: Path) -> None:
    """Wait until a file, or the names in a folder, are on the disk."""
    if os.name == "posix" or path.is_file():
        descriptor = os.open(path, os.O_RDONLY if os.name == "posix" else os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
