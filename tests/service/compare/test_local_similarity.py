"""The measure, against its worked examples, its axioms and a twin on sets."""

import random
from fractions import Fraction
from itertools import product

import numpy as np
import pyarrow as pa
import pytest

from skoscope import Workspace
from skoscope.loaders.classes import classified
from skoscope.measures.comparison import local_similarities
from skoscope.model.arrays import Rows
from skoscope.model.classification import Classification


def local(first, second):
    terms, similarities = local_similarities(classified(first), classified(second))
    return dict(zip(terms.to_pylist(), similarities.tolist(), strict=True))


def distance(first, second):
    return 1 - np.mean(list(local(first, second).values()))


def neighbourhoods(classes):
    near = {}
    for members in map(set, classes):
        for term in members:
            near.setdefault(term, set()).update(members)
    return near


def twin(first, second):
    one, other = neighbourhoods(first), neighbourhoods(second)
    pairs = {term: (one.get(term, set()), other.get(term, set())) for term in one | other}
    return {term: len(a & b) / len(a | b) for term, (a, b) in pairs.items()}


def partition(chance, terms, most):
    classes = {}
    for term in range(terms):
        classes.setdefault(chance.randrange(most), []).append(str(term))
    return list(classes.values())


def overlapping(chance, terms, sizes):
    """A class may name a term twice."""
    return [[str(term) for term in chance.choices(range(terms), k=size)] for size in sizes]


def test_the_first_worked_example():
    shares = dict(a="0", h="0", b="1/4", c="3/5", d="3/5", f="2/3", g="2/3", e="1")  # noqa: C408
    found = local(["abc", "cde", "dfg"], ["bh", "cde", "fg"])
    assert found == {term: float(Fraction(share)) for term, share in shares.items()}
    assert sum(found.values()) / 8 == pytest.approx(227 / 480, abs=1e-15)


def test_other_classes_with_the_same_neighbourhoods_are_at_distance_0():
    assert distance(["ab", "cd", "efg"], ["ab", "cd", "ef", "eg", "fg"]) == 0


@pytest.mark.parametrize("seed", range(30))
def test_small_and_large_classes_agree_with_the_twin(seed, monkeypatch):
    monkeypatch.setattr("skoscope.measures.neighbourhoods._SMALL_CLASS", [2, 16, 256][seed % 3])
    chance = random.Random(seed)
    terms = chance.choice([6, 40, 300])
    first, second = (
        partition(chance, chance.randint(1, terms), chance.choice([1, 3, 50])) * chance.randrange(2)
        + overlapping(
            chance, terms, chance.choices([1, 2, 5, 90, 200], k=chance.choice([0, 3, 12]))
        )
        for _ in range(2)
    )
    assert local(first, second) == twin(first, second)


@pytest.mark.parametrize("seed", range(3))
def test_terms_in_many_large_classes_agree_with_the_twin(seed):
    chance = random.Random(seed)
    sizes = [350] * chance.choice([5, 14]) + [3] * 200
    first, second = (overlapping(chance, 900, sizes) for _ in range(2))
    assert local(first, second) == twin(first, second)


def test_large_classes_that_cross_agree_with_the_twin(monkeypatch):
    monkeypatch.setattr("skoscope.measures.neighbourhoods._SMALL_CLASS", 8)
    chance = random.Random(1)
    cells = list(product(range(70), repeat=2))
    rows, columns, diagonals, others = (
        [[str(cell) for cell in cells if line(*cell) == number] for number in range(70)]
        for line in (
            lambda x, y: x,
            lambda x, y: y,
            lambda x, y: (x + y) % 70,
            lambda x, y: chance.randrange(70),
        )
    )
    assert local(rows + columns, diagonals + rows[:9]) == twin(rows + columns, diagonals + rows[:9])
    assert local(rows, columns + others) == twin(rows, columns + others)


def test_a_grid_of_large_classes_has_its_known_similarity():
    side = 300
    grid = np.arange(side * side).reshape(side, side)
    terms = pa.array(grid.ravel()).cast(pa.string())
    lines = np.concatenate([grid.ravel(), grid.T.ravel()])
    crosses = Classification(terms, Rows(np.arange(2 * side + 1) * side, lines))
    whole = Classification(terms, Rows(np.array([0, grid.size]), grid.ravel()))
    assert set(local_similarities(crosses, whole)[1]) == {(2 * side - 1) / side**2}


@pytest.mark.parametrize("seed", range(40))
def test_the_distance_is_a_metric_on_partitions_and_a_pseudometric_with_overlaps(seed):
    chance = random.Random(seed)
    partitions = [partition(chance, 5, chance.randint(1, 4)) for _ in range(3)]
    a, b, _ = partitions
    assert (distance(a, b) == 0) == (set(map(frozenset, a)) == set(map(frozenset, b)))
    for a, b, c in partitions, [p + overlapping(chance, 5, [2, 3]) for p in partitions]:
        assert distance(a, a) == 0
        assert distance(a, b) == pytest.approx(distance(b, a))
        assert distance(a, c) <= distance(a, b) + distance(b, c) + 1e-12


@pytest.mark.parametrize("seed", range(5))
def test_fineness_is_the_similarity_to_single_terms(seed):
    chance = random.Random(seed)
    classes = partition(chance, 60, chance.randint(1, 60))
    more = classes + overlapping(chance, 60, [4, 20])
    with Workspace() as workspace:
        result = workspace.compare(classified(classes), classified(more))
    assert result.first.fineness == pytest.approx(len(classes) / 60)
    assert result.second.fineness == pytest.approx(
        1 - distance(more, [[str(n)] for n in range(60)])
    )
