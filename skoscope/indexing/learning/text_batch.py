"""A batch of texts, reduced to what the model looks at."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skoscope.indexing.label_indexer import LabelIndexer
from skoscope.indexing.learning.languages import LanguageChoice
from skoscope.indexing.learning.profiles import Profiles
from skoscope.indexing.learning.sparse import Sparse
from skoscope.indexing.learning.terms import (
    Entries,
    Kind,
    TermReader,
    bag,
    joined,
    kinds,
    prominence,
    terms_of,
    title_ends,
)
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
    """The terms that the thesaurus's labels have too, by their number among those."""
    runs: Sparse
    """The same for the runs of letters."""
    foreign_stems: Sparse
    """Those of the texts in a language with few labels or none, by their prominence up to 1."""
    sizes: Scores
    """Characters."""
    mentions: Sparse
    """The values add up the prominence of the matches."""
    details: Scores
    """Features, each with an entry for each mention, as have the labels and spans."""
    labels: Indexes
    """The hash of the label that matched first."""
    spans: Spans


@dataclass(frozen=True)
class Language:
    """How a model reads the texts of one language."""

    code: str
    terms: TermReader
    """Reads words as the model knows them, which for a migrated model is not today's way."""
    matchers: tuple[LabelIndexer, ...]
    """For its own labels and, where those are few or none, for another language's."""
    words: TermReader
    """Reads words in today's way, as the labels are read. Usually it is `terms`."""


Group = tuple[Language, Indexes, list[str]]
"""The places and the texts of a batch that are in one language."""


class Reader:
    def __init__(self, languages: Sequence[Language], profiles: Profiles) -> None:
        """The first language is that of most training documents."""
        self.languages = languages
        self.profiles = profiles
        self._choose = LanguageChoice([language.code for language in languages])

    def by_language(self, texts: Sequence[str]) -> list[Group]:
        """The first language is always there, if only with no text."""
        chosen = self._choose(texts)
        places = (np.flatnonzero(chosen == number) for number in range(len(self.languages)))
        return [
            (language, rows.astype(np.int32), [texts[row] for row in rows.tolist()])
            for language, rows in zip(self.languages, places, strict=True)
            if len(rows) or language is self.languages[0]
        ]

    def terms(self, texts: Sequence[str]) -> list[Entries]:
        """The stems, pairs and pieces."""
        read = [_read(each.terms, rows, own) for each, rows, own in self.by_language(texts)]
        return [joined(kind) for kind in zip(*read, strict=True)]

    def read(self, texts: Sequence[str]) -> TextBatch:
        groups, profiles = self.by_language(texts), self.profiles
        matches = _matches(groups)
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
        entries, words, foreign = [], [], np.zeros(len(texts), np.bool_)
        for language, places, own in groups:
            entries += (read := _read(language.terms, places, own))
            foreign[places] = language.matchers[-1].language != language.code
            if language.words is not language.terms:
                read = _read(language.words, places, own)
            words += read[::2]  # labels have no pairs
        terms = bag([*entries, *concepts], len(texts))
        stems = terms.where(foreign[terms.owners] & (kinds(terms.columns) == Kind.STEM))
        return TextBatch(
            terms,
            profiles.labels.space.numbered(bag(words, len(texts))),
            profiles.spellings.read(texts),
            stems.having(stems.values / (stems.values + 6)),
            sizes,
            mentions,
            _details(matches, order, starts, sizes, titles),
            profiles.label_hashes[matches.labels[order[starts]]],
            Spans(np.append(starts, len(order)), matches.starts[order], matches.ends[order]),
        )


def _read(reader: TermReader, places: Indexes, texts: list[str]) -> list[Entries]:
    return [(places[rows], terms, weights) for rows, terms, weights in reader.read(texts)]


def _matches(groups: list[Group]) -> Matches:
    """Where the labels of two languages find a concept at the same word, the first counts."""
    parts, taken = [], 0
    for language, rows, texts in groups:
        found = np.zeros(0, np.int64)
        for matcher in language.matchers:
            part = matcher.match(texts)
            keys = pair_keys(part.documents, part.starts) * 1_000_003 + part.concepts
            part, found = part.take(~np.isin(keys, found)), np.append(found, keys)
            parts.append(replace(part, documents=rows[part.documents], places=part.places + taken))
            taken += int(part.places.max(initial=-1)) + 1
    matches = Matches.joined(parts)
    if all(len(language.matchers) == 1 for language, _, _ in groups):
        return matches
    return matches.take(np.argsort(pair_keys(matches.documents, matches.starts), kind="stable"))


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
