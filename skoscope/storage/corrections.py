"""Cataloguers' decisions: a log that only grows, and the annotation set of those that count.

An entry holds all decisions about one document. The set names each covered document's entry, and
follows its corpus like any other, so an entry stops counting when its text is replaced or removed.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pyarrow as pa

from skoscope.model.arrays import Indexes
from skoscope.storage.catalogue import Catalogue, CorpusEntry, SetEntry, changed_meanwhile
from skoscope.storage.database import Database
from skoscope.storage.history import require_thesaurus
from skoscope.storage.tables import ANNOTATIONS, COVERED, replaced_rows

Action = Literal["saved", "restored", "withdrawn"]

_ENTRY = pa.field("correction", pa.int64())
_SCHEMA = ANNOTATIONS.append(_ENTRY).append(COVERED)
_OF_CORPUS = "corpus = ? AND thesaurus = ?"
_LATEST = f"id IN (SELECT max(id) FROM corrections WHERE {_OF_CORPUS} GROUP BY document)"


class Entry(NamedTuple):
    id: int
    corpus: str
    thesaurus: str
    document: str
    text_digest: str
    action: Action
    previous: int | None
    """The entry whose decisions an undo brings back."""
    accepted: tuple[str, ...]
    added: tuple[str, ...]
    rejected: tuple[str, ...]
    author: str
    time: str

    @property
    def subjects(self) -> tuple[str, ...]:
        return self.accepted + self.added

    @property
    def stands(self) -> bool:
        return self.action != "withdrawn"


class CorrectionLog:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._catalogue = Catalogue(database)

    def entries(self, corpus: str, thesaurus: str, document: str | None = None) -> list[Entry]:
        """The newest first."""
        if document is None:
            return self._where(_OF_CORPUS, [corpus, thesaurus])
        return self._where(f"{_OF_CORPUS} AND document = ?", [corpus, thesaurus, document])

    def standing(self, corpus: str, thesaurus: str) -> list[Entry]:
        """Each document's latest entry, unless that withdraws its decisions. The newest first."""
        return self._where(f"{_LATEST} AND action != 'withdrawn'", [corpus, thesaurus])

    def standing_documents(self, corpus: str, thesaurus: str) -> list[str]:
        query = f"SELECT document FROM corrections WHERE {_LATEST} AND action != 'withdrawn'"
        return [document for (document,) in self._database.rows(query, [corpus, thesaurus])]

    def numbered(self, ids: Iterable[int]) -> list[Entry]:
        return self._where("id IN (SELECT value FROM json_each(?))", [json.dumps(list(ids))])

    def sets(self, thesaurus: str) -> dict[str, SetEntry]:
        """The set of each corpus that has one for this thesaurus."""
        query = """SELECT s.corpus, s.name, s.file, s.details, c.file FROM annotation_sets s
            JOIN corpora c ON c.name = s.corpus WHERE json_extract(s.details, '$.corrected')
            AND json_extract(s.details, '$.thesaurus') = ? ORDER BY s.corpus"""
        return {
            corpus: SetEntry(corpus, name, file, self._database.parsed(details), documents)
            for corpus, name, file, details, documents in self._database.rows(query, [thesaurus])
        }

    def counting(self, stored: SetEntry) -> Indexes:
        """For each document of the corpus, the id of the entry that counts, or else 0."""
        ids = pa.concat_tables(self._catalogue.batches(stored.file, [_ENTRY.name]))[_ENTRY.name]
        return np.asarray(ids.fill_null(0).to_numpy())

    def last_id(self) -> int:
        rows = self._database.rows("SELECT max(id) FROM corrections")
        return int(rows[0][0] or 0) if rows else 0

    def save(
        self,
        corpus: CorpusEntry,
        thesaurus: str,
        name: str,
        new: Sequence[Entry],
        rows: Mapping[int, Entry | None],
        *,
        afresh: bool = False,
    ) -> None:
        """Add entries and change rows of the set `name`, in one transaction.

        With `afresh`, the set covers no other rows. A set that covers none is removed.
        The caller holds the lock under which the entries got their ids.
        """
        old, covered = self.sets(thesaurus).get(corpus.name), list[int]()
        tables = self._tables(corpus, None if afresh else old, rows, covered)
        with (
            self._catalogue.written(_SCHEMA, tables) as file,
            self._catalogue.delisting() as (connection, delist),
        ):
            require_thesaurus(self._database, thesaurus)
            if self._catalogue.corpora().get(corpus.name) != corpus:
                raise changed_meanwhile(corpus)
            if self.sets(thesaurus).get(corpus.name) != old:
                raise changed_meanwhile(corpus)
            if not old and name in self._catalogue.sets(corpus.name):
                raise changed_meanwhile(corpus)
            connection.executemany(
                f"INSERT INTO corrections VALUES ({', '.join('?' * len(Entry._fields))})",
                ([json.dumps(v) if isinstance(v, tuple) else v for v in entry] for entry in new),
            )
            if old:
                connection.execute("DELETE FROM annotation_sets WHERE file = ?", [old.file])
                delist(old.file)
            details = {
                "source": "corrections",
                "corrected": True,
                "thesaurus": thesaurus,
                "language": corpus.details["language"],
                "uncovered": corpus.documents - sum(covered),
                "last_correction": self.last_id(),
            }
            if sum(covered):
                query = "INSERT INTO annotation_sets VALUES (?, ?, ?, ?)"
                connection.execute(query, (corpus.name, name, file, json.dumps(details)))
            else:
                delist(file)

    def _tables(
        self,
        corpus: CorpusEntry,
        old: SetEntry | None,
        changes: Mapping[int, Entry | None],
        covered: list[int],
    ) -> Iterator[pa.Table]:
        """The set in its corpus's batches. `covered` gets each one's number of covered rows."""
        rows, first = np.array(sorted(changes), np.int64), 0
        changed = pa.Table.from_pylist([_row(changes[row]) for row in rows.tolist()], _SCHEMA)
        if old:
            tables = self._catalogue.batches(old.file, _SCHEMA.names)
        else:
            blank = pa.Table.from_pylist([_row(None)], _SCHEMA)
            lengths = self._catalogue.numbered(corpus.file).lengths
            tables = (blank.take(np.zeros(length, np.int64)) for length in lengths)
        for stored in tables:
            table = stored
            low, high = np.searchsorted(rows, [first, first + len(table)])
            if low < high:
                own = rows[low:high] - first
                table = replaced_rows(table.cast(_SCHEMA), own, changed[low:high])
            covered.append(len(table) - table[_ENTRY.name].null_count)
            first += len(table)
            yield table

    def _where(self, condition: str, values: list[Any]) -> list[Entry]:
        query = f"SELECT * FROM corrections WHERE {condition} ORDER BY id DESC"
        found = (Entry(*row) for row in self._database.rows(query, values))
        return [entry._replace(**self._lists(entry)) for entry in found]

    def _lists(self, row: Entry) -> dict[str, Any]:
        names = "accepted", "added", "rejected"
        return {name: tuple(self._database.parsed(getattr(row, name))) for name in names}


def _row(entry: Entry | None) -> dict[str, Any]:
    counts = entry if entry and entry.stands else None
    subjects = counts.subjects if counts else ()
    return {
        "subjects": subjects,
        "scores": [1.0] * len(subjects),
        "occurrences": [1] * len(subjects),
        _ENTRY.name: counts and counts.id,
        COVERED.name: bool(counts),
    }
