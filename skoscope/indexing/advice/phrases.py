"""The recurring phrases of a corpus, compared by lemma as the indexer compares them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from skoscope.indexing.advice.corpus_words import CorpusWords, read_words
from skoscope.indexing.lexicon import LabelLexicon
from skoscope.indexing.matching import Columns, Fidelity, Matches
from skoscope.indexing.noun_table import CAPITALISED_NOUNS
from skoscope.indexing.tokens import Gap
from skoscope.indexing.wordings import RuleKind
from skoscope.model.arrays import (
    Counts,
    Flags,
    Indexes,
    Rows,
    Scores,
    offsets_of,
    owners,
    pair_keys,
    run_starts,
)

FEWEST_DOCUMENTS = 3
"""What stands in fewer documents is taken for chance."""

_LONGEST = 4  # words
_SPELLINGS_READ = 50
_NEARLY_ALL, _IN_SENTENCES = 0.9, 0.6  # of a phrase's occurrences
_BESIDE = 2  # words


@dataclass(frozen=True, eq=False)
class Occurrences(Columns):
    """Runs of words."""

    documents: Indexes
    starts: Indexes
    ends: Indexes
    positions: Indexes
    words: Counts
    lemmas: Indexes
    """The same number for runs with the same lemmas."""
    spellings: Indexes


@dataclass(frozen=True, eq=False)
class Phrases:
    texts: Sequence[str]
    occurrences: Occurrences
    """By phrase, then in the order of the texts. None lies within a longer label."""
    offsets: Indexes
    labelled: Flags
    """For each occurrence, whether a label matches just those words."""
    literal: Flags
    """Whether it does so word for word."""
    tokens: CorpusWords
    vocabulary: dict[str, int]
    language: str

    @classmethod
    def of(cls, texts: Sequence[str], language: str, matches: Matches) -> Self:
        lexicon = LabelLexicon(language, {})
        tokens = read_words(texts, lexicon)
        runs = _runs(tokens)
        firsts = offsets_of(np.array([len(text) for text in texts]))
        hidden, labelled, literal = _covered(runs, matches, firsts)
        kept = np.flatnonzero(~hidden)
        kept = kept[np.argsort(runs.lemmas[kept], kind="stable")]
        once = kept[run_starts(pair_keys(runs.lemmas[kept], runs.documents[kept]))]
        spread = np.bincount(runs.lemmas[once])
        kept = kept[spread[runs.lemmas[kept]] >= FEWEST_DOCUMENTS]
        offsets = np.append(np.flatnonzero(run_starts(runs.lemmas[kept])), len(kept))
        flags = labelled[kept], literal[kept]
        return cls(texts, runs.take(kept), offsets, *flags, tokens, lexicon.numbers, language)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def documents(self) -> Rows:
        """The distinct documents of each phrase."""
        phrase, document = owners(self.offsets), self.occurrences.documents
        once = run_starts(pair_keys(phrase, document))
        return Rows(offsets_of(np.bincount(phrase[once], minlength=len(self))), document[once])

    @cached_property
    def words(self) -> Counts:
        return self.occurrences.words[self.offsets[:-1]]

    @cached_property
    def first_tokens(self) -> Indexes:
        """Where each occurrence begins among the tokens."""
        return self.tokens.rows(self.occurrences.documents, self.occurrences.positions)

    def shares(self, values: Flags | Counts | Scores) -> Scores:
        """Each phrase's mean of a value that its occurrences have."""
        return np.asarray(np.add.reduceat(values, self.offsets[:-1], dtype=float) / self.counts)

    @cached_property
    def counts(self) -> Counts:
        return np.diff(self.offsets)

    def mostly(self, flags: Flags) -> Flags:
        """The phrases of which at least half the occurrences are flagged."""
        return np.asarray(self.shares(flags) >= 0.5)

    @cached_property
    def is_whole(self) -> Flags:
        """False for a phrase that is mostly the start or the end of one longer phrase."""
        each, phrase, count = self.occurrences, owners(self.offsets), np.diff(self.offsets)
        longer = np.zeros(len(self), np.int64)
        for edge in each.starts, each.ends:
            keys = pair_keys(each.documents, edge)
            order = np.lexsort((each.words, keys))
            nested = np.diff(keys[order]) == 0
            np.maximum.at(longer, phrase[order[:-1][nested]], count[phrase[order[1:][nested]]])
        return np.asarray(2 * longer <= count)

    def rows(self, phrase: int) -> Indexes:
        return np.arange(self.offsets[phrase], self.offsets[phrase + 1])

    def is_name(self, phrase: int) -> bool:
        """Whether it nearly always has capitals that an ordinary noun would not have."""
        first = self.first_tokens[self.rows(phrase)]
        large = (
            self.tokens.capitals if self.language in CAPITALISED_NOUNS else self.tokens.capitalised
        )
        return bool(large[first].mean() >= _NEARLY_ALL)

    def is_incidental(self, phrase: int) -> bool:
        """A name or a code that mostly stands outside sentences: in imprints, heads or lists."""
        tokens, rows = self.tokens, self.rows(phrase)
        around = np.arange(-_BESIDE, self.words[phrase] + _BESIDE)
        beside = (self.first_tokens[rows, None] + around).clip(0, len(tokens.stop) - 1)
        own = tokens.documents[beside] == self.occurrences.documents[rows, None]
        small = tokens.stop[beside] | (tokens.content[beside] & ~tokens.capitalised[beside])
        return self.is_name(phrase) and bool((small & own).any(axis=1).mean() < _IN_SENTENCES)

    def wording(self, phrase: int) -> str:
        """Its usual spelling, without an initial capital if the texts can do without."""
        found = self.occurrences.take(self.rows(phrase)[:_SPELLINGS_READ])
        spelt = Counter(quoted(self.texts, found.documents, found.starts, found.ends))
        usual = spelt.most_common(1)[0][0]
        return usual.lower() if usual.istitle() and usual.lower() in spelt else usual


