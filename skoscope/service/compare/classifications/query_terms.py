"""The terms that users search for, among those of two sides."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import Indexes
from skoscope.model.texts import folded
from skoscope.service.compare.classifications.sides import Side

Numbered = Sequence[tuple[Side, Indexes]]
"""Each side, with the numbers that its terms have in the comparison."""

Found = tuple[set[int], list[str]]
"""The terms found, and the names of those that neither side has."""


def terms_named(sides: Numbered, names: Sequence[str]) -> Found:
    """A name that is no term may be several, separated by commas or tabs."""
    found, missing = _looked_up(sides, names)
    parts = [part for name in missing for part in name.replace("\t", ",").split(",")]
    more, unknown = _looked_up(sides, parts)
    return found | more, unknown


def terms_in_queries(sides: Numbered, queries: Sequence[str]) -> Found:
    """The longest wordings in each query, without regard to case, accents or punctuation."""
    holders = defaultdict(set)
    for side, numbers in sides:
        texts, terms = side.wordings()
        for wording, term in zip(_words(texts), numbers[terms].tolist(), strict=True):
            holders[wording].add(term)
    lengths = sorted({len(wording) for wording in holders}, reverse=True)

    def pieces(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        start = 0
        while start < len(words):
            longest_first = (words[start : start + length] for length in lengths if length)
            piece = next(filter(holders.__contains__, longest_first), words[start : start + 1])
            start += len(piece)
            yield piece

    asked = dict.fromkeys(
        p for words in _words(pa.array(queries, pa.string())) for p in pieces(words)
    )
    found = {term for piece in asked for term in holders.get(piece, ())}
    return found, [piece[0] for piece in asked if piece not in holders]


def _looked_up(sides: Numbered, names: Sequence[str]) -> Found:
    distinct = pa.array(dict.fromkeys(filter(None, map(str.strip, names))), pa.string())
    known = np.zeros(len(distinct), np.bool_)
    found: set[int] = set()
    for side, numbers in sides:
        terms = side.find(distinct)
        found.update(numbers[terms[terms >= 0]].tolist())
        known |= terms >= 0
        texts, holders = side.wordings()  # a homonym stands for all its concepts
        wanted, wordings = folded(distinct), folded(texts)
        homonyms = wanted.filter(terms < 0)
        found.update(numbers[holders[np.asarray(pc.is_in(wordings, homonyms))]].tolist())
        known |= np.asarray(pc.is_in(wanted, wordings))
    return found, distinct.filter(~known).to_pylist()


def _words(texts: pa.Array) -> list[tuple[str, ...]]:
    spaced = pc.replace_substring_regex(folded(texts), r"[^\pL\pN\pM+#]+", " ")
    return [tuple(text.split()) for text in spaced.to_pylist()]
