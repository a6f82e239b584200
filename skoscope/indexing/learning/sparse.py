"""Sparse matrices, and the ways in which the model multiplies them.

A row of a product depends on that row alone. Small jobs are interpreted, so that one suggestion
waits for neither Numba nor SciPy.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from skoscope.jit import Function, compiled, compiles_small_jobs
from skoscope.model.arrays import (
    Flags,
    Indexes,
    Ragged,
    Rows,
    Scores,
    majors,
    offsets_of,
    pair_keys,
    run_starts,
)

_STEPS_WORTH_COMPILING = 400_000
_PASSES = 3

Arrays = tuple[Indexes, Indexes, Scores]


@dataclass(frozen=True, eq=False)
class Sparse(Ragged):
    """Row i has the `values` and `columns` from `offsets[i]` to `offsets[i + 1]`."""

    columns: Indexes
    values: Scores

    @classmethod
    def summing(cls, rows: Indexes, columns: Indexes, values: Scores, count: int) -> Self:
        """From entries in any order. Those at one place add up."""
        keys = pair_keys(rows, columns)
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(run_starts(keys[order]))
        first = order[starts]
        return cls(
            offsets_of(np.bincount(majors(keys[first]), minlength=count)),
            columns[first].astype(np.int32),
            np.add.reduceat(values[order], starts).astype(np.float32),
        )

    @classmethod
    def of_rows(cls, rows: Rows) -> Self:
        """A one for each of the rows' values."""
        return cls(rows.offsets, rows.values.astype(np.int32), np.ones(len(rows.values), "f"))

    @classmethod
    def of_table(cls, columns: Indexes, values: Scores) -> Self:
        """From two tables of one shape, without the zeros."""
        kept = values != 0
        offsets = offsets_of(kept.sum(axis=1))
        return cls(offsets, columns[kept].astype(np.int32), values[kept].astype(np.float32))

    @classmethod
    def stacked(cls, parts: Sequence[Self]) -> Self:
        return cls(
            offsets_of(np.concatenate([part.lengths for part in parts])),
            np.concatenate([part.columns for part in parts]),
            np.concatenate([part.values for part in parts]),
        )

    @property
    def arrays(self) -> Arrays:
        """For kernels. Unsigned numbers spare them the checks for negative indexes."""
        offsets = np.require(self.offsets, np.int64, ["C", "W"]).view(np.uint64)
        return offsets, self.columns.view(np.uint32), self.values

    def having(self, values: Scores) -> Self:
        return replace(self, values=values.astype(np.float32))

    def shares(self) -> Self:
        """Scaled so that each row adds up to 1."""
        return self.having(self.values / np.bincount(self.owners, self.values)[self.owners])

    def plus(self, other: Self) -> Self:
        entries = zip(*((m.owners, m.columns, m.values) for m in (self, other)), strict=True)
        rows, columns, values = map(np.concatenate, entries)
        return self.summing(rows, columns, values, len(self))

    def beside(self, other: Self, width: int) -> Self:
        """Each row followed by the other's, whose columns begin at `width`."""
        places = np.repeat(self.offsets[1:], other.lengths)
        return type(self)(
            self.offsets + other.offsets,
            np.insert(self.columns, places, other.columns + width),
            np.insert(self.values, places, other.values),
        )

    def spread(self, rows: Indexes, count: int) -> Self:
        """With row i as row `rows[i]` of `count`, which must rise. The other rows are empty."""
        lengths = np.zeros(count, np.int64)
        lengths[rows] = self.lengths
        return replace(self, offsets=offsets_of(lengths))

    def renumbered(self, numbers: Indexes) -> Self:
        """With column c as `numbers[c]`, or left out where that is negative."""
        columns = numbers.astype(np.int32)[self.columns]
        return replace(self, columns=columns).where(columns >= 0)

    def transposed(self, count: int) -> Self:
        from scipy.sparse import csr_array

        # With wide offsets, SciPy would widen the columns too.
        offsets = self.offsets.astype(np.int32) if self.offsets[-1] < 1 << 31 else self.offsets
        other = csr_array((self.values, self.columns, offsets), (len(self), count)).tocsc()
        columns = other.indices.astype(np.int32, copy=False)
        return type(self)(other.indptr.astype(np.int64), columns, other.data)

    def largest(self, count: int) -> Self:
        """At most `count` values of each row."""
        keep = np.ones(len(self.values), np.bool_)
        for row in np.flatnonzero(self.lengths > count).tolist():
            start, end = self.offsets[row : row + 2]
            keep[start + np.argsort(-self.values[start:end], kind="stable")[count:]] = False
        return self.where(keep)

    def places(self, table: Indexes) -> Indexes:
        """Where in `values` each row has the table's columns, or -1. Columns must be sorted."""
        wanted = pair_keys(np.arange(len(table))[:, None], table)
        return find(pair_keys(self.owners, self.columns), wanted)

    def among(self, other: "Sparse") -> Flags:
        """Which entries another matrix has as well. Its columns must be sorted."""
        theirs = pair_keys(other.owners, other.columns)
        return find(theirs, pair_keys(self.owners, self.columns)) >= 0

    def at(self, table: Indexes) -> Scores:
        """Each row's values in the table's columns. Columns must be sorted."""
        return np.append(self.values, np.float32(0))[self.places(table)]

    def _picked(self, offsets: Indexes, entries: Indexes | Flags) -> Self:
        return type(self)(offsets, self.columns[entries], self.values[entries])


def find(keys: Indexes, wanted: Indexes) -> Indexes:
    """The place of each wanted key among sorted ones, or -1."""
    if not len(keys):
        return np.full(wanted.shape, -1)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)


