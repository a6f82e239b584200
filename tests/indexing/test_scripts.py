"""Labels are found as a reader of the script would find them. The examples are model-written."""

import random
import unicodedata

import numpy as np
import pytest

from skoscope.indexing.reach.concordance import Concordance
from skoscope.indexing.reach.phrases import Repertoire
from skoscope.indexing.tokens import FORM_ENCODING, tokenise
from skoscope.model.texts import folded_list
from tests.indexing.labelled import described, flat_thesaurus, found, indexer_of

FOUND = [
    ("fr", "eau", "L’eau est rare", "eau"),
    ("fr", "cours d'eau", "les cours d’eau", "cours d’eau"),
    ("fr", "L'économie", "de l'économie", "l'économie"),
    ("fr", "prix d'achat", "le prix de l'achat", "prix de l'achat"),
    ("fr", "économie", "Economie du sport", "Economie"),
    ("fr", "électricité", "L'ELECTRICITE EN FRANCE", "ELECTRICITE"),
    ("fr", "marché du travail", "LE MARCHE DU TRAVAIL", "MARCHE DU TRAVAIL"),
    ("fr", "Épernay", "à Epernay", "Epernay"),
    ("fr", "œuvre", "des oeuvres rares", "oeuvres"),
    ("fr", "main-d'oeuvre", "la main-d’œuvre", "main-d’œuvre"),
    ("it", "università", "DELL'UNIVERSITA' DI PISA", "UNIVERSITA"),
    ("ca", "col·legi", "els col·legis", "col·legis"),
    ("es", "educación", "LA EDUCACION EN CHILE", "EDUCACION"),
    ("el", "οικονομία", "ΤΗΣ ΟΙΚΟΝΟΜΙΑΣ ΜΑΣ", "ΟΙΚΟΝΟΜΙΑΣ"),
    ("el", "νομός", "Ο ΝΟΜΟΣ ΧΑΝΙΩΝ", "ΝΟΜΟΣ"),
    ("tr", "Irmak", "bir ırmak", "ırmak"),
    ("tr", "ısı", "Isı yalıtımı", "Isı"),
    ("tr", "İstanbul", "İSTANBUL'DA", "İSTANBUL"),
    ("tr", "internet", "Internet", "Internet"),
    ("az", "işıq", "İŞIQ", "İŞIQ"),
    ("de", "Straße", "DIE STRASSE", "STRASSE"),
    ("en", "encyclopaedia", "an encyclopædia", "encyclopædia"),
    ("ro", "știință", "o ştiinţă", "ştiinţă"),
    ("ru", "ёлка", "две елки", "елки"),
    ("ru", "замок", "за\u0301мок", "за\u0301мок"),
    ("uk", "м'ясо", "без мʼяса", "мʼяса"),
    ("ar", "مدرسة", "مَدْرَسَة", "مَدْرَسَة"),
    ("ar", "اقتصاد", "الإقتصاد", "الإقتصاد"),
    ("ar", "كتاب", "كتـــاب", "كتـــاب"),
    ("fa", "کتاب", "كتاب خوب", "كتاب"),
    ("fa", "کووید 19", "كوويد ۱۹", "كوويد ۱۹"),
    ("he", "ספר", "סֵפֶר", "סֵפֶר"),
    ("ko", "경제", "한국의 경제는 성장했다", "경제는"),
    ("ko", "학생", "학생들에게는", "학생들에게는"),
    ("ko", "민주주의", "민주주의의 위기", "민주주의의"),
    ("ko", "물", "물을 마시다", "물을"),
    ("ja", "データ", "ﾃﾞｰﾀの分析", "ﾃﾞｰﾀ"),
    ("ja", "データ分析", "テ\u3099ータ分析の例", "テ\u3099ータ分析"),
    ("ja", "コンピュータ", "コンピューターを使う", "コンピューター"),
    ("ja", "ソフト", "PCソフト", "ソフト"),
]
NOT_FOUND = [
    ("fr", "C", "C'est ainsi"),
    ("fr", "L", "L’eau"),
    ("fr", "marché", "la marche"),
    ("fr", "marché", "Marche rapide"),
    ("it", "Dell", "Dell'acqua"),
    ("ca", "L", "PORTA'L"),
    ("el", "νομός", "ο νόμος"),
    ("tr", "sır", "sir"),
    ("tr", "Nin", "Türkiye'nin"),
    ("ko", "물", "물가"),
    ("ko", "철", "철도"),
    ("ko", "경제", "경제은"),
    ("ja", "タイ", "タイヤの交換"),
    ("ja", "パン", "ﾊﾟﾝﾀﾞを見た"),
    ("ja", "ビル", "ビール"),
]


