"""Proposing mappings between two thesauri."""

from dataclasses import replace

from skoscope.errors import InputError
from skoscope.model.alignment import MIN_SCORE, ThesaurusAlignment
from skoscope.model.messages import with_options
from skoscope.service.alignment.matching import align_revisions
from skoscope.service.likeness import Embeddings, encoder_for
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.file_or_name import revision_named


def align(
    session: Session,
    first: Location,
    second: Location,
    *,
    min_score: float = MIN_SCORE,
    language: str | None = None,
    embeddings: Embeddings = False,
) -> ThesaurusAlignment:
    """Propose mappings from the first thesaurus to the second. Nothing is changed.

    Each is a file, `NAME` or `NAME@REVISION`. Labels are shown in `language`, and compared in all.
    """
    if not 0 <= min_score <= 1:
        raise InputError(with_options("Give {min_score} a number from 0 to 1."))
    encoder = encoder_for(session, embeddings)
    warnings: list[str] = []
    one, other = (revision_named(session, each, warnings.append) for each in (first, second))
    found = align_revisions(
        session, one, other, min_score=min_score, language=language, encoder=encoder
    )
    return replace(found, warnings=warnings + found.warnings)
