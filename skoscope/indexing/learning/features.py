"""What the networks know of a candidate. Results are arrays of texts by concepts by features."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skoscope.indexing.learning.inquiry import Inquiry
from skoscope.indexing.learning.sparse import Sparse, products_at, strongest
from skoscope.model.arrays import Flags, Indexes, Scores

_IN_TITLE = 3.5  # the prominence of a word there

Features = Iterator[NDArray[Any]]


def evidence(inquiry: Inquiry, concepts: Indexes, classified: Sequence[Scores]) -> Scores:
    """What speaks for each concept by itself. `classified` has the linear classifiers' scores."""
    profiles, batch, width = inquiry.profiles, inquiry.batch, len(inquiry.profiles)
    stress = batch.mentions.having(np.log1p(batch.mentions.values))
    mention = batch.mentions.places(concepts)
    details = np.vstack([stress.values, batch.details, *inquiry.precisions])
    stressed, *details_of_mention = np.pad(details, [(0, 0), (0, 1)])[:, mention]
    strengths = [*classified, *_resemblances(inquiry, concepts), stressed]
    present = batch.words.having(np.ones(len(batch.words.values)))
    similarities = inquiry.neighbours[1]
    features = [
        *strengths,
        *(x / (x.max(axis=1, keepdims=True).clip(0) + 0.01) for x in strengths),
        *(np.sqrt(scores.clip(0)) for scores in classified),
        profiles.labels.coverage(present, concepts),
        *details_of_mention,
        *_history(inquiry, concepts, mention >= 0),
        *(np.log1p(products_at(stress, links, width, concepts)) for links in profiles.relations),
        *profiles.traits[:, concepts],
        np.log1p(batch.sizes)[:, None],
        similarities[:, :1],
        similarities[:, 10:11],
        *(_spelling(inquiry, concepts) if inquiry.glossary else ()),
    ]
    return _stacked(features)


def context(inquiry: Inquiry, concepts: Indexes, chances: Scores) -> Scores:
    """How each concept goes with the text's other ones, which come by falling chance."""
    profiles, likely = inquiry.profiles, Sparse.of_table(concepts, chances)
    kin = (*profiles.relations, profiles.ancestors, profiles.descendants)
    features = [
        *_companionship(inquiry, concepts, chances),
        *(np.sqrt(products_at(likely, links, len(profiles), concepts)) for links in kin),
        np.sqrt(profiles.labels.overlap(concepts, chances)),
        chances.sum(axis=1, keepdims=True),
        chances[:, :1],
        np.log1p(np.arange(concepts.shape[1])),
    ]
    return _stacked(features)


def _resemblances(inquiry: Inquiry, concepts: Indexes) -> Features:
    """Of the text to the concept's documents, and to its labels."""
    labels, width = inquiry.profiles.labels, len(inquiry.profiles)
    for power in 1, 3, 8:
        yield np.sqrt(products_at(inquiry.votes(power), inquiry.memory.subjects, width, concepts))
    yield products_at(inquiry.wording, labels.concepts_by_term, width, concepts)
    yield labels.coverage(inquiry.stressed_words, concepts)


def _spelling(inquiry: Inquiry, concepts: Indexes) -> Features:
    """How much of the concept's label is in the text, its translation, and similar documents."""
    spellings, runs, meant = inquiry.profiles.spellings, inquiry.batch.runs, inquiry.translated_runs
    width = len(inquiry.profiles)
    voted = Sparse.of_table(*strongest(inquiry.votes(3), inquiry.memory.subjects, width, 20))
    nearby = spellings.of_concepts(voted)
    for found in inquiry.likely_runs, meant, inquiry.stressed_runs():
        yield (shares := spellings.coverage(found, concepts))
        yield shares / (shares.max(axis=1, keepdims=True) + 0.01)
    for found in runs, inquiry.likely_runs, nearby:
        yield spellings.coverage(found.having(found.values.clip(0, 1) ** 0.4), concepts)
    yield spellings.coverage(runs.having((runs.values > _IN_TITLE) * 1.0), concepts)
    yield from map(np.sqrt, spellings.edge_coverage(inquiry.likely_runs, concepts))
    yield np.log1p(spellings.sizes(concepts))
    yield (inquiry.batch.foreign_stems.lengths > 0)[:, None]


def _history(inquiry: Inquiry, concepts: Indexes, mentioned: Flags) -> Features:
    """How often the concept was a subject, a mention, or both."""
    counts = inquiry.memory.counts[:, concepts]
    if inquiry.own is not None:
        own = inquiry.subjects.at(concepts)
        counts -= np.array([own, mentioned, own * mentioned])
    assigned, _, both = counts
    yield from (*np.log1p(counts), assigned == 0, np.log1p(assigned - both))


def _companionship(inquiry: Inquiry, concepts: Indexes, chances: Scores) -> Features:
    """How often the concept was assigned together with the likely ones."""
    memory, width, own = inquiry.memory, len(inquiry.profiles), inquiry.subjects.at(concepts)
    frequency = memory.counts[0][concepts] - own
    for weights in chances / (frequency + 3), chances**2 / np.sqrt(frequency + 3):
        counts = products_at(Sparse.of_table(concepts, weights), memory.companions, width, concepts)
        in_own = own * ((own * weights).sum(axis=1, keepdims=True) - weights)
        together = (counts - in_own).clip(0)
        yield np.log(together + 0.003)
        yield np.log(together / (frequency + 1) + 0.0003)


def _stacked(features: Iterable[NDArray[Any]]) -> Scores:
    return np.moveaxis(np.array(np.broadcast_arrays(*features), np.float32), 0, -1)
