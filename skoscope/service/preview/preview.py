"""Trying edits on a corpus, without saving them."""

from collections.abc import Iterator

import numpy as np

from skoscope.errors import LimitError
from skoscope.model.arguments import require_at_least
from skoscope.model.edits import Edit
from skoscope.model.effect import Effect, Shift
from skoscope.model.statements import Change
from skoscope.model.wording import counted
from skoscope.service.corpora.annotations import default_set
from skoscope.service.corpora.corpora import find_corpus
from skoscope.service.edits.plan import plan
from skoscope.service.edits.skos_integrity import require_valid
from skoscope.service.fit.topic_coverage import Reading
from skoscope.service.indexing.annotator import Annotator
from skoscope.service.indexing.languages import has_labels, usual_language
from skoscope.service.indexing.options import IndexingOptions
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.service.state.successor import tried
from skoscope.storage.catalogue import CorpusEntry

_LISTED = 20


def preview(
    session: Session,
    *edits: Edit,
    corpus: str,
    language: str | None = None,
    limit: int = _LISTED,
    thesaurus: str | None = None,
) -> Effect:
    """What the edits would do to the indexing of a corpus by labels. Nothing is saved.

    `limit` is the most documents that are listed with their passages.
    """
    require_at_least(0, "limit", limit)
    revision = session.revision(thesaurus)
    change = plan(session, revision, edits)
    require_valid(session, revision, change)
    return effect_of(session, revision, change, corpus, language=language, limit=limit)


def effect_of(
    session: Session,
    revision: Revision,
    change: Change,
    corpus: str,
    *,
    language: str | None = None,
    limit: int = _LISTED,
) -> Effect:
    from skoscope.service.indexing.affected_documents import (
        MAX_BATCHES,
        fits_in_memory,
        prepared_corpus,
    )
    from skoscope.service.preview.corpus_figures import outcome_of
    from skoscope.service.preview.coverage_shift import coverage_shift
    from skoscope.service.preview.gains_and_losses import Surplus, concept_effects, document_effects

    entry = find_corpus(session, corpus)
    if not fits_in_memory(session, entry):
        raise LimitError(
            f'"{corpus}" is too large for a preview, which holds about {MAX_BATCHES} million '
            "characters in memory. Add a sample of it as a corpus, and name that."
        )
    later = tried(revision, change)
    language, for_all = _language(session, revision, later, entry, language)
    prepared = prepared_corpus(session, entry, language, for_all)
    before = outcome_of(session, prepared, revision)
    affected = prepared.affected(session, revision, later)
    matches = prepared.followed(session, revision, before.matches, later, affected)
    after = before.followed(session, prepared, later, matches, affected)
    gains = Surplus(after, before, affected, language)
    losses = Surplus(before, after, affected, language)
    changed = np.union1d(gains.documents, losses.documents)
    old, new = before.figures, after.figures
    shifts = {n: Shift(old[n], new[n], new[n] - old[n]) for n in old.keys() & new.keys()}
    unread = sum(int(own.sum()) for c, own in prepared.spoken.items() if not has_labels(later, c))
    return Effect(
        corpus=entry.name,
        documents=entry.documents,
        documents_reindexed=int(affected.sum()),
        documents_changed=len(changed),
        gained=len(gains.documents),
        lost=len(losses.documents),
        precision=shifts.get("precision"),
        recall=shifts.get("recall"),
        lin_precision=shifts.get("lin_precision"),
        lin_recall=shifts.get("lin_recall"),
        f1_at_5=shifts.get("f1_at_5"),
        topic_coverage=coverage_shift(
            session, revision, entry, Reading(language, for_all), before.matches, matches, affected
        ),
        coverage=shifts["coverage"],
        documents_without_concept=shifts["documents_without_concept"],
        suitability=shifts.get("suitability"),
        concepts=tuple(concept_effects(gains, losses, "recall" in shifts)),
        changes=tuple(document_effects(prepared, gains, losses, changed[:limit])),
        warnings=tuple(_warnings(entry, revision, "recall" in shifts, unread)),
    )


def _language(
    session: Session, revision: Revision, later: Revision, corpus: CorpusEntry, given: str | None
) -> tuple[str, bool]:
    """The language as `index` chooses it, or as it was told to, and whether it is for all."""
    automatic = default_set(session, corpus, revision.name)
    told = automatic and automatic.details.get("options", {}).get("language")
    if given := given or told or corpus.details["language"]:
        return Annotator(session, [revision, later], IndexingOptions()).required(given), True
    judge = revision if revision.thesaurus.languages else later
    return _usual_language(session, judge, corpus), False


@derived
def _usual_language(session: Session, revision: Revision, corpus: CorpusEntry) -> str:
    return usual_language(session, [revision], corpus)


def _warnings(corpus: CorpusEntry, revision: Revision, judged: bool, unread: int) -> Iterator[str]:
    if not judged:
        yield (
            f'"{corpus.name}" has no manual subjects from "{revision.name}", so the change in '
            "precision, recall and F1@5 is unmeasured."
        )
    if unread:
        yield f'"{revision.name}" has no labels in the language of {counted(unread, "document")}.'
