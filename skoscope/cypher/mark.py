"""What the `Thesaurus` node in Neo4j says about the revision that the graph was given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(frozen=True)
class Mark:
    revision: int | None = None
    tokens: tuple[str, ...] = ()
    """Of that revision and those before it, the latest first. Version 0.1 wrote none."""
    digest: str | None = None
    """Of the nodes as they were written."""


class Ancestry(Protocol):
    """What a workspace knows of one thesaurus's revisions."""

    def tokens(self, revision: int) -> list[str]:
        """The tokens for the mark of this recorded revision."""

    def revision_of(self, mark: Mark) -> int | None:
        """The marked revision, if it is one of this workspace's and not of another copy's."""


def mark_in(rows: Sequence[Mapping[str, Any]]) -> Mark:
    """Anyone can write to Neo4j, so a mark may be missing, doubled or garbled."""
    if len(rows) != 1 or type(rows[0]["revision"]) is not int:
        return Mark()
    tokens = rows[0]["tokens"]
    tokens = tuple(map(str, tokens)) if isinstance(tokens, list) else ()
    return Mark(rows[0]["revision"], tokens, rows[0]["digest"])
