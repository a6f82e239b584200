"""Texts as vectors of length 1, whose product is their likeness: the cosine."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from scipy import sparse

from skoscope.indexing.likeness.search import best_of_rows, search_postings
from skoscope.model.arrays import Indexes, Rows, Scores, gather, majors, minors, pair_keys

_CELLS_AT_ONCE = 1 << 23
_PAIRS_AT_ONCE = 1 << 13
_PAIRS_OF_TEXTS_AT_ONCE = 1 << 21
_FEW_QUERIES = 64  # for these, an exact product is ready before the compiled search has loaded
_ROWS_PER_GROUP = 4  # at most this many neighbouring rows are sought for each group that is wanted


@dataclass(frozen=True, eq=False)
class Neighbours:
    rows: Indexes
    """For each query, the most alike first. Then -1, if too few have a likeness above 0."""
    scores: Scores

    @classmethod
    def none(cls, queries: int, k: int) -> Self:
        return cls(np.full((queries, k), -1, np.int32), np.zeros((queries, k), np.float32))

    @classmethod
    def of_pairs(cls, queries: Indexes, rows: Indexes, scores: Scores, count: int, k: int) -> Self:
        """The best k of each query. A pair that is given twice has its higher score."""
        falling = np.argsort(-scores, kind="stable")
        keys, first = np.unique(pair_keys(queries, rows)[falling], return_index=True)
        scores = scores[falling[first]]
        order = np.lexsort((-scores, majors(keys)))
        queries, rows, scores = majors(keys)[order], minors(keys)[order], scores[order]
        rank = np.arange(len(queries)) - np.searchsorted(queries, queries)
        found, kept = cls.none(count, k), rank < k
        found.rows[queries[kept], rank[kept]] = rows[kept]
        found.scores[queries[kept], rank[kept]] = scores[kept]
        return found

    def pairs(self) -> tuple[Indexes, Indexes, Scores]:
        """The query, the row and the score of each that was found."""
        found = self.rows >= 0
        return np.nonzero(found)[0], self.rows[found], self.scores[found]

    def without_self(self) -> "Neighbours":
        """One fewer for each query, where the queries were sought among themselves."""
        own = self.rows == np.arange(len(self.rows))[:, None]
        kept = np.argsort(own, axis=1, kind="stable")[:, :-1]
        rows = np.take_along_axis(self.rows, kept, 1)
        return Neighbours(rows, np.take_along_axis(self.scores, kept, 1))


@dataclass(frozen=True, eq=False)
class Vectors(ABC):
    matrix: Any
    """A row for each text. That of an empty text is 0."""

    def __len__(self) -> int:
        return int(self.matrix.shape[0])

    @classmethod
    @abstractmethod
    def unit(cls, matrix: Any) -> Self:
        """With each row scaled to length 1. The matrix is changed."""

    @abstractmethod
    def followed_by(self, other: Self) -> Self: ...

    @abstractmethod
    def against(self, other: Self) -> Scores:
        """The likeness of all pairs."""

    def take(self, rows: Indexes) -> Self:
        return type(self)(self.matrix[rows])

    def nearest(self, among: Self, k: int) -> Neighbours:
        """Exact, with a block of the pairs in memory at a time."""
        found = Neighbours.none(len(self), k)
        step = max(_CELLS_AT_ONCE // max(len(among), 1), 1)
        for start in range(0, len(self) if len(among) and k else 0, step):
            block = slice(start, start + step)
            scores = type(self)(self.matrix[block]).against(among)
            best_of_rows(scores, found.rows[block], found.scores[block])
        return found

    def paired(self, rows: Indexes, other: Self, other_rows: Indexes) -> Scores:
        scores = np.zeros(len(rows), np.float32)
        for start in range(0, len(rows), _PAIRS_AT_ONCE):
            block = slice(start, start + _PAIRS_AT_ONCE)
            scores[block] = self._products(
                self.matrix[rows[block]], other.matrix[other_rows[block]]
            )
        return scores

    def mean(self, groups: Rows, weights: Scores | None = None) -> Self:
        """One vector for each group of rows. The weights are in the order of the groups' values."""
        shares = np.ones(len(groups.values)) if weights is None else weights
        parts = shares.astype(np.float32), groups.values, groups.offsets
        return self.unit(sparse.csr_array(parts, shape=(len(groups), len(self))) @ self.matrix)

    def best(self, groups: Rows | None = None) -> "BestOf":
        """By default each row is a group."""
        if groups is None:
            groups = Rows(np.arange(len(self) + 1), np.arange(len(self)))
        return BestOf(self, groups)

    @staticmethod
    @abstractmethod
    def _products(first: Any, second: Any) -> Any:
        """Of each row with the same row of the other."""


