"""Wordings follow the thesaurus's number and capitals. The texts are model-written."""

import pytest

from skoscope.indexing.terminology.label_forms import LabelForms
from tests.indexing.matched import matched, phrase_at

BONDS = [
    "Prices of green bonds and of banks rose.",
    "Who buys a green bond from banks?",
    "Green bonds, loans and banks.",
    "A market for green bonds and for loans.",
]


def wording(labels, texts, words, language="en"):
    corpus = matched(labels, texts, language)
    return LabelForms(corpus).wording(phrase_at(corpus, words))


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Bank", "Loan", "Interest rate"], "Green bond"),
        (["Banks", "Loans", "Interest Rates"], "Green Bonds"),
        (["banks", "loans", "interest rates"], "green bonds"),
        (["BANKS", "LOANS", "INTEREST RATES"], "GREEN BONDS"),
        (["Banks", "Loans", "Junk bond", "Public bond"], "Green bond"),
    ],
)
def test_a_wording_has_the_number_and_the_capitals_of_the_labels(labels, expected):
    assert wording(labels, BONDS, "green bonds") == expected


@pytest.mark.parametrize("words", ["World Bank", "mRNA", "OECD countries", "Taylor rule"])
def test_names_and_acronyms_keep_their_capitals(words):
    texts = [f"{start} {words} in some detail." for start in ("We study the", "On the", "See the")]
    assert wording(["loans", "interest rates"], texts, words) == words


def test_a_species_keeps_its_small_letter():
    texts = [f"{start} Saimiri sciureus at night." for start in ("Calls of", "Sleep in", "We fed")]
    assert wording(["Heart Rate", "Body Weight"], texts, "Saimiri sciureus") == "Saimiri sciureus"


def test_capitals_of_a_heading_are_not_kept():
    texts = ["The Rise of Green Bonds in Asian Markets"] * 3 + BONDS[:2]
    assert wording(["Bank", "Interest rate"], texts, "Green Bonds") == "Green bond"


@pytest.mark.slow
def test_a_finnish_noun_comes_in_the_nominative_plural():
    texts = ["Kysyin lähikirjastosta.", "Kävin lähikirjastossa.", "Lainasin lähikirjastosta."]
    labels = ["yleiset kirjastot", "koulukirjastot", "musiikkikirjastot"]
    assert wording(labels, texts, "lähikirjastossa", "fi") == "lähikirjastot"


@pytest.mark.slow
def test_a_german_adjective_agrees_with_its_noun():
    texts = [f"{start} Kalten Krieg." for start in ("Spione im", "Alltag im", "Nach dem")]
    labels = ["Dreißigjähriger Krieg", "Totaler Krieg", "Frieden"]
    assert wording(labels, texts, "Kalten Krieg", "de") == "Kalter Krieg"


@pytest.mark.parametrize(
    ("words", "pattern", "whole"),
    [
        ("green bonds", "On green bonds for {}.", True),
        ("Zealand", "Sheep of New Zealand for {}.", False),
        ("wiki", "See https://example.org/wiki/{} now.", False),
        ("Boulder", "Ames, J., 1994. On {}. Boulder, 120 pp.", False),
        (
            "rights",
            "On {}. Copyright by the press, all rights are kept by the authors alone.",
            False,
        ),
        ("et al", "As with {} (Ames et al) before.", False),
    ],
)
def test_only_a_noun_phrase_of_the_running_text_is_whole(words, pattern, whole):
    corpus = matched(["Loan"], [pattern.format(word) for word in ("wool", "milk", "meat", "fish")])
    assert LabelForms(corpus).is_whole(phrase_at(corpus, words)) is whole
