"""Which of the candidates count as matches."""

import numpy as np

from skoscope.indexing.bags import Bags
from skoscope.indexing.candidates import Candidates, in_sequence, reworded
from skoscope.indexing.keys import ranges, signatures
from skoscope.indexing.lexicon import UNKNOWN, Words
from skoscope.indexing.matching import Fidelity, Matches
from skoscope.indexing.patterns import Patterns
from skoscope.indexing.trie import Trie
from skoscope.indexing.wordings import RuleKind
from skoscope.model.arrays import Flags, Indexes, Rows, offsets_of, owners, pair_keys, run_starts

_QUALIFIER_REACH = 30  # words


def find_matches(words: Words, patterns: Patterns, trie: Trie, bags: Bags) -> Matches:
    """The longest matches, and of those at one place the closest."""
    found = Candidates.joined([in_sequence(words, patterns, trie), reworded(words, patterns, bags)])
    if len(patterns.blocking):
        found = found.take(~_blocked(found, words, patterns))
    found = found.take(_unhidden(found, patterns, len(words.lemmas)))
    found = found.take(_one_for_each_concept(found, patterns))
    hint = patterns.kinds[found.patterns] == RuleKind.HINT
    place = pair_keys(
        found.first, ((found.last - found.first) * len(Fidelity) + found.fidelity) * 2 + hint
    )
    order = np.argsort(place, kind="stable")
    found = found.take(order)
    tokens, pattern = words.tokens, found.patterns
    documents = owners(tokens.offsets)[found.first]
    return Matches(
        documents,
        tokens.starts[found.first],
        tokens.ends[found.last],
        found.first - tokens.offsets[documents],
        patterns.concepts[pattern],
        patterns.labels[pattern],
        pattern,
        found.fidelity,
        patterns.kinds[pattern],
        patterns.variants[pattern],
        patterns.lengths(pattern),
        np.full(len(pattern), words.compounding),
        _qualified(found.first, documents, patterns.qualifiers[pattern], words),
        np.cumsum(run_starts(place[order]) | hint[order]) - 1,
    )


def _blocked(found: Candidates, words: Words, patterns: Patterns) -> Flags:
    concepts = patterns.concepts[found.patterns]
    blocked = np.isin(concepts, patterns.blocking)
    suspects = found.take(blocked)
    offsets = offsets_of(suspects.last + 1 - suspects.first)
    _, tokens = ranges(suspects.first, suspects.last + 1)
    lemmas, spellings = (
        signatures(concepts[blocked], Rows(offsets, numbers[tokens]))
        for numbers in (words.lemmas, words.spellings)
    )
    blocked[blocked] = np.isin(lemmas, patterns.blocked_lemmas) | np.isin(
        spellings, patterns.blocked_spellings
    )
    return blocked


def _unhidden(found: Candidates, patterns: Patterns, tokens: int) -> Flags:
    """A label in its own order hides what lies within it, and what matches its words less closely.

    Two that merely overlap both stay. Hints and places give way only to something longer.
    """
    first, last, fidelity = found.first, found.last, found.fidelity.astype(np.int64)
    hint = patterns.kinds[found.patterns] == RuleKind.HINT
    hiding = (fidelity <= Fidelity.COMPOUND) & ~hint
    merit = (last + 1) * len(Fidelity) - 1 - fidelity
    best = np.full(tokens + 1, -1)
    np.maximum.at(best, first[hiding] + 1, merit[hiding])
    reach_of_earlier = np.maximum.accumulate(best)[first] // len(Fidelity)
    claim = np.where(hint | (fidelity == Fidelity.PLACE), merit + fidelity, merit)
    return np.asarray((claim >= best[first + 1]) & (last > reach_of_earlier))


def _one_for_each_concept(found: Candidates, patterns: Patterns) -> Indexes:
    """By concept. The closest and least altered pattern speaks for it, and no word counts twice."""
    pattern = found.patterns
    concepts = patterns.concepts[pattern]
    place = pair_keys(concepts, found.first)
    # Of equals the longest, then the first label: no result depends on the patterns' numbers.
    altered = (found.fidelity * 4 + patterns.variants[pattern]) * 8 + patterns.kinds[pattern]
    merit = pair_keys(
        altered << 20 | (1 << 19) - (found.last - found.first), patterns.labels[pattern] + 1
    )
    order = np.argsort(place)
    starts = np.flatnonzero(run_starts(place[order]))
    merit = merit[order]
    least = np.repeat(np.minimum.reduceat(merit, starts), np.diff(starts, append=len(order)))
    order = order[merit == least]
    order = order[run_starts(place[order])]

    first, last, fidelity = found.first[order], found.last[order], found.fidelity[order]
    overlap = (np.diff(concepts[order]) == 0) & (first[1:] <= last[:-1])
    spare = np.zeros(len(order), np.bool_)
    spare[1:] = overlap & (fidelity[1:] >= fidelity[:-1])
    spare[:-1] |= overlap & (fidelity[1:] < fidelity[:-1])
    return np.asarray(order[~(spare & (fidelity > Fidelity.COMPOUND))])


def _qualified(first: Indexes, documents: Indexes, wanted: Indexes, words: Words) -> Flags:
    """Whether the wanted stem stands near each match, in the same text."""
    qualified: Flags = wanted != UNKNOWN
    at, stems, texts = first[qualified], wanted[qualified], documents[qualified]
    sought = np.zeros(stems.max(initial=0) + 2, np.bool_)  # the last stands for all higher ones
    sought[stems] = True
    tokens = np.flatnonzero(sought.take(words.stems, mode="clip"))
    present = np.sort(pair_keys(words.stems[tokens], tokens))
    start = np.maximum(at - _QUALIFIER_REACH, words.tokens.offsets[texts])
    end = np.minimum(at + _QUALIFIER_REACH + 1, words.tokens.offsets[texts + 1])
    before, after = (np.searchsorted(present, pair_keys(stems, edge)) for edge in (start, end))
    qualified[qualified] = after > before
    return qualified
