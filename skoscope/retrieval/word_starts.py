"""Finding the texts that begin with a query, or that have a word which does."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.lib.stride_tricks import sliding_window_view

from skoscope.model.arrays import Indexes
from skoscope.model.texts import folded_list

_WIDTH = 24
"""The bytes from each word's start by which it is sorted. Longer queries are checked one by one."""

_END = b"\x01"
_MANY = 128
_RANGES_KEPT = 4096
Graded = tuple[int, int]
"""How well a text matches, the lower the better; and its number."""


class WordStarts:
    """Each text has an owner and a language, both numbers. Better texts come first."""

    def __init__(self, texts: pa.Array, owners: Indexes, languages: Indexes) -> None:
        """The texts are folded."""
        self._text = _joined(texts)
        letters = np.frombuffer(self._text, np.uint8)
        ends = letters == _END[0]
        firsts = np.concatenate([[True], ends[:-1]])
        starts = np.flatnonzero((firsts | _word_starts(letters)) & ~ends)
        keys = sliding_window_view(letters, _WIDTH)[starts]
        order = pc.sort_indices(pa.array(keys.view(f"S{_WIDTH}").ravel())).to_numpy()
        self._keys = keys[order].view(f"S{_WIDTH}").ravel()
        self._starts = starts[order]
        rows = np.searchsorted(np.flatnonzero(ends), starts)[order]
        self._count = len(texts)
        self._ranks = rows + self._count * ~firsts[self._starts]
        self._languages = languages[rows] if len(np.unique(languages[languages >= 0])) > 1 else None
        self._owners = np.ascontiguousarray(owners).data
        self._of_many: dict[tuple[bytes, int, int], list[Graded]] = {}
        """The results for queries that begin many words."""

    def find(self, query: str, language: int, limit: int) -> list[Graded]:
        """The best text of each of the best owners.

        Whole texts come first, then those in the language or in none (-1), then those that begin
        with the query.
        """
        wanted = folded_list([query])[0].encode()
        if not wanted or _END in wanted:
            return []
        if found := self._of_many.get((wanted, language, limit)):
            return found
        key = wanted[: _WIDTH - 1]
        first, longer, end = self._keys.searchsorted((key, key + b"\x02", key + b"\xff")).tolist()
        found = self._best(wanted, first, longer, end, language, limit)
        if end - first > _MANY:
            if len(self._of_many) >= _RANGES_KEPT:
                self._of_many = {}
            self._of_many[wanted, language, limit] = found
        return found

    def _best(
        self, wanted: bytes, first: int, longer: int, end: int, language: int, limit: int
    ) -> list[Graded]:
        count, ranks = self._count, self._ranks[first:end].copy()
        whole: slice | Indexes = slice(longer - first)
        places: slice | Indexes = slice(first, end)
        if len(wanted) >= _WIDTH:
            starts, has = self._starts[places], self._text.startswith
            kept = np.flatnonzero([has(wanted, start) for start in starts.tolist()])
            whole = np.flatnonzero([has(wanted + _END, start) for start in starts[kept].tolist()])
            places, ranks = first + kept, ranks[kept]
        if longer > first or len(wanted) >= _WIDTH:
            ranks[whole] -= 4 * count * (ranks[whole] < count)
        if self._languages is not None:
            languages = self._languages[places]
            ranks += 2 * count * ((languages != language) & (languages >= 0))
        ranks.sort()
        owners = self._owners
        found: dict[int, Graded] = {}
        for rank in ranks.data:
            found.setdefault(owners[rank % count], divmod(rank, count))
            if len(found) == limit:
                break
        return list(found.values())


def _joined(texts: pa.Array) -> bytes:
    """Each text followed by the end mark, and room to read a key from the last."""
    clean = pc.utf8_trim_whitespace(pc.replace_substring_regex(texts, "[\\x00\\x01]", " "))
    whole = pa.ListArray.from_arrays([0, len(texts)], clean)
    return bytes(pc.binary_join(whole, _END.decode())[0].as_buffer()) + _END * _WIDTH


def _word_starts(letters: Indexes) -> Indexes:
    """A word starts after a space or an ASCII mark. Bytes beyond ASCII count as letters."""
    in_words = np.array([byte > 127 or chr(byte).isalnum() for byte in range(256)])[letters]
    return np.asarray(in_words & ~np.roll(in_words, 1))
