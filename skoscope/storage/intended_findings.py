"""The findings of `check` that somebody has marked as intended."""

from collections.abc import Iterable
from typing import NamedTuple

from skoscope.storage.database import Database


class Mark(NamedTuple):
    check: str
    finding: str
    author: str
    time: str
    reason: str


def marks_of(database: Database, thesaurus: str) -> dict[str, Mark]:
    """By the finding's id."""
    query = "SELECT check_id, key, author, time, reason FROM intended_findings WHERE thesaurus = ?"
    return {row[1]: Mark(*row) for row in database.rows(query, [thesaurus])}


def add_marks(database: Database, thesaurus: str, marks: Iterable[Mark]) -> None:
    query = "INSERT OR REPLACE INTO intended_findings VALUES (?, ?, ?, ?, ?, ?)"
    with database.writing() as connection:
        connection.executemany(query, [(thesaurus, *mark) for mark in marks])


def remove_marks(database: Database, thesaurus: str, findings: Iterable[str]) -> None:
    query = "DELETE FROM intended_findings WHERE thesaurus = ? AND key = ?"
    with database.writing() as connection:
        connection.executemany(query, [(thesaurus, finding) for finding in findings])
