"""What must be written to bring the nodes in Neo4j to a revision."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from skoscope.cypher.nodes import PROPERTIES, concept_nodes, lists_for
from skoscope.model.arrays import Indexes
from skoscope.model.thesaurus import Thesaurus, rows_for

Node = dict[str, Any]
"""A concept's properties and its links, as sorted lists of URIs. Empty ones are left out."""

LINKS = ("broader", "related")

_BULK = 20


@dataclass(frozen=True, slots=True)
class StoredNode:
    id: str
    node: Node
    strangers: int
    """Nodes from outside the thesaurus that have been put under this one."""
    numbers: tuple[Any, Any]
    """Its depth and hyponyms."""


@dataclass(frozen=True)
class Plan:
    ids: dict[str, str]
    """The nodes that stay, by URI. They keep whatever else users have attached to them."""
    removed: list[str]
    reworded: list[Node]
    """Those whose links stay as they are."""
    changed: list[Node]
    added: list[Node]


@dataclass(frozen=True)
class Patch:
    """The nodes that an edit touches, as they were and as they are to be."""

    revisions: tuple[int, int]
    before: list[Node]
    after: list[Node]
    numbers: list[tuple[str, int, int]]
    """URI, depth and hyponyms, wherever those may differ."""


def wanted_nodes(thesaurus: Thesaurus, concepts: Indexes | None = None) -> list[Node]:
    """The nodes of all concepts, or of these in rising order."""
    table = concept_nodes(thesaurus, concepts)
    rows = np.arange(len(thesaurus)) if concepts is None else concepts
    for name in LINKS:
        links = rows_for(getattr(thesaurus, name), concepts)
        targets = links.append_column("uri", thesaurus.uris.take(links["target"]))
        table = table.append_column(name, lists_for(targets, "uri", rows))
    return [_without_empty(row) for batch in table.to_batches(10_000) for row in batch.to_pylist()]


def stored_node(
    id: str, stored: dict[str, Any], broader: list[str], related: list[str], strangers: int
) -> StoredNode:
    links = {"broader": sorted(broader, key=str), "related": sorted(related, key=str)}
    numbers = stored.get("depth"), stored.get("hyponyms")
    return StoredNode(id, _without_empty(properties(stored) | links), strangers, numbers)


def stored_nodes(records: Iterable[Sequence[Any]]) -> list[StoredNode]:
    return [stored_node(*record) for record in records]


def properties(node: Node, complete: bool = True) -> dict[str, Any]:
    """The properties that we manage. `complete` gives None for the absent, which removes them."""
    return {name: node.get(name) for name in PROPERTIES if complete or name in node}


def plan_push(found: Sequence[StoredNode], wanted: Sequence[Node]) -> Plan:
    uris = {node["uri"] for node in wanted}
    kept = {stored.node["uri"]: stored for stored in found if str(stored.node.get("uri")) in uris}
    ids = {uri: stored.id for uri, stored in kept.items()}
    staying = set(ids.values())
    removed = [stored.id for stored in found if stored.id not in staying]
    # Removing a node takes the links to it along, and its twin or successor needs them.
    relink = {str(stored.node.get("uri")) for stored in found if stored.id not in staying}
    plan = Plan(ids, removed, [], [], [])
    for node in wanted:
        if not (stored := kept.get(node["uri"])):
            plan.added.append(node)
        elif not same_links(node, stored.node) or any(
            uri in relink or uri not in ids for name in LINKS for uri in node.get(name, ())
        ):
            plan.changed.append(node)
        elif node != stored.node:
            plan.reworded.append(node)
    return plan


def same_links(one: Node, other: Node) -> bool:
    return all(one.get(name) == other.get(name) for name in LINKS)


def is_bulk_loss(lost: int, concepts: int) -> bool:
    """More than 20 concepts, or a quarter of a small thesaurus, are seldom lost on purpose."""
    return lost > max(2, min(_BULK, concepts // 4))


def digest(nodes: Iterable[Node]) -> str:
    return amended_digest("0", [], nodes)


def digest_of_stored(found: Iterable[StoredNode]) -> str | None:
    """None where other nodes have been put under these, which no digest would show."""
    strangers = 0

    def nodes() -> Iterator[Node]:
        nonlocal strangers
        for stored in found:
            strangers += stored.strangers
            yield stored.node

    total = digest(nodes())
    return None if strangers else total


def amended_digest(earlier: str, removed: Sequence[Node], added: Iterable[Node]) -> str:
    """A digest is the sum of its nodes' hashes, so an edit need not read the other nodes."""
    total = int(earlier, 16) - sum(map(_hash, removed)) + sum(map(_hash, added))
    return f"{total % (1 << 256):064x}"


def _hash(node: Node) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(node, default=str).encode()).digest())


def _without_empty(node: Node) -> Node:
    return {name: value for name, value in node.items() if value not in (None, [])}
