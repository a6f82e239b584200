"""A corpus as one revision's labels index it, and the figures for that."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from skoscope.indexing.homonyms import Disambiguator
from skoscope.indexing.matching import Matches
from skoscope.indexing.ranking import rank, weigh
from skoscope.measures.agreement import Ranking, hits, ratio
from skoscope.measures.alignment import BEST_MATCH, align
from skoscope.model.annotations import Annotations
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, offsets_of
from skoscope.service.corpora.annotations import AnnotationSet, read_set
from skoscope.service.fit.samples import usage_of
from skoscope.service.fit.statistics import coverage_of
from skoscope.service.indexing.affected_documents import PreparedCorpus, renumbering, same_hierarchy
from skoscope.service.similarity.options import measure_for
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_TALLIES = 7


@dataclass(frozen=True, eq=False)
class IndexedCorpus:
    revision: Revision
    matches: Matches
    """For a tried change, those of the affected documents alone."""
    concepts: Rows
    manual: Rows
    tallies: Scores
    """What each document adds to the figures of agreement: one column for each."""

    @classmethod
    def of(cls, session: Session, prepared: PreparedCorpus, revision: Revision) -> Self:
        matches = prepared.matches(session, revision)
        found = _ranked(matches, revision, len(prepared)).concepts
        manual = read_set(session, revision, AnnotationSet(prepared.corpus, None)).concepts
        return cls(revision, matches, found, manual, _tallies(session, revision, found, manual))

    def annotations(self, wanted: Flags) -> Annotations:
        """With spans. The documents that are not wanted have none."""
        return _ranked(
            self.matches.take(wanted[self.matches.documents]), self.revision, len(wanted)
        )

    def followed(
        self,
        session: Session,
        prepared: PreparedCorpus,
        after: Revision,
        matches: Matches,
        affected: Flags,
    ) -> Self:
        """The outcome under another revision, for which only the affected documents are done."""
        before, rows = self.revision, np.flatnonzero(affected)
        found = _ranked(matches.take(affected[matches.documents]), after, len(prepared))
        kept = Rows(self.concepts.offsets, renumbering(before, after)[self.concepts.values])
        concepts = _overlaid(kept, found.concepts, rows)
        manual = read_set(session, after, AnnotationSet(prepared.corpus, None)).concepts
        if same_hierarchy(before, after) and np.array_equal(manual.keys, self.manual.keys):
            tallies = self.tallies.copy()
            tallies[:, rows] = _tallies(session, after, concepts.take(rows), manual.take(rows))
        else:
            tallies = _tallies(session, after, concepts, manual)
        return type(self)(after, matches, concepts, manual, tallies)

    @cached_property
    def figures(self) -> dict[str, float]:
        """Those that can be measured, under the names that an `Effect` has for them."""
        ones = np.ones(len(self.concepts.values), np.int32)
        annotations = Annotations(self.concepts, ones.astype(np.float32), ones)
        assignable = self.revision.thesaurus.assignable
        coverage = coverage_of(assignable, annotations)
        figures = {
            "coverage": coverage.share_used,
            "documents_without_concept": coverage.documents_without_concept,
        }
        if len(ones) > 1:
            figures["suitability"] = usage_of(self.revision, annotations).suitability()
        documents, found, wanted, right, near_found, near_wanted, f1 = self.tallies.sum(axis=1)
        if documents:
            figures |= {
                "precision": float(ratio(right, found)),
                "recall": float(right / wanted),
                "lin_precision": float(ratio(near_found, found)),
                "lin_recall": float(near_wanted / wanted),
                "f1_at_5": float(f1 / documents),
            }
        return figures


def outcome_of(session: Session, prepared: PreparedCorpus, revision: Revision) -> IndexedCorpus:
    """It follows from the one last asked for, so a saved edit costs no full run either."""
    latest = _latest(prepared)
    if not (outcome := latest.get(revision.name)):
        outcome = IndexedCorpus.of(session, prepared, revision)
    elif outcome.revision.entry.token != revision.entry.token:
        affected = prepared.affected(session, outcome.revision, revision)
        matches = prepared.matches(session, revision)
        outcome = outcome.followed(session, prepared, revision, matches, affected)
    if outcome.revision is revision:
        outcome = replace(outcome, revision=prepared.baseline(session, revision))
    latest[revision.name] = outcome
    return outcome


@derived
def _latest(prepared: PreparedCorpus) -> dict[str, IndexedCorpus]:
    """By thesaurus."""
    return {}


@derived
def _disambiguator(revision: Revision) -> Disambiguator:
    return Disambiguator(revision.hierarchy)


def _ranked(matches: Matches, revision: Revision, documents: int) -> Annotations:
    return rank(weigh(_disambiguator(revision).resolve(matches), revision.hierarchy), documents)


def _overlaid(kept: Rows, new: Rows, rows: Indexes) -> Rows:
    both = Rows(
        offsets_of(np.concatenate([kept.lengths, new.lengths])),
        np.concatenate([kept.values, new.values]),
    )
    chosen = np.arange(len(kept))
    chosen[rows] += len(kept)
    return both.take(chosen)


def _tallies(session: Session, revision: Revision, found: Rows, manual: Rows) -> Scores:
    """A document without manual subjects adds nothing."""
    tallies = np.zeros((_TALLIES, len(found)))
    if len(rows := np.flatnonzero(manual.lengths)):
        found, manual = found.take(rows), manual.take(rows)
        sides = align(measure_for(session, revision), found, manual, BEST_MATCH)
        tallies[:, rows] = [
            np.ones(len(rows)),
            found.lengths,
            manual.lengths,
            np.bincount(found.owners[hits(found, manual)], minlength=len(rows)),
            *(side.by_document().credit for side in sides),
            Ranking(found, manual).at(5)[2],
        ]
    return tallies
