"""The finished batches of an indexing run, kept until its set is whole."""

import json
import os
import shutil
import uuid
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa

from skoscope.errors import WorkspaceError
from skoscope.storage.database import Database

_PACKED = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)


class Checkpoints:
    """One file to a batch, which gets its name only once it is on the disk."""

    def __init__(self, database: Database, folder: Path) -> None:
        self._database = database
        self._folder = folder

    def finished(self) -> set[int]:
        return {int(path.stem) for path in self._folder.glob("*.arrow")}

    def save(self, number: int, table: pa.Table) -> None:
        partial, sink = self._folder / "partial", pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema, options=_PACKED) as writer:
            writer.write_table(table)
        stream = sink.getvalue()
        try:
            with partial.open("wb") as file:
                file.write(stream)
                file.write(zlib.crc32(stream).to_bytes(4))
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self._path(number))
        except OSError as error:
            raise self._database.failure(error) from error

    def read(self, number: int) -> pa.Table:
        """A damaged batch is deleted, so that the next run does it again."""
        try:
            content = self._path(number).read_bytes()
            if zlib.crc32(content[:-4]).to_bytes(4) != content[-4:]:
                raise ValueError("wrong checksum")
            return pa.ipc.open_stream(content).read_all()
        except (OSError, ValueError) as error:
            self._path(number).unlink(missing_ok=True)
            raise WorkspaceError(
                f"A batch that an earlier run left in {self._folder} is damaged. "
                "Run the command again to redo it."
            ) from error

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.arrow"


def indexing_turn(
    database: Database, corpus_file: str, set_name: str
) -> AbstractContextManager[None]:
    """Other runs for the set wait until the block ends."""
    return database.lock(f"index {corpus_file}-{_digest(set_name)}", file=corpus_file)


def being_indexed(database: Database, corpus_file: str, seconds: float) -> bool:
    """Whether a run is still at work on these documents, after a wait of at most so long each."""
    database.require_writable()
    for folder in _root(database).glob(f"{corpus_file}-*"):
        try:
            with database.lock(f"index {folder.name.rpartition('-')[0]}", seconds, corpus_file):
                pass
        except TimeoutError:
            return True
    return False


@contextmanager
def checkpoints(
    database: Database, corpus_file: str, set_name: str, recipe: dict[str, Any]
) -> Iterator[Checkpoints]:
    """What earlier runs with this recipe finished. It is for the run whose turn it is."""
    run = f"{corpus_file}-{_digest(set_name)}"
    folder = _root(database) / f"{run}-{_digest(recipe)}"
    drop_checkpoints(database, run, keep=folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise database.failure(error) from error
    try:
        yield Checkpoints(database, folder)
    finally:
        with suppress(OSError):
            folder.rmdir()  # if it is empty


def drop_checkpoints(database: Database, start: str, keep: Path | None = None) -> None:
    """Delete the runs whose names have this start, such as a corpus's file name."""
    for folder in _root(database).glob(f"{start}-*"):
        if folder != keep:
            shutil.rmtree(folder, ignore_errors=True)


def _root(database: Database) -> Path:
    return database.folder / "unfinished"


def _digest(value: object) -> str:
    return uuid.uuid5(uuid.NAMESPACE_OID, json.dumps(value, sort_keys=True)).hex
