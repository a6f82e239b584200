"""Hashing rows of numbers into single keys, and searching sorted keys in one pass."""

import numpy as np

from skoscope.model.arrays import Indexes, Rows, offsets_of, owners, pair_keys

_SLOTS_PER_KEY = 8
_MULTIPLIERS = np.array([0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93], np.uint64)


def hashed(numbers: Indexes) -> Indexes:
    """64 well-mixed bits for each number, so that sums of them tell collections apart."""
    bits = numbers.astype(np.uint64) + np.uint64(1)
    for multiplier in _MULTIPLIERS:
        bits *= multiplier
        bits ^= bits >> np.uint64(32)
    return bits


def row_sums(offsets: Indexes, hashes: Indexes) -> Indexes:
    running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(hashes)])
    return np.diff(running[offsets])


def signatures(concepts: Indexes, words: Rows) -> Indexes:
    """A hash for each concept together with its row of words, in their order."""
    row = words.owners
    places = np.arange(len(row)) - words.offsets[row] + 1
    return row_sums(words.offsets, hashed(pair_keys(places, words.values))) + hashed(concepts)


def equal_ranges(keys: Indexes, wanted: Indexes) -> tuple[Indexes, Indexes]:
    """Every pair of a place in `wanted` and a place in the sorted `keys` that hold the same."""
    order = np.argsort(wanted)  # searches in order stay within the processor's cache
    wanted = wanted[order]
    which, places = ranges(np.searchsorted(keys, wanted), np.searchsorted(keys, wanted, "right"))
    return order[which], places


def ranges(starts: Indexes, ends: Indexes) -> tuple[Indexes, Indexes]:
    """The numbers of all the ranges, after the range that each is from."""
    offsets = offsets_of(ends - starts)
    owner = owners(offsets)
    return owner, (starts - offsets[:-1])[owner] + np.arange(len(owner))


def merged(
    keys: Indexes, values: Indexes, new_keys: Indexes, new_values: Indexes
) -> tuple[Indexes, Indexes]:
    """Sorted keys and their values, with more put in their places."""
    order = np.argsort(new_keys, kind="stable")
    places = np.searchsorted(keys, new_keys[order].astype(keys.dtype))
    return np.insert(keys, places, new_keys[order]), np.insert(values, places, new_values[order])


class Sieve:
    """Tells nearly all keys that are not among some from those that are, without a search."""

    def __init__(self, keys: Indexes) -> None:
        bits = (len(keys) * _SLOTS_PER_KEY + 1).bit_length()
        self._shift = np.uint64(64 - bits)
        self._taken = np.zeros(1 << bits, np.bool_)
        self._taken[self._slots(keys)] = True

    def passing(self, keys: Indexes) -> Indexes:
        return np.flatnonzero(self._taken.take(self._slots(keys)))

    def _slots(self, keys: Indexes) -> Indexes:
        slots: Indexes = keys.view(np.uint64) * _MULTIPLIERS[0]
        slots >>= self._shift
        return slots.view(np.int64)
