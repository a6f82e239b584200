"""What the cells of one column look like."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from skoscope.loaders.cells import Row
from skoscope.loaders.formats.builder import as_uri

_SAMPLE = 300
_MOST = 0.9
_LONGEST_LABEL = 120
"""Characters, on average. Statistical classifications have long labels."""
_DEEPEST = 20
_CODE = re.compile(r"(?=\S*\d)(?!.*[^\W\d_]{4}[\s-])\S{1,40}|[A-Z]{1,5}|[a-z]\w*:\S+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{4}")


def is_code(cell: str) -> bool:
    """
    >>> [is_code(cell) for cell in ("01.1", "A", "ex:boat", "Boats", "COVID-19")]
    [True, True, True, False, False]
    """
    return bool(_CODE.fullmatch(cell))


class Profile:
    """Each finding is made when it is first asked for, and most of them on a sample."""

    def __init__(self, rows: list[Row], position: int) -> None:
        self._rows, self._position = rows, position

    @cached_property
    def cells(self) -> list[str]:
        return [cells[self._position] for _, cells in self._rows]

    @cached_property
    def values(self) -> list[str]:
        return list(filter(None, self.cells))

    @cached_property
    def distinct(self) -> set[str]:
        return set(self.values)

    @cached_property
    def sample(self) -> list[str]:
        return self.values[:: len(self.values) // _SAMPLE + 1]

    @cached_property
    def filled(self) -> bool:
        return any(cells[self._position] for _, cells in self._rows)

    @property
    def full(self) -> bool:
        return len(self.values) >= _MOST * len(self._rows)

    @property
    def unique(self) -> bool:
        return len(self.distinct) == len(self._rows)

    @property
    def length(self) -> float:
        return sum(map(len, self.sample)) / max(len(self.sample), 1)

    def mostly(self, test: Callable[[str], object]) -> bool:
        passed = sum(bool(test(value)) for value in self.sample)
        return passed > 0 and passed >= _MOST * len(self.sample)

    @cached_property
    def kind(self) -> str:
        """`empty`, `uri`, `date`, `code`, `words` or `prose`."""
        if not self.filled:
            return "empty"
        for kind, test in ("uri", as_uri), ("date", _DATE.fullmatch), ("code", is_code):
            if self.mostly(test):
                return kind
        return "words" if self.length <= _LONGEST_LABEL else "prose"

    @cached_property
    def depths(self) -> list[int]:
        """Empty unless the column has only small numbers."""
        numbers = {f"{n}{point}": n for n in range(_DEEPEST) for point in ("", ".0")}
        return [numbers[value] for value in self.values] if self.distinct <= set(numbers) else []

    @property
    def is_outline(self) -> bool:
        """Numbers that start at the top, go down one step at a time, and do not merely count."""
        depths = self.depths
        if len(depths) < len(self._rows) or not 1 < len(set(depths)) < len(depths):
            return False
        steps = [after - before for before, after in pairwise(depths)]
        returns = min(steps) < 0 or depths.count(depths[0]) == 1
        return depths[0] == min(depths) <= 1 and max(steps) == 1 and returns
