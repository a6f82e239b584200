"""Words that say nothing of a subject: stock phrases, and the degrees of adjectives."""

import numpy as np
import pytest

from skoscope.indexing.morphology import Morphology
from skoscope.indexing.terms import find_terms


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("en", "Empirical analyses of zebras: theoretical implications", {"zebras"}),
        ("en", "A regression analysis", {"regression", "regression analysis"}),
        ("de", "Zebras: eine empirische Untersuchung", {"Zebras"}),
        ("fr", "Girafes : une analyse empirique", {"Girafes"}),
    ],
)
def test_a_stock_phrase_is_no_term(language, text, terms):
    assert set(find_terms([text], [language], np.arange(1), 1).wordings) == terms


@pytest.mark.parametrize(
    ("language", "noun", "form", "degrees"),
    [
        ("en", "good", "goods", "better best"),
        ("en", "fine", "fines", "finer finest"),
        ("de", "gut", "güter", "besser besseren besten"),
        ("nl", "goed", "goederen", "beter betere beste"),
    ],
)
def test_a_comparative_is_no_form_of_a_noun(language, noun, form, degrees):
    own, inflected, *others = Morphology(language).lemmas([noun, form, *degrees.split()])
    assert own == inflected
    assert own not in others
