"""Concepts that seem to stand under the wrong parent."""

from typing import TYPE_CHECKING

from skoscope.model.placement import Misplacement
from skoscope.model.progress import Progress
from skoscope.service.likeness import Embeddings, encoder_for
from skoscope.service.placement.placers import (
    as_parent,
    has_definitions,
    label_language,
    placer_of,
)
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

if TYPE_CHECKING:
    from skoscope.indexing.likeness import Encoder
    from skoscope.indexing.placement.misfits import Misfit


def misplaced(
    session: Session,
    revision: Revision,
    *,
    language: str | None = None,
    embeddings: Embeddings = False,
    limit: int = 50,
    strict: bool = True,
) -> list[Misplacement]:
    """The surest first. Without `strict`, also those that are merely the most doubtful."""
    encoder = encoder_for(session, embeddings)
    if not len(revision.thesaurus.broader):
        return []
    code = label_language(revision, language)
    found = _misfits(session, revision, code, encoder, progress=session.progress)
    kept = [each for each in found if not strict or each.is_sure]
    return [_described(revision, each, language) for each in kept[:limit]]


@derived
def _misfits(
    session: Session,
    revision: Revision,
    language: str,
    encoder: "Encoder | None",
    *,
    progress: Progress,
) -> "list[Misfit]":
    from skoscope.indexing.placement.misfits import misfits

    definitions = has_definitions(revision, language)
    placer = placer_of(session, revision, language, encoder, definitions, progress=progress)
    if not placer.has_learnt:
        return []
    return misfits(placer, revision.thesaurus, revision.hierarchy, progress)


def _described(revision: Revision, misfit: "Misfit", language: str | None) -> Misplacement:
    concept, parent = (revision.concept(n, language) for n in (misfit.concept, misfit.parent))
    better = as_parent(revision, misfit.better, language)
    if misfit.too_high:
        doubt = f'"{concept.label}" stands beside "{better.label}", but seems to belong under it.'
    else:
        doubt = (
            f'"{concept.label}" is unlike the concepts around "{parent.label}". '
            f'"{better.label}" fits better.'
        )
    reason = f"{doubt} {better.reason}"
    return Misplacement(concept, parent, better, round(misfit.score, 4), reason)
