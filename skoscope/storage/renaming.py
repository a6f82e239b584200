"""Giving a thesaurus another name, wherever the record has it.

Its revisions get new tokens. So no cache answers under the former name, and work that began under
that name is not entered.
"""

import json
import sqlite3
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from skoscope.errors import ConflictError
from skoscope.model.proposals import ALIGNMENT
from skoscope.storage.database import Database

_BY_NAME = "changes", "releases", "proposals", "intended_findings", "corrections"

Details = dict[str, Any]


@dataclass(frozen=True)
class Renaming:
    old: str
    new: str

    def token(self, former: str) -> str:
        return uuid.uuid5(uuid.NAMESPACE_OID, f"{former} {self.new}").hex


def rename_in_record(
    database: Database, renaming: Renaming, sets: Mapping[tuple[str, str], str]
) -> None:
    """In one transaction. `sets` has new names for annotation sets, by their corpus and name."""
    with database.writing() as connection:
        _require_separate_corrections(connection, renaming)
        connection.execute("PRAGMA defer_foreign_keys = ON")
        _rename_history(connection, renaming)
        _rename_in_catalogue(connection, renaming)
        for (corpus, old), new in sets.items():
            _rename_set(connection, corpus, old, new)
        connection.execute(
            """UPDATE proposals SET evidence = json_set(evidence, '$.vocabulary', ?1)
            WHERE source = ?3 AND json_extract(evidence, '$.vocabulary') = ?2
            AND json_type(evidence, '$.contexts') IS NULL""",  # only a file's concepts are kept
            (renaming.new, renaming.old, ALIGNMENT),
        )


def _require_separate_corrections(connection: sqlite3.Connection, renaming: Renaming) -> None:
    """Corrections outlast their thesaurus, and two logs of one corpus cannot be made one."""
    query = "SELECT corpus FROM corrections WHERE thesaurus = ?"
    names = renaming.old, renaming.new
    if shared := connection.execute(f"{query} INTERSECT {query}", names).fetchone():
        raise ConflictError(
            f'The corpus "{shared[0]}" has corrections for "{renaming.old}", and others for an '
            f'earlier thesaurus "{renaming.new}". They would be mixed up. Choose another name.'
        )


def _rename_history(connection: sqlite3.Connection, renaming: Renaming) -> None:
    """Mentions are taken out meanwhile, or SQLite would scan them all for each revision."""
    old, new = renaming.old, renaming.new
    taking = "DELETE FROM mentions WHERE thesaurus = ? RETURNING resource, revision"
    mentions = connection.execute(taking, [old]).fetchall()
    tokens = connection.execute("SELECT token FROM revisions WHERE thesaurus = ?", [old]).fetchall()
    connection.executemany(
        "UPDATE revisions SET thesaurus = ?, token = ? WHERE token = ?",
        [(new, renaming.token(token), token) for (token,) in tokens],
    )
    for table in _BY_NAME:
        connection.execute(f"UPDATE {table} SET thesaurus = ? WHERE thesaurus = ?", (new, old))
    connection.executemany("INSERT INTO mentions VALUES (?, ?, ?)", [(new, *m) for m in mentions])


def _rename_in_catalogue(connection: sqlite3.Connection, renaming: Renaming) -> None:
    def in_corpus_or_set(details: Details) -> None:
        if details.get("thesaurus") == renaming.old:
            details["thesaurus"] = renaming.new
        for used in details.get("thesauri", ()):
            if used["name"] == renaming.old:
                used.update(name=renaming.new, token=renaming.token(used["token"]))

    def in_model(details: Details) -> None:
        if details["info"]["thesaurus"] == renaming.old:
            details["info"]["thesaurus"] = renaming.new
            details["token"] = renaming.token(details["token"])

    _amend(connection, "corpora", in_corpus_or_set)
    _amend(connection, "annotation_sets", in_corpus_or_set)
    _amend(connection, "models", in_model)


def _rename_set(connection: sqlite3.Connection, corpus: str, old: str, new: str) -> None:
    """With what was translated, trained or clustered from it."""
    former, present = f"{corpus}/{old}", f"{corpus}/{new}"

    def in_model(details: Details) -> None:
        sources = details["info"]["corpus"].split(", ")
        details["info"]["corpus"] = ", ".join(present if s == former else s for s in sources)

    def in_clustering(details: Details) -> None:
        if details["info"]["source"] == former:
            details["info"]["source"] = present

    names = new, corpus, old
    connection.execute("UPDATE annotation_sets SET name = ? WHERE corpus = ? AND name = ?", names)
    connection.execute(
        """UPDATE annotation_sets SET details = json_set(details, '$.translated_from', ?)
        WHERE corpus = ? AND json_extract(details, '$.translated_from') = ?""",
        names,
    )
    _amend(connection, "models", in_model)
    _amend(connection, "clusterings", in_clustering)


def _amend(connection: sqlite3.Connection, table: str, amend: Callable[[Details], None]) -> None:
    for row, text in connection.execute(f"SELECT rowid, details FROM {table}").fetchall():
        amend(details := json.loads(text))
        query = f"UPDATE {table} SET details = ? WHERE rowid = ?"
        connection.execute(query, (json.dumps(details), row))
