"""A batch of texts, reduced to what the model looks at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skoscope.indexing.label_indexer import LabelIndexer
from skoscope.indexing.learning.profiles import Profiles
from skoscope.indexing.learning.sparse import Sparse
from skoscope.indexing.learning.terms import Kind, TermReader, bag, prominence, terms_of, title_ends
from skoscope.indexing.matching import Fidelity, Matches
from skoscope.model.annotations import Spans
from skoscope.model.arrays import Indexes, Scores, pair_keys, run_starts
from skoscope.model.thesaurus import LabelKind


@dataclass(frozen=True, eq=False)
class TextBatch:
    """A mention is a concept whose labels a text has, once or often."""

    terms: Sparse
    """As the model's training documents were read."""
    words: Sparse
    """The same as the thesaurus's labels are read. They differ for a migrated model."""
    sizes: Scores
    """Characters."""
    mentions: Sparse
    """The values add up the prominence of the matches."""
    details: Scores
    """Features, each with an entry for each mention, as have the labels and spans."""
    labels: Indexes
    """The hash of the label that matched first."""
    spans: Spans


class Reader:
    def __init__(
        self, matcher: LabelIndexer, profiles: Profiles, migrated: TermReader | None = None
    ) -> None:
        """`migrated` reads words as a stored model knows them, if that is not today's way."""
        self.language = matcher.language
        self.profiles = profiles
        self.terms = migrated or TermReader(matcher.language)
        self._matcher = matcher
        self._words = TermReader(matcher.language) if migrated else None

    def read(self, texts: Sequence[str]) -> TextBatch:
        matches, profiles = self._matcher.match(texts), self.profiles
        sizes = np.fromiter(map(len, texts), np.float32, len(texts))
        titles = title_ends(texts)
        pairs = pair_keys(matches.documents, matches.concepts)
        order = np.argsort(pairs, kind="stable")
        starts = np.flatnonzero(run_starts(pairs[order]))
        weights = prominence(matches.starts, titles[matches.documents])
        mentions = Sparse.summing(matches.documents, matches.concepts, weights, len(texts))
        rows, parents = mentions.owners, profiles.parents.take(mentions.columns)
        broader = terms_of(Kind.BROADER, profiles.hashes[parents.columns])
        concepts = [
            (rows, terms_of(Kind.CONCEPT, profiles.hashes[mentions.columns]), mentions.values),
            (rows[parents.owners], broader, mentions.values[parents.owners]),
        ]
        terms = bag([*self.terms.read(texts), *concepts], len(texts))
        return TextBatch(
            terms,
            bag(self._words.read(texts), len(texts)) if self._words else terms,
            sizes,
            mentions,
            _details(matches, order, starts, sizes, titles),
            profiles.label_hashes[matches.labels[order[starts]]],
            Spans(np.append(starts, len(order)), matches.starts[order], matches.ends[order]),
        )


def _details(
    matches: Matches, order: Indexes, starts: Indexes, sizes: Scores, titles: Indexes
) -> Scores:
    """`order` sorts the matches by mention, and each mention's begin at one of the `starts`."""
    counts = np.diff(starts, append=len(order))
    first, last = order[starts], order[starts + counts - 1]
    size = sizes[matches.documents[first]]
    averaged: list[NDArray[Any]] = [
        matches.kinds == LabelKind.PREFERRED,
        *(matches.fidelity == fidelity for fidelity in Fidelity),
        matches.variants != 0,
        matches.qualified,
        1 / matches.homonyms,
        np.log(matches.words),
        np.log(matches.ends - matches.starts) - 2,
    ]
    features = [
        np.log(counts),
        np.log1p(counts * 5_000 / (size + 1_000)),
        matches.starts[first] < titles[matches.documents[first]],
        (1 + matches.positions[first] / 10) ** -0.5,
        1 - matches.starts[first] / size,
        (matches.starts[last] - matches.starts[first]) / size,
        *(np.add.reduceat(values[order].astype(float), starts) / counts for values in averaged),
    ]
    return np.array(features, np.float32)
