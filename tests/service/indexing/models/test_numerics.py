"""The model's arithmetic against dense and general-purpose twins."""

import numpy as np
import pytest
from scipy.optimize import minimize

from skoscope.indexing.learning.linear import Curriculum, Recipe
from skoscope.indexing.learning.network import Network, chances
from skoscope.indexing.learning.sparse import Sparse, dots, products_at, regression, strongest


def sparse(dense):
    return Sparse.of_table(np.indices(dense.shape)[1], dense)


def scattered(rng, *shape):
    return rng.random(shape) * (rng.random(shape) < 0.3)


@pytest.mark.parametrize("seed", range(10))
def test_products_are_those_of_dense_matrices(seed):
    rng = np.random.default_rng(seed)
    left, right, table = scattered(rng, 9, 7), scattered(rng, 7, 12), rng.integers(12, size=(9, 5))
    product = left @ right
    columns, values = strongest(sparse(left), sparse(right.T).transposed(7), 12, 4)
    assert values == pytest.approx(-np.sort(-product)[:, :4])
    assert np.take_along_axis(product, columns, 1) * (values > 0) == pytest.approx(values)
    wanted = np.take_along_axis(product, table, 1)
    assert products_at(sparse(left), sparse(right), 12, table) == pytest.approx(wanted)
    assert sparse(product).at(table) == pytest.approx(wanted)
    assert dots(sparse(left), sparse(right.T), 7, table) == pytest.approx(wanted)


@pytest.mark.parametrize("seed", range(3))
def test_a_regression_is_near_the_exact_one(seed):
    rng = np.random.default_rng(seed)
    rows, vectors = scattered(rng, 8, 40) / 2, scattered(rng, 3, 40)
    chosen, similar = strongest(sparse(vectors), sparse(rows.T), 8, 5)
    found = regression(sparse(rows), 40, chosen, similar, 1.0)
    for theirs, products, weights in zip(rows[chosen], similar, found, strict=True):
        exact = np.linalg.solve(theirs @ theirs.T + np.eye(5), products)
        assert weights == pytest.approx(exact, abs=0.02)


def classified(vectors, wanted):
    curriculum = Curriculum(sparse(wanted[:, None] * 1.0), np.zeros((len(wanted), 1), int), 1)
    weights, held_out = curriculum.fit(sparse(vectors), vectors.shape[1], Recipe((), 2.0, 0.0, 0.0))
    return weights.at(np.zeros((vectors.shape[1], 1), int))[:, 0], held_out[:, 0]


def test_a_classifier_minimises_its_loss_and_holds_documents_out():
    rng = np.random.default_rng(0)
    vectors, wanted = scattered(rng, 60, 20) + 1e-3, rng.random(60) < 0.4
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)

    def loss(weights):
        scores = vectors @ weights
        return (np.where(wanted, 1 - scores, scores).clip(0) ** 2).sum() + 2 * weights @ weights

    weights, held_out = classified(vectors, wanted)
    assert loss(weights) == pytest.approx(minimize(loss, np.zeros(20)).fun, rel=0.02)
    wanted[7] = not wanted[7]
    _, changed = classified(vectors, wanted)
    assert changed[7] == held_out[7]
    assert (changed != held_out).sum() > 30


def test_a_network_learns_the_true_chances():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(30_000, 3)).astype(np.float32)
    true = 1 / (1 + np.exp(1 - 2 * features[:, 0] * features[:, 1]))
    network = Network.fit(features, rng.random(len(true)) < true, units=32, passes=10, decay=15)
    assert np.abs(chances(network.logits(features)) - true).mean() < 0.03
