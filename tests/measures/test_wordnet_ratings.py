"""WordNet 3.0 as Debian ships it, and Miller and Charles's ratings."""

import numpy as np
import pytest

import skoscope
from benchmarks.evidence import ratings


@pytest.fixture(scope="module")
def wordnet(missing):
    if not (ratings.WORDNET / "data.noun").exists():
        missing("no WordNet: install wordnet-base")
    with skoscope.Workspace() as workspace:
        yield workspace, workspace.load(ratings.WORDNET)


def test_every_noun_is_loaded_below_entity(wordnet):
    workspace, loaded = wordnet
    assert (loaded.concepts, loaded.broader, loaded.warnings) == (82_115, 75_850 + 8_577, ())
    revision = workspace.revision()
    assert revision.concept(revision.hierarchy.root).label == "entity"
    assert revision.names.find("dog.n.01") == revision.names.find("wn:02084071-n")


def test_correlations_reach_the_published_ones_and_equal_nltk_s(wordnet, data):
    workspace, _ = wordnet
    pairs = ratings.rated_pairs(data / ratings.RATINGS)
    brown = ratings.own_counts(data / ratings.BROWN, workspace.revision())
    found = {
        run: np.corrcoef(scores, [rating for *_, rating in pairs])[0, 1]
        for run, scores in ratings.word_scores(workspace, pairs, brown).items()
    }
    nltk = {
        ("leacock-chodorow", ""): 0.779,
        ("resnik", "Brown"): 0.814,
        ("lin", "Brown"): 0.835,
        ("jiang-conrath", "Brown"): -0.870,
    }
    assert {run: found[run] for run in nltk} == pytest.approx(nltk, abs=0.0005)
    short = [run for run, r in ratings.PUBLISHED.items() if found[run] * np.sign(r) < abs(r) - 0.03]
    assert short == [("leacock-chodorow", "")]  # docs/methods/evidence.md says why