@pytest.fixture(scope="module", params=dict.fromkeys(row[0] for row in FOUND))
def language(request):
    """One after the other, so that each dictionary is read once."""
    return request.param


def examples(rows, language):
    return [row[1:] for row in rows if row[0] == language]


def test_labels_are_found_at_their_places_and_not_in_other_words(language):
    for label, text, words in examples(FOUND, language):
        assert found([label], text, language) == {label: [words]}
    for label, text in examples(NOT_FOUND, language):
        assert found([label], text, language) == {}


def test_a_korean_label_that_ends_like_a_particle_is_not_shortened():
    assert list(found(["고양", "고양이"], "고양이", "ko")) == ["고양이"]


def test_a_particle_within_one_label_hides_no_other():
    assert list(found(["삶의 질", "생활", "생활의 질"], "생활의 기쁨", "ko")) == ["생활"]


def test_korean_and_katakana_compounds_count_for_their_last_part():
    assert found(["경제"], "한국경제는", "ko") == {"경제": ["한국경제는"]}
    assert list(found(["ネットワーク"], "コンピュータネットワーク", "ja")) == ["ネットワーク"]
    assert found(["レート"], "チョコレート", "ja") == {}


def test_a_block_is_compared_with_labels_in_the_letters_of_the_language():
    assert found(["Irmak"], "ırmaklar", "tr", [(0, "block", "ırmak", "tr")]) == {}


def test_a_preview_reaches_the_text_and_an_update_finds_the_label(language):
    before = indexer_of(["zzz"], language)
    for label, text, _ in examples(FOUND, language):
        before.annotate([text])
        after = before.updated(*flat_thesaurus(["zzz", label], language), [])
        concordance = Concordance.build([(np.arange(2), [text, "qqq"])], language)
        phrases = Repertoire(after).differences(Repertoire(before))
        assert concordance.reached(phrases, 2).tolist() == [True, False], text
        assert [row[0] for row in described(after.annotate([text]), 0)] == [1], text


def test_decomposing_a_text_changes_nothing_but_its_offsets(language):
    chance = random.Random(language)
    labels, texts, _ = zip(*examples(FOUND, language), strict=True)
    indexer = indexer_of(labels, language)
    for _ in range(30):
        text = chance.choice([" ", ", ", ".\n"]).join(chance.choices(texts, k=4))
        seen = []
        for form in "NFC", "NFD":
            written = unicodedata.normalize(form, text)
            matches = indexer.match([written])
            places = zip(matches.concepts, matches.starts, matches.ends, strict=True)
            seen.append([(c, unicodedata.normalize("NFC", written[a:b])) for c, a, b in places])
        assert seen[0] == seen[1] != []


@pytest.mark.parametrize("code", ["", "fr", "it", "ca", "tr", "uk", "ja"])
def test_tokens_lie_in_order_where_their_forms_are(code):
    chance = random.Random(code)
    letters = [*"ldLsqué'’ʼ· .-\nİıм1タｰﾞの経경\u3099\u0301\xad", "qu'", "dell'"]
    texts = ["".join(chance.choices(letters, k=chance.randrange(12))) for _ in range(500)]
    tokens = tokenise(texts, language=code)
    for number, text in enumerate(texts):
        end = 0
        for token in range(*tokens.offsets[number : number + 2]):
            assert end <= tokens.starts[token] < (end := tokens.ends[token]) <= len(text)
            form = tokens.distinct_forms[tokens.forms[token]].decode(FORM_ENCODING)
            assert form == text[tokens.starts[token] : end]


@pytest.mark.parametrize(
    "pair", ["ISI ısı", "Œuvre oeuvre", "ΝΟΜΟΣ νόμος", "كتاب کتاب", "ﾃﾞｰﾀ データ", "STRAẞE strasse"]
)
def test_look_ups_take_variants_for_the_same(pair):
    assert len(set(folded_list(pair.split()))) == 1


@pytest.mark.parametrize("pair", ["パン バン", "कुल कल", "ป่า ป้า"])
def test_look_ups_keep_the_marks_that_make_another_letter(pair):
    assert len(set(folded_list(pair.split()))) == 2
