"""Linear classifiers, each trained on the documents that have its concept on their shortlist.

So the work grows with the documents times the shortlist's length, not times the concepts. The loss
is the squared distance below 1 for a subject, and above 0 for any other concept; it is minimised by
coordinate descent in the dual. Only the terms of a concept's own documents get a weight.
"""

from typing import NamedTuple

import numpy as np

from skoscope.indexing.learning.sparse import Arrays, Sparse
from skoscope.jit import compiled, helper
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, offsets_of

_FOLDS = 5
_PASSES = 4
_HARMLESS = 0.01
"""A document without the subject may have this score and still teach nothing."""


class Recipe(NamedTuple):
    shares: tuple[float, ...]
    """Of each kind of term in a document's vector."""
    penalty: float
    focus: float
    """Above 0, a term's weight is the freer the more the term and the concept go together."""
    smallest_weight: float


RECIPES = (
    Recipe((0.3, 0.1, 0.35, 0.13, 0.12), 1.5, 0.0, 0.012),
    Recipe((0.67, 0.33, 0.0, 0.0, 0.0), 0.7, 0.0, 0.02),
    Recipe((0.53, 0.21, 0.0, 0.21, 0.05), 0.7, 0.7, 0.012),
)


class Curriculum:
    """Every concept's examples: its own documents, and those for which it is a candidate."""

    def __init__(self, subjects: Sparse, shortlists: Indexes, concepts: int) -> None:
        count, width = self._shape = shortlists.shape
        missed = ~(shortlists[subjects.owners] == subjects.columns[:, None]).any(axis=1)
        about, random = np.append(shortlists, subjects.columns[missed]), np.random.default_rng(0)
        shuffled = random.permutation(len(about))
        self._places = Rows.from_pairs(about[shuffled], shuffled, concepts)
        self._rows = np.append(
            np.repeat(np.arange(count, dtype="i"), width), subjects.owners[missed]
        )
        self._wanted = np.append(subjects.at(shortlists) > 0, np.ones(missed.sum(), np.bool_))
        self._folds = random.permutation(count) % _FOLDS
        self._taught = np.unique(subjects.columns).tolist()

    def fit(self, vectors: Sparse, terms: int, recipe: Recipe) -> tuple[Sparse, Scores]:
        """The weights by term, and the shortlists' scores when their documents are held out."""
        frequencies, squares = np.zeros((_FOLDS + 1, terms), "f"), np.zeros(len(vectors), "f")
        for fold in range(_FOLDS):
            part = vectors.take(rows := np.flatnonzero(self._folds == fold))
            frequencies[fold] = np.bincount(part.columns, minlength=terms)
            squares[rows] = np.bincount(part.owners, part.values**2, len(rows))
        frequencies = frequencies.sum(axis=0) - frequencies
        del part
        local, listed = np.zeros(terms, np.uint32), np.zeros(terms + 1, np.int32)
        room = len(vectors.values) + 1
        excerpt = np.zeros(len(vectors) + 1, np.uint64), np.empty(room, "I"), np.empty(room, "f")
        by_term, by_example = np.zeros((2, terms + 1), "f"), np.zeros((3, len(vectors)), "f")
        held_out, lengths = np.zeros(len(self._rows), "f"), np.zeros(len(self._places), np.int64)
        columns, values, arrays = [], [], vectors.arrays
        for concept in self._taught:
            places = self._places[concept]
            rows, wanted = self._rows[places], self._wanted[places]
            count = compiled(_excerpt)(arrays, rows, wanted, local, listed, excerpt)
            examples = squares[rows], wanted, self._folds[rows]
            theirs = listed[:count]
            compiled(_fit)(excerpt, examples, recipe[1:], frequencies, theirs, by_example, by_term)
            kept = np.flatnonzero(by_term[0, :count])
            held_out[places], lengths[concept] = by_example[0, : len(rows)], len(kept)
            columns.append(theirs[kept])
            values.append(by_term[0, kept])
        weights = Sparse(offsets_of(lengths), np.concatenate(columns), np.concatenate(values))
        del columns, values, excerpt  # transposing makes another copy
        count, width = self._shape
        return weights.transposed(terms), held_out[: count * width].reshape(count, width)


Examples = tuple[Scores, Flags, Indexes]
"""For one concept: each document's squared length, whether it has the subject, and its fold."""


