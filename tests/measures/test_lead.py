import numpy as np
import pytest
from scipy.stats import ttest_rel

from skoscope.measures.lead import lead_interval


def test_with_documents_of_equal_weight_it_is_the_paired_t_interval():
    first, second = np.random.default_rng(0).random((2, 12))
    expected = ttest_rel(first, second).confidence_interval()
    assert lead_interval(first, second, np.ones(12)) == pytest.approx(tuple(expected))


def test_it_holds_the_true_lead_in_about_95_samples_of_100():
    random = np.random.default_rng(1)
    totals = random.gamma(2, size=50_000)
    first, second = totals * random.beta(4, 4, 50_000), totals * random.beta(3, 4, 50_000)
    lead = (first - second).sum() / totals.sum()
    samples = random.integers(50_000, size=(1_000, 60))
    intervals = [lead_interval(first[rows], second[rows], totals[rows]) for rows in samples]
    assert 920 <= sum(low <= lead <= high for low, high in intervals) <= 975


def test_one_document_proves_no_lead():
    assert lead_interval(np.array([1.0, 0]), np.zeros(2), np.array([1.0, 0])) == (-1, 1)
