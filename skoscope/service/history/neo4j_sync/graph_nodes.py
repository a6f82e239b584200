"""Nodes that maintainers have written with Cypher, in the form in which Skoscope writes them."""

import re
from collections.abc import Mapping
from typing import Any

from skoscope.cypher.differences import LINKS, wanted_nodes
from skoscope.cypher.snapshot import FoundNode
from skoscope.model.messages import with_options
from skoscope.model.thesaurus import MAPPINGS, Thesaurus

Values = dict[str, set[str]]
"""A concept's values for each of FIELDS."""

LABELS = {"prefLabels": "preferred", "altLabels": "alternative", "hiddenLabels": "hidden"}
FIELDS = (*LABELS, "notations", *MAPPINGS, *LINKS)

_TAGGED = re.compile(r".*@([A-Za-z]{2,3}(-[A-Za-z0-9]+)*)?", re.DOTALL)


def parted(label: str) -> tuple[str, str]:
    """
    >>> parted("a@b.org@en")
    ('a@b.org', 'en')
    """
    text, _, tag = label.rpartition("@")
    return text, tag


def values_of(node: Mapping[str, Any]) -> Values:
    return {field: set(node.get(field, ())) for field in FIELDS}


def nodes_by_uri(thesaurus: Thesaurus) -> dict[str, dict[str, Any]]:
    return {node["uri"]: node for node in wanted_nodes(thesaurus)}


def caption_of(node: FoundNode) -> str:
    given = node.properties
    name = given.get("label") or given.get("prefLabels") or given.get("uri") or "A new node"
    return re.sub(r"@[\w-]*$", "", str(name[0] if isinstance(name, list) else name))


class NormalisedNodes:
    """`problems` gathers what a thesaurus cannot hold."""

    def __init__(
        self, nodes: Mapping[str, FoundNode], base: Mapping[str, dict[str, Any]], language: str
    ) -> None:
        self.problems: list[str] = []
        self.uris: dict[str, str] = {}
        """By element id. A new node without a URI has none until it is given one."""
        self.unnamed: list[str] = []
        self._nodes, self._base, self._language = nodes, base, language
        seen = set()
        for id, node in nodes.items():
            uri = node.properties.get("uri")
            if uri is None:
                self.unnamed.append(id)
            elif not isinstance(uri, str):
                self.problems.append(f"The URI of {caption_of(node)} is not text.")
            else:
                if uri in seen:
                    self.problems.append(f"Several nodes have the URI {uri}; they count as one.")
                seen.add(uri)
                self.uris[id] = uri

    def concepts(self) -> dict[str, Values]:
        found: dict[str, Values] = {}
        for id, uri in self.uris.items():
            values = self._values(self._nodes[id], self._base.get(uri, {}))
            twin = found.get(uri)
            found[uri] = (
                {field: values[field] | twin[field] for field in FIELDS} if twin else values
            )
        return found

    def _values(self, node: FoundNode, base: Mapping[str, Any]) -> Values:
        values = {name: self._texts(node, name, base) for name in FIELDS if name not in LINKS}
        for name, ids in ("broader", node.broader), ("related", node.related):
            values[name] = {self.uris[id] for id in ids if id in self.uris}
        if any(id not in self.uris for id in node.broader + node.related + node.narrower):
            self.problems.append(
                f"{caption_of(node)} has a BROADER or RELATED link with a node that is not a "
                "concept of this thesaurus."
            )
        assignable = base.get("assignable", True)
        if node.properties.get("assignable", assignable) != assignable:
            self.problems.append(
                f"{caption_of(node)}: assignable cannot be set in Neo4j. "
                + with_options("Use load {categories}.")
            )
        if (label := node.properties.get("label")) not in (None, base.get("label")):
            self._rename(node, label, values["prefLabels"], base)
        return values

    def _texts(self, node: FoundNode, name: str, base: Mapping[str, Any]) -> set[str]:
        """One text stands for a list of one, and a label without a tag is in the main language."""
        given, known = node.properties.get(name, []), base.get(name, [])
        if given == known:
            return set(known)
        items = given if isinstance(given, list) else [given]
        if any(type(item) not in (str, int) for item in items):
            self.problems.append(f"{caption_of(node)}: {name} is not a list of texts.")
            return set(known)
        return {
            text
            if name not in LABELS or text in known or _TAGGED.fullmatch(text)
            else f"{text}@{self._language}"
            for text in map(str, items)
        }

    def _rename(
        self, node: FoundNode, label: object, preferred: set[str], base: Mapping[str, Any]
    ) -> None:
        """`label` only shows a preferred label, but setting it is the plainest way to rename."""
        if label in [parted(text)[0] for text in preferred]:
            return
        tags = [t for text, t in map(parted, base.get("prefLabels", ())) if text == base["label"]]
        tag = tags[0] if tags and self._language not in tags else self._language
        former = {text for text in preferred if parted(text)[1] == tag}
        if isinstance(label, str) and former <= set(base.get("prefLabels", ())):
            preferred -= former
            preferred.add(f"{label}@{tag}")
        else:
            self.problems.append(f"{caption_of(node)}: label and prefLabels disagree.")
