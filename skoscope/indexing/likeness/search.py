"""The loops that find a vector's nearest neighbours."""

from typing import Any

import numpy as np

from skoscope.jit import compiled, helper
from skoscope.model.arrays import Indexes, Scores, owners

_WORTH_COMPILING = 1 << 22  # cells
_POSTINGS_PER_QUERY = 16_000
_CANDIDATES_PER_NEIGHBOUR = 3
_FEWEST_CANDIDATES = 60


def best_of_rows(cells: Scores, rows: Indexes, scores: Scores) -> None:
    """Fill in each row's highest cells above 0. Of equal ones, the first comes first."""
    if cells.size >= _WORTH_COMPILING:
        compiled(_best_of_rows)(cells, rows, scores)
        return
    last = min(rows.shape[1], cells.shape[1])
    floor = np.partition(cells, -last, axis=1)[:, -last, None]
    queries, columns = np.nonzero((cells >= floor) & (cells > 0))
    columns = columns[np.lexsort((-cells[queries, columns], queries))]
    rank = np.arange(len(queries)) - np.searchsorted(queries, queries)
    queries, columns, rank = (each[rank < last] for each in (queries, columns, rank))
    rows[queries, rank], scores[queries, rank] = columns, cells[queries, columns]


def search_postings(queries: Any, among: Any, rows: Indexes, scores: Scores) -> None:
    """Fill in the neighbours of sparse rows, from an inverted index.

    A query's features are looked up from the rarest on, until enough postings have been read.
    The rows that score highest by then are scored in full.
    """
    index = among.tocsc()
    order = np.lexsort((np.diff(index.indptr)[queries.indices], owners(queries.indptr)))
    candidates = max(_CANDIDATES_PER_NEIGHBOUR * rows.shape[1], _FEWEST_CANDIDATES)
    count, width = among.shape
    compiled(_search)(
        _parts(queries, order),
        (*_parts(index), _POSTINGS_PER_QUERY),
        _parts(among),
        (np.zeros(count, np.float32), np.zeros(count + 1, np.int32), np.zeros(width, np.float32)),
        (np.zeros(candidates, np.int32), np.zeros(candidates, np.float32)),
        rows,
        scores,
    )


def _parts(matrix: Any, order: Indexes | slice = slice(None)) -> tuple[Indexes, Indexes, Scores]:
    """Always of the same types, so that the loop is compiled once."""
    columns = matrix.indices[order].astype(np.int32, copy=False)
    return matrix.indptr.astype(np.int64), columns, matrix.data[order]


@helper
def _insert(rows: Indexes, scores: Scores, row: int, score: float) -> None:
    """Into a falling list, in place of its last."""
    at = len(rows) - 1
    while at and (scores[at - 1] < score or (scores[at - 1] == score and rows[at - 1] > row)):
        rows[at], scores[at] = rows[at - 1], scores[at - 1]
        at -= 1
    rows[at], scores[at] = row, score


def _best_of_rows(cells: Scores, rows: Indexes, scores: Scores) -> None:
    for query in range(len(cells)):
        own, floor = cells[query], scores[query, -1]
        for row in range(len(own)):
            if own[row] > floor:
                _insert(rows[query], scores[query], row, own[row])
                floor = scores[query, -1]


def _search(
    queries: Any, index: Any, among: Any, work: Any, best: Any, rows: Indexes, scores: Scores
) -> None:
    starts, features, weights = queries
    posting_starts, postings, posting_weights, budget = index
    row_starts, row_features, row_weights = among
    sums, touched, spread = work
    candidates, estimates = best
    for query in range(len(rows)):
        read = count = 0
        for at in range(starts[query], starts[query + 1]):
            feature, weight = features[at], weights[at]
            spread[feature] = weight
            if read < budget:
                read += posting_starts[feature + 1] - posting_starts[feature]
                for posting in range(posting_starts[feature], posting_starts[feature + 1]):
                    row = touched[count] = postings[posting]
                    count += sums[row] == 0 and count < len(sums)
                    sums[row] += weight * posting_weights[posting]
        for at in range(len(estimates)):
            estimates[at] = 0
        for row in touched[:count]:
            if sums[row] > estimates[-1]:
                _insert(candidates, estimates, row, sums[row])
            sums[row] = 0
        for place in range(len(candidates)):
            if estimates[place] == 0:
                break
            row, score = candidates[place], np.float32(0)
            for at in range(row_starts[row], row_starts[row + 1]):
                score += row_weights[at] * spread[row_features[at]]
            if score > scores[query, -1]:
                _insert(rows[query], scores[query], row, float(score))
        for at in range(starts[query], starts[query + 1]):
            spread[features[at]] = 0
