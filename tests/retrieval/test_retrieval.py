"""The inverted index and the matching functions, against dense twins."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from skoscope.model.annotations import Annotations
from skoscope.model.arrays import Rows, offsets_of
from skoscope.retrieval.matching import MATCHINGS, matched
from skoscope.retrieval.passages import excerpt
from skoscope.retrieval.postings import Postings, Scored


def dense_scores(counts, query, matching):
    having, lengths = np.maximum((counts > 0).sum(0), 1), counts.sum(1, keepdims=True)
    if matching == "bm25":
        tf = counts * 2.2 / (counts + 1.2 * (0.25 + 0.75 * lengths / (lengths.mean() or 1)))
        return tf * np.log(1 + (len(counts) - having + 0.5) / (having + 0.5)) @ query
    vectors = counts * np.log10(len(counts) / having)
    xy, xx, yy = vectors @ query, (vectors**2).sum(1), query @ query
    with np.errstate(invalid="ignore"):
        formulas = {
            "scalar": xy,
            "cosine": xy / np.sqrt(xx * yy),
            "dice": 2 * xy / (xx + yy),
            "jaccard": xy / (xx + yy - xy),
        }
    return np.nan_to_num(formulas[matching])


@pytest.mark.parametrize("matching", MATCHINGS)
@pytest.mark.parametrize("density", [0, 0.005, 0.3, 1])
@pytest.mark.parametrize("asked", [1, 4, 80])
def test_each_matching_function_equals_its_dense_twin(matching, density, asked):
    chance = np.random.default_rng(asked)
    counts = chance.integers(1, 5, (600, 90)) * (chance.random((600, 90)) < density)
    documents, concepts = counts.nonzero()
    rows = Rows(offsets_of((counts > 0).sum(1)), concepts)
    annotations = Annotations(rows, np.ones(len(concepts)), counts[documents, concepts])
    weighting = ("bm25", "bm25") if matching == "bm25" else ("raw", "plain")
    wanted, query = chance.choice(90, asked, replace=False), np.zeros(90)
    query[wanted] = chance.random(asked)
    found = matched(Postings.build(annotations, 90, *weighting), wanted, query[wanted], matching)
    assert found.documents.tolist() == np.flatnonzero(counts[:, wanted].any(1)).tolist()
    assert found.scores == pytest.approx(dense_scores(counts, query, matching)[found.documents])


@given(st.lists(st.integers(0, 9), max_size=300), st.integers(1, 12))
def test_the_best_are_the_start_of_a_stable_sort(scores, count):
    best = Scored(np.arange(len(scores)), np.array(scores, float)).best(count)
    assert best.tolist() == sorted(range(len(scores)), key=lambda n: -scores[n])[:count]


def test_a_passage_is_the_stretch_with_the_most_different_matches():
    text = "sun " + "filler " * 100 + "the sun\n\n and  moon " + "filler " * 100
    places = [(0, 3), (708, 711), (719, 723), (720, 722)]
    line = excerpt(text, places).marked()
    assert line.startswith("… filler ")
    assert line.endswith(" filler …")
    assert "the [sun] and [moon] filler" in line
    assert excerpt("", []).marked() == ""
