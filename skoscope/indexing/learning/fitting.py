"""Training. The networks learn from what the other parts say of documents they have not seen."""

import math
from dataclasses import replace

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
_JUDGES = 3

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
    cases = []
    while inquiries:
        inquiry, concepts = inquiries.pop(0)
        features = evidence(inquiry, concepts, [scores[inquiry.own] for _, scores in fitted])
        cases.append((inquiry, concepts, features.astype(np.float16)))
    return Model(memory, tuple(weights for weights, _ in fitted), *_networks(cases), glossary)


def _glossaries(
    readings: list[TextBatch], subjects: Sparse, profiles: Profiles
) -> tuple[Glossary, Glossary]:
    words = Sparse.stacked([batch.foreign_stems for batch in readings])
    runs = profiles.spellings.of_concepts(subjects.where((words.lengths > 0)[subjects.owners]))
    return Glossary.of(words, runs, profiles.spellings.runs)


def _networks(cases: list[Case]) -> tuple[Network, tuple[Network, ...]]:
    documents = len(cases[0][0].memory.subjects)
    decay = max(15, 55 * (50 / documents) ** 0.3)  # a few documents are easily learnt by heart
    with threadpool_limits(1):  # the matrices are too small to gain from threads
        screen = Network.fit(*_examples(cases), units=32, passes=2, decay=decay)
        for number, (inquiry, concepts, features) in enumerate(cases):
            best, judged = finalists(inquiry, screen, concepts, features)
            cases[number] = (
                inquiry,
                np.take_along_axis(concepts, best, 1),
                judged,
            )
        examples = _examples(cases)
        cases.clear()
        judges = (
            Network.fit(*examples, units=64, passes=6, decay=decay, seed=n) for n in range(_JUDGES)
        )
        return screen, tuple(judges)


def _examples(cases: list[Case]) -> tuple[Scores, Flags]:
    real = [inquiry.profiles.allowed[concepts] for inquiry, concepts, _ in cases]
    bounds = offsets_of(np.array([flags.sum() for flags in real]))
    features, wanted = np.empty((bounds[-1], cases[0][2].shape[2]), cases[0][2].dtype), []
    for (inquiry, concepts, theirs), flags, start in zip(cases, real, bounds, strict=False):
        features[start : start + flags.sum()] = theirs[flags]
        wanted.append(inquiry.subjects.at(concepts)[flags] > 0)
    return features, np.concatenate(wanted)
