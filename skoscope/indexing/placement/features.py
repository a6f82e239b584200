"""The candidates for a new concept's parent, and the evidence for each."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from skoscope.indexing.likeness import Neighbours, Vectors
from skoscope.indexing.likeness.search import best_of_rows
from skoscope.indexing.placement.descriptions import Descriptions, Queries
from skoscope.indexing.placement.links import Links
from skoscope.indexing.placement.phrases import Mention
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, offsets_of, owners, pair_keys

_CANDIDATES = 64
_NEIGHBOURS = 50
_VOTE_TEMPERATURE, _CHILD_TEMPERATURE = 0.15, 0.1
_RIDGE = 0.5
_SPARSE_SHARE = 0.01  # with more cells filled, a whole matrix is quicker to look up

Votes = Any
"""A sparse matrix of queries by concepts."""


@dataclass(frozen=True, eq=False)
class Evidence:
    likeness: Scores
    """Queries by all concepts."""
    neighbours: Neighbours
    candidates: Indexes
    """Queries by candidates, as are the rest. Places that are left over hold -1."""
    promise: Scores
    """The votes that made it a candidate."""
    in_label: Flags
    genus: Scores
    """Up to 1 for the concept that a definition names first, and 0 for one it does not name."""
    features: Scores


def gather_evidence(
    described: Descriptions, links: Links, queries: Queries, own: Indexes | None = None
) -> Evidence:
    """`own` has the concept that each query is, if the queries are concepts of the thesaurus."""
    views, likeness = _likeness(described, queries, own)
    near = Neighbours.none(len(queries), _NEIGHBOURS)
    best_of_rows(likeness, near.rows, near.scores)
    weights = np.exp((near.scores / (near.scores[:, :1] + 1e-6) - 1) / _VOTE_TEMPERATURE)
    votes = _upwards(near, weights / weights.sum(axis=1, keepdims=True), links, steps=3)
    named = described.reader.mentions(queries.phrases)
    habits = [_cue_votes(*cues, links) for cues in zip(queries.cues, described.cues, strict=True)]

    hinted = named[Mention.SHARE] + named[Mention.ENDS] + named[Mention.EARLY]
    promise = votes[0] + votes[1] + 0.3 * votes[2] + 0.1 * hinted + 0.03 * hinted @ links.up
    found = _strongest(promise + 0.1 * sum(together for together, _ in habits), own)
    family = _Family(links, np.maximum(found.rows, 0))

    relative = [np.sqrt(family.at(each)) for each in (*votes, *(v for two in habits for v in two))]
    relative += [np.log(found.scores + 1e-4), *family.likeness(likeness)]
    for view, comparison in zip(views, described.comparisons, strict=True):
        relative += [*family.likeness(view), family.centroid(view, comparison.concepts)]
        if comparison.explains:
            shares = _explaining(view, comparison.concepts, near)
            relative += map(family.at, _upwards(near, shares, links, steps=2))
    mentions = [family.at(each) for each in named]
    plain = [*mentions, *_containment(described, queries, own, family)]
    for kind in Mention.SHARE, Mention.ENDS, Mention.EARLY:
        plain += [np.sqrt(family.at(named[kind] @ step)) for step in (links.up, links.up.T)]

    compared = np.stack(relative, axis=-1, dtype=np.float32)
    best = np.where(found.rows[..., None] >= 0, compared, -10).max(axis=1, keepdims=True)
    parts = compared, compared - best, np.stack(plain, axis=-1), links.shapes[family.candidates]
    return Evidence(
        likeness,
        near,
        found.rows,
        found.scores,
        mentions[Mention.SHARE] > 0,
        mentions[Mention.EARLY] * np.sqrt(mentions[Mention.ORDER]),
        np.concatenate(parts, axis=-1, dtype=np.float32),
    )


def _likeness(
    described: Descriptions, queries: Queries, own: Indexes | None
) -> tuple[list[Scores], Scores]:
    """Of each query with each concept: by each comparison, and by all together."""
    total = sum(each.weight for each in described.comparisons)
    views, together = [], np.zeros((len(queries), len(described.complete)), np.float32)
    for vectors, comparison in zip(queries.vectors, described.comparisons, strict=True):
        views.append(view := vectors.against(comparison.concepts))
        if own is not None:
            view[np.arange(len(own)), own] = 0
        together += np.float32(comparison.weight / total) * view
    return views, together


def _containment(
    described: Descriptions, queries: Queries, own: Indexes | None, family: "_Family"
) -> list[Scores]:
    """A concept whose label holds all of the query's words is likely to be below it, not above."""
    asked, words = queries.cues[0], described.cues[0]
    lengths = np.maximum(np.diff(asked.indptr), 1)[:, None].astype(np.float32)
    shares = (words @ asked.T).T.toarray(order="C") / lengths
    if own is not None:
        shares[np.arange(len(own)), own] = 0
    itself, child, *_ = family.likeness(shares)
    theirs = np.diff(words.indptr)[family.candidates]
    sizes = np.log1p(theirs), np.log1p(lengths + 0 * theirs)
    return [itself, np.floor(itself), np.floor(child), *sizes]


def _upwards(near: Neighbours, weights: Scores, links: Links, steps: int) -> list[Votes]:
    """The neighbours' weights, and what they give to their parents, grandparents and so on."""
    found = near.rows >= 0
    parts = weights[found], near.rows[found], offsets_of(found.sum(axis=1))
    votes = [sparse.csr_array(parts, shape=(len(found), len(links)))]
    for _ in range(steps):
        votes.append(votes[-1] @ links.up)
    return votes


