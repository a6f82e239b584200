"""Each thesaurus's revisions: the statements added and removed, with author, time and reason.

Changes are kept in two layers, which add up to the thesaurus: what the publisher's releases said,
and how the workspace departs from that. The first is the base of the merge with the next release.
"""

import json
import sqlite3
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import ConflictError, NotFoundError
from skoscope.model.results import Result
from skoscope.model.statements import (
    NO_CHANGE,
    Change,
    Statements,
    netted,
    replay,
    rows_in,
    without,
)
from skoscope.model.vocabulary import LOCAL
from skoscope.model.wording import listed
from skoscope.storage.database import Database

_STATEMENTS_PER_BLOB = 250_000
_SMALL = 2_000
"""Up to so many statements, a change is stored unpacked and found by the resources in it."""
_ANYTHING = ""
_AS_LOADED = "/as-loaded"
"""Ends the token of a revision without its edits, whose cache so lies in that of the revision."""
_ENTRY = "thesaurus, number, kind, author, reason, prefixes, time, token"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class RevisionEntry:
    thesaurus: str
    number: int
    kind: str
    author: str
    reason: str
    prefixes: dict[str, str]
    time: str = field(default_factory=now)
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Unique even among copies of a workspace, so caches are kept under it."""


Transaction = sqlite3.Connection
Companion = Callable[[Transaction, RevisionEntry], None]
"""Writes what stands or falls with a revision, in its transaction. An error cancels both."""


@dataclass(frozen=True)
class Release(Result):
    """A revision under a name."""

    thesaurus: str
    name: str
    revision: int
    author: str
    time: str = field(default_factory=now)


class History:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._as_loaded: dict[str, RevisionEntry | None] = {}

    def thesauri(self) -> list[str]:
        query = "SELECT thesaurus FROM revisions WHERE number = 1 ORDER BY thesaurus"
        return [name for (name,) in self._database.rows(query)]

    def latest(self, thesaurus: str) -> RevisionEntry | None:
        return next(self._entries("ORDER BY number DESC LIMIT 1", thesaurus), None)

    def required_latest(self, thesaurus: str) -> RevisionEntry:
        if not (entry := self.latest(thesaurus)):
            raise NotFoundError(f'"{thesaurus}" has been removed meanwhile.')
        return entry

    def numbered(self, thesaurus: str, number: int) -> RevisionEntry | None:
        return next(self._entries("AND number = ?", thesaurus, number), None)

    def entries(self, thesaurus: str, limit: int = -1) -> list[RevisionEntry]:
        """The revisions, the latest first."""
        return list(self._entries("ORDER BY number DESC LIMIT ?", thesaurus, limit))

    def places(self) -> dict[str, list[int]]:
        """For each thesaurus, where its revisions stand among those of the whole workspace."""
        found: dict[str, list[int]] = {}
        rows = self._database.rows("SELECT thesaurus FROM revisions ORDER BY rowid")
        for place, (name,) in enumerate(rows):
            found.setdefault(name, []).append(place)
        return found

    def with_tokens(self, thesaurus: str, tokens: list[str]) -> list[RevisionEntry]:
        clause = "AND token IN (SELECT value FROM json_each(?))"
        return list(self._entries(clause, thesaurus, json.dumps(tokens)))

    def mentioning(self, thesaurus: str, resources: Iterable[str]) -> list[int]:
        """The revisions that may say something of these resources, the latest first."""
        query = """SELECT DISTINCT revision FROM mentions WHERE thesaurus = ?
            AND resource IN (SELECT value FROM json_each(?)) ORDER BY revision DESC"""
        rows = self._database.rows(query, [thesaurus, json.dumps([_ANYTHING, *resources])])
        return [number for (number,) in rows]

    def change(self, entry: RevisionEntry) -> Change:
        """What this revision added and removed."""
        parts = self._changes("revision = ?", entry.thesaurus, entry.number)
        if all(sign > 0 for _, sign in parts):  # as in a first load, where nothing cancels out
            return Change(replay(parts), NO_CHANGE.removed)
        return netted(parts)

    def since(self, thesaurus: str, number: int) -> Change:
        """How the latest revision differs from the one of this number."""
        return netted(self._changes("revision > ?", thesaurus, number))

    def between(self, earlier: RevisionEntry, later: RevisionEntry) -> Change:
        numbers = earlier.number, later.number
        return netted(self._changes("revision > ? AND revision <= ?", later.thesaurus, *numbers))

    def since_about(self, thesaurus: str, number: int, resources: Iterable[str]) -> Change:
        """The same, right only for statements with one of these resources as their subject."""
        later = [each for each in self.mentioning(thesaurus, resources) if each > number]
        condition = "revision IN (SELECT value FROM json_each(?))"
        return netted(self._changes(condition, thesaurus, json.dumps(later)))

    def loaded_since(self, thesaurus: str, number: int) -> Change:
        """What `since` gives, of the publisher's releases alone."""
        return netted(self._changes("revision > ? AND released", thesaurus, number))

    def loaded_in(self, entry: RevisionEntry) -> Change:
        """What this revision changed in the publisher's release."""
        return netted(self._changes("revision = ? AND released", entry.thesaurus, entry.number))

    def statements(self, entry: RevisionEntry) -> Statements:
        """The whole thesaurus as it stood after this revision."""
        key = entry.thesaurus, entry.number
        if entry.token.endswith(_AS_LOADED):
            settings = _settings(self.departure(entry))
            return settings.applied_to(replay(self._changes("revision <= ? AND released", *key)))
        return replay(self._changes("revision <= ?", *key))

    def as_loaded(self, thesaurus: str) -> RevisionEntry | None:
        """The file that was last loaded, with the settings for reading it and with no edit."""
        if not (latest := self.latest(thesaurus)):
            return None
        if latest.token not in self._as_loaded:
            self._as_loaded[latest.token] = self._last_loaded(thesaurus)
        return self._as_loaded[latest.token]

    def _last_loaded(self, thesaurus: str) -> RevisionEntry | None:
        clause = """AND number = (SELECT max(revision) FROM (
            SELECT revision FROM changes WHERE thesaurus = ?1 AND released
            UNION ALL SELECT revision FROM mentions WHERE thesaurus = ?1 AND resource = ?2))"""
        if not (entry := next(self._entries(clause, thesaurus, LOCAL), None)):
            return None
        if entry.token not in self._as_loaded:
            self._as_loaded[entry.token] = self._without_edits(entry)
        return self._as_loaded[entry.token]

    def _without_edits(self, entry: RevisionEntry) -> RevisionEntry | None:
        departure = self.departure(entry)
        if len(_settings(departure).added) == len(departure.added) and not len(departure.removed):
            return entry
        unedited = replace(entry, token=entry.token + _AS_LOADED)
        return unedited if len(self.statements(unedited)) else None

    def departure(self, entry: RevisionEntry) -> Change:
        """How the thesaurus then differed from the release that was last loaded."""
        return netted(
            self._changes("revision <= ? AND NOT released", entry.thesaurus, entry.number)
        )

    def append(
        self,
        entry: RevisionEntry,
        change: Change,
        released: Change | None = None,
        companion: Companion | None = None,
    ) -> None:
        """Record a revision, unless another has taken its number meanwhile.

        For a load, `released` is how the new release differs from the one before.
        """
        parts = [(False, 1, change.added), (False, -1, change.removed)]
        if released is not None:
            parts = [(True, 1, released.added), (True, -1, released.removed)]
        if released is not None and released is not change:
            for sign, made, given in (
                (1, change.added, released.added),
                (-1, change.removed, released.removed),
            ):
                parts += [(False, sign, without(made, given)), (False, -sign, without(given, made))]
        key = entry.thesaurus, entry.number
        rows = [
            (*key, layer, sign, _packed(statements[start : start + _STATEMENTS_PER_BLOB]))
            for layer, sign, statements in parts
            for start in range(0, len(statements), _STATEMENTS_PER_BLOB)
        ]
        about = entry.kind, entry.author, entry.reason, json.dumps(entry.prefixes)
        with self._database.writing() as connection:
            if not connection.execute(
                f"INSERT OR IGNORE INTO revisions ({_ENTRY}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (*key, *about, entry.time, entry.token),
            ).rowcount:
                raise ConflictError(f'"{entry.thesaurus}" was changed meanwhile. Try again.')
            connection.executemany("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", rows)
            connection.executemany(
                "INSERT INTO mentions VALUES (?, ?, ?)",
                [(entry.thesaurus, resource, entry.number) for resource in _mentioned(change)],
            )
            if companion:
                companion(connection, entry)

    def add_release(self, entry: RevisionEntry, release: Release) -> None:
        with self._database.writing() as connection:
            require_revisions(self._database, [entry.token])
            query = "INSERT OR IGNORE INTO releases VALUES (?, ?, ?, ?, ?)"
            if not connection.execute(query, astuple(release)).rowcount:
                raise ConflictError(
                    f'"{release.thesaurus}" has a release "{release.name}" already, and a release '
                    "never changes. Choose another name."
                )

    def release_entries(self, thesaurus: str) -> list[Release]:
        """The releases, that of the highest revision first."""
        query = "SELECT * FROM releases WHERE thesaurus = ? ORDER BY revision DESC, rowid DESC"
        return [Release(*row) for row in self._database.rows(query, [thesaurus])]

    def releases(self, thesaurus: str) -> dict[str, int]:
        return {release.name: release.revision for release in self.release_entries(thesaurus)}

    def release_number(self, thesaurus: str, name: str) -> int:
        releases = self.releases(thesaurus)
        if name not in releases:
            remedy = f"It has {listed([*releases], 20)}." if releases else "Name one with release."
            raise NotFoundError(f'"{thesaurus}" has no release "{name}". {remedy}')
        return releases[name]

    def _entries(self, clause: str, *values: Any) -> Iterator[RevisionEntry]:
        query = f"SELECT {_ENTRY} FROM revisions WHERE thesaurus = ? {clause}"
        for name, number, kind, author, reason, prefixes, *rest in self._database.rows(
            query, values
        ):
            prefixes = self._database.parsed(prefixes)
            yield RevisionEntry(name, number, kind, author, reason, prefixes, *rest)

    def _changes(self, condition: str, *key: str | int) -> list[tuple[Statements, int]]:
        query = f"SELECT statements, sign FROM changes WHERE thesaurus = ? AND {condition}"
        rows = self._database.rows(query, key)
        parts = [
            (pa.ipc.open_stream(checked(self._database, blob)).read_all(), sign)
            for blob, sign in rows
        ]
        # Thousands of edits would leave as many chunks, which slow every later step down.
        merged = [part for part in parts if len(part[0]) > _SMALL]
        for sign in 1, -1:
            if small := [table for table, its in parts if its == sign and len(table) <= _SMALL]:
                merged.append((pa.concat_tables(small).combine_chunks(), sign))
        return merged


