"""The evidence for and against a new concept and its parent. The texts are model-written."""

import numpy as np
import pytest

from skoscope.indexing.advice.novelty import doubt
from skoscope.indexing.advice.parentage import Parentage
from skoscope.indexing.terminology.kinship import Kinship
from skoscope.indexing.terminology.label_words import LabelWords
from skoscope.model.arrays import Rows
from tests.indexing.matched import matched, phrase_at


def evidence(labels, term, subject):
    """Five documents have the term and the subject, and fifty have the last label as theirs."""
    corpus = matched(labels, [f"On {term}."] * 5 + ["Nothing."] * 50)
    subjects = Rows(np.arange(56), np.array([labels.index(subject)] * 5 + [len(labels) - 1] * 50))
    phrase = phrase_at(corpus, term)
    return corpus, subjects, phrase, Kinship(LabelWords(corpus)).of(phrase)


@pytest.mark.parametrize(
    ("term", "subject", "existing"),
    [
        ("Britain", "United Kingdom", 0),
        ("United States", "Other", 1),
        ("electron microscope", "Other", 2),
        ("bile acid", "Other", None),
    ],
)
def test_a_term_that_the_thesaurus_has_under_another_name_is_in_doubt(term, subject, existing):
    labels = ["United Kingdom", "United States of America", "Electron microscopy", "Other"]
    corpus, subjects, phrase, kin = evidence(labels, term, subject)
    found = doubt(corpus, subjects, corpus.phrases.documents[phrase], kin, term.istitle())
    assert (found and found.concept) == existing


def test_a_parent_is_weighed_by_its_words_and_by_the_documents():
    labels = ["Prices", "Food", "Oil prices", "Markets", "Muscles", "Other"]
    corpus, subjects, phrase, kin = evidence(labels, "food prices", "Markets")
    parentage, places = Parentage(corpus, subjects), corpus.places_of_phrase(phrase)
    head, modifier, narrower, confirmed, plain = (
        parentage.fit(places, kin, parent, 0.5) for parent in range(5)
    )
    assert min(head, confirmed) > plain > max(modifier, narrower)


def test_a_place_of_publication_is_incidental():
    corpus = matched(["Trade"], ["The trade of Peru. FAO, Rome, 1998."] * 3)
    found = [corpus.phrases.is_incidental(phrase_at(corpus, name)) for name in ("Rome", "Peru")]
    assert found == [True, False]
