"""Corpora and annotation sets: Parquet files, and the list of them.

A file is written whole under a name of its own and only then entered in the list, so a reader
never sees half of one, and a user's name for it never becomes a path.
"""

import json
import shlex
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from skoscope.errors import ConflictError, ReplacedError, WorkspaceError
from skoscope.model.messages import with_options
from skoscope.model.origin import Origin
from skoscope.storage.cache import Cache
from skoscope.storage.checkpoints import drop_checkpoints
from skoscope.storage.claims import MARKER, claimed, sync
from skoscope.storage.database import Database
from skoscope.storage.file_links import without_file_links
from skoscope.storage.history import require_revisions, require_thesaurus
from skoscope.storage.mapped import drop_outdated

_LISTED = " UNION ".join(
    f"SELECT 1 FROM {table} WHERE file = ?1"
    for table in ("corpora", "annotation_sets", "models", "clusterings")
)


@dataclass(frozen=True)
class CorpusEntry:
    name: str
    file: str
    documents: int
    details: dict[str, Any] = field(hash=False)

    @property
    def sent(self) -> bool:
        """Whether it holds the texts that programs have sent to teach the models."""
        return "sent" in self.details


@dataclass(frozen=True)
class SetEntry:
    corpus: str
    name: str
    file: str
    details: dict[str, Any] = field(hash=False)
    corpus_file: str
    """The documents that its rows stand beside."""

    @property
    def uncovered(self) -> int:
        """The number of documents that it says nothing about."""
        return int(self.details.get("uncovered", 0))

    def require_beside(self, corpus: CorpusEntry) -> None:
        if self.corpus_file != corpus.file:
            raise changed_meanwhile(corpus)

    @property
    def origin(self) -> Origin:
        details = self.details
        if "source" in details:
            own, files = (details["thesaurus"],), details["source"]
            return Origin(own, imported=True, files=files, corrected="corrected" in details)
        thesauri = tuple(used["name"] for used in details["thesauri"])
        return Origin(thesauri, details["model"] and details["model"]["name"])


class NumberedBatches:
    """A file's batches in any order, from any thread. Its footer is read once."""

    def __init__(self, database: Database, path: Path) -> None:
        self._database = database
        self.path = path
        with reading(database, path):
            self._footer = pq.read_metadata(path)

    @property
    def lengths(self) -> list[int]:
        return [self._footer.row_group(n).num_rows for n in range(self._footer.num_row_groups)]

    @property
    def schema(self) -> pa.Schema:
        return self._footer.schema.to_arrow_schema()

    def read(self, number: int, columns: list[str], encoded: list[str] | None = None) -> pa.Table:
        with (
            reading(self._database, self.path),
            _opened(self.path, encoded, self._footer) as reader,
        ):
            return _batch(reader, number, columns)


