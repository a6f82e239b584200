"""From the cells that differ in a table to statements, written as the thesaurus's file has them."""

from skoscope.loaders.formats.builder import BROADER, PREFERRED, RELATED
from skoscope.loaders.formats.table_facts import Fact, TableDifference, cell_text
from skoscope.loaders.skos.groups import GROUP_CLASSES
from skoscope.loaders.skos.labels import LABELS, NOTES
from skoscope.model.statements import Change, Statements
from skoscope.model.thesaurus import MAPPINGS, Thesaurus, language_code
from skoscope.model.vocabulary import SKOS, XSD, local_name
from skoscope.model.wording import listed
from skoscope.service.edits.collections import leave_arrays
from skoscope.service.edits.conventions import TYPE
from skoscope.service.edits.dangling_references import erase, erase_reifications
from skoscope.service.edits.draft import DEPRECATED, Draft, draft_of
from skoscope.service.edits.labels import drop, literal, put_label
from skoscope.service.edits.notes import notes_of, remove_notes
from skoscope.service.edits.relations import attach, cut, link, mappings, settle
from skoscope.service.edits.transitive_links import follow_hierarchy


def table_change(
    difference: TableDifference, thesaurus: Thesaurus, statements: Statements
) -> tuple[Change, list[str]]:
    """The change to these statements, and warnings."""
    if not difference:
        return Change(statements[:0], statements[:0]), []
    with draft_of(thesaurus, statements) as draft:
        loose = _carry_out(draft, difference)
        follow_hierarchy(draft)
        erase_reifications(draft)
        change = draft.revision.statement_index.effective(draft.change())
    warnings = [f"Links to concepts that have no row were left out: {listed(loose, 3)}"]
    return change, warnings if loose else []


def _carry_out(draft: Draft, difference: TableDifference) -> list[str]:
    """Gives the URIs that the table links to and does not describe."""
    changed = [*difference.removed, *difference.added]
    links = [fact for fact in changed if fact.predicate in (BROADER, RELATED)]
    draft.read([*(fact.uri for fact in changed), *(fact.value for fact in links)])
    deleted = {fact.uri for fact in difference.removed if fact.predicate == TYPE}
    created = [fact.uri for fact in difference.added if fact.predicate == TYPE]
    rows = {*created, *(fact.uri for fact in difference.kept if fact.predicate == TYPE)}
    moved = {fact.uri for fact in difference.removed if fact.predicate == BROADER}
    moved = {uri for uri in moved if draft.neighbours(uri, "broader")}
    moved.update(c for uri in deleted for c in draft.links(uri, "broader", backward=True))

    for uri in created:
        _create(draft, uri)
    for fact in difference.removed:
        if fact.uri not in deleted:
            _remove(draft, fact, difference)
    for uri in sorted(deleted):
        erase(draft, uri)
    loose = {end for fact in difference.kept for end in _ends(fact) if end in deleted}
    for fact in sorted(difference.added, key=lambda fact: fact.predicate != PREFERRED):
        if absent := {end for end in _ends(fact) if end not in rows}:
            loose |= absent
        elif fact.predicate != TYPE:
            _add(draft, fact)
    revived = [fact.uri for fact in difference.removed if fact.predicate == DEPRECATED]
    for uri in sorted({*moved, *created, *revived} - deleted):
        if draft.is_current(uri):
            settle(draft, uri)
    return sorted(loose)


def _ends(fact: Fact) -> tuple[str, ...]:
    return (fact.uri, fact.value) if fact.predicate in (BROADER, RELATED) else ()


def _create(draft: Draft, uri: str) -> None:
    conventions = draft.conventions
    if not draft.said(uri, TYPE):
        draft.add(*((uri, TYPE, name, "", "") for name in conventions.types))
    for scheme in conventions.schemes[:1] if conventions.count("inScheme") else ():
        link(draft, uri, "inScheme", scheme)


def _remove(draft: Draft, fact: Fact, difference: TableDifference) -> None:
    uri, predicate, value, tag = fact
    name, text = local_name(predicate), cell_text(value)
    if predicate == DEPRECATED:
        draft.remove(*draft.statuses(uri))
    elif name in LABELS.values():
        labels = [label for label in draft.labels(uri) if (label.role, label.tag) == (name, tag)]
        drop(draft, *(label.statement for label in labels if cell_text(label.text) == text))
    elif name in NOTES:
        notes = [note for note in notes_of(draft, uri, name) if cell_text(note.text) == text]
        tags = {own for column, own in difference.columns if column == predicate}
        in_table = [note for note in notes if tags & {note.tag, language_code(note.tag)}]
        remove_notes(draft, [note for note in in_table if language_code(note.tag) == tag])
    elif name == "notation":
        notations = draft.said(uri, *draft.conventions.families[name])
        draft.remove(*(notation for notation in notations if cell_text(notation[2]) == text))
    elif name in MAPPINGS:
        draft.remove(*mappings(draft, uri, name).get(value, []))
    elif predicate == BROADER and _is_group(draft, value):
        draft.remove(*draft.links(uri, "member", backward=True).get(value, []))
    else:
        draft.remove(*draft.links(uri, name).get(value, []))
        if predicate == BROADER:
            leave_arrays(draft, uri, value)
        for end in _ends(fact):  # a resource with no type is a concept by its links alone
            if not draft.said(end, TYPE):
                draft.add(*((end, TYPE, kind, "", "") for kind in draft.conventions.types))


def _add(draft: Draft, fact: Fact) -> None:
    """The statement may be there, since an export shows little of a deprecated concept."""
    uri, predicate, value, tag = fact
    name, conventions = local_name(predicate), draft.conventions
    if predicate == DEPRECATED:
        cut(draft, uri, "topConceptOf")
        draft.remove(*draft.statuses(uri))
        draft.add((uri, DEPRECATED, "true", XSD + "boolean", ""))
    elif name in LABELS.values():
        put_label(draft, uri, name, value, tag)
    elif name in NOTES:
        if not any(note.text == value for note in notes_of(draft, uri, name, tag)):
            draft.add(literal(uri, conventions.predicate(name), value, conventions.tag(tag)))
    elif name == "notation":
        if not any(
            notation[2] == value for notation in draft.said(uri, *conventions.families[name])
        ):
            draft.add((uri, conventions.predicate(name), value, conventions.notation_type, ""))
    elif predicate == BROADER and _is_group(draft, value):
        draft.add((value, SKOS + "member", uri, "", ""))
    elif predicate == BROADER:
        attach(draft, uri, value)
    else:
        link(draft, uri, name, value)


def _is_group(draft: Draft, uri: str) -> bool:
    return any(statement[2] in GROUP_CLASSES for statement in draft.said(uri, TYPE))
