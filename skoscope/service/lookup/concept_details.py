"""Showing one concept."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from skoscope.errors import AmbiguousError, NotFoundError
from skoscope.measures.information import intrinsic_ic
from skoscope.model.thesaurus import Concept, LabelKind, Thesaurus, rows_of
from skoscope.model.wording import listed
from skoscope.service.lookup.deprecated_concepts import (
    deprecated_concept,
    deprecated_concepts,
    deprecated_named,
)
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
    if (uri := names.uri(spelt(concept))) in names.deprecated:
        return _deprecated(revision, list(names.deprecated).index(uri), language)
    try:
        node = names.find(concept)
    except NotFoundError:
        if not (retired := deprecated_named(revision, spelt(concept))):
            raise
        if len(retired) == 1:
            return _deprecated(revision, retired[0], language)
        uris = [f"<{deprecated_concept(revision, row, language).uri}>" for row in retired]
        raise AmbiguousError(
            f'"{spelt(concept)}" names {len(uris)} deprecated concepts: {listed(uris, 10)}. '
            "Name one by its URI."
        ) from None
    return _details(revision, node, language)


def _deprecated(revision: Revision, row: int, language: str | None) -> ConceptDetails:
    retired, own = deprecated_concepts(revision), deprecated_concept(revision, row, language)
    _, uris = revision.names.deprecated[own.uri]
    replacements = tuple(
        Concept(uri, uri) if node < 0 else revision.concept(node, language)
        for uri, node in zip(uris, revision.names.find_all(uris).tolist(), strict=True)
    )
    return ConceptDetails(
        own.uri,
        own.label,
        deprecated=True,
        replacements=replacements,
        notations=_notations(retired, row),
        labels=labels_of(retired, row),
        notes=notes_of(retired, row),
    )


def labels_of(thesaurus: Thesaurus, node: int) -> tuple[Text, ...]:
    kinds, texts, tags = _own(thesaurus.labels, node, "kind", "text", "tag")
    return tuple(map(Text, map(_KINDS.__getitem__, kinds), texts, tags))


def notes_of(thesaurus: Thesaurus, node: int) -> tuple[Text, ...]:
    return tuple(map(Text, *_own(thesaurus.notes, node, "kind", "text", "language")))


def _notations(thesaurus: Thesaurus, node: int) -> tuple[str, ...]:
    [notations] = _own(thesaurus.notations, node, "text")
    return tuple(sorted(notations, key=thesaurus.notation_key))


def _own(table: pa.Table, node: int, *columns: str) -> list[list[Any]]:
    rows = rows_of(table, node)
    return [rows[name].to_pylist() for name in columns]


def _details(revision: Revision, node: int, language: str | None) -> ConceptDetails:
    thesaurus, hierarchy = revision.thesaurus, revision.hierarchy

    def ordered(nodes: list[int]) -> list[int]:
        return revision.in_order([n for n in nodes if n != hierarchy.concepts], language)

    def concepts(nodes: list[int]) -> tuple[Concept, ...]:
        return tuple(revision.concept(n, language) for n in ordered(nodes))

    distances = hierarchy.distances(node)
    subsumers = tuple(
        Subsumer(**vars(revision.concept(above, language)), distance=distances[above])
        for above in sorted(ordered([*distances]), key=distances.__getitem__)
    )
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
        related=concepts(*_own(thesaurus.related, node, "target")),
        notations=_notations(thesaurus, node),
        labels=labels_of(thesaurus, node),
        notes=notes_of(thesaurus, node),
        mappings=tuple(map(Mapping, *_own(thesaurus.mappings, node, "relation", "uri"))),
    )


def rules_of(revision: Revision, concept: Name) -> list[Text]:
    """Each is a block, a hint or an exclusion."""
    rows = rows_of(revision.thesaurus.rules, revision.names.find(concept)).to_pylist()
    return [Text(row["kind"], row["text"], row["language"]) for row in rows]