class Catalogue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = database.folder / "tables"

    def corpora(self) -> dict[str, CorpusEntry]:
        rows = self._database.rows("SELECT name, file, documents, details FROM corpora ORDER BY 1")
        return {r[0]: CorpusEntry(r[0], r[1], r[2], self._database.parsed(r[3])) for r in rows}

    def sets(self, corpus: str) -> dict[str, SetEntry]:
        query = """SELECT s.name, s.file, s.details, c.file FROM annotation_sets s
            JOIN corpora c ON c.name = s.corpus WHERE s.corpus = ? ORDER BY s.name"""
        return {
            name: SetEntry(corpus, name, file, self._database.parsed(details), documents)
            for name, file, details, documents in self._database.rows(query, [corpus])
        }

    def sets_of(self, corpus: CorpusEntry) -> list[SetEntry]:
        """Those whose rows stand beside exactly these documents."""
        sets = list(self.sets(corpus.name).values())
        for each in sets:
            each.require_beside(corpus)
        return sets

    @contextmanager
    def written(self, schema: pa.Schema, batches: Iterable[pa.Table]) -> Iterator[str]:
        """A new file, safe on the disk. It is deleted again if the block fails."""
        with ExitStack() as stack:
            try:
                stem = stack.enter_context(claimed(self._folder, self._abandon))
                path = self._folder / f"{stem}.parquet"
                with (
                    path.open("wb") as file,
                    pq.ParquetWriter(
                        file,
                        schema,
                        compression="zstd",
                        write_page_checksum=True,
                        write_statistics=False,
                        use_dictionary=_repeating(schema),
                    ) as writer,
                ):
                    for batch in batches:
                        writer.write_table(batch)
                sync(path)
                sync(self._folder)
            except OSError as error:
                raise self._database.failure(error) from error
            yield path.name

    def _abandon(self, stem: str) -> None:
        if not _is_listed(self._database, file := f"{stem}.parquet"):
            self.discard(file)

    @contextmanager
    def delisting(self) -> Iterator[tuple[Connection, Callable[[str], None]]]:
        """A transaction, and a function to name the files that it takes off the list.

        They are deleted after it. Should the process be killed first, the next writer does that.
        """
        markers: dict[str, Path] = {}

        def delist(file: str) -> None:
            markers[file] = (self._folder / file).with_suffix(MARKER)
            with suppress(OSError):
                markers[file].touch()

        with self._database.writing() as connection:
            yield connection, delist
        for file, marker in markers.items():
            self.discard(file)
            marker.unlink(missing_ok=True)

    def add_corpus(self, entry: CorpusEntry) -> None:
        with self._database.writing() as connection:
            require_thesaurus(self._database, entry.details.get("thesaurus"))
            if not connection.execute(
                "INSERT OR IGNORE INTO corpora VALUES (?, ?, ?, ?)",
                (entry.name, entry.file, entry.documents, json.dumps(entry.details)),
            ).rowcount:
                raise ConflictError(f'A corpus "{entry.name}" was added meanwhile. Try again.')

    def replace_corpus(
        self, old: CorpusEntry, new: CorpusEntry, sets: dict[SetEntry, SetEntry]
    ) -> None:
        """`sets` has what takes the place of each of its sets."""
        with self.delisting() as (connection, delist):
            # Not by their files alone: renaming a thesaurus changes only their details.
            if self.corpora().get(old.name) != old or {*self.sets(old.name).values()} != {*sets}:
                raise changed_meanwhile(old)
            query = "UPDATE corpora SET file = ?, documents = ?, details = ? WHERE file = ?"
            connection.execute(query, (new.file, new.documents, json.dumps(new.details), old.file))
            delist(old.file)
            for former, each in sets.items():
                query = "UPDATE annotation_sets SET file = ?, details = ? WHERE file = ?"
                connection.execute(query, (each.file, json.dumps(each.details), former.file))
                delist(former.file)

    def require_replaceable(self, corpus: str, name: str, origin: Origin) -> None:
        if (held := self.sets(corpus).get(name)) and held.origin != origin:
            raise ConflictError(
                f"{corpus}/{name} holds the concepts {held.origin}, and those {origin} may not "
                "replace them. "
                + with_options("Choose another name with {name}, or first run: annotations remove ")
                + shlex.quote(f"{corpus}/{name}")
            )

    def put_set(self, corpus: CorpusEntry, name: str, file: str, details: dict[str, Any]) -> None:
        """Enter an annotation set, in place of one of that name and the same origin."""
        origin = SetEntry(corpus.name, name, file, details, corpus.file).origin
        with self.delisting() as (connection, delist):
            self.require_replaceable(corpus.name, name, origin)
            require_revisions(self._database, [t["token"] for t in details.get("thesauri", ())])
            require_thesaurus(self._database, details.get("thesaurus"))
            if replaced := self.sets(corpus.name).get(name):
                delist(replaced.file)
            if not connection.execute(
                """INSERT OR REPLACE INTO annotation_sets
                SELECT name, ?, ?, ? FROM corpora WHERE file = ?""",
                (name, file, json.dumps(details), corpus.file),
            ).rowcount:
                raise ConflictError(
                    f'The corpus "{corpus.name}" was changed or removed meanwhile, so the set '
                    "was not stored. Try again."
                )

    def remove_corpus(self, entry: CorpusEntry) -> None:
        """By its name, as its documents may have changed since the entry was read."""
        with self.delisting() as (connection, delist):
            sets = self.sets(entry.name).values()
            query = "DELETE FROM corpora WHERE name = ? RETURNING file"
            for (own,) in connection.execute(query, [entry.name]).fetchall():
                for file in own, *(stored.file for stored in sets):
                    delist(file)

    def remove_set(self, entry: SetEntry) -> None:
        with self.delisting() as (connection, delist):
            query = "DELETE FROM annotation_sets WHERE corpus = ? AND name = ? RETURNING file"
            for (file,) in connection.execute(query, (entry.corpus, entry.name)).fetchall():
                delist(file)

    def indexed_with(self, thesaurus: str) -> list[SetEntry]:
        return [
            entry
            for corpus in self.corpora()
            for entry in self.sets(corpus).values()
            if any(used["name"] == thesaurus for used in entry.details.get("thesauri", ()))
        ]

    def remove_thesaurus(self, name: str) -> None:
        """Its revisions and the sets that the indexer made with it go in one transaction."""
        with self.delisting() as (connection, delist):
            for entry in self.indexed_with(name):
                connection.execute("DELETE FROM annotation_sets WHERE file = ?", [entry.file])
                delist(entry.file)
            for table in "mentions", "revisions":  # cascading would scan mentions for each revision
                connection.execute(f"DELETE FROM {table} WHERE thesaurus = ?", [name])

    def discard(self, file: str) -> None:
        """Delete a file that is not in the list, and what was made from it."""
        (self._folder / file).unlink(missing_ok=True)
        drop_checkpoints(self._database, file)
        Cache(self._database.folder / "cache").drop(file)
        drop_outdated(self._database)
        self._database.drop_locks(file)

    def batches(
        self, file: str, columns: list[str], encoded: list[str] | None = None
    ) -> Iterator[pa.Table]:
        """Some columns of a file, in the batches that it was written in.

        Columns named in `encoded` come with each distinct string held once.
        """
        path = self._folder / file
        with reading(self._database, path), _opened(path, encoded) as reader:
            for group in range(reader.num_row_groups):
                yield _batch(reader, group, columns)

    def numbered(self, file: str) -> NumberedBatches:
        return NumberedBatches(self._database, self._folder / file)


