"""Showing one concept."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa

from skoscope.measures.information import intrinsic_ic
from skoscope.model.arrays import offsets_of
from skoscope.model.thesaurus import Concept, LabelKind, column, rows_of
from skoscope.service.state.concept_names import Name, spelt
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_KINDS = tuple(kind.name.lower() for kind in LabelKind)


class Columns:
    """Some columns of a table that is sorted by concept."""

    def __init__(self, table: pa.Table, concepts: int, *names: str) -> None:
        counts = np.bincount(column(table, "concept"), minlength=concepts)
        self._offsets = offsets_of(counts).data
        self._columns = [table[name].combine_chunks() for name in names]
        self._none: list[list[Any]] = [[]] * len(names)

    def of(self, concept: int) -> list[list[Any]]:
        """The concept's values in each column."""
        start = self._offsets[concept]
        if not (count := self._offsets[concept + 1] - start):
            return self._none
        return [values.slice(start, count).to_pylist() for values in self._columns]


@dataclass(frozen=True)
class Subsumer(Concept):
    distance: int


@dataclass(frozen=True)
class Text:
    """A label or a note."""

    kind: str
    text: str
    language: str


@dataclass(frozen=True)
class Mapping:
    relation: str
    uri: str


@dataclass(frozen=True)
class ConceptDetails(Concept):
    depth: int | None = None
    """None for a deprecated concept, which is outside the hierarchy."""
    hyponyms: int | None = None
    intrinsic_ic: float | None = None
    assignable: bool = False
    deprecated: bool = False
    replacements: tuple[Concept, ...] = ()
    subsumers: tuple[Subsumer, ...] = ()
    """The concept itself and all its ancestors, the nearest first."""
    broader: tuple[Concept, ...] = ()
    narrower: tuple[Concept, ...] = ()
    related: tuple[Concept, ...] = ()
    notations: tuple[str, ...] = ()
    labels: tuple[Text, ...] = ()
    notes: tuple[Text, ...] = ()
    mappings: tuple[Mapping, ...] = ()


def show(
    session: Session, concept: Name, *, language: str | None = None, thesaurus: str | None = None
) -> ConceptDetails:
    """A concept, named by URI, CURIE, notation or label, with its place in the hierarchy."""
    revision = session.revision(thesaurus)
    names, language = revision.names, revision.language(language)
    if retired := names.deprecated.get(given := names.uri(spelt(concept))):
        label, uris = retired
        replacements = tuple(
            Concept(uri, uri) if node < 0 else revision.concept(node, language)
            for uri, node in zip(uris, names.find_all(uris).tolist(), strict=True)
        )
        return ConceptDetails(given, label, deprecated=True, replacements=replacements)
    return _details(revision, names.find(concept), language)


class _Tables:
    """Made in a few milliseconds, so that even one call gains by them."""

    def __init__(self, revision: Revision) -> None:
        thesaurus, count = revision.thesaurus, len(revision.thesaurus)
        self.labels = Columns(thesaurus.labels, count, "kind", "text", "tag")
        self.notes = Columns(thesaurus.notes, count, "kind", "text", "language")
        self.notations = Columns(thesaurus.notations, count, "text")
        self.mappings = Columns(thesaurus.mappings, count, "relation", "uri")
        self.related = Columns(thesaurus.related, count, "target")
        self.ic = intrinsic_ic(revision.hierarchy.hyponyms)
        self._part_key = cache(thesaurus.notation_key)
        above = revision.hierarchy.subsumers
        self._above = above.offsets.data, above.values.data, revision.hierarchy.up.data
        self._rows = [
            (rows.offsets.data, rows.values.data)
            for rows in (revision.hierarchy.parents, revision.hierarchy.children)
        ]

    def neighbours(self, node: int) -> list[list[int]]:
        """The broader, narrower and related concepts."""
        found = [values[starts[node] : starts[node + 1]].tolist() for starts, values in self._rows]
        return [*found, *self.related.of(node)]

    def distances(self, node: int) -> dict[int, int]:
        """As the hierarchy gives them. Python slices a memory view faster than an array."""
        offsets, subsumers, up = self._above
        own = slice(offsets[node], offsets[node + 1])
        return dict(zip(subsumers[own], up[own], strict=True))

    def notation_key(self, notation: str) -> str:
        return ".".join(map(self._part_key, notation.split(".")))


def _details(revision: Revision, node: int, language: str | None) -> ConceptDetails:
    thesaurus, hierarchy = revision.thesaurus, revision.hierarchy
    tables = revision.derived("details", lambda: _Tables(revision))
    virtual = hierarchy.concepts

    def ordered(nodes: list[int]) -> list[int]:
        real = [n for n in nodes if n != virtual] if virtual in nodes else nodes
        return revision.in_order(real, language)

    broader, narrower, related = [
        tuple([revision.concept(n, language) for n in ordered(nodes)]) if nodes else ()
        for nodes in tables.neighbours(node)
    ]
    distances, subsumers = tables.distances(node), []
    for above in sorted(ordered([*distances]), key=distances.__getitem__):
        concept = revision.concept(above, language)
        subsumers.append(Subsumer(concept.uri, concept.label, distances[above]))
    kinds, texts, tags = tables.labels.of(node)
    [notations] = tables.notations.of(node)
    if len(notations) > 1:
        notations.sort(key=tables.notation_key)
    return ConceptDetails(
        subsumers[0].uri,
        subsumers[0].label,
        depth=hierarchy.depth.item(node),
        hyponyms=hierarchy.hyponyms.item(node),
        intrinsic_ic=tables.ic.item(node),
        assignable=thesaurus.assignable.item(node),
        subsumers=tuple(subsumers),
        broader=broader,
        narrower=narrower,
        related=related,
        notations=tuple(notations),
        labels=tuple(map(Text, map(_KINDS.__getitem__, kinds), texts, tags)),
        notes=tuple(map(Text, *tables.notes.of(node))),
        mappings=tuple(map(Mapping, *tables.mappings.of(node))),
    )


def rules_of(revision: Revision, concept: Name) -> list[Text]:
    """Each is a block, a hint or an exclusion."""
    rows = rows_of(revision.thesaurus.rules, revision.names.find(concept)).to_pylist()
    return [Text(row["kind"], row["text"], row["language"]) for row in rows]
