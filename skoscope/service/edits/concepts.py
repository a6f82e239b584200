"""Edits that bring a concept in or retire one: create, deprecate, delete, merge and split."""

from collections.abc import Iterator, Sequence

import numpy as np

from skoscope.errors import AmbiguousError, ConflictError, InputError
from skoscope.model import edits
from skoscope.model.statements import rows_in
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import LOCAL, XSD
from skoscope.model.wording import counted
from skoscope.service.corpora.annotations import find_set, read_set
from skoscope.service.corpora.corpora import set_names
from skoscope.service.edits.collections import leave_groups
from skoscope.service.edits.conventions import CREATED, TYPE
from skoscope.service.edits.dangling_references import erase
from skoscope.service.edits.draft import DEPRECATED, Draft
from skoscope.service.edits.labels import (
    drop,
    matching,
    present,
    put_label,
    tag_for,
    text_key,
    wording,
)
from skoscope.service.edits.members import join_siblings
from skoscope.service.edits.new_uris import new_uri
from skoscope.service.edits.notes import hand_over_notes
from skoscope.service.edits.relations import attach, cut, link, mappings, settle


def create(draft: Draft, edit: edits.Create) -> None:
    parents = [draft.find(parent) for parent in edit.parents]
    label, tag = wording(edit.label), tag_for(draft, edit.language)
    concept = _create(draft, label, tag, parents, edit.allow_duplicate, edit.uri)
    join_siblings(draft, concept, parents)


def _create(
    draft: Draft,
    label: str,
    tag: str,
    parents: list[str],
    allow_duplicate: bool,
    uri: str | None = None,
) -> str:
    conventions, concept = draft.conventions, new_uri(draft, label, uri)
    draft.edited.add(concept)
    draft.created[concept] = label
    draft.add(*((concept, TYPE, name, "", "") for name in conventions.types))
    put_label(draft, concept, "prefLabel", label, tag, allow_duplicate)
    if CREATED in conventions.dates:
        draft.add((concept, CREATED, *conventions.stamp(CREATED)))
    if conventions.count("inScheme"):
        schemes = [scheme for parent in parents for scheme in draft.links(parent, "inScheme")]
        main = conventions.schemes[:1]
        for scheme in main if not schemes or main[0] in schemes else schemes:
            link(draft, concept, "inScheme", scheme)
    for parent in parents:
        attach(draft, concept, parent)
    settle(draft, concept)
    return concept


def deprecate(draft: Draft, edit: edits.Deprecate) -> None:
    replacements = [draft.find(edit.replacement)] if edit.replacement else []
    concept = draft.subject(edit.concept)
    for replacement in replacements:
        _require_assignable(draft, concept, replacement)
    _deprecate(draft, concept, replacements)


def add_replacement(draft: Draft, edit: edits.AddReplacement) -> None:
    concept, replacement = _deprecated(draft, edit.concept), draft.find(edit.replacement)
    _require_assignable(draft, concept, replacement)
    link(draft, concept, "isReplacedBy", replacement)


def remove_replacement(draft: Draft, edit: edits.RemoveReplacement) -> None:
    """A replacement that is deprecated in turn goes by its own replacement's name too."""
    concept, names = _deprecated(draft, edit.concept), draft.revision.names
    links, uri = draft.links(concept, "isReplacedBy"), names.uri(edit.replacement)
    if uri not in links:
        uri = draft.find(edit.replacement)
    leading = (other for other in links if uri in names.deprecated.get(other, ("", []))[1])
    found = links.get(uri) or [statement for other in leading for statement in links[other]]
    draft.remove(*present(draft, concept, found, f"replacement {draft.called(uri)}"))


def _deprecated(draft: Draft, name: str) -> str:
    """The deprecated concept that an edit is about."""
    names = draft.revision.names
    retired = {uri: label for uri, (label, _) in names.deprecated.items()}
    retired |= {uri: draft.called(uri)[1:-1] for uri in draft.gone if draft.statuses(uri)}
    found = [names.uri(name)] if names.uri(name) in retired else []
    found = found or [uri for uri, label in retired.items() if text_key(label) == text_key(name)]
    if len(found) > 1:
        raise AmbiguousError(f'"{name}" names {len(found)} deprecated concepts. Give the URI.')
    if not found:
        current = draft.called(draft.find(name))
        raise InputError(f"{current} is in use, so nothing replaces it. Deprecate it first.")
    draft.edited.add(found[0])
    return found[0]


def _require_assignable(draft: Draft, concept: str, successor: str) -> None:
    """The concept's documents go to its successor. So only a category may go into a category."""
    if draft.is_category(successor) and not draft.is_category(concept):
        raise InputError(
            f"{draft.called(successor)} is a category, which is never assigned to documents, so it "
            f"cannot take the place of {draft.called(concept)}. Choose a concept that is assigned."
        )


def _deprecate(draft: Draft, concept: str, replacements: Sequence[str]) -> None:
    if concept in replacements:
        raise InputError(f"{draft.called(concept)} cannot replace itself. Name another concept.")
    _take_out(draft, concept)
    draft.remove(*draft.statuses(concept))
    draft.add((concept, DEPRECATED, "true", XSD + "boolean", ""))
    for replacement in replacements:
        link(draft, concept, "isReplacedBy", replacement)


