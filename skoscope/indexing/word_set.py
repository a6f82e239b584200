"""A language's words as hashes, to ask about all the parts of many words at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse, islice
from typing import Self

import numpy as np

from skoscope.model.arrays import Flags, Indexes

_BASE = 0x9E3779B97F4A7C15  # odd, so that it has an inverse
_WORDS_AT_ONCE = 5_000  # whose letters stay within the processor's cache


class Letters:
    """Words in a row. The hash of any part of one is a difference of two running sums."""

    def __init__(self, words: list[str]) -> None:
        text = "\0".join([*words, ""]).encode("utf-32-le", "surrogatepass")
        self.codes = np.frombuffer(text, np.uint32)
        self.lengths = np.fromiter(map(len, words), np.int64, len(words))
        self.ends = np.cumsum(self.lengths + 1) - 1
        self.starts = self.ends - self.lengths
        powers, self._inverses = _powers(len(self.codes).bit_length())
        self._sums = np.zeros(len(self.codes) + 1, np.uint64)
        np.cumsum(self.codes * powers[: len(self.codes)], out=self._sums[1:])

    def hashes(self, starts: Indexes, ends: Indexes, ending: str = "") -> Indexes:
        """Of the letters from each start to its end, with the ending added."""
        sums = self._sums[ends] - self._sums[starts]
        hashes: Indexes = sums * self._inverses[starts]
        if ending:
            powers, _ = _powers(len(self.codes).bit_length())
            hashes += powers[ends - starts] * Letters([ending]).whole()
        return hashes

    def whole(self) -> Indexes:
        return self.hashes(self.starts, self.ends)

    def preceded_by(self, places: Indexes, ending: str) -> Flags:
        found = np.ones(len(places), np.bool_)
        for back, letter in enumerate(reversed(ending), 1):
            found &= self.codes[places - back] == ord(letter)
        return found


@cache
def _powers(bits: int) -> tuple[Indexes, Indexes]:
    def of(base: int) -> Indexes:
        return np.cumprod(np.full(1 << bits, base, np.uint64)) * np.uint64(pow(base, -1, 1 << 64))

    return of(_BASE), of(pow(_BASE, -1, 1 << 64))


def hashes_of(words: Iterable[str]) -> Indexes:
    """For any number of words, in little memory."""
    parts: list[Indexes] = [np.zeros(0, np.uint64)]
    rest = iter(words)
    while some := list(islice(rest, _WORDS_AT_ONCE)):
        parts.append(Letters(some).whole())
    return np.concatenate(parts)


@dataclass(frozen=True, eq=False)
class WordSet:
    keys: Indexes
    """Sorted."""

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        """Case-folded, and without acronyms."""
        return cls(np.sort(hashes_of(map(str.casefold, filterfalse(str.isupper, words)))))

    def has(self, hashes: Indexes) -> Flags:
        return self.places(hashes) >= 0

    def places(self, hashes: Indexes) -> Indexes:
        """Among the keys, or −1."""
        places = np.full(len(hashes), -1)
        if len(self.keys):
            order = np.argsort(hashes)  # searches in order stay within the processor's cache
            wanted = hashes[order]
            at = np.searchsorted(self.keys, wanted)
            places[order] = np.where(self.keys.take(at, mode="clip") == wanted, at, -1)
        return places
