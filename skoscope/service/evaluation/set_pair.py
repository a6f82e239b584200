"""One annotation set laid beside its reference: what every kind of evaluation starts from."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

import numpy as np
import pyarrow as pa

from skoscope.errors import InputError
from skoscope.measures.agreement import Ranking, Shares, tallies
from skoscope.measures.alignment import BEST_MATCH, Side, align
from skoscope.model.arrays import Indexes, Scores
from skoscope.model.evaluation import DocumentScores
from skoscope.model.measure_options import DEFAULTS, IcSource
from skoscope.model.messages import with_options
from skoscope.model.wording import counted
from skoscope.service.corpora.annotations import (
    AnnotationSet,
    best_of,
    covered_documents,
    find_set,
    peoples_set,
    read_set,
    standing_in,
)
from skoscope.service.corpora.corpora import document_ids
from skoscope.service.corpora.set_origins import stale_warnings
from skoscope.service.corpora.slices import Where, in_slice
from skoscope.service.evaluation.training_documents import (
    REMEDY,
    NoUnseenDocumentsError,
    left_out_note,
    training_documents,
)
from skoscope.service.similarity.options import measure_for
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import changed_meanwhile


class Scoring(TypedDict, total=False):
    """The options that every kind of evaluation takes."""

    reference: str | None
    """Another set of the same corpus; by default the manual one, or else the corrected one."""
    measure: str
    ic: IcSource
    variant: str
    top: int | None
    """Keep at most this many of each document's best concepts."""
    threshold: float | None
    """Keep the concepts with at least this score."""
    where: Where
    """Keep to a slice of the corpus."""
    thesaurus: str | None


@dataclass(frozen=True, eq=False)
class SetPair:
    session: Session
    revision: Revision
    tested: AnnotationSet
    reference: AnnotationSet
    measure: str
    variant: str
    rows: Indexes
    """The corpus's documents that have a reference concept, and that no model was trained on."""
    training_documents: int
    """Those that have a reference concept, and are left out."""
    not_covered: int
    """Those that have a reference concept, and that the set says nothing about."""
    found: Side
    wanted: Side
    documents: int
    """All those of the corpus, or of its slice."""

    @cached_property
    def ids(self) -> pa.Array:
        return document_ids(self.session, self.tested.corpus).take(self.rows)

    @cached_property
    def precision(self) -> Shares:
        return self.found.by_document()

    @cached_property
    def recall(self) -> Shares:
        return self.wanted.by_document()

    @property
    def per_document(self) -> DocumentScores:
        return DocumentScores(self.ids.to_pylist(), self.precision.each, self.recall.each)

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.found.concepts, self.wanted.concepts)

    @cached_property
    def tallies(self) -> Scores:
        return tallies(self.precision, self.recall, self.ranking)

    @property
    def warnings(self) -> tuple[str, ...]:
        stale = _cautions(self.session, self.tested, self.reference, self.training_documents)
        if bare := int((self.found.concepts.lengths == 0).sum()):
            documents = counted(bare, "document")
            return (
                *stale,
                f"{self.tested.name} scores 0 on {documents} for which it has no concept.",
            )
        return stale


def pair_with_reference(
    session: Session,
    annotation_set: str,
    rival: AnnotationSet | None = None,
    /,
    *,
    reference: str | None = None,
    measure: str = DEFAULTS["measure"],
    ic: IcSource = DEFAULTS["ic"],
    variant: str = BEST_MATCH,
    top: int | None = None,
    threshold: float | None = None,
    where: Where = (),
    thesaurus: str | None = None,
) -> SetPair:
    """Left out too are the documents that a `rival` set does not cover, or was trained on."""
    revision, tested, wanted = _sides(session, annotation_set, reference, thesaurus)
    similarity = measure_for(session, revision, measure, ic)
    truth = read_set(session, revision, wanted).concepts
    chosen = in_slice(session, tested.corpus, where)
    rows = np.flatnonzero((truth.lengths > 0) & chosen)
    if not len(rows):
        raise InputError(
            f'{wanted.name} has no concept of "{revision.name}". '
            + with_options(
                "Name another reference with {reference}, or another thesaurus with {thesaurus}."
            )
        )
    annotations = read_set(session, revision, tested)
    if not len(annotations.scores):
        raise InputError(
            f'{tested.name} has no concept of "{revision.name}". '
            + with_options(
                "Make the set again, or name the thesaurus that it was made for with {thesaurus}."
            )
        )
    covered = (covered_documents(session, tested) & covered_documents(session, rival or tested))[
        rows
    ]
    if not len(rows := rows[covered]):
        raise InputError(
            f"{tested.name} cannot be evaluated: none of the documents that have a concept in "
            f"{wanted.name} is covered. Make the set again, for these documents too."
        )
    learnt = training_documents(session, revision, tested, wanted, rival or tested)[rows]
    if learnt.all():
        raise NoUnseenDocumentsError(
            f"{tested.name} cannot be evaluated: the model was trained on every document that "
            f"could be scored ({len(rows):,}), and it remembers their subjects. {REMEDY}"
        )
    rows, found = rows[~learnt], best_of(annotations, top, threshold).concepts
    if len(rows) < len(truth):
        found, truth = found.take(rows), truth.take(rows)
    sides = align(similarity, found, truth, variant)
    left_out = int(learnt.sum()), int((~covered).sum())
    compared = session, revision, tested, wanted, measure, variant
    return SetPair(*compared, rows, *left_out, *sides, int(chosen.sum()))


def sibling(session: Session, tested: AnnotationSet, name: str) -> AnnotationSet:
    """Another set of the same corpus, whose name may leave the corpus out."""
    other = find_set(session, name if "/" in name else f"{tested.corpus.name}/{name}")
    if other.corpus.name != tested.corpus.name:
        raise InputError(
            f"{tested.name} and {other.name} are sets of different corpora. Add both to one "
            "corpus with: annotations add"
        )
    if other.corpus != tested.corpus:
        raise changed_meanwhile(tested.corpus)
    return other


def trial_warnings(
    session: Session, annotation_set: str, reference: str | None, thesaurus: str | None
) -> tuple[str, ...]:
    """For the results that are lists, which have no place for them."""
    revision, tested, wanted = _sides(session, annotation_set, reference, thesaurus)
    learnt = training_documents(session, revision, tested, wanted)
    scorable = read_set(session, revision, wanted).concepts.lengths > 0
    return _cautions(session, tested, wanted, int((learnt & scorable).sum()))


def _sides(
    session: Session, annotation_set: str, reference: str | None, thesaurus: str | None
) -> tuple[Revision, AnnotationSet, AnnotationSet]:
    tested = find_set(session, annotation_set, thesaurus)
    revision = session.revision(thesaurus or tested.thesaurus)
    reference = reference or peoples_set(session, tested.corpus, revision.name)
    return revision, tested, standing_in(session, revision, sibling(session, tested, reference))


def _cautions(
    session: Session, tested: AnnotationSet, reference: AnnotationSet, learnt: int
) -> tuple[str, ...]:
    stale = stale_warnings(session, tested, reference)
    if reference.origin.corrected:
        stale += (
            f"{reference.name} was made by correcting suggestions, which favours the indexer that "
            "made them. The figures hold for other documents only if these were chosen at random.",
        )
    return (*stale, left_out_note(learnt)) if learnt else stale
