"""Missing concepts and synonyms. The texts are model-written."""

from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from skoscope.indexing.likeness import concept_texts, views_of
from skoscope.indexing.terminology.label_words import LabelWords
from skoscope.indexing.terminology.logistic import BIAS, logits
from skoscope.indexing.terminology.missing import MissingTerms
from skoscope.indexing.terminology.substitutions import substitutions
from skoscope.model.arrays import Rows
from tests.indexing.matched import matched, phrase_at

LABELS = ["Growth hormone", "Liver", "Kidney", "Blood pressure", "Microdata", "Maize"]
FRAMES = ["On {}.", "A note about {} in cows.", "What of {}?", "Cows, sheep and {}.", "{} of pigs."]
ODD_WORDS = "liver the of Bile acid (BA) GH 12 l'eau x ß İ 東京 + - . , é́ a_b d'Or"


def about(*subjects):
    return [frame.format(subject) for subject in subjects for frame in FRAMES]


def missing(labels, texts, subjects=None, language="en"):
    corpus = matched(labels, texts, language)
    names = concept_texts(corpus.thesaurus, language).texts
    views = views_of(names, language)
    likeness = SimpleNamespace(views=views, vectors=tuple(view.vectors(names) for view in views))
    terms = MissingTerms(corpus, likeness, subjects)
    return list(terms.concepts()), list(terms.synonyms())


def test_a_recurring_term_comes_first_and_its_parts_do_not_come():
    concepts, _ = missing(LABELS, about("liver", "bile acid", "kidney"))
    assert (concepts[0].wording, concepts[0].documents) == ("Bile acid", 5)
    assert {"Bile", "Acid", "Liver"}.isdisjoint(term.wording for term in concepts)


def test_a_mere_variant_of_a_label_is_not_proposed():
    concepts, synonyms = missing(LABELS, about("micro data", "livers", "pressure of blood"))
    wordings = {term.wording for term in concepts + synonyms}
    assert wordings.isdisjoint({"Micro data", "Livers", "Liver", "Pressure of blood"})
    assert "Micro data" in {term.wording for term in missing(["Liver"], about("micro data"))[0]}


def test_an_abbreviation_goes_to_its_concept_whether_that_is_old_or_new():
    concepts, synonyms = missing(LABELS, about("growth hormone (GH)", "bile salt pool (BSP)"))
    assert [(term.wording, LABELS[term.concept]) for term in synonyms] == [("GH", "Growth hormone")]
    assert '"growth hormone" in 5 documents' in synonyms[0].reason
    variants = {term.wording: term.variants for term in concepts}
    assert variants["Bile salt pool"] == ("BSP",)
    assert "BSP" not in variants


def test_an_abbreviation_with_two_meanings_is_no_synonym():
    texts = about("blood pressure (BP)", "boiling point (BP)")
    assert missing(LABELS, texts)[1] == []


def test_manual_subjects_show_a_synonym_but_a_narrower_term_stays_a_concept():
    texts = about("corn", "corn", "fatty liver", "fatty liver", "kidney")
    assigned = [LABELS.index(name) for name in ["Maize"] * 10 + ["Liver"] * 10 + ["Kidney"] * 5]
    concepts, synonyms = missing(LABELS, texts, Rows(np.arange(26), np.array(assigned)))
    assert [(term.wording, LABELS[term.concept]) for term in synonyms] == [("Corn", "Maize")]
    assert "gave this concept to 10 of them" in synonyms[0].reason
    assert "Fatty liver" in [term.wording for term in concepts]


def test_words_are_exchanged_only_as_other_concepts_exchange_them():
    labels = ["Kidney stone|Renal stone", "Kidney cyst|Renal cyst", "Kidney cortex", "Liver cortex"]
    corpus = matched(labels, about("renal cortex", "renal cyst"))
    phrases = np.array([phrase_at(corpus, words) for words in ("renal cortex", "renal cyst")])
    found = substitutions(LabelWords(corpus), phrases)
    assert list(zip(*found, strict=True)) == [(0, 2, 2), (1, 1, 1)]


def test_no_row_is_judged_by_its_own_outcome():
    random = np.random.default_rng(0)
    noise = {str(column): random.normal(size=200) for column in range(60)}
    wanted, known = random.random(200) < 0.5, np.ones(200, np.bool_)
    assert ((logits(noise, known, wanted, {BIAS: 0}, 3) > 0) == wanted).mean() < 0.6
    telling = noise | {"signal": wanted + random.normal(0, 0.2, 200)}
    assert ((logits(telling, known, wanted, {BIAS: 0}, 3) > 0) == wanted).mean() > 0.9


@pytest.mark.parametrize("language", ["en", "ja", "xx", pytest.param("de", marks=pytest.mark.slow)])
def test_any_texts_give_ranked_lists_without_repeats(language):
    random = Random(language)
    words = [*ODD_WORDS.split(), "\n\n"]
    for count, length in (1, 0), (1, 3), (3, 1), (4, 6), (40, 12), (60, 30):
        texts = [" ".join(random.choices(words, k=length)) for _ in range(count)]
        concepts, synonyms = missing([*LABELS, "(?)", "The"], texts, language=language)
        wordings = [term.wording for term in concepts + synonyms]
        assert len(set(wordings)) == len(wordings)
        for terms in concepts, synonyms:
            chances = [term.probability for term in terms]
            assert chances == sorted(chances, reverse=True)
            assert all(0 < chance < 1 for chance in chances)