def _strongest(votes: Votes, own: Indexes | None) -> Neighbours:
    votes = votes.tocsr()
    floors = np.zeros(votes.shape[0], votes.dtype)  # a common word votes for nearly every parent
    for query in np.flatnonzero(np.diff(votes.indptr) > _CANDIDATES + 1):
        row = votes.data[votes.indptr[query] : votes.indptr[query + 1]]
        floors[query] = np.partition(row, -_CANDIDATES - 1)[-_CANDIDATES - 1]
    cells = votes.tocoo()
    kept = (cells.data > 0) & (cells.col != (-1 if own is None else own[cells.row]))
    kept &= cells.data >= floors[cells.row]
    pairs = cells.row[kept], cells.col[kept], cells.data[kept]
    return Neighbours.of_pairs(*pairs, votes.shape[0], _CANDIDATES)


def _cue_votes(asked: Any, cues: Any, links: Links) -> tuple[Votes, Votes]:
    """Which parents the concepts with the same cues have: all cues together, and the surest."""
    used = np.unique(asked.indices)
    asked, having = asked[:, used], cues[:, used].T.tocsr()
    linked = having @ (links.parents.lengths > 0)
    shares = having.multiply(1 / (linked[:, None] + 1)).tocsr() @ links.up
    return asked @ shares, (asked @ shares.power(4)).sqrt()


def _explaining(view: Scores, concepts: Vectors, near: Neighbours) -> Scores:
    """The weights with which a query's neighbours add up to it, by ridge regression.

    Neighbours that all share one word with the query then share one vote.
    """
    rows, found = np.maximum(near.rows, 0), near.rows >= 0
    among = _among_themselves(concepts.take(rows.ravel()).matrix, len(rows))
    among *= found[:, :, None] & found[:, None, :]
    among += np.eye(_NEIGHBOURS, dtype=np.float32) * _RIDGE
    return np.linalg.solve(among, np.take_along_axis(view, rows, 1)[..., None])[..., 0]


def _among_themselves(neighbours: Any, queries: int) -> Scores:
    """For each query, the likeness of each two of its neighbours."""
    if isinstance(neighbours, np.ndarray):
        blocks = neighbours.reshape(queries, _NEIGHBOURS, -1)
        return np.asarray(blocks @ blocks.transpose(0, 2, 1))
    # Each query gets columns of its own, so that one product gives all the blocks.
    keys = pair_keys(owners(neighbours.indptr) // _NEIGHBOURS, neighbours.indices)
    used, columns = np.unique(keys, return_inverse=True)
    shape = neighbours.shape[0], len(used)
    apart = sparse.csr_array((neighbours.data, columns, neighbours.indptr), shape=shape)
    cells = (apart @ apart.T).tocoo()
    among = np.zeros((shape[0], _NEIGHBOURS), np.float32)
    among[cells.row, cells.col % _NEIGHBOURS] = cells.data
    return among.reshape(queries, _NEIGHBOURS, _NEIGHBOURS)


class _Family:
    """Each query's candidates, with their children and parents."""

    def __init__(self, links: Links, candidates: Indexes) -> None:
        self.candidates = candidates
        flat = candidates.ravel()
        self._pairs = np.arange(len(candidates)).repeat(candidates.shape[1]), flat
        starts = self._pairs[0] * len(links)
        self._own = starts + flat
        self._children = _shifted(links.children.take(flat), starts)
        self._parents = _shifted(links.parents.take(flat), starts)
        distinct, self._places = np.unique(flat, return_inverse=True)
        self._members = links.families[distinct]

    def at(self, votes: Votes) -> Scores:
        if votes.nnz > _SPARSE_SHARE * votes.shape[0] * votes.shape[1]:
            return np.take_along_axis(votes.toarray(), self.candidates, axis=1)
        return np.asarray(votes[self._pairs]).reshape(self.candidates.shape)

    def likeness(self, view: Scores) -> list[Scores]:
        """With the candidate, its children (the best, the mean, a soft sum) and its best parent."""
        cells = view.ravel()
        own, children = cells[self._own], cells[self._children.values]
        counts = self._children.lengths
        mean = _reduced(np.add, children, self._children) / np.maximum(counts, 1)
        soft = _reduced(np.add, np.expm1(children / _CHILD_TEMPERATURE), self._children)
        columns = (
            own,
            _reduced(np.maximum, children, self._children),
            np.where(counts == 0, own, mean),
            _CHILD_TEMPERATURE * np.log1p(np.maximum(soft, 0)),
            _reduced(np.maximum, cells[self._parents.values], self._parents),
        )
        return [column.reshape(self.candidates.shape) for column in columns]

    def centroid(self, view: Scores, concepts: Vectors) -> Scores:
        """The cosine with the sum of the candidate and its children."""
        cells = view.ravel()
        products = cells[self._own] + _reduced(np.add, cells[self._children.values], self._children)
        sums = self._members @ concepts.matrix
        lengths = np.sqrt((sums * sums).sum(axis=1))[self._places]
        return np.asarray(products / (lengths + 1e-6)).reshape(self.candidates.shape)


def _shifted(rows: Rows, starts: Indexes) -> Rows:
    return Rows(rows.offsets, rows.values + starts.repeat(rows.lengths))


def _reduced(operation: np.ufunc, values: Scores, rows: Rows) -> Scores:
    """0 for an empty row."""
    result, filled = np.zeros(len(rows), np.float32), rows.lengths > 0
    result[filled] = operation.reduceat(values, rows.offsets[:-1][filled])
    return result
