"""Proposed translations whose source has changed while they waited."""

from collections.abc import Sequence

from skoscope.errors import ConflictError
from skoscope.model.edits import AddLabel, AddNote, ConfirmTranslation, Edit, Rename, SetNote
from skoscope.model.language_tags import language_code
from skoscope.model.vocabulary import in_words
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import valid_tag
from skoscope.service.translation.text_history import PREFERRED, TRANSLATED_NOTES, text_history

_TRANSLATED = PREFERRED, *TRANSLATED_NOTES


def require_same_source(draft: Draft, edits: Sequence[Edit], based_on: int) -> None:
    """Once accepted, they would count as up to date. The source is the main language."""
    session, latest = draft.session, draft.revision
    source = next(iter(latest.thesaurus.languages), "")
    texts = [text for edit in edits for text in _translated(edit, source)]
    if not texts or based_on == latest.entry.number:
        return
    if max(session.record.mentioning(latest.name, dict(texts)), default=0) <= based_on:
        return
    _, history = text_history(session, latest)
    for uri, kind in texts:
        later = [c for c in history.get(uri, {}).get((kind, source), ()) if c.revision > based_on]
        if later and later[0].before and later[0].before != later[-1].after:
            what = "preferred label" if kind == PREFERRED else in_words(kind)
            raise ConflictError(
                f"The {what} ({source}) of {draft.called(uri)} was changed in revision "
                f"{later[-1].revision}. Check that the translation is still right."
            )


def _translated(edit: Edit, source: str) -> list[tuple[str, str]]:
    """The concept, with each kind of text that the edit gives in another language."""
    if not isinstance(edit, AddLabel | AddNote | ConfirmTranslation | Rename | SetNote):
        return []
    if not edit.language or language_code(valid_tag(edit.language)) == source:
        return []
    own = getattr(edit, "kind", PREFERRED)
    kinds = [k for k in _TRANSLATED if k == own or isinstance(edit, ConfirmTranslation)]
    return [(edit.concept, kind) for kind in kinds]
