"""Likeness by words and letters, and the arithmetic that all views share."""

import math

import numpy as np
import pytest

from skoscope.indexing.likeness import concept_texts, search, vectors, views_of
from skoscope.indexing.likeness.vectors import DenseVectors
from skoscope.model.arrays import Rows
from tests.support import thesaurus_of

LABELS = ["Monetary policy", "Fiscal policy", "Café", "Dogs", "水污染"]
WORDS, LETTERS = views_of(LABELS)


def likeness(view, first, second):
    return view.vectors([first]).against(view.vectors([second])).item()


def invented(count, seed):
    random = np.random.default_rng(seed)
    words = ["".join(random.choice(list("abcdefgh"), 4)) for _ in range(60)]
    return [" ".join(random.choice(words, random.integers(4))) for _ in range(count)]


@pytest.fixture(params=["words", "letters", "dense"])
def sides(request, monkeypatch):
    """90 and 120 vectors, which are worked on in several blocks."""
    for name in "_CELLS_AT_ONCE", "_PAIRS_AT_ONCE", "_PAIRS_OF_TEXTS_AT_ONCE":
        monkeypatch.setattr(vectors, name, 500)
    if request.param == "dense":
        both = DenseVectors.unit(np.random.default_rng(0).normal(size=(210, 8)).astype("f4"))
    else:
        texts = invented(210, 0)
        both = views_of(texts[:100])[request.param == "letters"].vectors(texts)
    return both.take(np.arange(90)), both.take(np.arange(90, 210))


def in_groups(vectors, count):
    """The last group, and perhaps others, is empty."""
    groups = np.random.default_rng(1).integers(count - 1, size=len(vectors))
    return vectors.best(Rows.from_pairs(groups, np.arange(len(vectors)), count))


def assert_highest(found, cells):
    k = found.rows.shape[1]
    assert found.scores == pytest.approx(-np.sort(-cells.clip(0))[:, :k], abs=1e-5)
    queries, rows, scores = found.pairs()
    assert cells[queries, rows] == pytest.approx(scores, abs=1e-5)
    assert len({*zip(queries, rows, strict=True)}) == np.count_nonzero(found.scores)


@pytest.mark.parametrize("view", [WORDS, LETTERS], ids=["words", "letters"])
def test_case_accents_and_punctuation_are_ignored(view):
    assert likeness(view, "CAFE", "Café") == pytest.approx(1)
    assert likeness(view, "Policy, monetary!", "Monetary policy") == pytest.approx(1)


def test_a_common_word_counts_less_than_a_rare_one():
    rare, common = 1 + math.log(6 / 2), 1 + math.log(6 / 3)
    expected = common**2 / (rare**2 + common**2)
    assert likeness(WORDS, "Monetary policy", "Fiscal policies") == pytest.approx(expected)


def test_letters_find_a_misspelt_word_and_a_part_of_a_compound():
    assert likeness(WORDS, "Monetery", "Monetary") == 0
    assert likeness(LETTERS, "Monetery", "Monetary") > 0.4
    assert likeness(LETTERS, "Geldpolitik", "Politik") > 0.5


def test_chinese_is_compared_by_its_characters():
    assert likeness(WORDS, "水污染", "污染") == pytest.approx(math.sqrt(2 / 3))


def test_words_that_the_labels_lack_are_compared_too():
    assert likeness(WORDS, "Zebras", "zebra") == pytest.approx(1)
    assert likeness(WORDS, "Zebras", "Yaks") == 0


@pytest.mark.parametrize("text", ["", "  ", "?!", "\ud800"], ids=ascii)
def test_a_text_without_words_is_like_nothing(text):
    for view in WORDS, LETTERS:
        assert likeness(view, text, text) == 0
        assert view.vectors([text]).nearest(view.vectors(LABELS), 2).rows.tolist() == [[-1, -1]]


def test_either_side_may_be_empty():
    for view in views_of([], "no such language"):
        none, one = view.vectors([]), view.vectors(["dog"])
        assert one.nearest(none, 2).rows.tolist() == [[-1, -1]]
        assert one.best().nearest(none.best(), 2).rows.tolist() == [[-1, -1]]
        assert none.best().nearest(one.best(), 2).rows.shape == (0, 2)


@pytest.mark.parametrize("compiled", [False, True])
def test_neighbours_are_the_highest_of_all_pairs(sides, compiled, monkeypatch):
    first, second = sides
    monkeypatch.setattr(search, "_WORTH_COMPILING", 0 if compiled else 10**9)
    for queries in first, first.take(np.arange(9)):
        assert_highest(queries.nearest(second, 5), queries.against(second))


def test_a_search_that_stops_early_finds_the_rare_word_and_scores_in_full(monkeypatch):
    monkeypatch.setattr(search, "_POSTINGS_PER_QUERY", 1)
    monkeypatch.setattr(vectors, "_CELLS_AT_ONCE", 1)
    texts = [f"common word{n}" for n in range(100)]
    both = views_of(texts)[0].vectors(texts)
    found = both.nearest(both, 2)
    assert found.rows.tolist() == [[n, -1] for n in range(100)]
    assert found.scores[:, 0] == pytest.approx(1)


def test_given_pairs_have_the_likeness_that_they_have_among_all(sides):
    first, second = sides
    rows, others = np.random.default_rng(2).integers(90, size=(2, 1200))
    expected = first.against(second)[rows, others]
    assert first.paired(rows, second, others) == pytest.approx(expected, abs=1e-6)


def test_groups_are_as_alike_as_their_best_pair(sides):
    cells = sides[0].against(sides[1])
    first, second = in_groups(sides[0], 40), in_groups(sides[1], 70)
    expected = np.zeros((40, 70))
    for a, b in np.ndindex(40, 70):
        if (part := cells[np.ix_(first.groups[a], second.groups[b])]).size:
            expected[a, b] = part.max()
    rows, others = np.indices((40, 70)).reshape(2, -1)
    assert first.paired(rows, second, others) == pytest.approx(expected.ravel(), abs=1e-6)
    assert_highest(first.nearest(second, 3), expected)


def test_a_mean_is_weighted_and_of_length_one():
    two = WORDS.vectors(["dog"]).followed_by(WORDS.vectors(["cafe"]))
    mean = two.mean(Rows(np.array([0, 2, 2]), np.array([0, 1])), np.array([3, 4]))
    assert mean.against(two) == pytest.approx(np.array([[3 / 5, 4 / 5], [0, 0]]))


def test_a_text_is_not_its_own_neighbour_but_its_twin_is():
    texts = WORDS.vectors(["dog", "dog", "dog", "cafe"])
    assert texts.nearest(texts, 2).without_self().rows.tolist() == [[1], [0], [0], [-1]]


def test_a_concept_s_texts_are_those_of_the_language():
    thesaurus = thesaurus_of(
        """:a a skos:Concept; skos:altLabel "Canines"@en, "K9"; skos:editorialNote "Check"@en;
            skos:prefLabel "Dogs"@en-GB, "Hunde"@de; skos:definition "They bark."@en .
        :b a skos:Concept; skos:prefLabel "Katzen"@de ."""
    ).thesaurus
    labels = concept_texts(thesaurus, "en")
    assert (labels.texts[0], sorted(labels.texts)) == ("Dogs", ["Canines", "Dogs", "K9"])
    assert labels.groups.lengths.tolist() == [3, 0]
    assert concept_texts(thesaurus, None, "preferred").concepts.tolist() == [0, 0, 1]
    assert concept_texts(thesaurus, "en", "definitions").texts == ["They bark."]
    assert concept_texts(thesaurus, "de", "definitions").texts == []
