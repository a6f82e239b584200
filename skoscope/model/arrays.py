"""Names for arrays, pairs of numbers as single keys, and rows of unequal length."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.integer[Any]]
Counts = NDArray[np.integer[Any]]
Scores = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

_MINOR_BITS = 32


def pair_keys(major: Indexes, minor: Indexes) -> Indexes:
    """Keys that sort as the pairs do. Each number must fit 32 bits, and a minor not be negative."""
    return major.astype(np.int64, copy=False) << _MINOR_BITS | minor


def majors(keys: Indexes) -> Indexes:
    return keys >> _MINOR_BITS


def minors(keys: Indexes) -> Indexes:
    return keys.astype(np.int32)


def run_starts(keys: Indexes) -> Flags:
    """True at the first of each run of equal keys."""
    starts = np.ones(len(keys), np.bool_)
    starts[1:] = keys[1:] != keys[:-1]
    return starts


def offsets_of(lengths: Counts) -> Indexes:
    """Where each row starts when rows of these lengths are laid end to end, and the last ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def kept_offsets(offsets: Indexes, keep: Flags) -> Indexes:
    """The offsets of the same rows once only the flagged values are left."""
    return offsets_of(keep.view(np.int8))[offsets]


def owners(offsets: Indexes) -> Indexes:
    """The row that each value belongs to."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def gather(offsets: Indexes, rows: Indexes) -> tuple[Indexes, Indexes]:
    """The offsets of a choice of rows, and the positions of their values."""
    starts = offsets[rows]
    lengths = offsets[rows + 1] - starts
    chosen = offsets_of(lengths)
    return chosen, np.repeat(starts - chosen[:-1], lengths) + np.arange(chosen[-1])


@dataclass(frozen=True, eq=False)
class Ragged(ABC):
    """Rows laid end to end: row i has the entries from `offsets[i]` to `offsets[i + 1]`."""

    offsets: Indexes

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> Counts:
        return np.diff(self.offsets)

    @property
    def owners(self) -> Indexes:
        return owners(self.offsets)

    def take(self, rows: Indexes) -> Self:
        return self._picked(*gather(self.offsets, rows))

    def where(self, keep: Flags) -> Self:
        """Every row, with only the entries that are flagged."""
        return self._picked(kept_offsets(self.offsets, keep), keep)

    @abstractmethod
    def _picked(self, offsets: Indexes, entries: Indexes | Flags) -> Self: ...


@dataclass(frozen=True, eq=False)
class Rows(Ragged):
    """Row i is `values[offsets[i]:offsets[i + 1]]`."""

    values: Indexes

    @classmethod
    def from_pairs(cls, rows: Indexes, values: Indexes, count: int) -> Self:
        """Group values by their row, keeping their order within it."""
        order = np.argsort(rows, kind="stable")
        return cls(offsets_of(np.bincount(rows, minlength=count)), values[order])

    @classmethod
    def from_keys(cls, keys: Indexes, count: int) -> Self:
        """Rows with their values ascending and each once, from `pair_keys` in any order."""
        keys = np.sort(keys)
        if not (first := run_starts(keys)).all():
            keys = keys[first]
        return cls(offsets_of(np.bincount(majors(keys), minlength=count)), minors(keys))

    def __getitem__(self, row: int) -> Indexes:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    @property
    def keys(self) -> Indexes:
        """One number for each pair of a row and a value, which sorts by row and then by value."""
        return pair_keys(self.owners, self.values)

    def transposed(self, count: int) -> Self:
        """For each of `count` values, the rows that hold it."""
        return self.from_pairs(self.values, self.owners, count)

    def _picked(self, offsets: Indexes, entries: Indexes | Flags) -> Self:
        return type(self)(offsets, self.values[entries])
