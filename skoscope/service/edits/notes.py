"""Edits to a concept's notes. Each touches one note and leaves the others of its kind."""

from typing import NamedTuple

from skoscope.errors import InputError, NotFoundError
from skoscope.loaders.skos.labels import NOTES
from skoscope.model import edits
from skoscope.model.messages import with_options
from skoscope.model.statements import Statement
from skoscope.model.texts import tidy
from skoscope.model.thesaurus import language_code
from skoscope.model.vocabulary import RDF, in_words
from skoscope.model.wording import listed
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import checked, drop, literal, one_of, speaks, tag_for

_QUOTED = 60  # characters of a note in a message


class Note(NamedTuple):
    text: str
    tag: str
    link: Statement
    """What ties it to its concept."""
    value: Statement
    """What holds its text: the link itself, or a note resource's `rdf:value`."""


def add_note(draft: Draft, edit: edits.AddNote) -> None:
    _put(draft, draft.subject(edit.concept), edit.kind, edit.text, tag_for(draft, edit.language))


def set_note(draft: Draft, edit: edits.SetNote) -> None:
    concept, tag = draft.subject(edit.concept), tag_for(draft, edit.language)
    if edit.old_text is None:
        old = notes_of(draft, concept, edit.kind, tag)
        remedy = with_options("Name the one to change with {old_text}, or use add-note.")
        _require_one_per_language(draft, concept, edit.kind, old, remedy)
    else:
        old = _named(draft, concept, edit.kind, edit.language, edit.old_text)
    tags = {note.tag for note in old} if edit.old_text else {tag}
    remove_notes(draft, [note for note in old if note.text != checked(edit.text)])
    for each in sorted(tags):
        _put(draft, concept, edit.kind, edit.text, each)


def remove_note(draft: Draft, edit: edits.RemoveNote) -> None:
    concept = draft.subject(edit.concept)
    notes = _named(draft, concept, edit.kind, edit.language, edit.text)
    if edit.text is None:
        remedy = with_options("Name the one to remove with {text}.")
        _require_one_per_language(draft, concept, edit.kind, notes, remedy)
    remove_notes(draft, notes)


def hand_over_notes(draft: Draft, concept: str, into: str) -> None:
    for kind in NOTES:
        had = {(note.text, note.tag) for note in notes_of(draft, into, kind)}
        for note in notes_of(draft, concept, kind):
            if (note.text, note.tag) not in had:
                draft.add((into, *note.link[1:]))


def notes_of(draft: Draft, concept: str, kind: str, language: str | None = None) -> list[Note]:
    return [
        Note(value[2].strip(), value[4], link, value)
        for link in draft.said(
            concept, *draft.conventions.families[one_of(kind, NOTES, "kind of note")]
        )
        for value in ([link] if link[3] else draft.said(link[2], RDF + "value"))
        if speaks(value[4], language)
    ]


def _named(
    draft: Draft, concept: str, kind: str, language: str | None, text: str | None
) -> list[Note]:
    """The notes with this text or, if there are none, with it in another spacing."""
    found = notes = notes_of(draft, concept, kind, language)
    if text is not None:
        found = [note for note in notes if note.text == text.strip()]
        found = found or [note for note in notes if tidy(note.text) == tidy(text)]
    if not found:
        has = f"It has {_quoted(notes)}." if notes else "See what it has with: show"
        raise NotFoundError(f"{draft.called(concept)} has no such {in_words(kind)}. {has}")
    return found


def _require_one_per_language(
    draft: Draft, concept: str, kind: str, notes: list[Note], remedy: str
) -> None:
    distinct = {(language_code(note.tag), note.text) for note in notes}
    if len(distinct) > len({language for language, _ in distinct}):
        raise InputError(
            f"{draft.called(concept)} has more than one {in_words(kind)} in a language: "
            f"{_quoted(notes)}. " + remedy
        )


def _quoted(notes: list[Note]) -> str:
    texts = (tidy(note.text) for note in notes)
    return listed([f'"{text[:_QUOTED]}{"…" * (len(text) > _QUOTED)}"' for text in texts], 5)


def _put(draft: Draft, concept: str, kind: str, text: str, tag: str) -> None:
    if (checked(text), tag) not in {
        (note.text, note.tag) for note in notes_of(draft, concept, kind)
    }:
        draft.add(literal(concept, draft.conventions.predicate(kind), checked(text), tag))


def remove_notes(draft: Draft, notes: list[Note]) -> None:
    """A note resource may hold other texts too, and may serve other concepts."""
    unwanted = {note.value for note in notes}
    for link in {note.link for note in notes}:
        values = set() if link[3] else set(draft.said(link[2], RDF + "value"))
        if values <= unwanted:
            drop(draft, link)
        elif draft.pointing_at(link[2]) == [link]:
            draft.remove(*values & unwanted)
        else:
            draft.remove(link)
            draft.add(*((link[0], link[1], *value[2:]) for value in values - unwanted))
