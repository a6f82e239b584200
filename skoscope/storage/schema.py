"""The tables of each format of the workspace, and the way from one format to the next."""

import sqlite3

_FORMAT_1 = """
CREATE TABLE revisions (
    thesaurus TEXT NOT NULL, number INTEGER NOT NULL, token TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL, author TEXT NOT NULL, time TEXT NOT NULL, reason TEXT NOT NULL,
    prefixes TEXT NOT NULL,
    PRIMARY KEY (thesaurus, number)
) STRICT;
CREATE TABLE changes (
    thesaurus TEXT NOT NULL, revision INTEGER NOT NULL, released INTEGER NOT NULL,
    sign INTEGER NOT NULL, statements BLOB NOT NULL,
    FOREIGN KEY (thesaurus, revision) REFERENCES revisions ON DELETE CASCADE
) STRICT;
CREATE INDEX changes_by_revision ON changes (thesaurus, revision);
CREATE TABLE mentions (
    thesaurus TEXT NOT NULL, resource TEXT NOT NULL, revision INTEGER NOT NULL,
    PRIMARY KEY (thesaurus, resource, revision),
    FOREIGN KEY (thesaurus, revision) REFERENCES revisions ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE releases (
    thesaurus TEXT NOT NULL, name TEXT NOT NULL, revision INTEGER NOT NULL,
    author TEXT NOT NULL, time TEXT NOT NULL,
    PRIMARY KEY (thesaurus, name),
    FOREIGN KEY (thesaurus, revision) REFERENCES revisions ON DELETE CASCADE
) STRICT;
CREATE TABLE corpora (
    name TEXT PRIMARY KEY, file TEXT NOT NULL, documents INTEGER NOT NULL, details TEXT NOT NULL
) STRICT;
CREATE TABLE models (name TEXT PRIMARY KEY, file TEXT NOT NULL, details TEXT NOT NULL) STRICT;
CREATE TABLE clusterings (name TEXT PRIMARY KEY, file TEXT NOT NULL, details TEXT NOT NULL) STRICT;
CREATE TABLE tokens (
    name TEXT PRIMARY KEY, role TEXT NOT NULL, created TEXT NOT NULL, digest TEXT NOT NULL UNIQUE
) STRICT;
CREATE TABLE annotation_sets (
    corpus TEXT NOT NULL REFERENCES corpora ON DELETE CASCADE, name TEXT NOT NULL,
    file TEXT NOT NULL, details TEXT NOT NULL,
    PRIMARY KEY (corpus, name)
) STRICT
"""

# What belongs to a thesaurus refers to its first revision, and so is deleted with it.
_FORMAT_2 = """
CREATE TABLE {place}.proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT, thesaurus TEXT NOT NULL, key TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'open', version INTEGER NOT NULL DEFAULT 1,
    author TEXT NOT NULL, time TEXT NOT NULL, source TEXT NOT NULL, reason TEXT NOT NULL,
    description TEXT NOT NULL, edits TEXT NOT NULL, concepts TEXT NOT NULL, evidence TEXT NOT NULL,
    based_on INTEGER NOT NULL, reviewer TEXT, revision INTEGER, undone_in INTEGER,
    first_revision INTEGER GENERATED ALWAYS AS (1) STORED,
    FOREIGN KEY (thesaurus, first_revision) REFERENCES revisions ON DELETE CASCADE
) STRICT;
CREATE INDEX {place}.proposals_by_key ON proposals (thesaurus, key);
CREATE INDEX {place}.proposals_by_state ON proposals (thesaurus, first_revision, state);
CREATE TABLE {place}.proposal_comments (
    proposal INTEGER NOT NULL REFERENCES proposals ON DELETE CASCADE,
    author TEXT NOT NULL, time TEXT NOT NULL, action TEXT NOT NULL, text TEXT NOT NULL
) STRICT;
CREATE INDEX {place}.comments_by_proposal ON proposal_comments (proposal);
CREATE TABLE {place}.intended_findings (
    thesaurus TEXT NOT NULL, check_id TEXT NOT NULL, key TEXT NOT NULL,
    author TEXT NOT NULL, time TEXT NOT NULL, reason TEXT NOT NULL,
    first_revision INTEGER GENERATED ALWAYS AS (1) STORED,
    PRIMARY KEY (thesaurus, check_id, key),
    FOREIGN KEY (thesaurus, first_revision) REFERENCES revisions ON DELETE CASCADE
) STRICT;
CREATE TABLE {place}.token_languages (
    token TEXT NOT NULL REFERENCES tokens ON DELETE CASCADE, language TEXT NOT NULL,
    PRIMARY KEY (token, language)
) STRICT
"""

# Corrections are people's work, so they refer to nothing: they outlast their corpus and thesaurus.
_FORMAT_3 = """
CREATE TABLE {place}.corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT, corpus TEXT NOT NULL, thesaurus TEXT NOT NULL,
    document TEXT NOT NULL, text_digest TEXT NOT NULL, action TEXT NOT NULL, previous INTEGER,
    accepted TEXT NOT NULL, added TEXT NOT NULL, rejected TEXT NOT NULL,
    author TEXT NOT NULL, time TEXT NOT NULL
) STRICT;
CREATE INDEX {place}.corrections_by_document ON corrections (corpus, thesaurus, document)
"""

_FORMATS = _FORMAT_1, _FORMAT_2, _FORMAT_3
"""The tables that each adds. Any change that an earlier release would misread is a new format."""

FORMAT_VERSION = len(_FORMATS)


def format_of(connection: sqlite3.Connection) -> int:
    """0 for an empty database."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """Bring an earlier format to the present one, whole or not at all."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if (version := format_of(connection)) < FORMAT_VERSION:
            _add_tables(connection, version, "main")
            connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def add_stand_ins(connection: sqlite3.Connection, version: int) -> None:
    """Empty tables in memory for those that the format lacks, so that reading changes no file."""
    connection.execute("PRAGMA temp_store = MEMORY")
    _add_tables(connection, version, "temp")


def drop_stand_ins(connection: sqlite3.Connection) -> None:
    """SQLite deletes all temporary tables when it is told to keep them elsewhere."""
    connection.execute("PRAGMA temp_store = DEFAULT")


def _add_tables(connection: sqlite3.Connection, version: int, place: str) -> None:
    for tables in _FORMATS[version:]:
        for statement in tables.format(place=place).split(";"):
            connection.execute(statement)
