import pytest

from skoscope.errors import InputError
from skoscope.indexing import language
from skoscope.indexing.language import detect_language

ENGLISH = "The price of oil and the wages of those who drill for it"
GERMAN = "Der Preis für das Öl und die Löhne der Arbeiter, die es fördern"


@pytest.mark.parametrize("candidates", [["en", "de"], ["de", "en"]])
@pytest.mark.parametrize(("text", "expected"), [(ENGLISH, "en"), (GERMAN, "de")])
def test_stop_words_decide_without_a_dictionary(monkeypatch, candidates, text, expected):
    monkeypatch.delattr(language, "Morphology")
    assert detect_language([text], candidates) == expected


def test_the_lemmatiser_decides_where_there_are_no_stop_words():
    assert detect_language(["Steigende Löhne", "Hohe Steuern"], ["en", "de"]) == "de"
    assert detect_language(["Rising wages", "Higher taxes"], ["de", "en"]) == "en"


def test_the_whole_corpus_is_sampled():
    assert detect_language([ENGLISH] * 300 + [GERMAN] * 3000, ["en", "de"]) == "de"


@pytest.mark.parametrize("texts", [[], [""], ["1984"]])
def test_without_words_the_first_candidate_is_taken(texts):
    assert detect_language(texts, ["de", "en"]) == "de"


def test_a_single_candidate_is_taken_whatever_the_text():
    assert detect_language([ENGLISH], ["fi"]) == "fi"


def test_no_candidate_is_an_error():
    with pytest.raises(InputError, match="`language`"):
        detect_language([ENGLISH], [])
