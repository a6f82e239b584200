"""Access tokens. Only a digest of each is kept."""

import hashlib
from dataclasses import dataclass

from skoscope.model.results import Result
from skoscope.storage.database import Database


@dataclass(frozen=True)
class Token(Result):
    name: str
    role: str
    created: str
    languages: tuple[str, ...]
    """Those that a contributor may propose texts in. Without any, there is no limit."""


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def entries(self) -> list[Token]:
        return self._tokens("ORDER BY name")

    def find(self, secret: str) -> Token | None:
        return next(iter(self._tokens("WHERE digest = ?", _digest(secret))), None)

    def add(self, token: Token, secret: str) -> bool:
        """False if the name is taken."""
        with self._database.writing() as connection:
            query = "INSERT OR IGNORE INTO tokens VALUES (?, ?, ?, ?)"
            row = token.name, token.role, token.created, _digest(secret)
            if added := bool(connection.execute(query, row).rowcount):
                rows = [(token.name, language) for language in token.languages]
                connection.executemany("INSERT INTO token_languages VALUES (?, ?)", rows)
            return added

    def remove(self, name: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM tokens WHERE name = ?", [name])

    def _tokens(self, clause: str, *values: str) -> list[Token]:
        query = f"""SELECT name, role, created, (SELECT coalesce(group_concat(language, ' '), '')
            FROM token_languages WHERE token = name) FROM tokens {clause}"""
        return [
            Token(name, role, created, tuple(sorted(languages.split())))
            for name, role, created, languages in self._database.rows(query, values)
        ]


def _digest(secret: str) -> str:
    """A secret is 256 random bits, so neither a salt nor a slow hash would add anything."""
    return hashlib.sha256(secret.encode()).hexdigest()
