"""The edits that do to the latest revision what maintainers did to the graph.

The graph may be behind, so there are three sides: the revision that it was given (the base), the
graph as it is found, and the latest revision.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from skoscope.cypher.differences import is_bulk_loss
from skoscope.model import edits
from skoscope.model.edits import Edit
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.wording import counted
from skoscope.service.history.neo4j_sync.graph_nodes import (
    FIELDS,
    LABELS,
    Values,
    parted,
    values_of,
)

Nodes = Mapping[str, dict[str, Any]]


class GraphEdits:
    """`doubts` says why the edits should not be made unasked."""

    def __init__(self, base: Nodes, found: Mapping[str, Values], latest: Nodes) -> None:
        self.doubts: list[str] = []
        self._base, self._latest = base, latest
        self._deleted = {uri for uri in base if uri not in found and uri in latest}
        self._losing = set(self._deleted)
        self._related: set[frozenset[str]] = set()
        creations: list[Edit] = []
        changes: list[Edit] = []
        for uri, values in sorted(found.items()):
            before = values_of(base.get(uri, {}))
            if uri in base and values == before:
                continue
            now = values_of(latest.get(uri, {}))
            if uri in base and uri not in latest:
                self.doubts.append(
                    f"{base[uri]['label']} was changed in Neo4j, but is no longer a current "
                    "concept. That change cannot be taken in."
                )
                continue
            if uri not in latest:
                creations.append(self._creation(uri, values, now))
            changes += self._edits(uri, now, self._merged(uri, before, values, now))
        # Links go before others come, so that turning one round passes through no cycle.
        changes.sort(key=lambda edit: isinstance(edit, edits.AddParent | edits.AddRelated))
        deletions = [edits.Delete(uri) for uri in sorted(self._deleted)]
        self.edits: list[Edit] = [*creations, *changes, *deletions]
        if is_bulk_loss(len(self._losing), len(base)):
            self.doubts.append(
                f"This is a bulk deletion: {counted(len(self._losing), 'concept')} would go, or "
                "lose labels, links or other values."
            )

    def _creation(self, uri: str, values: Values, now: Values) -> Edit:
        """The edit that creates a concept with its first label, which is entered in `now`."""
        first = min(values["prefLabels"], default="@")
        now["prefLabels"].add(first)
        for gone in self._deleted:
            if first in self._base[gone].get("prefLabels", ()):
                self.doubts.append(
                    f"{uri} seems to be {gone} under a new URI. It would be a new concept, "
                    "without the notes and documents of the old one."
                )
        text, tag = parted(first)
        return edits.Create(text, language=tag, uri=uri, allow_duplicate=True)

    def _merged(self, uri: str, before: Values, found: Values, now: Values) -> Values:
        """A link to a deleted concept is left to its deletion, which gives orphans new parents."""
        gone = {field: before[field] - found[field] for field in FIELDS}
        new = {field: found[field] - before[field] for field in FIELDS}
        gone["related"] -= self._deleted
        if sum(len(values - self._deleted) for values in gone.values()) > sum(
            map(len, new.values())
        ):
            self._losing.add(uri)
        if not new["broader"]:
            gone["broader"] -= self._deleted
        tags = {parted(label)[1] for label in new["prefLabels"]}
        for label in now["prefLabels"] - before["prefLabels"] - found["prefLabels"]:
            if parted(label)[1] in tags:
                gone["prefLabels"].add(label)
                self.doubts.append(
                    f'{uri} was renamed in Neo4j, and to "{parted(label)[0]}" in the workspace. '
                    "The name from Neo4j would stand."
                )
        return {field: (now[field] - gone[field]) | new[field] for field in FIELDS}

    def _edits(self, uri: str, now: Values, wanted: Values) -> Iterator[Edit]:
        yield from _label_edits(uri, now, wanted)
        gone = {field: sorted(now[field] - wanted[field]) for field in FIELDS}
        new = {field: sorted(wanted[field] - now[field]) for field in FIELDS}
        yield from (edits.RemoveNotation(uri, text) for text in gone["notations"])
        yield from (edits.AddNotation(uri, text) for text in new["notations"])
        unmapped = {target for relation in MAPPINGS for target in gone[relation]}
        yield from (edits.RemoveMapping(uri, target) for target in sorted(unmapped))
        for relation in MAPPINGS:
            for target in sorted(wanted[relation] - (now[relation] - unmapped)):
                yield edits.AddMapping(uri, target, relation)
        yield from (edits.RemoveParent(uri, parent) for parent in gone["broader"])
        yield from (edits.AddParent(uri, parent) for parent in new["broader"])
        for kind, others in (edits.RemoveRelated, gone), (edits.AddRelated, new):
            for other in others["related"]:
                if (pair := frozenset((uri, other))) not in self._related:
                    self._related.add(pair)
                    yield kind(uri, other)


def _label_edits(uri: str, now: Values, wanted: Values) -> Iterator[Edit]:
    have, want = (
        {(*parted(label), kind) for field, kind in LABELS.items() for label in values[field]}
        for values in (now, wanted)
    )
    for text, tag, kind in sorted(want - have):
        former = [label for label in have - want if label[1:] == (tag, "preferred")]
        if kind == "preferred" and len(former) == 1:
            yield edits.Rename(uri, text, tag, allow_duplicate=True)
            have = {label for label in have if label[:2] != (text, tag) and label != former[0]}
            have |= {(text, tag, kind), (former[0][0], tag, "alternative")}
    unwanted = {label[:2] for label in have - want}
    yield from (edits.RemoveLabel(uri, *label) for label in sorted(unwanted))
    kept = {label for label in have if label[:2] not in unwanted}
    yield from (edits.AddLabel(uri, *label, allow_duplicate=True) for label in sorted(want - kept))
