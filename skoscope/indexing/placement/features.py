"""The candidates for a new concept's parent, and the evidence for each."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from skoscope.indexing.likeness import Neighbours
from skoscope.indexing.likeness.search import best_of_rows
from skoscope.indexing.placement.descriptions import Descriptions, Queries
from skoscope.indexing.placement.links import Links
from skoscope.model.arrays import Flags, Indexes, Rows, Scores

CANDIDATES = 48
_NEIGHBOURS = 40
_TEMPERATURE = 0.1


@dataclass(frozen=True, eq=False)
class Evidence:
    candidates: Indexes
    """Queries by candidates. Places that are left over hold -1."""
    features: Scores
    """Queries by candidates by features."""
    likeness: Scores
    """Queries by all concepts."""
    promise: Scores
    """Queries by candidates: the votes that made each a candidate."""
    in_label: Flags
    genus: Scores
    """Up to 1 for the concept that a definition names first, and 0 for one it does not name."""


def gather_evidence(
    described: Descriptions, links: Links, queries: Queries, own: Indexes | None = None
) -> Evidence:
    """`own` has the concept that each query is, if the queries are concepts of the thesaurus."""
    rows = np.arange(len(queries))
    views = [a.against(b) for a, b in zip(queries.vectors, described.vectors, strict=True)]
    likeness = np.zeros_like(views[0])
    for view, weight in zip(views, described.weights, strict=True):
        if own is not None:
            view[rows, own] = 0
        likeness += np.float32(weight / sum(described.weights)) * view
    near = Neighbours.none(len(queries), _NEIGHBOURS)
    best_of_rows(likeness, near.rows, near.scores)
    asked, neighbours, scores = near.pairs()
    weights = np.exp((scores / near.scores[asked, 0] - 1) / 0.15)
    weights /= np.bincount(asked, weights)[asked]
    votes = [sparse.csr_array((weights, (asked, neighbours)), shape=likeness.shape)]
    for _ in range(3):
        votes.append(votes[-1] @ links.up)
    mentions = described.reader.mentions(queries.phrases)
    named = [
        sparse.csr_array((column, (mentions.phrases, mentions.concepts)), shape=likeness.shape)
        for column in mentions.features.T
    ]
    habits = [
        part
        for own_cues, cues in zip(queries.cues, described.cues, strict=True)
        for part in _cue_votes(own_cues, cues, links)
    ]
    hinted = named[0] + named[1] + named[4]
    promise = votes[0] + votes[1] + 0.3 * votes[2] + 0.1 * hinted + 0.03 * hinted @ links.up
    promise = (promise + 0.1 * sum(habits[::2])).tocoo()
    kept = (promise.data > 0) & (promise.col != (-1 if own is None else own[promise.row]))
    found = Neighbours.of_pairs(
        promise.row[kept], promise.col[kept], promise.data[kept], len(queries), CANDIDATES
    )
    candidates = np.maximum(found.rows, 0)
    pairs = rows.repeat(CANDIDATES), candidates.ravel()

    def at(matrix: Any) -> Scores:
        matrix.sort_indices()
        return np.asarray(matrix[pairs]).reshape(candidates.shape)

    family = _Family(links, candidates)
    relative = [np.sqrt(at(each)) for each in (*votes, *habits)] + [np.log(found.scores + 1e-4)]
    for view in (*views, likeness):
        relative += family.likeness(view)
    plain = [at(each) for each in named]
    for each in named[1], named[0], named[4]:
        plain += [np.sqrt(at(each @ links.up)), np.sqrt(at(each @ links.up.T))]
    words = np.array([len(phrase.label) for phrase in queries.phrases])
    plain += [np.log1p(words)[:, None] + 0 * candidates, np.log1p(described.words[candidates])]
    compared = np.stack(relative, axis=-1, dtype=np.float32)
    best = np.where(found.rows[..., None] >= 0, compared, -10).max(axis=1, keepdims=True)
    parts = compared, compared - best, np.stack(plain, axis=-1), links.shapes[candidates]
    features = np.concatenate(parts, axis=-1, dtype=np.float32)
    genus = plain[4] * np.sqrt(plain[5])
    return Evidence(found.rows, features, likeness, found.scores, plain[0] > 0, genus)


def _cue_votes(asked: Any, cues: Any, links: Links) -> tuple[Any, Any]:
    """Which parents the concepts with the same cues have: all cues together, and the surest."""
    used = np.unique(asked.indices)
    asked, having = asked[:, used], cues[:, used].T.tocsr()
    linked = having @ (links.parents.lengths > 0)
    shares = sparse.diags_array(1 / (linked + 1)) @ having @ links.up
    return asked @ shares, (asked @ shares.power(4)).sqrt()


class _Family:
    """The children, parents and siblings of each query's candidates."""

    def __init__(self, links: Links, candidates: Indexes) -> None:
        self._shape = candidates.shape
        starts = np.arange(len(candidates)).repeat(candidates.shape[1]) * len(links)
        self._own = starts + candidates.ravel()
        self._children = _shifted(links.children.take(candidates.ravel()), starts)
        self._parents = _shifted(links.parents.take(candidates.ravel()), starts)

    def likeness(self, view: Scores) -> list[Scores]:
        cells = view.ravel()
        own, children = cells[self._own], cells[self._children.values]
        counts = self._children.lengths
        best = _reduced(np.maximum, children, self._children)
        mean = _reduced(np.add, children, self._children) / np.maximum(counts, 1)
        soft = _reduced(np.add, np.exp(children / _TEMPERATURE) - 1, self._children)
        parent = _reduced(np.maximum, cells[self._parents.values], self._parents)
        empty = counts == 0
        columns = (
            own,
            np.where(empty, 0, best),
            np.where(empty, own, mean),
            _TEMPERATURE * np.log1p(np.maximum(soft, 0)),
            parent,
        )
        return [column.reshape(self._shape) for column in columns]


def _shifted(rows: Rows, starts: Indexes) -> Rows:
    return Rows(rows.offsets, rows.values + starts.repeat(rows.lengths))


def _reduced(operation: np.ufunc, values: Scores, rows: Rows) -> Scores:
    """0 for an empty row."""
    result, filled = np.zeros(len(rows), np.float32), rows.lengths > 0
    result[filled] = operation.reduceat(values, rows.offsets[:-1][filled])
    return result