def strongest(left: Sparse, right: Sparse, width: int, count: int) -> tuple[Indexes, Scores]:
    """Tables of the columns and values of each row's largest products, filled up with zeros.

    All values must be positive, and all columns of `right` below `width`.
    """
    columns = np.zeros((len(left), count), np.int32)
    values = np.zeros(columns.shape, np.float32)
    scratch = np.zeros(width, np.float32), np.zeros(width + 1, np.int32)
    _suited(_strongest, left, right)(left.arrays, right.arrays, *scratch, columns, values)
    return columns, values


def products(left: Sparse, right: Sparse, width: int, wanted: Rows) -> Scores:
    """The product's values in the wanted columns of each row."""
    values = np.zeros(len(wanted.values), np.float32)
    places = wanted.offsets, wanted.values.astype(np.int32)
    scratch = np.zeros(width, np.float32)
    _suited(_products, left, right)(left.arrays, right.arrays, scratch, *places, values)
    return values


def products_at(left: Sparse, right: Sparse, width: int, table: Indexes) -> Scores:
    """The same for a table of columns."""
    wanted = Rows(np.arange(len(table) + 1) * table.shape[1], table.ravel())
    return products(left, right, width, wanted).reshape(table.shape)


def dots(left: Sparse, right: Sparse, width: int, table: Indexes) -> Scores:
    """The products of each row with those rows of `right` that its row of the table names."""
    values = np.zeros(table.shape, np.float32)
    kernel = compiled(_dots) if _worth_compiling(30 * table.size) else _dots
    kernel(left.arrays, right.arrays, np.zeros(width, np.float32), table.astype("i", "C"), values)
    return values


def regression(rows: Sparse, width: int, chosen: Indexes, similar: Scores, ridge: float) -> Scores:
    """For each vector, the weights with which its chosen rows add up to it most nearly.

    The vectors are given by their products with those rows, which fall and may end in zeros.
    """
    weights = np.zeros(chosen.shape, np.float32)
    steps = 2 * _PASSES * int((rows.lengths[chosen] * (similar > 0)).sum())
    kernel = compiled(_regression) if _worth_compiling(steps) else _regression
    kernel(rows.arrays, chosen, similar, np.float32(ridge), np.zeros(width, np.float32), weights)
    return weights


def _worth_compiling(steps: int) -> bool:
    return compiles_small_jobs() or steps >= _STEPS_WORTH_COMPILING


def _suited(kernel: Function, left: Sparse, right: Sparse) -> Function:
    if not compiles_small_jobs():
        steps = (right.offsets[left.columns + 1] - right.offsets[left.columns]).sum()
        if not _worth_compiling(steps + 1_000 * len(left)):
            return kernel
    return compiled(kernel)


def _strongest(
    left: Arrays, right: Arrays, sums: Scores, touched: Indexes, columns: Indexes, values: Scores
) -> None:
    (offsets, inner, factors), (starts, outer, weights) = left, right
    last = columns.shape[1] - 1
    for row in range(len(columns)):
        count = 0
        for entry in range(offsets[row], offsets[row + 1]):
            factor = factors[entry]
            for place in range(starts[inner[entry]], starts[inner[entry] + 1]):
                column = outer[place]
                touched[count] = column
                count += sums[column] == 0
                sums[column] += factor * weights[place]
        for column in touched[:count]:
            value, place = sums[column], last
            sums[column] = 0
            if value > values[row, last]:
                while place and value > values[row, place - 1]:
                    values[row, place] = values[row, place - 1]
                    columns[row, place] = columns[row, place - 1]
                    place -= 1
                values[row, place], columns[row, place] = value, column


def _dots(left: Arrays, right: Arrays, dense: Scores, table: Indexes, values: Scores) -> None:
    (offsets, inner, factors), (starts, outer, weights) = left, right
    for row in range(len(table)):
        for entry in range(offsets[row], offsets[row + 1]):
            dense[inner[entry]] = factors[entry]
        for place, other in enumerate(table[row]):
            total = np.float32(0)
            for entry in range(starts[other], starts[other + 1]):
                total += dense[outer[entry]] * weights[entry]
            values[row, place] = total
        for entry in range(offsets[row], offsets[row + 1]):
            dense[inner[entry]] = 0


def _regression(
    rows: Arrays, chosen: Indexes, similar: Scores, ridge: np.float32, sums: Scores, weights: Scores
) -> None:
    """By coordinate descent. `sums` holds the weighted sum of the rows so far."""
    offsets, columns, values = rows
    for vector in range(len(chosen)):
        for _ in range(_PASSES):
            for place, row in enumerate(chosen[vector]):
                if similar[vector, place] == 0:
                    break
                gap, square = similar[vector, place] - ridge * weights[vector, place], ridge
                for entry in range(offsets[row], offsets[row + 1]):
                    gap -= sums[columns[entry]] * values[entry]
                    square += values[entry] * values[entry]
                step = gap / square
                weights[vector, place] += step
                for entry in range(offsets[row], offsets[row + 1]):
                    sums[columns[entry]] += step * values[entry]
        for row in chosen[vector]:
            for entry in range(offsets[row], offsets[row + 1]):
                sums[columns[entry]] = 0


def _products(
    left: Arrays, right: Arrays, sums: Scores, bounds: Indexes, wanted: Indexes, values: Scores
) -> None:
    (offsets, inner, factors), (starts, outer, weights) = left, right
    for row in range(len(bounds) - 1):
        for place in range(bounds[row], bounds[row + 1]):
            sums[wanted[place]] = 0
        for entry in range(offsets[row], offsets[row + 1]):
            factor = factors[entry]
            for place in range(starts[inner[entry]], starts[inner[entry] + 1]):
                sums[outer[place]] += factor * weights[place]
        for place in range(bounds[row], bounds[row + 1]):
            values[place] = sums[wanted[place]]
