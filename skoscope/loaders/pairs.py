"""Files with two concepts or words on each row."""

import re
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from skoscope.loaders.tables import column_key, read_table

_THING = "(?:concept|term|word|label|name|uri|id|subject|descriptor|synset|mesh|begriff|wort)?"
_SIDES = ("1 2", "a b", "x y", "first second", "left right", "source target", "from to")
_HEADER = re.compile(
    "|".join(_THING + sides.replace(" ", f"{_THING} {_THING}") + _THING for sides in _SIDES)
)
"""Such as "term 1, term 2" or "source_uri, target_uri"."""
_COLUMNS = 30


def read_pairs(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and first two cells, or the two that its header names as the pair.

    A row that lacks one of them gives fewer.
    """
    table = read_table(path, lambda cells: named_pair(cells) is not None)
    first, second = named_pair(table.header) or (0, 1)
    for line, cells in table.rows:
        pair = [cells[first], cells[second]] if table.header else cells[:2]
        yield line, pair if all(pair) else list(filter(None, pair))


def named_pair(header: list[str]) -> tuple[int, int] | None:
    keys = [column_key(cell) for cell in header[:_COLUMNS]]
    for first, second in permutations(range(len(keys)), 2):
        names = f"{keys[first]} {keys[second]}"
        if names != "1 2" and _HEADER.fullmatch(names):  # 1 and 2 alone are notations
            return first, second
    return None