class DenseVectors(Vectors):
    @classmethod
    def unit(cls, matrix: Any) -> Self:
        matrix *= _inverse_roots(cls._products(matrix, matrix))[:, None]
        return cls(matrix)

    def followed_by(self, other: Self) -> Self:
        return type(self)(np.vstack([self.matrix, other.matrix]))

    def against(self, other: Self) -> Scores:
        return np.asarray(self.matrix @ other.matrix.T)

    @staticmethod
    def _products(first: Any, second: Any) -> Any:
        return np.einsum("ij,ij->i", first, second)


class SparseVectors(Vectors):
    @classmethod
    def unit(cls, matrix: Any) -> Self:
        matrix.sort_indices()
        matrix.data *= _inverse_roots(cls._products(matrix, matrix)).repeat(np.diff(matrix.indptr))
        return cls(matrix)

    def followed_by(self, other: Self) -> Self:
        return type(self)(sparse.vstack([self.matrix, other.matrix], format="csr"))

    def against(self, other: Self) -> Scores:
        return np.asarray((other.matrix @ self.matrix.T).T.toarray(order="C"))

    def nearest(self, among: Self, k: int) -> Neighbours:
        """A large job looks only at the rows that share a query's rarer features."""
        if len(self) <= _FEW_QUERIES or len(self) * len(among) <= _CELLS_AT_ONCE or not k:
            return super().nearest(among, k)
        found = Neighbours.none(len(self), k)
        search_postings(self.matrix, among.matrix, found.rows, found.scores)
        return found

    @staticmethod
    def _products(first: Any, second: Any) -> Any:
        return first.multiply(second).sum(axis=1)


@dataclass(frozen=True, eq=False)
class BestOf:
    """Groups of rows, such as each concept's labels. Two are as alike as their best pair."""

    vectors: Vectors
    groups: Rows

    def __len__(self) -> int:
        return len(self.groups)

    def take(self, groups: Indexes) -> "BestOf":
        return BestOf(self.vectors, self.groups.take(groups))

    def nearest(self, among: "BestOf", k: int) -> Neighbours:
        """Fewer than k may be found where a few large groups hold all the nearest rows."""
        wanted = k * min(int(among.groups.lengths.max(initial=1)), _ROWS_PER_GROUP)
        theirs, owners = among.vectors.take(among.groups.values), among.groups.owners
        found = Neighbours.none(len(self), k)
        for block in _blocks(self.groups.lengths * wanted):
            own = self.groups.take(np.arange(block.start, block.stop))
            queries, rows, scores = self.vectors.take(own.values).nearest(theirs, wanted).pairs()
            part = Neighbours.of_pairs(own.owners[queries], owners[rows], scores, len(own), k)
            found.rows[block], found.scores[block] = part.rows, part.scores
        return found

    def paired(self, groups: Indexes, other: "BestOf", other_groups: Indexes) -> Scores:
        """0 where either has no rows."""
        sizes = self.groups.lengths[groups] * other.groups.lengths[other_groups]
        best = np.zeros(len(groups), np.float32)
        for block in _blocks(sizes):
            own = self.groups.take(groups[block])
            offsets, places = gather(other.groups.offsets, other_groups[block][own.owners])
            rows = own.values.repeat(np.diff(offsets))
            scores = self.vectors.paired(rows, other.vectors, other.groups.values[places])
            filled = sizes[block] > 0
            best[block][filled] = np.maximum.reduceat(scores, offsets[own.offsets[:-1]][filled])
        return best


def _blocks(sizes: Indexes) -> list[slice]:
    """Runs of items whose pairs of texts can be in memory together."""
    starts = np.flatnonzero(np.diff(np.cumsum(sizes) // _PAIRS_OF_TEXTS_AT_ONCE, prepend=-1))
    return [slice(*ends) for ends in pairwise([*starts, len(sizes)])]


def _inverse_roots(squares: Scores) -> Scores:
    return 1 / np.sqrt(np.where(squares > 0, squares, 1))
