"""From edits to the statements that they add and remove."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from skoscope.errors import InputError, SkoscopeError
from skoscope.model import edits as kinds
from skoscope.model.edits import Edit
from skoscope.model.statements import Change
from skoscope.model.vocabulary import LOCAL
from skoscope.service.edits import (
    collection_edits,
    concepts,
    labels,
    metadata,
    notes,
    relations,
    schemes,
    translations,
)
from skoscope.service.edits.conventions import MODIFIED
from skoscope.service.edits.dangling_references import erase_reifications
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.duplicate_labels import label_objections
from skoscope.service.edits.mapping_cycles import Triple, mapping_cycles
from skoscope.service.edits.skos_integrity import integrity_objections
from skoscope.service.edits.transitive_links import follow_hierarchy
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_STEPS: dict[type[Edit], Callable[[Draft, Any], None]] = {
    kinds.Create: concepts.create,
    kinds.Deprecate: concepts.deprecate,
    kinds.Delete: concepts.delete,
    kinds.Merge: concepts.merge,
    kinds.Split: concepts.split,
    kinds.AddLabel: labels.add_label,
    kinds.RemoveLabel: labels.remove_label,
    kinds.Rename: labels.rename,
    kinds.ConfirmTranslation: translations.confirm,
    kinds.AddNote: notes.add_note,
    kinds.SetNote: notes.set_note,
    kinds.RemoveNote: notes.remove_note,
    kinds.AddNotation: labels.add_notation,
    kinds.RemoveNotation: labels.remove_notation,
    kinds.Block: labels.rule,
    kinds.Hint: labels.rule,
    kinds.Exclude: labels.rule,
    kinds.AddParent: relations.add_parent,
    kinds.RemoveParent: relations.remove_parent,
    kinds.Move: relations.move,
    kinds.AddRelated: relations.add_related,
    kinds.RemoveRelated: relations.remove_related,
    kinds.AddMapping: relations.add_mapping,
    kinds.RemoveMapping: relations.remove_mapping,
    kinds.AddReplacement: concepts.add_replacement,
    kinds.RemoveReplacement: concepts.remove_replacement,
    kinds.CreateCollection: collection_edits.create_collection,
    kinds.RenameCollection: collection_edits.rename_collection,
    kinds.DeleteCollection: collection_edits.delete_collection,
    kinds.AddMember: collection_edits.add_member,
    kinds.RemoveMember: collection_edits.remove_member,
    kinds.OrderMembers: collection_edits.order_members,
    kinds.CreateScheme: schemes.create_scheme,
    kinds.RenameScheme: schemes.rename_scheme,
    kinds.DeleteScheme: schemes.delete_scheme,
    kinds.AddToScheme: schemes.add_to_scheme,
    kinds.RemoveFromScheme: schemes.remove_from_scheme,
    kinds.MarkTop: schemes.mark_top,
    kinds.SetMetadata: metadata.set_metadata,
    kinds.AddMetadata: metadata.add_metadata,
    kinds.RemoveMetadata: metadata.remove_metadata,
}


class Refusal(NamedTuple):
    error: SkoscopeError
    position: int | None = None
    """Of the edit that is refused. None where the edits' joint outcome is."""
    concepts: tuple[str, ...] = ()
    """Those that the joint outcome is wrong for, the most likely cause first."""


def plan(session: Session, revision: Revision, edits: Sequence[Edit]) -> Change:
    """The change that the edits make together, or an error that says why one is refused."""
    draft = Draft(session, revision)
    carry_out(draft, edits)
    return draft.change()


def carry_out(draft: Draft, edits: Sequence[Edit]) -> None:
    """Each edit sees the earlier ones. Only their joint outcome has to be valid."""
    for error, position, _ in refusals(draft, edits):
        if position is None or len(edits) == 1:
            raise error
        raise type(error)(f"Edit {position + 1} ({edits[position].verb()}): " + str(error))


def refusals(draft: Draft, edits: Sequence[Edit]) -> Iterator[Refusal]:
    """Carry out the edits, and go on after a refusal. If there is one, the draft is of no use."""
    for edit in edits:
        if type(edit) not in _STEPS:
            raise InputError(f"{edit!r} is not an edit. Make one with a class of skoscope.edits.")
    uris = (draft.revision.names.uri(getattr(edit, "concept", "")) for edit in edits)
    draft.read(uri for uri in uris if draft.node(uri) is not None)
    mapped: dict[int, Triple] = {}
    for position, edit in enumerate(edits):
        try:
            _STEPS[type(edit)](draft, edit)
            if isinstance(edit, kinds.AddMapping):
                mapped[position] = relations.mapping_of(draft, edit)
        except SkoscopeError as error:
            yield Refusal(error, position)
    if sum(draft.node(uri) is not None for uri in draft.gone) == len(draft.revision.thesaurus) and (
        draft.gone.issuperset(draft.edited)
    ):
        yield Refusal(
            InputError("A thesaurus needs at least one concept. Create another one first.")
        )
    for wronged, reason in chain(integrity_objections(draft), label_objections(draft)):
        yield Refusal(InputError(reason), None, wronged)
    standing = {n: m for n, m in mapped.items() if m[2] in draft.links(m[0], m[1])}
    for position, reason in mapping_cycles(draft, standing):
        yield Refusal(InputError(reason), position)
    _date(draft)
    follow_hierarchy(draft)
    erase_reifications(draft)


def _date(draft: Draft) -> None:
    """Renew dct:modified on the changed concepts that have it, or on all where it is usual."""
    changed = {s[0] for s in draft.added | draft.removed if not s[1].startswith(LOCAL)}
    dated = changed if draft.conventions.uses[MODIFIED] else ()
    renewed = [uri for uri in dated if uri in draft.edited or draft.node(uri) is not None]
    draft.read(renewed)
    for concept in renewed:
        dates = draft.said(concept, MODIFIED)
        if dates or (MODIFIED in draft.conventions.dates and draft.about(concept)):
            draft.remove(*dates)
            draft.add((concept, MODIFIED, *draft.conventions.stamp(MODIFIED)))
