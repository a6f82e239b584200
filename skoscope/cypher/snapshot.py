"""A thesaurus's nodes as they stand in Neo4j, with whatever maintainers have done to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from sys import intern
from typing import TYPE_CHECKING, Any

from skoscope.cypher.differences import digest_of_stored, stored_node
from skoscope.cypher.graph import Scope
from skoscope.cypher.mark import Mark, mark_in
from skoscope.cypher.retries import Result, retried
from skoscope.model.settings import Neo4jSettings

if TYPE_CHECKING:
    from skoscope.cypher.transaction import Transaction


@dataclass(frozen=True, slots=True)
class FoundNode:
    """Links hold element ids, since a new node may have no URI yet."""

    properties: dict[str, Any]
    broader: list[str]
    related: list[str]
    narrower: list[str]


@dataclass(frozen=True)
class Snapshot:
    mark: Mark
    nodes: dict[str, FoundNode]
    """By element id. Concepts of no workspace are among them where they are linked to others."""


@dataclass(frozen=True)
class Outline:
    """What can be told without reading the nodes."""

    mark: Mark
    concepts: int
    children: int
    """The concepts that have a parent."""


def snapshot(settings: Neo4jSettings, scope: Scope) -> Snapshot:
    return Snapshot(*_read(settings, scope, _nodes))


def outline(settings: Neo4jSettings, scope: Scope) -> Outline:
    mark, (size,) = _read(settings, scope, lambda transaction: transaction.run("size"))
    return Outline(mark, size["concepts"], size["children"])


def digest_in(settings: Neo4jSettings, scope: Scope) -> tuple[Mark, str | None]:
    """The mark, and the digest of the nodes as they stand."""

    def digested(records: Iterable[Sequence[Any]]) -> str | None:
        return digest_of_stored(stored_node(*record) for record in records)

    return _read(settings, scope, lambda transaction: transaction.read(digested, "concepts"))


def _read(
    settings: Neo4jSettings, scope: Scope, read: Callable[["Transaction"], Result]
) -> tuple[Mark, Result]:
    from skoscope.cypher.transaction import open_transaction

    with open_transaction(settings, scope) as transaction:
        return retried(lambda: (mark_in(transaction.run("pushed")), read(transaction)))


def _nodes(transaction: "Transaction") -> dict[str, FoundNode]:
    nodes: dict[str, FoundNode] = {}
    ids = None
    while found := transaction.read(_found, "sync/nodes", ids=ids):
        nodes |= found
        linked = {id for n in found.values() for id in n.broader + n.related + n.narrower}
        ids = list(linked - nodes.keys())
    return nodes


def _found(rows: Iterable[Sequence[Any]]) -> dict[str, FoundNode]:
    """Names and ids come again and again, and are held once."""
    return {
        intern(id): FoundNode(
            {intern(name): value for name, value in given.items()},
            *(sorted(map(intern, ids)) for ids in links),
        )
        for id, given, *links in rows
    }
