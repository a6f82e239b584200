"""What the first values of a corpus's column look like."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from skoscope.loaders.corpus.subjects import LABEL_PARTS, divided, is_uri, subjects_of

T = TypeVar("T")
Known = Callable[[list[str]], Collection[str]]
"""Gives those of some names that stand for a concept of the thesaurus."""

_ROWS, _CHARACTERS = 500, 4_000_000
_JUDGED, _START = 60, 400
_RUNNING = 6
"""Words in a value, on average."""
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]{{1,2}}|(?<![\w/.:=-])[^\W\d_]+(?![\w/=])")
_LIST_MARK = re.compile(r"[;|]|, ")
_OTHER_SEPARATORS = ",", " / ", "/", " -- ", "--", " - ", "·", "•", "^^"


def sampled(rows: Iterator[T], cells: Callable[[T], Iterable[Any]]) -> list[T]:
    """The first rows, and fewer where they are long."""
    sample, size = [], 0
    for row in islice(rows, _ROWS):
        sample.append(row)
        size += sum(len(cell) for cell in cells(row) if isinstance(cell, str))
        if size > _CHARACTERS:
            break
    return sample


def is_filled(value: Any) -> bool:
    return value not in (None, "", [], "[]")


class Contents:
    """Of one field, which may be spread over several columns."""

    def __init__(self, rows: Sequence[Sequence[Any]], positions: Sequence[int]) -> None:
        cells = [(n, row[at]) for n, row in enumerate(rows) for at in positions if at < len(row)]
        self.positions = positions
        self.rows = {n for n, value in cells if is_filled(value)}
        self.values = [value for _, value in cells if is_filled(value)]
        self.known: Collection[str] = ()

    @cached_property
    def _judged(self) -> list[Any]:
        return self.values[:: len(self.values) // _JUDGED + 1]

    @cached_property
    def _texts(self) -> list[str]:
        values = (v[0] if isinstance(v, list) else v for v in self._judged)
        return [v[:_START] for v in values if isinstance(v, str) and not v.startswith(("{", "[{"))]

    @cached_property
    def words(self) -> float:
        return sum(len(_WORD.findall(text)) for text in self._texts) / (len(self._judged) or 1)

    @cached_property
    def is_phrases(self) -> bool:
        """Several words that differ from row to row, as in titles."""
        return self.words >= 1.5 and 2 * len(set(self._texts)) > len(self._texts)

    @cached_property
    def is_sentences(self) -> bool:
        """Not lists, and not names, in which each word has a capital."""
        text = " ".join(self._texts)
        words = _WORD.findall(text)
        plain = sum(not word.istitle() for word in words if len(word) > 1)
        is_list = 3.5 * len(_LIST_MARK.findall(text)) > len(words)
        return self.is_phrases and not is_list and 7 * plain >= len(words)

    @property
    def is_running(self) -> bool:
        return self.words >= _RUNNING and self.is_sentences

    def subjects(self, separator: str = "") -> list[str]:
        try:
            names = [name for value in self._judged for name in subjects_of(value)]
        except TypeError:
            return []
        return divided(names, separator, self.known) if separator else list(filter(None, names))

    @cached_property
    def _separators(self) -> list[str]:
        """Those that might divide its values, if the usual ones do not."""
        names = self.subjects()
        if len(names) > len(self._judged) or not all(isinstance(v, str) for v in self._judged):
            return []
        text = "\n".join(name for name in names if not is_uri(name))
        return [mark for mark in _OTHER_SEPARATORS if mark in text]

    def names(self) -> set[str]:
        """All that has to be looked up in the thesaurus."""
        names = self.subjects()
        return {*names} | {
            mark.join(parts[start : start + length]).strip()
            for mark in self._separators
            for parts in (name[:_START].split(mark) for name in names)
            for start in range(len(parts))
            for length in range(1, LABEL_PARTS + 1)
        } - {""}

    @cached_property
    def separator(self) -> str:
        """An unusual mark counts if half the parts name concepts, and more do than without it."""
        best = max(("", *self._separators), key=self._share)
        return best if self._share(best) >= 0.5 else ""

    @cached_property
    def concepts(self) -> set[str]:
        return {name for name in self.subjects(self.separator) if name in self.known}

    @cached_property
    def share(self) -> float:
        """Of its values that name a concept."""
        return self._share(self.separator)

    def _share(self, separator: str) -> float:
        names = self.subjects(separator)
        return sum(name in self.known for name in names) / (len(names) or 1)
