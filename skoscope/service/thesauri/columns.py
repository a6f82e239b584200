"""One concept's rows of a table, quickly."""

from typing import Any

import numpy as np
import pyarrow as pa

from skoscope.model.arrays import offsets_of
from skoscope.model.thesaurus import column


class Columns:
    """Some columns of a table that is sorted by concept."""

    def __init__(self, table: pa.Table, concepts: int, *names: str) -> None:
        counts = np.bincount(column(table, "concept"), minlength=concepts)
        self._offsets = offsets_of(counts).data
        self._columns = [table[name].combine_chunks() for name in names]
        self._none: list[list[Any]] = [[]] * len(names)

    def of(self, concept: int) -> list[list[Any]]:
        """The concept's values in each column."""
        start = self._offsets[concept]
        if not (count := self._offsets[concept + 1] - start):
            return self._none
        return [values.slice(start, count).to_pylist() for values in self._columns]