def is_literal(matches: Matches) -> Flags:
    return np.asarray(matches.fidelity <= Fidelity.COMPOUND)


def quoted(texts: Sequence[str], documents: Indexes, starts: Indexes, ends: Indexes) -> list[str]:
    spans = zip(documents.tolist(), starts.tolist(), ends.tolist(), strict=True)
    return [" ".join(texts[document][start:end].split()) for document, start, end in spans]


def _runs(tokens: CorpusWords) -> Occurrences:
    """Only a run that recurs is extended, so most are never made."""
    content, joined = tokens.content, tokens.gaps == Gap.SPACE
    first = np.flatnonzero(content)
    lemmas, spellings = tokens.lemmas[first], tokens.spellings[first]
    joined, parts, numbered = np.append(joined, False), [], 0
    for words in range(1, _LONGEST + 1):
        last = first + words - 1
        counts = np.bincount(lemmas)
        recurs = counts[lemmas] >= FEWEST_DOCUMENTS
        runs = Occurrences(
            tokens.documents[first],
            tokens.starts[first],
            tokens.ends[last],
            tokens.positions[first],
            np.full(len(first), words, np.int32),
            lemmas + numbered,
            spellings,
        )
        # A letter or a digit counts only beside a word: "vitamin C" and "5-FU".
        wordy = runs.ends - runs.starts >= 2 * words
        parts.append(runs.take(recurs & content[last] & wordy))
        numbered += len(counts)
        more = recurs & joined[last + 1]
        first = first[more]
        lemmas, spellings = (
            np.unique(pair_keys(run[more], word[first + words]), return_inverse=True)[1]
            for run, word in ((lemmas, tokens.lemmas), (spellings, tokens.spellings))
        )
    return Occurrences.joined(parts)


def _covered(runs: Occurrences, matches: Matches, firsts: Indexes) -> tuple[Flags, Flags, Flags]:
    """Which runs lie within a longer label, which match one, and which do so word for word."""
    labels = matches.take(matches.kinds != RuleKind.HINT)
    starts, ends = (firsts[labels.documents] + edge for edge in (labels.starts, labels.ends))
    start, end = (firsts[runs.documents] + edge for edge in (runs.starts, runs.ends))
    spans, label_spans, close = pair_keys(start, end), pair_keys(starts, ends), is_literal(labels)
    reach = np.append(0, np.maximum.accumulate(ends * close))
    labelled, literal = np.isin(spans, label_spans), np.isin(spans, label_spans[close])
    return (reach[np.searchsorted(starts, start, "right")] >= end) & ~labelled, labelled, literal
