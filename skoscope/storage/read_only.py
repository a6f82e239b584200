"""Reading a record that this user may not write to, such as a backup or another user's."""

import os
import sqlite3
from pathlib import Path
from typing import Any


class _Immutable(sqlite3.Connection):
    """It takes no locks and sees no writer, so it serves only while the files are as they were."""

    path: Path
    stamp: object


def is_read_only(path: Path) -> bool:
    """SQLite writes beside the file as well as to it."""
    writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    return os.access(path, os.R_OK) and not writable


def connect_read_only(path: Path, **options: Any) -> sqlite3.Connection:
    """SQLite follows a write-ahead log that is there. Without one, it would try to create it."""
    stamp, address = _stamp(path), f"{path.absolute().as_uri()}?mode=ro"
    if _has_log(path):
        return sqlite3.Connection(address, uri=True, **options)
    connection = _Immutable(f"{address}&immutable=1", uri=True, **options)
    connection.path, connection.stamp = path, stamp
    return connection


def is_outdated(connection: sqlite3.Connection) -> bool:
    """Whether somebody who may write has come since. A snapshot is left to run to its end."""
    if not isinstance(connection, _Immutable) or connection.in_transaction:
        return False
    return _has_log(connection.path) or _stamp(connection.path) != connection.stamp


def _has_log(path: Path) -> bool:
    return path.with_name(f"{path.name}-wal").exists()


def _stamp(path: Path) -> object:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns
