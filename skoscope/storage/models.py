"""Trained models: each is a Parquet file with one row for each array, entered once it is whole."""

import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from skoscope.errors import WorkspaceError
from skoscope.model.messages import with_options
from skoscope.storage.catalogue import Catalogue
from skoscope.storage.database import Database
from skoscope.storage.history import require_revisions

_ARRAYS = pa.schema(
    {
        "name": pa.string(),
        "type": pa.string(),  # as NumPy writes it, such as <f4
        "shape": pa.list_(pa.int64()),
        "bytes": pa.list_(pa.large_binary()),
        "crc32": pa.uint32(),
    }
)
_PIECE = 1 << 20  # Parquet limits the size of one value


@dataclass(frozen=True)
class ModelEntry:
    name: str
    file: str
    details: dict[str, Any]


class _ModelFiles(Catalogue):
    """Written as safely as the tables, in a folder and with a list of their own."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._folder = database.folder / "models"


class Models:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._files = _ModelFiles(database)

    def entries(self) -> dict[str, ModelEntry]:
        rows = self._database.rows("SELECT name, file, details FROM models ORDER BY name")
        return {r[0]: ModelEntry(r[0], r[1], self._database.parsed(r[2])) for r in rows}

    def put(self, name: str, arrays: Mapping[str, NDArray[Any]], details: dict[str, Any]) -> None:
        """Enter a model, in place of any of that name."""
        with (
            self._files.written(_ARRAYS, _rows(arrays)) as file,
            self._files.delisting() as (connection, delist),
        ):
            require_revisions(self._database, [details["token"]])
            if replaced := self.entries().get(name):
                delist(replaced.file)
            query = "INSERT OR REPLACE INTO models VALUES (?, ?, ?)"
            connection.execute(query, (name, file, json.dumps(details)))

    def borrow(self, entry: ModelEntry, workspace: Path) -> None:
        """List another workspace's model in a temporary one. Its file stays where it is."""
        row = entry.name, str(workspace / "models" / entry.file), json.dumps(entry.details)
        with self._database.writing() as connection:
            connection.execute("INSERT INTO models VALUES (?, ?, ?)", row)

    def remove(self, entry: ModelEntry) -> None:
        with self._files.delisting() as (connection, delist):
            connection.execute("DELETE FROM models WHERE file = ?", [entry.file])
            delist(entry.file)

    def arrays(self, entry: ModelEntry) -> dict[str, NDArray[Any]]:
        try:
            tables = self._files.batches(entry.file, _ARRAYS.names)
            return {row["name"]: _array(row) for table in tables for row in table.to_pylist()}
        except (WorkspaceError, ValueError, TypeError) as error:
            raise WorkspaceError(
                f'The file of the model "{entry.name}" is missing or damaged. '
                + with_options(
                    "Train it again with {replace}, or restore the workspace from a backup."
                )
            ) from error


def _rows(arrays: Mapping[str, NDArray[Any]]) -> Iterator[pa.Table]:
    for name, array in arrays.items():
        content = array.tobytes()
        pieces = [content[start : start + _PIECE] for start in range(0, len(content), _PIECE)]
        values = name, array.dtype.str, array.shape, pieces, zlib.crc32(content)
        yield pa.table([[value] for value in values], schema=_ARRAYS)


def _array(row: dict[str, Any]) -> NDArray[Any]:
    content = bytearray().join(row["bytes"])
    if zlib.crc32(content) != row["crc32"]:
        raise ValueError("wrong checksum")
    return np.frombuffer(content, row["type"]).reshape(row["shape"])
