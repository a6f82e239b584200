"""Every place where a text's words would allow a pattern, before any hides another."""

from dataclasses import dataclass

import numpy as np

from skoscope.indexing.bags import Bags
from skoscope.indexing.lexicon import UNKNOWN, Words
from skoscope.indexing.matching import Columns, Fidelity
from skoscope.indexing.patterns import Patterns
from skoscope.indexing.tokens import Gap
from skoscope.indexing.trie import Trie
from skoscope.indexing.wordings import RuleKind
from skoscope.model.arrays import Flags, Indexes, gather, owners

_FEWEST_WORDS_IN_CAPITALS = 3  # fewer are more likely acronyms than a heading


@dataclass(frozen=True, eq=False)
class Candidates(Columns):
    first: Indexes
    """A token of the batch, as is the last."""
    last: Indexes
    patterns: Indexes
    fidelity: Indexes


def in_sequence(words: Words, patterns: Patterns, trie: Trie) -> Candidates:
    """The patterns' words in their own order, and single words that stand for a label."""
    continues = (words.lemmas != UNKNOWN) & (words.tokens.gaps < Gap.PARAGRAPH)
    first, nodes = trie.find(words.lemmas, continues)
    compounds, derived = np.flatnonzero(words.heads), np.flatnonzero(words.bases)
    nouns = np.concatenate([words.heads[compounds], words.bases[derived]])
    fidelity = np.repeat(
        [Fidelity.LEMMA, Fidelity.COMPOUND, Fidelity.DERIVED],
        [len(first), len(compounds), len(derived)],
    )
    fidelity[len(fidelity) - len(derived) :][words.place[derived]] = Fidelity.PLACE
    ending = trie.sequences.take(np.concatenate([nodes, trie.first[nouns]]))
    active = patterns.active[ending.values]
    found, pattern = ending.owners[active], ending.values[active]
    first, fidelity = np.concatenate([first, compounds, derived])[found], fidelity[found]

    allowed, as_spelt = _compare(words, patterns, first, pattern)
    allowed |= fidelity == Fidelity.PLACE  # "British" has not the capitals of "UK"
    allowed &= (fidelity == Fidelity.LEMMA) | (patterns.kinds[pattern] != RuleKind.HINT)
    if patterns.marks_names:
        allowed &= as_spelt | ~_mistaken_for_name(words, patterns, first, pattern, fidelity)
    fidelity[as_spelt & (fidelity == Fidelity.LEMMA)] = Fidelity.SPELLING
    return Candidates(first, first + patterns.lengths(pattern) - 1, pattern, fidelity).take(allowed)


def reworded(words: Words, patterns: Patterns, bags: Bags) -> Candidates:
    """The stems of a label's words, in the arrangements that tend to keep its meaning."""
    first, last, pattern, skipped = bags.find(words)
    conjunctions = np.cumsum(words.conjunction, dtype=np.int32)
    stops = np.cumsum(words.stop, dtype=np.int32)
    coordinated, linked = conjunctions[last] > conjunctions[first], stops[last] > stops[first]
    in_order = words.stems[first] == patterns.stems[patterns.offsets[pattern]]
    allowed = np.where(
        coordinated,
        in_order & (skipped > 0),  # "fiscal and monetary policy", but not "income and tax"
        np.where(in_order, ~linked | (patterns.lengths(pattern) > 2), linked | (skipped == 0)),
    )
    fidelity = np.where(skipped > 0, Fidelity.SCATTERED, Fidelity.REWORDED)
    return Candidates(first, last, pattern, fidelity).take(allowed & patterns.active[pattern])


def _compare(
    words: Words, patterns: Patterns, first: Indexes, pattern: Indexes
) -> tuple[Flags, Flags]:
    """Whether punctuation and case allow each match, and whether it is spelt as its label."""
    offsets, wanted = gather(patterns.offsets, pattern)
    match = owners(offsets)
    token = (first - patterns.offsets[pattern])[match] + wanted
    respelt = words.spellings[token] != patterns.spellings[wanted]
    refused = words.tokens.gaps[token] > patterns.gaps[wanted]

    acronym = np.flatnonzero(patterns.acronyms[wanted] & (not patterns.in_capitals))
    at, alone = token[acronym], patterns.lengths(pattern[match[acronym]]) == 1
    unsure = alone & words.ordinary[at]
    if unsure.any():
        unsure &= _set_in_capitals(words)[at]
    refused[acronym] |= respelt[acronym] | ~words.capitals[at] | unsure
    return (
        np.bincount(match[refused], minlength=len(first)) == 0,
        np.bincount(match[respelt], minlength=len(first)) == 0,
    )


def _mistaken_for_name(
    words: Words, patterns: Patterns, first: Indexes, pattern: Indexes, fidelity: Indexes
) -> Flags:
    """A name is no compound's last part, and no form of the word that it looks like.

    The town Nyen looks like a form of the Swedish ny (new). Such a name has other forms only where
    a capital within a sentence shows them to be names too.
    """
    word = patterns.offsets[pattern]
    name = (patterns.initials[pattern] > 0) & (patterns.lengths(pattern) == 1)
    named = words.capitalised[first] & (words.tokens.gaps[first] < Gap.SENTENCE)
    lemmatised = patterns.lemmas[word] != patterns.spellings[word]
    doubtful = (fidelity == Fidelity.LEMMA) & lemmatised & ~named
    return np.asarray(name & (doubtful | (fidelity == Fidelity.COMPOUND)))


def _set_in_capitals(words: Words) -> Flags:
    """The tokens of sentences without lower case, where capitals are no sign of an acronym."""
    starts = np.flatnonzero(words.tokens.gaps >= Gap.SENTENCE)
    shouted = np.add.reduceat(words.capitals, starts) >= _FEWEST_WORDS_IN_CAPITALS
    shouted &= ~np.logical_or.reduceat(words.lower_case, starts)
    return np.repeat(shouted, np.diff(starts, append=len(words.lemmas)))
