"""Access tokens. Only a digest of each is kept."""

import hashlib
from dataclasses import astuple, dataclass

from skoscope.storage.database import Database


@dataclass(frozen=True)
class Token:
    name: str
    role: str
    created: str


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def entries(self) -> list[Token]:
        rows = self._database.rows("SELECT name, role, created FROM tokens ORDER BY name")
        return [Token(*row) for row in rows]

    def find(self, secret: str) -> Token | None:
        query = "SELECT name, role, created FROM tokens WHERE digest = ?"
        return next((Token(*row) for row in self._database.rows(query, [_digest(secret)])), None)

    def add(self, token: Token, secret: str) -> bool:
        """False if the name is taken."""
        with self._database.writing() as connection:
            query = "INSERT OR IGNORE INTO tokens VALUES (?, ?, ?, ?)"
            return bool(connection.execute(query, (*astuple(token), _digest(secret))).rowcount)

    def remove(self, name: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM tokens WHERE name = ?", [name])


def _digest(secret: str) -> str:
    """A secret is 256 random bits, so neither a salt nor a slow hash would add anything."""
    return hashlib.sha256(secret.encode()).hexdigest()
