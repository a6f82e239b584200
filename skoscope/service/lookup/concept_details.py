"""Showing one concept."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from skoscope.measures.information import intrinsic_ic
from skoscope.model.thesaurus import Concept, LabelKind, rows_of
from skoscope.service.state.concept_names import Name, spelt
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_KINDS = tuple(kind.name.lower() for kind in LabelKind)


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


def _details(revision: Revision, node: int, language: str | None) -> ConceptDetails:
    thesaurus, hierarchy = revision.thesaurus, revision.hierarchy

    def own(table: pa.Table, *columns: str) -> list[list[Any]]:
        rows = rows_of(table, node)
        return [rows[name].to_pylist() for name in columns]

    def ordered(nodes: list[int]) -> list[int]:
        return revision.in_order([n for n in nodes if n != hierarchy.concepts], language)

    def concepts(nodes: list[int]) -> tuple[Concept, ...]:
        return tuple(revision.concept(n, language) for n in ordered(nodes))

    distances = hierarchy.distances(node)
    subsumers = tuple(
        Subsumer(**vars(revision.concept(above, language)), distance=distances[above])
        for above in sorted(ordered([*distances]), key=distances.__getitem__)
    )
    kinds, texts, tags = own(thesaurus.labels, "kind", "text", "tag")
    [notations] = own(thesaurus.notations, "text")
    return ConceptDetails(
        subsumers[0].uri,
        subsumers[0].label,
        depth=hierarchy.depth.item(node),
        hyponyms=hierarchy.hyponyms.item(node),
        intrinsic_ic=intrinsic_ic(hierarchy.hyponyms).item(node),
        assignable=thesaurus.assignable.item(node),
        subsumers=subsumers,
        broader=concepts(hierarchy.parents[node].tolist()),
        narrower=concepts(hierarchy.children[node].tolist()),
        related=concepts(*own(thesaurus.related, "target")),
        notations=tuple(sorted(notations, key=thesaurus.notation_key)),
        labels=tuple(map(Text, map(_KINDS.__getitem__, kinds), texts, tags)),
        notes=tuple(map(Text, *own(thesaurus.notes, "kind", "text", "language"))),
        mappings=tuple(map(Mapping, *own(thesaurus.mappings, "relation", "uri"))),
    )


def rules_of(revision: Revision, concept: Name) -> list[Text]:
    """Each is a block, a hint or an exclusion."""
    rows = rows_of(revision.thesaurus.rules, revision.names.find(concept)).to_pylist()
    return [Text(row["kind"], row["text"], row["language"]) for row in rows]
