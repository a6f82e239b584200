"""A copy of a workspace as it stood at one moment. No writer waits for it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pyarrow.parquet as pq

from skoscope.errors import ConflictError, WorkspaceError
from skoscope.model.progress import Progress
from skoscope.storage.catalogue import reading
from skoscope.storage.claims import sync
from skoscope.storage.database import FILE_NAME, Database
from skoscope.storage.history import checked

_ATTEMPTS = 100
_FILES = """
SELECT 'tables/' || file, 'the corpus "' || name || '"' FROM corpora
UNION ALL SELECT 'tables/' || file, 'the set ' || corpus || '/' || name FROM annotation_sets
UNION ALL SELECT 'models/' || file, 'the model "' || name || '"' FROM models
UNION ALL SELECT 'clusterings/' || file, 'the clustering "' || name || '"' FROM clusterings
"""


def copy_workspace(database: Database, folder: Path, progress: Progress) -> None:
    """Files never change, so a snapshot of the record and the files that it lists are all.

    If one of them is removed meanwhile, a later snapshot is taken, and the copied files are kept.
    """
    for _ in range(_ATTEMPTS):
        with database.snapshot() as record:
            files: dict[str, str] = dict(database.rows(_FILES))
            if missing := _copy_files(database, list(files), folder, progress):
                record.rollback()
                if missing in dict(database.rows(_FILES)):
                    raise _damaged(files[missing])
                continue
            progress("Copying the record", 0, None)
            _copy_record(database, record, folder / FILE_NAME)
        return _finish(database, files, folder, progress)
    raise ConflictError("Files were replaced faster than they could be copied. Try again later.")


def _copy_files(database: Database, files: list[str], to: Path, progress: Progress) -> str | None:
    """Gives a file that is not there, if it comes upon one."""
    for done, file in enumerate(files):
        progress("Copying the files", done, len(files))
        if not (to / file).exists():
            (to / file).parent.mkdir(exist_ok=True)
            try:
                shutil.copyfile(database.folder / file, to / file)
            except FileNotFoundError:
                return file
    return None


def _copy_record(database: Database, record: sqlite3.Connection, path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as copy:
            record.backup(copy)
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise database.damaged()
            for (blob,) in copy.execute("SELECT statements FROM changes"):
                checked(database, blob)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise OSError(str(error)) from error
        raise database.failure(error) from error


def _finish(database: Database, files: dict[str, str], folder: Path, progress: Progress) -> None:
    for path in list(folder.glob("*/*")):
        if path.relative_to(folder).as_posix() not in files:
            path.unlink()
    for done, (file, name) in enumerate(files.items()):
        progress("Checking the copy", done, len(files))
        try:
            with (
                reading(database, folder / file),
                pq.ParquetFile(folder / file, page_checksum_verification=True) as reader,
            ):
                for group in range(reader.num_row_groups):
                    reader.read_row_group(group)
        except WorkspaceError as error:
            raise _damaged(name) from error
    for path in *folder.rglob("*"), folder:
        sync(path)


def _damaged(name: str) -> WorkspaceError:
    return WorkspaceError(
        f"The file of {name} is missing or damaged, so no backup was made. Remove it or make it "
        "again, or restore the workspace from an earlier backup."
    )
