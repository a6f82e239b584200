"""Links, classes and sweeps against plain twins on Python sets."""

import math
from itertools import combinations, pairwise

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from skoscope.errors import LimitError
from skoscope.measures import cliques, cooccurrence
from skoscope.measures.clustering import classes_of
from skoscope.measures.cooccurrence import Links, associate
from skoscope.measures.sweep import correlations, intervals
from skoscope.model.arrays import Rows, offsets_of

TERMS = 9
PAIRS = list(combinations(range(TERMS), 2))
FORMULAS = {
    "tanimoto": lambda a, b: len(a & b) / len(a | b),
    "cosine": lambda a, b: len(a & b) / math.sqrt(len(a) * len(b)),
    "dice": lambda a, b: 2 * len(a & b) / (len(a) + len(b)),
}
corpora = st.lists(st.sets(st.integers(0, TERMS - 1)), min_size=1, max_size=12)
networks = st.lists(st.booleans(), min_size=len(PAIRS), max_size=len(PAIRS)).map(
    lambda flags: {pair for pair, flag in zip(PAIRS, flags, strict=True) if flag}
)


def rows_of(documents):
    values = np.array([term for document in documents for term in document], np.int32)
    return Rows(offsets_of(np.array([len(document) for document in documents])), values)


def links_of(pairs, terms=TERMS):
    first, second = np.array(sorted(pairs), np.int32).reshape(-1, 2).T
    return Links(terms, first, second, np.ones(len(first)))


def plain_links(documents, measure, threshold):
    having = [{n for n, terms in enumerate(documents) if term in terms} for term in range(TERMS)]
    met = [(a, b) for a, b in PAIRS if having[a] & having[b]]
    scores = {(a, b): FORMULAS[measure](having[a], having[b]) for a, b in met}
    return {pair: score for pair, score in scores.items() if score >= threshold}


def plain_cliques(pairs):
    subsets = (c for size in range(1, TERMS + 1) for c in combinations(range(TERMS), size))
    complete = [set(c) for c in subsets if all(pair in pairs for pair in combinations(c, 2))]
    return [clique for clique in complete if not any(clique < other for other in complete)]


def plain_single_link(pairs):
    classes = [{term} for term in range(TERMS)]
    for pair in map(set, pairs):
        joined = set().union(*(c for c in classes if c & pair))
        classes = [c for c in classes if not c & pair] + [joined]
    return classes


def plain_distance(first, second):
    def near(term, classes):
        return set().union(*(c for c in classes if term in c))

    both = [(near(term, first), near(term, second)) for term in range(TERMS)]
    return 1 - sum(len(a & b) / len(a | b) for a, b in both) / TERMS


TWINS = {"single-link": plain_single_link, "cliques": plain_cliques}


@pytest.mark.parametrize("measure", FORMULAS)
@given(corpora, st.sampled_from([0.01, 0.25, 0.5, 0.6, 1]), st.sampled_from([0, 4]))
def test_links_equal_the_twin(measure, documents, threshold, side):
    links = associate(rows_of(documents), TERMS, measure, threshold, side)
    wanted = plain_links(documents, measure, threshold)
    assert sorted(zip(links.first, links.second, links.similarities, strict=True)) == [
        (a, b, score) for (a, b), score in wanted.items() if not side or a < side <= b
    ]


def test_links_are_whole_across_blocks(monkeypatch):
    monkeypatch.setattr(cooccurrence, "_BLOCK_PAIRS", 70_000)
    links = associate(rows_of([range(1000)] * 2), 1000, "dice", 1)
    assert len(links) == len(np.unique(links.first * 1000 + links.second)) == math.comb(1000, 2)


def test_too_many_links_are_refused(monkeypatch):
    monkeypatch.setattr(cooccurrence, "MAX_LINKS", 1000)
    with pytest.raises(LimitError, match="More than 1,000 pairs"):
        associate(rows_of([range(100_000)]), 100_000, "dice", 1)


@pytest.mark.parametrize("method", TWINS)
@given(networks | st.sets(st.sampled_from(PAIRS), max_size=8))
def test_classes_equal_the_twin(method, pairs):
    classes = classes_of(links_of(pairs), method)
    found = [classes[number].tolist() for number in range(len(classes))]
    assert sorted(found) == sorted(map(sorted, TWINS[method](pairs)))
    assert (np.diff(classes.lengths) <= 0).all()


def test_a_long_chain_is_one_class():
    order = np.random.default_rng(0).permutation(100_000)
    chain = Links(len(order), order[:-1], order[1:], np.ones(len(order) - 1))
    assert classes_of(chain, "single-link").lengths.tolist() == [100_000]


def test_one_large_clique_takes_few_steps(monkeypatch):
    monkeypatch.setattr(cliques, "MAX_CLIQUE_STEPS", 5 * 500**2)
    links = links_of(combinations(range(500), 2), 500)
    assert classes_of(links, "cliques").lengths.tolist() == [500]


def moon_moser(triples):
    """A network with 3 ** triples maximal cliques, the most that there can be."""
    pairs = combinations(range(3 * triples), 2)
    return links_of([(a, b) for a, b in pairs if a // 3 != b // 3], 3 * triples)


def test_exponentially_many_cliques_are_found_or_refused(monkeypatch):
    assert len(classes_of(moon_moser(8), "cliques")) == 3**8
    with pytest.raises(LimitError, match="too dense"):
        classes_of(moon_moser(40), "cliques")
    monkeypatch.setattr(cliques, "MAX_CLIQUE_STEPS", 1000)
    with pytest.raises(LimitError, match="1,000 steps"):
        classes_of(moon_moser(8), "cliques")


@pytest.mark.parametrize("method", TWINS)
@given(corpora)
def test_a_sweep_equals_clustering_anew_at_each_threshold(method, documents):
    thresholds = [0.2, 0.4, 0.5, 1]
    links = associate(rows_of(documents), TERMS, "tanimoto", 0.2)
    rows = intervals(pa.array(list("abcdefghi")), links, method, thresholds)
    cuts = list(pairwise(plain_links(documents, "tanimoto", at) for at in thresholds))
    assert [row.similarities for row in rows] == [len(a) - len(b) for a, b in cuts]
    wanted = [plain_distance(TWINS[method](a), TWINS[method](b)) for a, b in cuts]
    assert [row.distance for row in rows] == pytest.approx(wanted)


def test_the_correlations_of_the_published_experiment():
    counts = [399, 674, 140, 257, 449, 75, 40, 718, 46, 24, 13, 16, 1225]
    thousandths = [312, 496, 92, 272, 302, 36, 119, 255, 19, 12, 8, 6, 684]
    found = correlations(counts, [distance / 1000 for distance in thousandths])
    assert found == pytest.approx((0.94, 0.90), abs=0.005)


def test_correlations_with_ties_and_without_variation():
    a, b = [3, 0, 0, 7, 3, 1], [0.5, 0, 0, 0.2, 0.1, 0.2]
    assert correlations(a, b) == pytest.approx((stats.pearsonr(a, b)[0], stats.spearmanr(a, b)[0]))
    assert correlations([0, 0], [0, 0]) == correlations([4], [0.1]) == (None, None)
