"""The workspace's SQLite database: its connections, transactions and locks."""

import errno
import json
import shutil
import sqlite3
import tempfile
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from skoscope.errors import WorkspaceError
from skoscope.storage.identity import inherited_id, known_id, settle_id
from skoscope.storage.read_only import connect_read_only, is_outdated, is_read_only
from skoscope.storage.schema import (
    FORMAT_VERSION,
    add_stand_ins,
    drop_stand_ins,
    format_of,
    migrate,
)

FILE_NAME = "workspace.sqlite"

_SECONDS_TO_WAIT = 60


class Database:
    """Reading a workspace that does not exist finds nothing. Writing to it creates it.

    Likewise, one of an earlier format is read as it is, and migrated by the first write.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._local = threading.local()
        self._connections: dict[threading.Thread, sqlite3.Connection] = {}
        self.read_only = is_read_only(folder / FILE_NAME)
        self._temporary: Path | None = None
        self._making = threading.Lock()

    @property
    def scratch(self) -> Path:
        """Where readers put the files that they cannot do without: the workspace, if it may be."""
        if not self.read_only:
            return self.folder
        with self._making, self._explained():
            self._temporary = self._temporary or Path(tempfile.mkdtemp(prefix="skoscope-"))
            return self._temporary

    @cached_property
    def id(self) -> str:
        """What marks this workspace's nodes in a shared graph."""
        with self._explained():
            self._connection(create=True)
            if id := known_id(self.folder):
                return id
            if self.read_only:
                return inherited_id(self.folder) or uuid.uuid4().hex
            with self.lock("id"):
                return settle_id(self.folder)

    def exists(self) -> bool:
        return bool(self.rows("PRAGMA user_version"))

    def state(self) -> object:
        """Something that differs from an earlier one whenever anyone has written in between."""
        changes = self.rows("PRAGMA data_version")
        connection = self._connection(create=False)
        return connection, changes, connection and connection.total_changes

    def rows(self, query: str, parameters: Sequence[Any] = ()) -> list[Any]:
        try:
            connection = self._connection(create=False)
            return connection.execute(query, parameters).fetchall() if connection else []
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            raise self.failure(error) from error

    def parsed(self, text: str) -> Any:
        """A column that holds JSON."""
        try:
            return json.loads(text)
        except (ValueError, TypeError) as error:
            raise self.damaged() from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk when it ends, whole or not at all."""
        self.require_writable()
        with self._explained():
            connection = self._connection(create=True)
            assert connection
            if self._local.has_stand_ins:
                migrate(connection)
                self._notice_migration(connection)
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                self._require_known_format(connection)  # a newer Skoscope may have been here since
                yield connection

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """In the block, this thread reads the record as it stands at its first query."""
        self.rows("BEGIN")
        try:
            yield self._local.connection
        finally:
            self._local.connection.rollback()

    def require_writable(self) -> None:
        if self.read_only:
            raise self._unwritable()

    def _unwritable(self) -> WorkspaceError:
        return WorkspaceError(
            f"The workspace {self.folder} is read-only, so nothing in it can be changed. "
            "Get permission to write to it, or make a copy to work on with: backup FOLDER"
        )

    def failure(self, error: Exception) -> WorkspaceError:
        if _shows_damage(error):
            return self.damaged()
        if self.read_only and getattr(error, "errno", None) in (errno.EACCES, errno.EROFS):
            return self._unwritable()
        cause = getattr(error, "strerror", None) or error
        return WorkspaceError(
            f"The workspace {self.folder} cannot be used: {cause}. "
            "Check that it is a folder that you may write to, on a disk with free space."
        )

    def damaged(self) -> WorkspaceError:
        return WorkspaceError(
            f"The record {self.folder / FILE_NAME} is missing or damaged. "
            "Restore the workspace from a backup."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            raise self.failure(error) from error

    def close(self) -> None:
        self._local = threading.local()
        while self._connections:
            self._connections.popitem()[1].close()
        if self._temporary:
            shutil.rmtree(self._temporary, ignore_errors=True)

    def _connection(self, create: bool) -> sqlite3.Connection | None:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if self.read_only and connection and is_outdated(connection):
            connection = None
        if connection is None and (
            create or (self.folder / FILE_NAME).exists() or self._has_files()
        ):
            connection = self._local.connection = self._open()
        elif connection and self._local.has_stand_ins and not connection.in_transaction:
            self._notice_migration(connection)
        return connection

    def _notice_migration(self, connection: sqlite3.Connection) -> None:
        if format_of(connection) >= FORMAT_VERSION:
            drop_stand_ins(connection)
            self._local.has_stand_ins = False

    def _has_files(self) -> bool:
        """Tables without a record have lost it. A new one would pass for an empty workspace."""
        return any(self.folder.glob(f"tables/{'[0-9a-f]' * 32}.parquet"))

    def _open(self) -> sqlite3.Connection:
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self.folder / FILE_NAME
        if self._has_files() and not (path.exists() and path.stat().st_size):
            raise self.damaged()
        connect: Callable[..., sqlite3.Connection]
        connect = connect_read_only if self.read_only else sqlite3.connect
        connection = connect(
            path, timeout=_SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False
        )
        try:
            connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
            if format_of(connection) == 0:
                self.require_writable()
                with self._locked("creation"):
                    connection.execute("PRAGMA journal_mode = WAL")
                    migrate(connection)
            self._require_known_format(connection)
            self._local.has_stand_ins = (version := format_of(connection)) < FORMAT_VERSION
            if self._local.has_stand_ins:
                add_stand_ins(connection, version)
        except BaseException:
            connection.close()
            raise
        for thread in list(self._connections):
            if not thread.is_alive() and (left := self._connections.pop(thread, None)):
                left.close()
        self._connections[threading.current_thread()] = connection
        return connection

    def _require_known_format(self, connection: sqlite3.Connection) -> None:
        if (version := format_of(connection)) > FORMAT_VERSION:
            raise WorkspaceError(
                f"The workspace {self.folder} has format {version}, and this Skoscope reads up to "
                f"format {FORMAT_VERSION}. Install a newer Skoscope."
            )

    def lock(self, name: str, seconds: float = -1, file: str = "") -> AbstractContextManager[None]:
        """Keep other processes out of a long step. The lock ends with the process.

        Raises TimeoutError if `seconds` are given, and pass before the lock is free.
        In a read-only workspace it is never free.
        A lock that concerns one stored `file` is deleted with it.
        """
        self.exists()  # refuses a newer format before anything is written
        if self.read_only and seconds >= 0:
            raise TimeoutError
        self.require_writable()
        return self._locked(name, seconds, file)

    def scratch_lock(self, name: str, file: str) -> AbstractContextManager[None]:
        """A lock for a step that writes to `scratch` alone."""
        return self._locked(name, file=file)

    @contextmanager
    def _locked(self, name: str, seconds: float = -1, file: str = "") -> Iterator[None]:
        from filelock import FileLock

        lock = FileLock(self.scratch / "locks" / (file + uuid.uuid5(uuid.NAMESPACE_OID, name).hex))
        try:
            lock.acquire(seconds)
        except TimeoutError:
            raise
        except OSError as error:
            raise self.failure(error) from error
        try:
            yield
        finally:
            lock.release()

    def drop_locks(self, file: str) -> None:
        for path in (self.folder / "locks").glob(f"{file}*"):
            with suppress(OSError):
                path.unlink()


def _shows_damage(error: Exception) -> bool:
    """Our queries are fixed, so one that finds no table, or text that is no UTF-8, shows it too."""
    name = getattr(error, "sqlite_errorname", None)
    if name is None:
        return isinstance(error, sqlite3.OperationalError | UnicodeDecodeError)
    return bool(name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")))
