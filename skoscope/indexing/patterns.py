"""Wordings as patterns: the sequences of numbered words to look for."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self

import numpy as np

from skoscope.indexing.bags import bag_keys
from skoscope.indexing.keys import signatures
from skoscope.indexing.lexicon import UNKNOWN, LabelLexicon, Use, Words
from skoscope.indexing.tokens import Gap
from skoscope.indexing.wordings import NO_LABEL, RuleKind, Variant, Wordings
from skoscope.model.arrays import Counts, Flags, Indexes, Rows, gather, owners

RETIRED = -1
"""Stands for the concept of a pattern that an edit has withdrawn."""

_LONGEST_ACRONYM = 5


@dataclass(frozen=True, eq=False)
class Patterns:
    """The arrays before `offsets` have an entry for each pattern, the rest for each word."""

    labels: Indexes
    """The row in the thesaurus's table of labels."""
    concepts: Indexes
    kinds: Indexes
    """A LabelKind or a RuleKind."""
    variants: Indexes
    qualifiers: Indexes
    """The stem of the last content word of a qualifier that was left off."""
    bags: Indexes
    """The key under which its words are found in any order, or 0."""
    shouting: Counts
    """Its long ordinary words in capitals, less those in lower case."""
    initials: Counts
    """1 if it begins with a capital that is no acronym's, −1 if with a small letter, or else 0."""
    wordy: Flags
    """It has more than stop words, even if none of them is taken for an acronym."""
    offsets: Indexes
    lemmas: Indexes
    spellings: Indexes
    stems: Indexes
    gaps: Indexes
    """The strongest gap that a text may have before the word."""
    acronyms: Flags
    """The word must be in capitals, and spelt as in the label."""

    @classmethod
    def read(cls, wordings: Wordings, lexicon: LabelLexicon) -> Self:
        words = lexicon.read(wordings.texts)
        tokens = words.tokens
        wording, size = owners(tokens.offsets), tokens.ends - tokens.starts

        def count(flagged: Flags) -> Counts:
            return np.bincount(wording[flagged], minlength=len(wordings.texts))

        acronyms, long = _acronyms(words), size > _LONGEST_ACRONYM
        wordy = count(~words.stop | ((size == 1) & _caseless(words))) > 0
        kept = np.flatnonzero(wordy | (count(acronyms & (size > 1)) > 0))
        qualifiers = np.full(len(wordy), UNKNOWN, np.int32)
        unqualified = np.flatnonzero(wordings.variants & Variant.UNQUALIFIED)
        qualifiers[unqualified] = _last_stems(lexicon.read(wordings.qualifiers))
        fixed = acronyms | (size == 1) | (words.stop & ~words.link)
        rigid = (count(fixed) > 0) | (wordings.kinds >= RuleKind.HINT)
        offsets, positions = gather(tokens.offsets, kept)
        gaps = tokens.gaps[positions]
        gaps[offsets[:-1]] = Gap.PARAGRAPH
        return cls(
            wordings.labels[kept],
            wordings.concepts[kept],
            wordings.kinds[kept],
            wordings.variants[kept],
            qualifiers[kept],
            (bag_keys(words) * ~rigid)[kept],
            (count(long & words.ordinary) - count(long & words.lower_case))[kept].astype(np.int32),
            _initials(words)[tokens.offsets[kept]],
            wordy[kept],
            offsets,
            words.lemmas[positions],
            words.spellings[positions],
            words.stems[positions],
            gaps,
            acronyms[positions],
        )

    def followed_by(self, more: Self) -> Self:
        more = replace(more, offsets=more.offsets[1:] + self.offsets[-1])
        names = [field.name for field in fields(self)]
        return type(self)(*(np.concatenate([getattr(self, n), getattr(more, n)]) for n in names))

    def renumbered(self, concepts: Indexes, label_shifts: Indexes) -> Self:
        """From each earlier concept's new number, and how far its labels' rows moved."""
        shifts = np.append(label_shifts, 0).astype(np.int32)[self.concepts]
        return replace(
            self,
            concepts=np.append(concepts, RETIRED).astype(np.int32)[self.concepts],
            labels=self.labels + shifts * (self.labels != NO_LABEL),
        )

    @property
    def sequences(self) -> Rows:
        return Rows(self.offsets, self.lemmas)

    def lengths(self, patterns: Indexes) -> Indexes:
        return self.offsets[patterns + 1] - self.offsets[patterns]

    @cached_property
    def in_capitals(self) -> bool:
        """In a thesaurus that is set in capitals, they are no sign of an acronym."""
        return bool(self.shouting.sum(where=self.concepts != RETIRED) > 0)

    @cached_property
    def marks_names(self) -> bool:
        """Where at least half of the labels begin with a small letter, a capital marks a name."""
        initials = self.initials[(self.concepts != RETIRED) & (self.kinds < RuleKind.HINT)]
        return bool(initials.any() and initials.sum() <= 0)

    @cached_property
    def blocking(self) -> Indexes:
        """The concepts that have a block."""
        return np.unique(self.concepts[self.kinds > RuleKind.HINT])

    @cached_property
    def blocked_lemmas(self) -> Indexes:
        return self._signatures(np.flatnonzero(self.kinds == RuleKind.BLOCKED_LABEL), self.lemmas)

    @cached_property
    def blocked_spellings(self) -> Indexes:
        blocks = np.flatnonzero(self.kinds == RuleKind.BLOCKED_SPELLING)
        return self._signatures(blocks, self.spellings)

    @cached_property
    def active(self) -> Flags:
        """The patterns to look for."""
        active: Flags = (self.concepts != RETIRED) & (self.kinds <= RuleKind.HINT)
        if self.in_capitals:
            active &= self.wordy
        suspects = np.flatnonzero(active & np.isin(self.concepts, self.blocking, kind="table"))
        active[suspects] = ~np.isin(self._signatures(suspects, self.lemmas), self.blocked_lemmas)
        return active

    def uses(self, words: int) -> Indexes:
        """The `Use` of each word of the vocabulary."""
        uses, lengths = np.zeros(words, np.uint8), np.diff(self.offsets)
        uses[self.spellings[np.repeat(self.active, lengths)]] = Use.IN_A_LABEL
        alone = self.active & (lengths == 1) & (self.kinds != RuleKind.HINT)
        uses[self.lemmas[self.offsets[:-1][alone]]] = Use.AS_A_LABEL
        return uses

    def _signatures(self, patterns: Indexes, words: Indexes) -> Indexes:
        return signatures(self.concepts[patterns], Rows(self.offsets, words).take(patterns))


