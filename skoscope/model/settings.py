"""What the user chooses."""

import os
from dataclasses import dataclass, field
from typing import Self

from skoscope.model.extras import require_extra


@dataclass(frozen=True)
class Neo4jSettings:
    uri: str
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None

    def __post_init__(self) -> None:
        require_extra("neo4j")

    @classmethod
    def at(cls, uri: str) -> Self:
        """The server at this address, with the credentials that the environment holds."""
        return cls(
            uri,
            os.environ.get("NEO4J_USERNAME") or "neo4j",
            os.environ.get("NEO4J_PASSWORD") or None,
            os.environ.get("NEO4J_DATABASE") or None,
        )
