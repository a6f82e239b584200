import numpy as np
import pytest
from scipy.stats import ttest_rel

from skoscope.measures.lead import lead_interval
from skoscope.model.terms import DistinctiveTerms

EACH = 20


def one_term_throughout(documents):
    """Every document has the same term, equally often."""
    places = np.zeros(documents * EACH, np.int32)
    return DistinctiveTerms(
        wordings=["zebra"],
        languages=["en"],
        words=np.ones(1, int),
        weights=np.ones(1),
        spread=np.array([documents]),
        measured=np.arange(documents),
        corpus_size=documents,
        terms=places,
        documents=np.repeat(np.arange(documents), EACH),
        starts=places,
        ends=places,
    )


def test_with_documents_of_equal_weight_it_is_the_paired_t_interval():
    first, second = np.random.default_rng(0).random((2, 30, EACH)) < 0.4
    expected = ttest_rel(first.mean(axis=1), second.mean(axis=1)).confidence_interval()
    found = lead_interval(one_term_throughout(30), first.ravel(), second.ravel())
    assert found == pytest.approx(tuple(expected))


def test_two_documents_prove_no_lead():
    everything = np.ones(2 * EACH, bool)
    assert lead_interval(one_term_throughout(2), everything, ~everything) == (-1, 1)