def changed_meanwhile(corpus: CorpusEntry) -> ReplacedError:
    return ReplacedError(f'The corpus "{corpus.name}" changed while it was being read. Ask again.')


def _is_listed(database: Database, file: str) -> bool:
    """Whether a corpus, set, model or clustering has this file. File names are never reused."""
    return bool(database.rows(_LISTED, [file]))


@contextmanager
def reading(database: Database, path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, pa.ArrowException) as error:
        if getattr(error, "errno", None) and not isinstance(error, FileNotFoundError):
            raise database.failure(error) from error
        if not path.exists() and not _is_listed(database, path.name):
            raise ReplacedError(
                "A corpus, set or model was replaced or removed while it was being read. Ask again."
            ) from error
        raise WorkspaceError(
            f"The table {path} is damaged, or has been removed. Restore the workspace from a "
            "backup, or remove the corpus or annotation set and make it again."
        ) from error


def _repeating(schema: pa.Schema) -> list[str]:
    """The columns of short texts. A dictionary for any other takes time and saves no space."""
    lists = pa.list_(pa.string()), pa.large_list(pa.string())
    texts = [each.name for each in schema if each.type == pa.string()]
    return texts + [f"{each.name}.list.element" for each in schema if each.type in lists]


def _opened(path: Path, encoded: list[str] | None, footer: Any = None) -> pq.ParquetFile:
    return pq.ParquetFile(
        path, metadata=footer, read_dictionary=encoded, page_checksum_verification=True
    )


def _batch(reader: pq.ParquetFile, number: int, columns: list[str]) -> pa.Table:
    """The checksums cover neither the footer nor the pages' headers."""
    table = reader.read_row_group(number, columns, use_threads=False).select(columns)
    if len(table) != reader.metadata.row_group(number).num_rows:
        raise ValueError("rows are missing")
    return without_file_links(table, reader, number)
