"""Lemmas, compounds and names: a label matches its own forms, and no other word."""

import random

import pytest

from skoscope.indexing.morphology import stop_words
from skoscope.indexing.word_set import Letters, WordSet
from tests.indexing.labelled import found


@pytest.mark.parametrize(
    ("language", "label", "own", "others"),
    [
        ("fi", "kirjareppu", "kirjarepuissa", "Kirjat ja kirja"),
        ("fi", "Suomenlinna", "Suomenlinnassa", "Suomessa"),
        ("fi", "tiedontarve", "tiedontarpeen", "tietoa"),
        ("fi", "muinaismuistolaki", "muinaismuistolain", "muinaismuistoja"),
        ("fi", "laki", "lain", "lainat"),
        ("fi", "tee", "teetä", "tehdä, tehty"),
        ("fi", "oleva", "oleva", "onko, olen, ovat"),
        ("fi", "jollat", "jollat", "joka"),
        ("fi", "työ", "työssä", "teillä"),
        ("fi", "Vehkalahti", "Vehkalahdella", "vehkat"),
        ("fi", "Zimbabwe", "Zimbabwessa", "Zimmer"),
        ("de", "Drohnenhafen", "Drohnenhäfen", "Drohnen"),
        ("de", "Schaft", "des Schafts", "Gesellschaft, Mannschaften"),
        ("de", "Ende", "am Ende", "arbeitende, Studierende"),
        ("sv", "ande", "andar", "en jämförande studie av förhållanden"),
        ("sv", "skap", "skap", "vetenskap, medborgarskapet"),
        ("es", "trabajo", "el trabajo", "el tratado"),
        ("fr", "État", "un état", "il était"),
    ],
)
def test_a_label_matches_its_own_forms_alone(language, label, own, others):
    assert list(found([label], own, language)) == [label]
    assert found([label], others, language) == {}


def test_a_name_is_no_form_of_a_word_where_capitals_mark_names():
    labels = ["stad", "Nyen"]
    assert found(labels, "Nya hus och ett nytt torg", "sv") == {}
    assert found(labels, "Nyen grundades. Han kom till Nyen.", "sv") == {"Nyen": ["Nyen", "Nyen"]}


def test_a_name_is_inflected_but_ends_no_compound():
    labels = ["kaupungit", "vuoret", "Lahti", "Alpit"]
    assert set(found(labels, "Asuin Lahdessa ja Alpeilla", "fi")) == {"Lahti", "Alpit"}
    assert found(labels, "merenlahti", "fi") == {}


def test_capitals_mark_no_names_where_most_labels_have_them():
    assert found(["Taxes", "Banks", "e-mail"], "a tax") == {"Taxes": ["tax"]}


def test_misread_stop_lists_are_mended():
    assert "nasıl" in stop_words("tr")
    assert "også" in stop_words("nb")


def test_a_word_set_has_its_words_wherever_they_stand():
    draw = random.Random(0)
    words = ["".join(draw.choices("abä經", k=draw.randint(1, 7))) for _ in range(300)]
    kept, letters = set(words[:150]), Letters([f"x{word}" for word in words])
    has = WordSet.of(kept).has
    assert has(letters.hashes(letters.starts + 1, letters.ends)).tolist() == [
        word in kept for word in words
    ]
    assert has(letters.hashes(letters.starts + 1, letters.ends - 1, "a")).tolist() == [
        word[:-1] + "a" in kept for word in words
    ]