_GONE_MEANWHILE = "The thesaurus was renamed or removed meanwhile, so the result was not kept."


def require_revisions(database: Database, tokens: Iterable[str]) -> None:
    """Long work is not entered if its thesaurus was removed while it ran."""
    if not all(database.rows("SELECT 1 FROM revisions WHERE token = ?", [t]) for t in tokens):
        raise ConflictError(_GONE_MEANWHILE)


def require_thesaurus(database: Database, name: str | None) -> None:
    """The same for work that refers to its thesaurus by name, if it has one."""
    if name and not database.rows("SELECT 1 FROM revisions WHERE thesaurus = ? LIMIT 1", [name]):
        raise ConflictError(_GONE_MEANWHILE)


def _settings(change: Change) -> Change:
    """The part of a change that says how to read the thesaurus."""
    sides = change.added, change.removed
    return Change(*(side.filter(pc.equal(side["subject"], LOCAL)) for side in sides))


def _mentioned(change: Change) -> set[str]:
    if len(change.added) + len(change.removed) > _SMALL:
        return {_ANYTHING}
    return {
        resource
        for subject, _, value, datatype, _ in rows_in(change.added) + rows_in(change.removed)
        for resource in ((subject,) if datatype else (subject, value))
    }


def _packed(statements: Statements) -> bytes:
    compression = "zstd" if len(statements) > _SMALL else None
    sink, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression=compression)
    with pa.ipc.new_stream(sink, statements.schema, options=options) as writer:
        writer.write_table(statements.combine_chunks())
    stream = bytes(sink.getvalue())
    return stream + zlib.crc32(stream).to_bytes(4)


def checked(database: Database, blob: object) -> bytes:
    """Neither SQLite nor Arrow notices a wrong byte, so a checksum follows the stream's end."""
    if isinstance(blob, bytes) and (zlib.crc32(memoryview(blob)[:-4]).to_bytes(4) == blob[-4:]):
        return blob
    raise database.damaged()
