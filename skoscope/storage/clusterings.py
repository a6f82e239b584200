"""Stored clusterings: each is a Parquet file with one row for each class, entered once whole."""

import json
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from skoscope.errors import ConflictError, WorkspaceError
from skoscope.model.messages import with_options
from skoscope.storage.catalogue import Catalogue
from skoscope.storage.database import Database

_CLASSES = pa.schema({"terms": pa.large_list(pa.string())})


@dataclass(frozen=True)
class ClusteringEntry:
    name: str
    file: str
    details: dict[str, Any]


class ClusteringFiles(Catalogue):
    """Written as safely as the tables, in a folder and with a list of their own."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._folder = database.folder / "clusterings"

    def entries(self) -> dict[str, ClusteringEntry]:
        rows = self._database.rows("SELECT name, file, details FROM clusterings ORDER BY name")
        return {r[0]: ClusteringEntry(r[0], r[1], self._database.parsed(r[2])) for r in rows}

    def require_free(self, name: str) -> None:
        if name in self.entries():
            raise ConflictError(
                f'A clustering "{name}" exists. '
                + with_options("Choose another name, or add {replace}.")
            )

    def put(self, name: str, classes: pa.Array, details: dict[str, Any], replace: bool) -> None:
        """Enter classes, each a list of terms."""
        table = pa.table([classes], schema=_CLASSES)
        with self.written(_CLASSES, [table]) as file, self.delisting() as (connection, delist):
            if not replace:
                self.require_free(name)
            if replaced := self.entries().get(name):
                delist(replaced.file)
            query = "INSERT OR REPLACE INTO clusterings VALUES (?, ?, ?)"
            connection.execute(query, (name, file, json.dumps(details)))

    def remove(self, entry: ClusteringEntry) -> None:
        with self.delisting() as (connection, delist):
            connection.execute("DELETE FROM clusterings WHERE file = ?", [entry.file])
            delist(entry.file)

    def classes(self, entry: ClusteringEntry) -> pa.Array:
        try:
            return pa.concat_tables(self.batches(entry.file, ["terms"]))["terms"].combine_chunks()
        except WorkspaceError as error:
            raise WorkspaceError(
                f'The file of the clustering "{entry.name}" is missing or damaged. '
                + with_options(
                    "Make it again with {replace}, or restore the workspace from a backup."
                )
            ) from error
