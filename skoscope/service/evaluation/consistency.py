"""How well several indexers agree with each other. Each is an annotation set of one corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

import numpy as np

from skoscope.errors import InputError
from skoscope.measures.agreement import consistency, f1
from skoscope.measures.alignment import BEST_MATCH, align
from skoscope.measures.similarity import Similarity
from skoscope.model.arrays import Flags, Rows
from skoscope.model.consistency import Consistency, IndexerConsistency, PairConsistency
from skoscope.model.measure_options import DEFAULTS, IcSource
from skoscope.model.messages import with_options
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.annotations import (
    AnnotationSet,
    best_of,
    covered_documents,
    is_by_machine,
    read_set,
)
from skoscope.service.corpora.corpora import find_corpus
from skoscope.service.corpora.set_origins import stale_warnings
from skoscope.service.corpora.sets_of_a_thesaurus import own_sets, require_own
from skoscope.service.evaluation.set_pair import sibling
from skoscope.service.evaluation.training_documents import left_out_note, training_documents
from skoscope.service.similarity.options import measure_for
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_UNEQUAL_LENGTHS = 1.5


@dataclass(frozen=True, eq=False)
class _Indexer:
    name: str
    machine: bool
    concepts: Rows
    documents: Flags
    """Those that it has indexed, without the ones that its model was trained on."""
    training_documents: int


def evaluate_agreement(
    session: Session,
    corpus: str,
    indexers: Sequence[str] = (),
    *,
    measure: str = DEFAULTS["measure"],
    ic: IcSource = DEFAULTS["ic"],
    variant: str = BEST_MATCH,
    top: int | None = None,
    threshold: float | None = None,
    thesaurus: str | None = None,
) -> Consistency:
    """The consistency of each two indexers, on the documents that both have indexed.

    `indexers` are sets of the corpus, by default all that it has for the thesaurus. `top` and
    `threshold` cut the machines' sets only.
    """
    entry = find_corpus(session, corpus)
    names = [indexers] if isinstance(indexers, str) else indexers
    named = (sibling(session, AnnotationSet(entry, None), name) for name in names)
    sets = list({each.name: each for each in named}.values())
    made_with = {name for each in sets for name in each.origin.thesauri}
    revision = session.revision(thesaurus or (made_with.pop() if len(made_with) == 1 else None))
    sets = sets or own_sets(session, revision, entry)
    if len(sets) < 2:
        raise InputError(
            f"Agreement takes at least two annotation sets, and there is "
            f"{f'only {sets[0].name}' if sets else 'none'}. Add each indexer's subjects with: "
            f"annotations add FOLDER --name {corpus}/NAME"
        )
    similarity = measure_for(session, revision, measure, ic)
    everyone = [_indexer(session, revision, each, top, threshold) for each in sets]
    compared = [(a, b, _pair(a, b, similarity, variant)) for a, b in combinations(everyone, 2)]
    if not (pairs := [pair for *_, pair in compared if pair]):
        raise InputError(
            f"No two of {listed([each.name for each in everyone], 10)} have indexed the same "
            "document, so they cannot be compared. A model's training documents do not count."
        )
    people = {each.name for each in everyone if not each.machine}
    means = tuple(_means(each, pairs, people) for each in everyone)
    among_people = _mean([p for p in pairs if {p.first, p.second} <= people], "rolling")
    shared = int((np.sum([e.documents for e in everyone if not e.machine], axis=0) > 1).sum())
    apart = [f"{a.name} with {b.name}" for a, b, pair in compared if not pair]
    return Consistency(
        corpus=corpus,
        measure=measure,
        variant=variant,
        among_people=among_people,
        indexers=means,
        pairs=tuple(pairs),
        summary=tuple(_summary(means, among_people, shared)),
        warnings=(
            *stale_warnings(session, *(each for each in sets if not each.origin.imported)),
            *(f"{e.name}: {left_out_note(n)}" for e in everyone if (n := e.training_documents)),
            *_length_warnings(means),
            *[f"There is no common document to compare {listed(apart, 5, 'or')}."] * bool(apart),
        ),
    )


def _indexer(
    session: Session,
    revision: Revision,
    source: AnnotationSet,
    top: int | None,
    threshold: float | None,
) -> _Indexer:
    """Skoscope may find nothing in a document. In other sets, one without subjects was not done."""
    require_own(session, revision, source)
    whole = read_set(session, revision, source)
    machine, own = is_by_machine(source, whole), source.stored and not source.origin.imported
    done = covered_documents(session, source) if own else whole.concepts.lengths > 0
    learnt = done & training_documents(session, revision, source)
    concepts = (best_of(whole, top, threshold) if machine else whole).concepts
    name = source.name.partition("/")[2]
    return _Indexer(name, machine, concepts, done & ~learnt, int(learnt.sum()))


def _pair(a: _Indexer, b: _Indexer, similarity: Similarity, variant: str) -> PairConsistency | None:
    some = a.concepts.lengths + b.concepts.lengths > 0
    if not len(rows := np.flatnonzero(a.documents & b.documents & some)):
        return None
    first, second = a.concepts.take(rows), b.concepts.take(rows)
    rolling, hooper = consistency(first, second)
    semantic = f1(*(side.by_document().each for side in align(similarity, first, second, variant)))
    figures = (float(each.mean()) for each in (rolling, hooper, semantic))
    return PairConsistency(a.name, b.name, len(rows), *figures)


def _means(indexer: _Indexer, pairs: list[PairConsistency], people: set[str]) -> IndexerConsistency:
    own = [pair for pair in pairs if indexer.name in (pair.first, pair.second)]
    with_people = [pair for pair in own if {pair.first, pair.second} - {indexer.name} <= people]
    lengths = indexer.concepts.lengths[indexer.documents]
    return IndexerConsistency(
        name=indexer.name,
        machine=indexer.machine,
        documents=len(lengths),
        concepts_per_document=float(lengths.sum() / max(len(lengths), 1)),
        rolling=_mean(own, "rolling"),
        hooper=_mean(own, "hooper"),
        semantic=_mean(own, "semantic"),
        rolling_with_people=_mean(with_people, "rolling"),
    )


def _mean(pairs: list[PairConsistency], figure: str) -> float | None:
    """A pair counts as often as it has documents."""
    figures = [getattr(pair, figure) for pair in pairs]
    return fmean(figures, [pair.documents for pair in pairs]) if pairs else None


def _summary(
    indexers: Sequence[IndexerConsistency], among_people: float | None, shared: int
) -> Iterator[str]:
    """`shared` counts the documents that several people have indexed."""
    people = [each for each in indexers if not each.machine and each.documents]
    if among_people is not None:
        yield (
            f"The {len(people)} people agree with each other on {among_people:.0%} of their "
            f"subjects (Rolling's consistency), in {counted(shared, 'document')}."
        )
    for each in indexers:
        if each.machine and each.rolling_with_people is not None:
            yield (
                f"The machine ({each.name}) agrees with "
                f"{'the people' if len(people) > 1 else people[0].name} on "
                f"{each.rolling_with_people:.0%}."
            )


def _length_warnings(indexers: Sequence[IndexerConsistency]) -> Iterator[str]:
    people = [each for each in indexers if not each.machine and each.documents]
    usual = people and fmean(
        [e.concepts_per_document for e in people], [e.documents for e in people]
    )
    for each in indexers:
        if each.machine and usual and each.concepts_per_document > _UNEQUAL_LENGTHS * usual:
            yield (
                f"{each.name} gives a document {each.concepts_per_document:.1f} concepts and "
                f"people give {usual:.1f}, which lowers its figures. "
                + with_options("Use {top} to keep only its best ")
                + f"{counted(round(usual), 'concept')}."
            )
