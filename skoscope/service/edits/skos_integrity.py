"""Refusing a change that makes a cycle or breaks a SKOS integrity condition.

The conditions are in `model.integrity`. Here faults are looked for around the change alone, and
pair by pair, so that an old fault neither blocks a change nor hides a new one.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise

from skoscope.errors import InputError
from skoscope.loaders.skos.groups import GROUP_CLASSES
from skoscope.model.integrity import (
    COLLECTION,
    CONCEPT,
    INEXACT_MATCHES,
    SCHEME,
    PlainLabel,
    clashing_classes,
    contradicted_matches,
    labels_in_several_roles,
    rival_preferred_labels,
)
from skoscope.model.statements import Change
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import SKOS
from skoscope.service.edits.conventions import TYPE
from skoscope.service.edits.draft import LITERAL_FORM, Draft
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

Faults = Iterator[tuple[tuple[str, ...], str]]
"""Each fault's identity, and the reason to give."""
Objections = Iterator[tuple[tuple[str, ...], str]]
"""The concepts that each new fault is about, and the reason to give."""


def require_valid(session: Session, revision: Revision, change: Change) -> None:
    after = Draft(session, revision)
    after.take(change)
    require_sound(after)


def require_sound(after: Draft) -> None:
    """The same for a draft."""
    for _, reason in integrity_objections(after):
        raise InputError(reason)


def integrity_objections(after: Draft) -> Objections:
    before, families = Draft(after.session, after.revision), after.conventions.families

    def pairs(*names: str) -> list[tuple[str, str]]:
        predicates = {predicate for name in names for predicate in families[name]}
        return sorted((s[0], s[2]) for s in after.added if s[1] in predicates and not s[3])

    def unknown(faults: Callable[[Draft, str], Faults], resources: set[str]) -> Objections:
        after.read(resources)
        for resource in sorted(resources):
            for fault, reason in faults(after, resource):
                if fault not in dict(faults(before, resource)):
                    yield (resource,), reason

    edges = {*pairs("broader"), *((child, parent) for parent, child in pairs("narrower"))}
    after.read(end for pair in [*edges, *pairs("related")] for end in pair)
    before.read(child for child, _ in edges)
    new = sorted(edge for edge in edges if edge[1] not in before.links(edge[0], "broader"))
    yield from _cycles(after, new)
    yield from _related_ancestors(before, after, new, pairs("related"))

    labelling = {p for name in families if name.endswith("Label") for p in families[name]}
    forms = {s[0] for s in after.added if s[1] == LITERAL_FORM}
    owners = [s for form in forms for s in after.about(form)]
    yield from unknown(_label_faults, {s[0] for s in [*after.added, *owners] if s[1] in labelling})
    yield from unknown(_mapping_faults, {subject for subject, _ in pairs(*MAPPINGS)})
    linked = {end for pair in [*edges, *pairs("related")] for end in pair}
    yield from unknown(_class_faults, linked | {s[0] for s in after.added if s[1] == TYPE})


def _cycles(after: Draft, edges: list[tuple[str, str]]) -> Objections:
    for child, parent in edges:
        below = after.ancestors(parent)
        if child in below:
            path = [child]
            while path[-1] != parent:
                path.append(below[path[-1]])
            names = " > ".join(after.called(concept) for concept in [*path, child])
            yield (
                (child, parent),
                f"That would make a cycle: {names}. Remove one of these links first.",
            )


def _related_ancestors(
    before: Draft, after: Draft, edges: list[tuple[str, str]], related: list[tuple[str, str]]
) -> Objections:
    """A new clash has a new related link, or its upper end above a new broader link."""
    uppers = {up for parent in {p for _, p in edges} for up in [parent, *after.ancestors(parent)]}
    suspects = {(other, up) for up in uppers for other in after.neighbours(up, "related")}
    for low, up in sorted({*suspects, *related, *((b, a) for a, b in related)}):
        if up in after.ancestors(low) and not (
            up in before.ancestors(low) and up in before.neighbours(low, "related")
        ):
            yield (
                (low, up, *after.ancestors(low)),
                (
                    f"{after.called(low)} would be both below {after.called(up)} and related to "
                    "it, which SKOS forbids. Remove one of the two links first."
                ),
            )


def _label_faults(draft: Draft, concept: str) -> Faults:
    labels = sorted(
        (PlainLabel(concept, own.role, own.text, own.tag.lower()) for own in draft.labels(concept)),
        key=lambda label: (label.tag, label.text),
    )
    for label, roles in labels_in_several_roles(labels):
        for one, other in pairwise(roles):
            yield (
                ("S13", label.tag, label.text, one, other),
                f'{draft.called(concept)} would have "{label.text}" as both {one} and {other}, '
                "but a text can be only one kind of label of a concept. Remove the label first, or "
                "rename the concept.",
            )
    for _, tag, texts in rival_preferred_labels(labels):
        for one, other in combinations(texts, 2):
            yield (
                ("S14", tag, one, other),
                f'"{one}" and "{other}" would be preferred labels of one concept in one '
                "language, but a concept can have only one. Rename the concept instead.",
            )


def _mapping_faults(draft: Draft, concept: str) -> Faults:
    def mapped(uri: str, *relations: str) -> set[str]:
        ways = [(relation, backward) for relation in relations for backward in (False, True)]
        return {other for way in ways for other in draft.links(uri, *way)}

    chain = [concept]
    for uri in chain:
        chain += sorted(mapped(uri, "exactMatch").difference(chain))
    chains = dict.fromkeys(chain if mapped(concept, "exactMatch") else (), concept)
    inexact = (
        (uri, other) for uri in chains for other in mapped(uri, *INEXACT_MATCHES, "narrowMatch")
    )
    for uri, other in contradicted_matches(inexact, chains):
        yield (
            ("S46", *sorted([uri, other])),
            f"{draft.called(other)} would be an exact match of {draft.called(uri)} and also a "
            "broad, narrow or related one, which SKOS forbids. Remove a mapping first.",
        )
    for other in mapped(concept, "broadMatch", "narrowMatch") & mapped(concept, "relatedMatch"):
        yield (
            ("S27", other),
            f"{draft.called(other)} would be a related match of {draft.called(concept)} and also a "
            "broad or narrow one, which SKOS forbids. Remove a mapping first.",
        )


def _class_faults(draft: Draft, resource: str) -> Faults:
    types = {statement[2] for statement in draft.said(resource, TYPE)}
    kinds = [COLLECTION] * bool(types.intersection(GROUP_CLASSES))
    kinds += [SCHEME] * (SKOS + "ConceptScheme" in types)
    ways = ("broader", False), ("broader", True), ("related", False)
    if kinds and (SKOS + "Concept" in types or any(draft.links(resource, *way) for way in ways)):
        kinds.append(CONCEPT)
    for one, other in clashing_classes(kinds):
        yield (
            (one, other),
            f"{draft.called(resource)} would be both {one} and {other}, which SKOS forbids. "
            "Only concepts can have parents, children and related links.",
        )
