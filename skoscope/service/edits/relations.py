"""Edits to a concept's parents, related links and mappings."""

from skoscope.errors import InputError
from skoscope.model import edits
from skoscope.model.equivalents import standard_term
from skoscope.model.mappings import INVERSE_MAPPINGS
from skoscope.model.statements import Statement
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import SKOS
from skoscope.service.edits.collections import leave_arrays
from skoscope.service.edits.conventions import TYPE
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import one_of, present
from skoscope.service.edits.new_uris import valid_uri


def add_parent(draft: Draft, edit: edits.AddParent) -> None:
    attach(draft, draft.subject(edit.concept), draft.find(edit.parent))


def remove_parent(draft: Draft, edit: edits.RemoveParent) -> None:
    concept = draft.subject(edit.concept)
    _unlink(draft, concept, "broader", draft.find(edit.parent))
    settle(draft, concept)


def move(draft: Draft, edit: edits.Move) -> None:
    concept, parent = draft.subject(edit.concept), draft.find(edit.parent)
    old = [draft.find(edit.old_parent)] if edit.old_parent else draft.neighbours(concept, "broader")
    attach(draft, concept, parent)
    for former in old:
        if former != parent:
            _unlink(draft, concept, "broader", former)


def add_related(draft: Draft, edit: edits.AddRelated) -> None:
    concept, other = draft.subject(edit.concept), draft.subject(edit.other)
    if concept == other:
        raise InputError(f"{draft.called(concept)} cannot be related to itself. Name another.")
    if draft.conventions.ontology:
        raise InputError(
            "This thesaurus is an ontology, and skos:related is for SKOS concepts, not classes. "
            "Add a mapping with the relation relatedMatch instead."
        )
    link(draft, concept, "related", other)


def remove_related(draft: Draft, edit: edits.RemoveRelated) -> None:
    _unlink(draft, draft.subject(edit.concept), "related", draft.subject(edit.other))


def add_mapping(draft: Draft, edit: edits.AddMapping) -> None:
    link(draft, *mapping_of(draft, edit))


def mapping_of(draft: Draft, edit: edits.AddMapping) -> tuple[str, str, str]:
    """The concept's URI, the relation and the target's URI."""
    relation = one_of(edit.relation, MAPPINGS, "mapping relation")
    uri = valid_uri(draft.revision.names.uri(edit.uri))
    return draft.subject(edit.concept), relation, uri


def remove_mapping(draft: Draft, edit: edits.RemoveMapping) -> None:
    concept, uri = draft.subject(edit.concept), draft.revision.names.uri(edit.uri)
    found = [s for relation in MAPPINGS for s in mappings(draft, concept, relation).get(uri, [])]
    draft.remove(*present(draft, concept, found, f"mapping to <{uri}>"))
    if draft.node(uri) is None and uri not in {*draft.created, *draft.revision.names.deprecated}:
        _untype_unused_target(draft, uri)


def _untype_unused_target(draft: Draft, uri: str) -> None:
    """Another publisher's concept would pass for one of this thesaurus, once nothing maps to it."""
    if not draft.pointing_at(uri) and not draft.links(uri, "inScheme"):
        draft.remove(*(s for s in draft.said(uri, TYPE) if standard_term(s[2]) == SKOS + "Concept"))


def mappings(draft: Draft, concept: str, relation: str) -> dict[str, list[Statement]]:
    """A concept's mappings, each with the statement that repeats it from outside the thesaurus."""
    converse = draft.links(concept, INVERSE_MAPPINGS.get(relation, relation), backward=True)
    return {
        uri: statements + (converse.get(uri, []) if draft.node(uri) is None else [])
        for uri, statements in draft.links(concept, relation).items()
    }


def link(draft: Draft, concept: str, name: str, target: str) -> None:
    if target not in draft.links(concept, name):
        draft.add(*draft.conventions.link(concept, name, target))


def attach(draft: Draft, concept: str, parent: str) -> None:
    """A top concept that gets a parent is one no longer."""
    if not draft.neighbours(concept, "broader"):
        cut(draft, concept, "topConceptOf")
    link(draft, concept, "broader", parent)


def settle(draft: Draft, concept: str) -> None:
    """Make a concept without a parent a top concept, where the file names those."""
    conventions = draft.conventions
    if draft.neighbours(concept, "broader"):
        return
    if conventions.count("topConceptOf") or conventions.count("hasTopConcept"):
        for scheme in list(draft.links(concept, "inScheme")) or conventions.schemes[:1]:
            link(draft, concept, "topConceptOf", scheme)


def cut(draft: Draft, concept: str, name: str, backward: bool = False) -> list[str]:
    """Remove all of a concept's links of one kind, and give the current concepts they led to."""
    found = draft.links(concept, name, backward)
    draft.read(other for other in found if draft.node(other) is not None)
    others = [other for other in found if other != concept and draft.is_current(other)]
    draft.remove(*(statement for statements in found.values() for statement in statements))
    keep_as_concepts(draft, *others)
    return others


def _unlink(draft: Draft, concept: str, name: str, other: str) -> None:
    if other not in (found := draft.links(concept, name)):
        present(draft, concept, [], f"{name} concept {draft.called(other)}")
    draft.remove(*found[other])
    keep_as_concepts(draft, concept, other)
    if name == "broader":
        leave_arrays(draft, concept, other)


def keep_as_concepts(draft: Draft, *concepts: str) -> None:
    """A resource without a type is a concept only as long as it is linked like one."""
    for concept in concepts:
        if draft.node(concept) is not None and not draft.said(concept, TYPE):
            draft.add(*((concept, TYPE, name, "", "") for name in draft.conventions.types))
