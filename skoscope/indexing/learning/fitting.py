"""Training. The networks learn from what the other parts say of documents they have not seen."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from skoscope.indexing.learning.candidates import shortlist
from skoscope.indexing.learning.features import evidence
from skoscope.indexing.learning.glossary import Glossary
from skoscope.indexing.learning.inquiry import Inquiry
from skoscope.indexing.learning.linear import RECIPES, Curriculum
from skoscope.indexing.learning.memory import FEWEST_DOCUMENTS, Memory
from skoscope.indexing.learning.model import Model, finalists
from skoscope.indexing.learning.network import Network
from skoscope.indexing.learning.profiles import Profiles
from skoscope.indexing.learning.sparse import Sparse
from skoscope.indexing.learning.terms import TermSpace
from skoscope.indexing.learning.text_batch import TextBatch
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, offsets_of
from skoscope.model.progress import Progress

_DOCUMENTS_FOR_NETWORKS = 12_000
_BATCHES_FOR_SCREEN = 12
_JUDGES = 3
_MOST_EXAMPLES = 1_500_000
"""A judge starts no further pass once it has seen so many."""

Case = tuple[Inquiry, Indexes, Scores]
"""A batch of training documents, their candidates, and the features of those."""


def fit(readings: list[TextBatch], manual: Rows, profiles: Profiles, progress: Progress) -> Model:
    """`manual` has the subjects of the documents read, in their order. The list is used up."""
    count = len(manual)
    subjects = Sparse.summing(manual.owners, manual.values, np.ones(len(manual.values)), count)
    space = TermSpace.of([batch.terms for batch in readings], FEWEST_DOCUMENTS)
    for number, batch in enumerate(readings):
        readings[number] = replace(batch, terms=space.numbered(batch.terms))
    memory = Memory.of(space, readings, subjects, len(profiles))
    bounds = offsets_of(np.array([len(batch.sizes) for batch in readings]))
    glossary, held_out = _glossaries(readings, subjects, profiles)
    shortlists, inquiries = [], []
    for number, batch in enumerate(readings):
        progress("Finding candidates", int(bounds[number]), count)
        own = np.arange(bounds[number], bounds[number + 1])
        inquiry = Inquiry(batch, memory, profiles, held_out, own)
        shortlists.append(shortlist(inquiry))
        if number % math.ceil(count / _DOCUMENTS_FOR_NETWORKS) == 0:
            inquiries.append((inquiry, shortlists[-1]))
    terms = [batch.terms for batch in readings]
    readings.clear()

    curriculum = Curriculum(subjects, np.vstack(shortlists), len(profiles))
    fitted: list[tuple[Sparse, Scores]] = []
    for recipe in RECIPES:
        progress("Training the classifiers", len(fitted), len(RECIPES))
        vectors = Sparse.stacked([space.vectors(each, recipe.shares) for each in terms])
        fitted.append(curriculum.fit(vectors, len(space), recipe))
        del vectors
    del curriculum, terms

    progress("Training the ranking", 0, None)
    classifiers, held_out_scores = zip(*fitted, strict=True)
    cases = _cases(inquiries, held_out_scores)
    return Model(memory, classifiers, *_networks(cases, count), glossary)


def _glossaries(
    readings: list[TextBatch], subjects: Sparse, profiles: Profiles
) -> tuple[Glossary, Glossary]:
    words = Sparse.stacked([batch.foreign_stems for batch in readings])
    runs = profiles.spellings.of_concepts(subjects.where((words.lengths > 0)[subjects.owners]))
    return Glossary.of(words, runs, profiles.spellings.runs)


def _cases(inquiries: list[tuple[Inquiry, Indexes]], scores: Sequence[Scores]) -> Iterator[Case]:
    """It empties the list, as an inquiry grows large."""
    while inquiries:
        inquiry, concepts = inquiries.pop(0)
        features = evidence(inquiry, concepts, [each[inquiry.own] for each in scores])
        yield inquiry, concepts, features.astype(np.float16)


def _networks(cases: Iterator[Case], documents: int) -> tuple[Network, tuple[Network, ...]]:
    decay = max(15, 55 * (50 / documents) ** 0.3)  # a few documents are easily learnt by heart
    with threadpool_limits(1):  # the matrices are too small to gain from threads
        first = list(islice(cases, _BATCHES_FOR_SCREEN))
        screen = Network.fit(*_examples(first), units=32, passes=2, decay=decay)
        cases, first = chain(iter(first), cases), []
        features, wanted = _examples(_screened(case, screen) for case in cases)
        features = features.astype(np.float32)  # quicker to draw from
        passes = min(6, math.ceil(_MOST_EXAMPLES / len(features)))
        judges = (
            Network.fit(features, wanted, units=64, passes=passes, decay=decay, seed=seed)
            for seed in range(_JUDGES)
        )
        return screen, tuple(judges)


def _screened(case: Case, screen: Network) -> Case:
    inquiry, concepts, features = case
    best, features = finalists(inquiry, screen, concepts, features)
    return inquiry, np.take_along_axis(concepts, best, 1), features


def _examples(cases: Iterable[Case]) -> tuple[Scores, Flags]:
    features, wanted = [], []
    for inquiry, concepts, theirs in cases:
        real = inquiry.profiles.allowed[concepts]
        features.append(theirs[real].astype(np.float16))
        wanted.append(inquiry.subjects.at(concepts)[real] > 0)
    return np.vstack(features), np.concatenate(wanted)
