"""What the matcher finds."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Self

import numpy as np

from skoscope.model.arrays import Counts, Flags, Indexes


class Fidelity(IntEnum):
    """How the text has the label."""

    SPELLING = 0
    LEMMA = 1
    COMPOUND = 2
    REWORDED = 3
    """The stems of all its words and no other content word: "rate of unemployment"."""
    SCATTERED = 4
    """The same with one more word among them: "fiscal and monetary policy"."""
    DERIVED = 5
    """An adjective or a verb for a noun: "hypertensive"."""
    PLACE = 6
    """An adjective for a place: "German"."""


@dataclass(frozen=True, eq=False)
class Columns:
    """Every field is an array, and all have one length."""

    def take(self, chosen: Indexes | Flags) -> Self:
        rows = np.flatnonzero(chosen) if chosen.dtype == np.bool_ else chosen
        return type(self)(*(getattr(self, field.name).take(rows) for field in fields(self)))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))


@dataclass(frozen=True, eq=False)
class Matches(Columns):
    """One entry for each concept at each place, in the order of the texts."""

    documents: Indexes
    starts: Indexes
    """Offsets into the document's text, as are the ends."""
    ends: Indexes
    positions: Indexes
    """How many words of the document come before the match."""
    concepts: Indexes
    labels: Indexes
    """The label that matched, as a row in the thesaurus's table of labels. −1 for a hint."""
    patterns: Indexes
    fidelity: Indexes
    kinds: Indexes
    """The label's LabelKind, or `RuleKind.HINT`."""
    variants: Indexes
    words: Counts
    """The length of the label as it matched."""
    compounding: Flags
    """The language writes compounds as one word."""
    qualified: Flags
    """The label's qualifier was left off, but stands nearby."""
    places: Indexes
    """Rising numbers. Homonyms share one: they match the same words in the same way."""

    @property
    def homonyms(self) -> Counts:
        """How many concepts share each match's place."""
        return np.bincount(self.places)[self.places]
