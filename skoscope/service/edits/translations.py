"""Confirming that a translation is still right."""

from skoscope.errors import InputError
from skoscope.model import edits
from skoscope.model.language_tags import language_code
from skoscope.model.vocabulary import LOCAL
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import literal, valid_tag

CONFIRMED = LOCAL + "translationConfirmedAtRevision"
"""Its value is a revision's number, tagged with the translation's language."""


def confirm(draft: Draft, edit: edits.ConfirmTranslation) -> None:
    concept, language = draft.subject(edit.concept), language_code(valid_tag(edit.language))
    if not language:
        raise InputError("Name the language of the translation, such as de.")
    draft.remove(*(said for said in draft.said(concept, CONFIRMED) if said[4] == language))
    draft.add(literal(concept, CONFIRMED, str(draft.revision.entry.number), language))
