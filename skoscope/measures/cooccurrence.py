"""Term similarities from the documents that two terms share.

One block of terms is counted at a time, so memory follows the links that reach the threshold and
not the pairs that co-occur.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from skoscope.errors import LimitError
from skoscope.model.arrays import Counts, Flags, Indexes, Rows, Scores, offsets_of
from skoscope.model.messages import with_options

COEFFICIENTS: dict[str, Callable[[Any, Any, Any], Scores]] = {
    "tanimoto": lambda shared, first, second: shared / (first + second - shared),
    "cosine": lambda shared, first, second: shared / np.sqrt(first * second),
    "dice": lambda shared, first, second: 2 * shared / (first + second),
}
"""Of the documents that have both terms, the first and the second."""

MAX_LINKS = 20_000_000

_BLOCK_PAIRS = 1 << 22


@dataclass(frozen=True, eq=False)
class Links:
    """An association network on the terms 0 to `terms` - 1, with each link once."""

    terms: int
    first: Indexes
    second: Indexes
    similarities: Scores

    def __len__(self) -> int:
        return len(self.first)

    def take(self, links: Indexes | Flags) -> Self:
        return type(self)(
            self.terms, self.first[links], self.second[links], self.similarities[links]
        )

    def reaching(self, threshold: float) -> Self:
        return self.take(self.similarities >= threshold)

    def neighbours(self) -> Rows:
        ends = np.concatenate([self.first, self.second])
        return Rows.from_pairs(ends, np.concatenate([self.second, self.first]), self.terms)


def associate(
    documents: Rows, terms: int, coefficient: str, threshold: float, second_side: int = 0
) -> Links:
    """The pairs whose similarity reaches a threshold above 0. No document repeats a term.

    With `second_side`, only pairs of a term below that number and one from it on.
    """
    nothing = np.zeros(0, np.int32)
    batches: list[tuple[Indexes, Indexes, Scores]] = [(nothing, nothing, np.zeros(0))]
    total = 0
    for links in _batches(documents, terms, coefficient, threshold):
        if second_side:
            links = links.take((links.first < second_side) & (links.second >= second_side))
        batches.append((links.first, links.second, links.similarities))
        if (total := total + len(links)) > MAX_LINKS:
            raise LimitError(
                f"More than {MAX_LINKS:,} pairs of terms reach the threshold {threshold:g}. "
                + with_options("Raise the threshold, or leave out rare terms with {min_documents}.")
            )
    return Links(terms, *map(np.concatenate, zip(*batches, strict=True)))


def _batches(documents: Rows, terms: int, coefficient: str, threshold: float) -> Iterator[Links]:
    """Compare each block of terms, from the rarest on, with those that are not too frequent."""
    from scipy import sparse

    formula = COEFFICIENTS[coefficient]
    ones = np.ones(len(documents.values), np.int32)
    contents = sparse.csr_matrix(
        (ones, documents.values, documents.offsets), (len(documents), terms)
    )
    frequencies = np.bincount(documents.values, minlength=terms)
    order = np.argsort(frequencies, kind="stable").astype(np.int32)
    order = order[frequencies[order] > 0]
    postings, frequencies = contents.T.tocsr()[order], frequencies[order]
    for start, end in _blocks(frequencies, np.minimum(postings @ documents.lengths, terms)):
        most = frequencies[end - 1]
        reach = end + np.count_nonzero(formula(most, most, frequencies[end:]) >= threshold)
        shared = (postings[start:end] @ postings[start:reach].T).tocoo()
        own = frequencies[start:]
        similarities = formula(shared.data, own[shared.row], own[shared.col])
        kept = np.flatnonzero((similarities >= threshold) & (shared.row < shared.col))
        ends = order[start + shared.row[kept]], order[start + shared.col[kept]]
        yield Links(terms, np.minimum(*ends), np.maximum(*ends), similarities[kept])


def _blocks(frequencies: Counts, partners: Counts) -> Iterator[tuple[int, int]]:
    """Runs of terms with like frequencies, and with a bounded number of partners between them."""
    start, before = 0, offsets_of(partners)
    while start < len(frequencies):
        alike = np.searchsorted(frequencies, 2 * frequencies[start])
        fitting = np.searchsorted(before, before[start] + _BLOCK_PAIRS)
        end = int(min(alike, fitting))
        yield start, end
        start = end