def _take_out(draft: Draft, concept: str) -> None:
    """Unlink a concept. Its children stay below everything that it was below."""
    leave_groups(draft, concept, [])
    cut(draft, concept, "broaderTransitive")
    cut(draft, concept, "broaderTransitive", backward=True)
    parents = cut(draft, concept, "broader")
    cut(draft, concept, "related")
    cut(draft, concept, "topConceptOf")
    for child in cut(draft, concept, "broader", backward=True):
        above = {child, *draft.ancestors(child)}
        for parent in parents:
            if parent not in above:
                _adopt(draft, child, parent)
        settle(draft, child)
    draft.gone.add(concept)


def _adopt(draft: Draft, child: str, parent: str) -> None:
    """A related link between the two gives way, as SKOS allows only one of them."""
    draft.remove(*draft.links(child, "related").get(parent, []))
    attach(draft, child, parent)


def delete(draft: Draft, edit: edits.Delete) -> None:
    concept = draft.subject(edit.concept)
    if place := _set_with(draft, concept) or _release_with(draft, concept):
        raise ConflictError(f"{draft.called(concept)} is {place}. Deprecate it instead.")
    _take_out(draft, concept)
    erase(draft, concept)


def _set_with(draft: Draft, concept: str) -> str | None:
    return next((f"used in {name}" for name, _ in _uses(draft, [concept])), None)


def orphaned_subjects(draft: Draft) -> Iterator[str]:
    """A warning for each set with annotations that have no single replacement to follow."""
    retired = [uri for uri in draft.gone if len(draft.links(uri, "isReplacedBy")) != 1]
    for name, count in _uses(draft, retired):
        yield (
            f"Figures and searches now leave out {counted(count, 'annotation')} in {name}, for "
            f"want of a single replacement. To list the documents: diff {draft.revision.name}@"
            f"{draft.revision.entry.number} {draft.revision.name} --corpus {name}"
        )


def _uses(draft: Draft, concepts: list[str]) -> Iterator[tuple[str, int]]:
    """Each set that uses them, and how often. The indexer can make its own sets again."""
    session, nodes = draft.session, [n for n in map(draft.node, concepts) if n is not None]
    for corpus in session.catalogue.corpora().values() if nodes else ():
        for name in set_names(session, corpus):
            found = find_set(session, f"{corpus.name}/{name}")
            if found.stored is None or "source" in found.stored.details:
                used = read_set(session, draft.revision, found).concepts.values
                if count := int(np.isin(used, nodes).sum()):
                    yield found.name, count


def _release_with(draft: Draft, concept: str) -> str | None:
    record, name = draft.session.record, draft.revision.name
    now = {s for s in [*draft.about(concept), *draft.removed] if s[0] == concept} - draft.added
    for release, number in record.releases(name).items():
        since = record.since(name, number)
        if now - set(rows_in(since.added)) or concept in since.removed["subject"].to_pylist():
            return f'in the release "{release}"'
    return None


def merge(draft: Draft, edit: edits.Merge) -> None:
    concept, into = draft.subject(edit.concept), draft.subject(edit.into)
    if concept == into:
        raise InputError(f"{draft.called(concept)} cannot be merged into itself. Name another.")
    _require_assignable(draft, concept, into)
    for rule in draft.said(concept, LOCAL + "block", LOCAL + "hint"):
        if not matching(draft.labels(into), rule[2], None):
            draft.add((into, *rule[1:]))
    _hand_over_labels(draft, concept, into)
    hand_over_notes(draft, concept, into)
    leave_groups(draft, concept, [into])
    mapped = {uri for relation in MAPPINGS for uri in draft.links(into, relation)}
    for relation in MAPPINGS:
        for uri, statements in mappings(draft, concept, relation).items():
            draft.remove(*statements)
            if uri not in mapped and uri != into:
                link(draft, into, relation, uri)
    above = {into, *draft.ancestors(into)}
    children = draft.links(concept, "broader", backward=True)
    draft.read(children)
    for child, statements in children.items():
        if child not in above and draft.is_current(child):
            _adopt(draft, child, into)
            draft.remove(*statements)
    related = draft.neighbours(concept, "related")
    _deprecate(draft, concept, [into])
    for other in related:
        if other not in above and into not in draft.ancestors(other):
            link(draft, into, "related", other)


def _hand_over_labels(draft: Draft, concept: str, into: str) -> None:
    """The deprecated concept keeps its own, so that it can still be recognised."""
    for label in draft.labels(concept):
        had = [other for other in draft.labels(into) if other.tag.lower() == label.tag.lower()]
        if not any(other.text == label.text for other in had):
            taken = label.role == "prefLabel" and any(other.role == "prefLabel" for other in had)
            role = "altLabel" if taken else label.role
            put_label(draft, into, role, label.text, label.tag, allow_duplicate=True)


def split(draft: Draft, edit: edits.Split) -> None:
    concept, tag = draft.subject(edit.concept), tag_for(draft, edit.language)
    texts = list(dict.fromkeys(map(wording, edit.labels)))
    if len(texts) < 1 + edit.replace:
        raise InputError("Give a label for each part, and at least two to replace the concept.")
    parents = draft.neighbours(concept, "broader") if edit.replace else [concept]
    parts = [_create(draft, text, tag, parents, edit.allow_duplicate) for text in texts]
    if edit.replace:
        leave_groups(draft, concept, parts)
        _deprecate(draft, concept, parts)
        return
    for part in parts:
        join_siblings(draft, part, parents)
    for text in texts:
        taken = matching(draft.labels(concept), text, tag)
        if any(label.role == "prefLabel" for label in taken):
            raise InputError(f'"{text}" names the concept itself. Give its part another label.')
        drop(draft, *(label.statement for label in taken))