def _last_stems(words: Words) -> Indexes:
    stems = np.full(len(words.tokens.offsets) - 1, UNKNOWN, np.int32)
    content = ~words.stop
    text = owners(words.tokens.offsets)[content]
    last = np.diff(text, append=-1) != 0
    stems[text[last]] = words.stems[content][last]
    return stems


def _initials(words: Words) -> Counts:
    return np.where(words.capitalised, 1, -1).astype(np.int8) * words.lower_case


def _caseless(words: Words) -> Flags:
    return ~(words.capitals | words.lower_case)


def _acronyms(words: Words) -> Flags:
    """The words whose capitals carry meaning.

    In a longer label the other words are evidence enough, unless the acronym is also an ordinary
    word, as in "IT industry". Capitals mean nothing in a label set in them.
    """
    tokens = words.tokens
    label = owners(tokens.offsets)
    size = tokens.ends - tokens.starts
    long = size > _LONGEST_ACRONYM
    shouted = long & words.ordinary
    count = len(tokens.offsets)
    set_in_capitals = (np.bincount(label[shouted], minlength=count) > 0) & (
        np.bincount(label[words.lower_case], minlength=count) == 0
    )
    alone = np.diff(tokens.offsets)[label] == 1
    # Within a label a letter needs its case only if it is a stop word, and not the opening "A".
    ambiguous = np.where(size == 1, words.stop & (tokens.starts > 0), words.ordinary)
    acronyms: Flags = words.capitals & ~long & (alone | ambiguous) & ~set_in_capitals[label]
    return acronyms
