"""Search takes the same words for equal as the label indexer. The examples are model-written."""

import pytest

from skoscope.retrieval.words import WordIndex, places_of, write_words
from skoscope.service.search.query import words_of


@pytest.mark.parametrize(
    ("language", "query", "text", "marked", "other"),
    [
        ("tr", "IRMAK", "bir ırmak", "ırmak", "nehir"),
        ("tr", "İstanbul'da", "İSTANBUL", "İSTANBUL", "Ankara'da"),
        ("fr", "Qu'œuvre", "l'oeuvre", "oeuvre", "qu'il"),
        ("fr", "économie", "l'e\u0301conomie", "e\u0301conomie", "l'eau"),
        ("it", "dell'acqua", "l’acqua", "acqua", "dell'aria"),
        ("el", "οικονομία", "Η ΟΙΚΟΝΟΜΙΑ", "ΟΙΚΟΝΟΜΙΑ", "νόμος"),
        ("fa", "کتاب", "كتاب خوب", "كتاب", "خوب"),
        ("he", "ספר", "סֵפֶר", "סֵפֶר", "בית"),
        ("ko", "경제", "한국의 경제는", "경제는", "교육을"),
        ("ko", "경제를", "경제가 좋다", "경제가", "교육을"),
        ("ja", "データ", "ﾃﾞｰﾀの分析", "ﾃﾞｰﾀ", "タデ"),
        ("ja", "タイ", "タイの経済", "タイ", "タイヤの交換"),
    ],
)
def test_a_word_is_found_and_marked(tmp_path, language, query, text, marked, other):
    write_words(tmp_path, [other, text], language)
    (word,) = words_of(query, language)
    assert WordIndex(tmp_path, language).frequencies(word).documents.tolist() == [1]
    assert [text[start:end] for start, end in places_of([word], text, language)] == [marked]