def _excerpt(
    vectors: Arrays, rows: Indexes, wanted: Flags, local: Indexes, listed: Indexes, excerpt: Arrays
) -> int:
    """Copy the rows, with only the terms that the wanted ones have.

    The terms are numbered from 1 and `listed` by that number. Returns the length of the list.
    """
    (offsets, terms, values), (bounds, columns, copies) = vectors, excerpt
    count, end = 1, 0
    for example, row in enumerate(rows):
        if wanted[example]:
            for term in terms[offsets[row] : offsets[row + 1]]:
                if local[term] == 0:
                    local[term], listed[count] = count, term
                    count += 1
    for example, row in enumerate(rows):
        for entry in range(offsets[row], offsets[row + 1]):
            number = local[terms[entry]]
            columns[end], copies[end] = number, values[entry]
            end += number != 0
        bounds[example + 1] = end
    for term in listed[1:count]:
        local[term] = 0
    return count


def _fit(
    vectors: Arrays,
    examples: Examples,
    settings: tuple[float, float, float],
    frequencies: Scores,
    terms: Indexes,
    by_example: Scores,
    by_term: Scores,
) -> None:
    """Train without each fold and score it, then train on all.

    The scores go to `by_example[0]` and the weights to `by_term[0]`.
    """
    (_, _, folds), (penalty, focus, smallest) = examples, settings
    scores, weights = by_example[0], by_term[0]
    for fold in range(_FOLDS + 1):
        weights[: len(terms)] = 0
        if _free_terms(vectors, examples, fold, focus, frequencies[fold], terms, by_term[1]):
            _descend(vectors, examples, fold, penalty, focus > 0, by_example, by_term)
        for term in range(len(terms)):
            weights[term] *= abs(weights[term]) > smallest
        for example in range(len(folds)):
            if folds[example] == fold:
                scores[example] = _score(vectors, example, weights)


@helper
def _free_terms(
    vectors: Arrays,
    examples: Examples,
    fold: int,
    focus: float,
    frequencies: Scores,
    terms: Indexes,
    freedoms: Scores,
) -> int:
    """Give each term of the concept's documents its freedom. Returns their number."""
    (offsets, columns, _), (_, wanted, folds), documents = vectors, examples, 0
    freedoms[: len(terms)] = 0
    for example in range(len(folds)):
        if folds[example] != fold and wanted[example]:
            documents += 1
            for column in columns[offsets[example] : offsets[example + 1]]:
                freedoms[column] += 1
    for column, term in enumerate(terms):
        if freedoms[column] and focus:
            together = freedoms[column] ** 2 / (frequencies[term] + 3) / (documents + 1)
            freedoms[column] = np.float32(together) ** np.float32(focus)
        elif freedoms[column]:
            freedoms[column] = 1
    return documents


@helper
def _descend(
    vectors: Arrays,
    examples: Examples,
    fold: int,
    penalty: float,
    focused: bool,
    by_example: Scores,
    by_term: Scores,
) -> None:
    """Unless `focused`, the terms without freedom count as if no other example had them."""
    (offsets, terms, values), (lengths, wanted, folds) = vectors, examples
    duals, squares, weights, freedoms = by_example[1], by_example[2], by_term[0], by_term[1]
    total, documents = 0.0, 0
    for example in range(len(folds)):
        duals[example], squares[example] = 0, -1
        if wanted[example] and folds[example] != fold:
            total, documents = total + float(_square(vectors, example, freedoms)), documents + 1
    if not total:
        return
    penalty *= total / documents
    for turn in range(_PASSES):
        for example in range(len(folds)):
            settled = turn % 2 == 0 and duals[example] == 0 and not wanted[example]
            if folds[example] == fold or settled:
                continue
            error = (1 if wanted[example] else 0) - _score(vectors, example, weights)
            if duals[example] == 0 and not wanted[example] and error > -_HARMLESS:
                continue
            if squares[example] < 0:
                squares[example] = _square(vectors, example, freedoms)
            stiffness = penalty + (0 if focused else lengths[example] - squares[example])
            step = np.float32((error - stiffness * duals[example]) / (squares[example] + stiffness))
            if (duals[example] + step > 0) != wanted[example]:
                step = -duals[example]
            if step != 0:
                duals[example] += step
                for entry in range(offsets[example], offsets[example + 1]):
                    weights[terms[entry]] += step * values[entry] * freedoms[terms[entry]]


@helper
def _square(vectors: Arrays, row: int, freedoms: Scores) -> np.float32:
    offsets, terms, values = vectors
    total = np.float32(0)
    for entry in range(offsets[row], offsets[row + 1]):
        total += freedoms[terms[entry]] * values[entry] * values[entry]
    return total


@helper
def _score(vectors: Arrays, row: int, weights: Scores) -> np.float32:
    offsets, terms, values = vectors
    total = np.float32(0)
    for entry in range(offsets[row], offsets[row + 1]):
        total += weights[terms[entry]] * values[entry]
    return total
