"""The queue of proposals, with their comments and decisions."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from skoscope.errors import ConflictError
from skoscope.model.proposals import Comment, ProposalState
from skoscope.storage.database import Database
from skoscope.storage.history import RevisionEntry, now, require_revisions


@dataclass(frozen=True)
class Content:
    """What a proposal would do, as it was worked out on the revision `based_on`."""

    description: str
    edits: list[dict[str, Any]]
    concepts: list[str]
    based_on: int


@dataclass(frozen=True)
class Submission(Content):
    key: str
    author: str
    source: str
    reason: str
    evidence: dict[str, Any]


@dataclass(frozen=True)
class ProposalEntry(Submission):
    id: int
    thesaurus: str
    time: str
    state: str
    version: int
    reviewer: str | None
    revision: int | None


@dataclass(frozen=True)
class Filter:
    thesaurus: str
    state: str | None = None
    author: str | None = None
    source: str | None = None
    concept: str | None = None

    def condition(self) -> tuple[str, list[str]]:
        given = {name: value for name, value in vars(self).items() if value is not None}
        tests = [_ABOUT if name == "concept" else f"{name} = ?" for name in given]
        return " AND ".join(tests), [*given.values()]


_ABOUT = "EXISTS (SELECT 1 FROM json_each(concepts) WHERE value = ?)"
_JSON = "edits", "concepts", "evidence"
_COLUMNS = [field.name for field in fields(ProposalEntry)]
_SUBMITTED = [field.name for field in fields(Submission)]
_INSERT = f"""INSERT INTO proposals (thesaurus, time, {", ".join(_SUBMITTED)})
    VALUES (:thesaurus, :time, :{", :".join(_SUBMITTED)}) RETURNING id"""


class Proposals:
    """A method that takes a connection is a part of its caller's transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, id: int) -> ProposalEntry | None:
        return next(iter(self._entries("id = ?", [id])), None) if 0 < id < 2**63 else None

    def accepted_in(self, revision: RevisionEntry) -> ProposalEntry | None:
        key = [revision.thesaurus, revision.number]
        return next(iter(self._entries("thesaurus = ? AND revision = ? LIMIT 1", key)), None)

    def accepted_with(self, entry: ProposalEntry) -> int:
        """How many others its revision has accepted."""
        query = "SELECT count(*) FROM proposals WHERE thesaurus = ? AND revision = ? AND id != ?"
        [(count,)] = self._database.rows(query, [entry.thesaurus, entry.revision, entry.id])
        return int(count)

    def of_single_mappings(self) -> list[ProposalEntry]:
        """Those of any thesaurus that add one mapping, unless it was accepted as proposed."""
        condition = """(state != 'accepted' OR version > 1) AND json_array_length(edits) = 1
            AND json_extract(edits, '$[0].edit') = 'add-mapping'"""
        return self._entries(condition, [])

    def matching(self, wanted: Filter, offset: int, limit: int | None) -> list[ProposalEntry]:
        """The oldest first."""
        condition, values = wanted.condition()
        window = [-1 if limit is None else limit, offset]
        return self._entries(f"{condition} ORDER BY id LIMIT ? OFFSET ?", [*values, *window])

    def count(self, wanted: Filter) -> int:
        condition, values = wanted.condition()
        rows = self._database.rows(f"SELECT count(*) FROM proposals WHERE {condition}", values)
        return sum(count for (count,) in rows)

    def rejected_keys(self, thesaurus: str) -> set[str]:
        query = "SELECT key FROM proposals WHERE thesaurus = ? AND state = 'rejected'"
        return {key for (key,) in self._database.rows(query, [thesaurus])}

    def comments(self, ids: Iterable[int]) -> dict[int, list[Comment]]:
        query = """SELECT proposal, author, time, action, text FROM proposal_comments
            WHERE proposal IN (SELECT value FROM json_each(?)) ORDER BY rowid"""
        found = defaultdict(list)
        for id, *comment in self._database.rows(query, [json.dumps([*ids])]):
            found[id].append(Comment(*comment))
        return found

    def add(self, latest: RevisionEntry, new: Sequence[Submission]) -> list[tuple[int, str | None]]:
        """For each its new id and None, or the id and state of the same, open or rejected."""
        same = """SELECT id, state FROM proposals WHERE thesaurus = ? AND key = ?
            AND state IN ('open', 'rejected') ORDER BY state LIMIT 1"""
        shared, results = {"thesaurus": latest.thesaurus, "time": now()}, []
        with self._database.writing() as connection:
            require_revisions(self._database, [latest.token])
            for each in new:
                if not (found := connection.execute(same, [latest.thesaurus, each.key]).fetchone()):
                    [(id,)] = connection.execute(_INSERT, _stored(each) | shared)
                    found = id, None
                results.append(found)
        return results

    def comment(self, entry: ProposalEntry, author: str, text: str) -> None:
        with self._database.writing() as connection:
            if not self.find(entry.id):
                raise ConflictError(f"Proposal {entry.id} was removed with its thesaurus.")
            _note(connection, entry.id, author, "comment", text)

    def change(
        self, connection: sqlite3.Connection, entry: ProposalEntry, to: Content, author: str
    ) -> None:
        """It keeps its key, so that the first suggestion is still recognised."""
        self._update(connection, entry, **_stored(to), version=entry.version + 1, undone_in=None)
        before = json.dumps(entry.edits, ensure_ascii=False)
        text = f"Before: {entry.description}\n{before}" if to.edits != entry.edits else ""
        _note(connection, entry.id, author, "changed", text)

    def decide(
        self,
        connection: sqlite3.Connection,
        entry: ProposalEntry,
        state: ProposalState,
        author: str,
        comment: str,
        revision: int | None = None,
    ) -> None:
        reviewer = author if state in (ProposalState.ACCEPTED, ProposalState.REJECTED) else None
        values = {"state": state.value, "reviewer": reviewer, "revision": revision}
        self._update(connection, entry, **values, undone_in=None)
        action = "reopened" if state == ProposalState.OPEN else state.value
        _note(connection, entry.id, author, action, comment)

    def follow_undo(
        self, connection: sqlite3.Connection, undo: RevisionEntry, undone: int
    ) -> list[int]:
        """Reopen what the undone revision accepted, and accept again what it reopened."""
        key = [undo.thesaurus, undone]
        why = f"Revision {undo.number} undid revision {undone}."
        for entry in self._entries("thesaurus = ? AND undone_in = ?", key):
            self.decide(connection, entry, ProposalState.ACCEPTED, undo.author, why, undo.number)
        reverted = self._entries("thesaurus = ? AND revision = ?", key)
        for entry in reverted:
            self.decide(connection, entry, ProposalState.OPEN, undo.author, why)
            query = "UPDATE proposals SET undone_in = ? WHERE id = ?"
            connection.execute(query, [undo.number, entry.id])
        return [entry.id for entry in reverted]

    def _update(self, connection: sqlite3.Connection, entry: ProposalEntry, **values: Any) -> None:
        """Only if it is still as the caller read it."""
        query = f"""UPDATE proposals SET {", ".join(f"{name} = ?" for name in values)}
            WHERE id = ? AND state = ? AND version = ?"""
        seen = entry.id, entry.state, entry.version
        if not connection.execute(query, [*values.values(), *seen]).rowcount:
            raise ConflictError(
                f"Somebody else has just changed or decided proposal {entry.id}. Look at it again."
            )

    def _entries(self, condition: str, values: Sequence[Any]) -> list[ProposalEntry]:
        query = f"SELECT {', '.join(_COLUMNS)} FROM proposals WHERE {condition}"
        rows = (dict(zip(_COLUMNS, row, strict=True)) for row in self._database.rows(query, values))
        parsed = self._database.parsed
        return [ProposalEntry(**row | {name: parsed(row[name]) for name in _JSON}) for row in rows]


def _stored(content: Content) -> dict[str, Any]:
    return {name: json.dumps(v) if name in _JSON else v for name, v in vars(content).items()}


def _note(connection: sqlite3.Connection, id: int, author: str, action: str, text: str) -> None:
    query = "INSERT INTO proposal_comments VALUES (?, ?, ?, ?, ?)"
    connection.execute(query, [id, author, now(), action, text])
