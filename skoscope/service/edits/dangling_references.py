"""Removing what would dangle: links to a deleted concept, and remarks on removed statements."""

from skoscope.model.statements import Statement
from skoscope.model.vocabulary import OWL, RDF
from skoscope.service.edits.collections import FIRST, list_owners, splice
from skoscope.service.edits.conventions import TYPE
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import drop

_REIFICATIONS = (
    (RDF + "subject", RDF + "predicate", RDF + "object"),
    (OWL + "annotatedSource", OWL + "annotatedProperty", OWL + "annotatedTarget"),
)
_REIFYING = {predicate for predicates in _REIFICATIONS for predicate in predicates}
_OPERATORS = {OWL + "intersectionOf", OWL + "unionOf"}
_OPERANDS = _OPERATORS | {
    OWL + name
    for name in ("someValuesFrom", "allValuesFrom", "hasValue", "onClass", "complementOf")
}
"""A class expression means something else, or nothing, without any one of these."""


def erase(draft: Draft, resource: str) -> None:
    """Remove every statement about a resource, and whatever cannot stand without it."""
    while incoming := draft.pointing_at(resource):
        statement = incoming[0]
        if statement[1] != FIRST:
            _cut(draft, statement)
        elif expressions := [s for s in list_owners(draft, statement[0]) if s[1] in _OPERATORS]:
            _cut(draft, expressions[0])
        else:
            splice(draft, statement[0])
    draft.remove(*draft.said(resource, TYPE))  # a class is in very many statements
    drop(draft, *draft.about(resource))


def _cut(draft: Draft, statement: Statement) -> None:
    subject, predicate, *_ = statement
    if predicate in _OPERATORS:
        drop(draft, statement)
    else:
        draft.remove(statement)
    if predicate in _REIFYING or (predicate in _OPERANDS and subject.startswith("_:")):
        erase(draft, subject)


def erase_reifications(draft: Draft) -> None:
    """Such as the `owl:Axiom` that gives the source of a synonym that is removed."""
    for source, predicate, target in _REIFICATIONS:
        removed = set(draft.removed) if draft.conventions.uses[source] else set()
        subjects = sorted({statement[0] for statement in removed})
        draft.read(subjects)
        links = [link for subject in subjects for link in draft.pointing_at(subject, source)]
        draft.read(link[0] for link in links)
        for node, _, subject, *_ in links:
            if any(
                (subject, verb[2], *value[2:]) in removed
                for verb in draft.said(node, predicate)
                for value in draft.said(node, target)
            ):
                erase(draft, node)
