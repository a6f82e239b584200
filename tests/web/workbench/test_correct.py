"""Correcting documents in the workbench."""

import pytest
from playwright.sync_api import expect

import skoscope

CORPUS = "notes"
NOTES = {"a": "Wheat and rye on sandy soil", "b": "<b>Apples</b> in store", "c": "Nothing known"}


@pytest.fixture
def own(folder):
    with skoscope.Workspace(folder, author="colleague") as workspace:
        workspace.add_corpus([{"id": id, "text": t} for id, t in NOTES.items()], name=CORPUS)
        yield workspace


def shows(page, id):
    expect(page.get_by_role("heading", name=f"Document {id}", exact=True)).to_be_visible()
    expect(page.locator(".correct [aria-busy=true]")).to_have_count(0)


def decided(own, id):
    return [
        [[concept.label for concept in part] for part in (each.accepted, each.added, each.rejected)]
        for each in own.corrections(CORPUS, id)
    ]


def test_by_keyboard_through_a_corpus_and_back(page, own, address):
    own.index(CORPUS)
    page.goto(f"{address}/#/correct?thesaurus=example&corpus={CORPUS}")
    shows(page, "c")  # the least sure
    page.get_by_label("Order").select_option("corpus")
    shows(page, "a")
    first, second, third = page.locator(".verdicts .name").all_inner_texts()
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Nothing is decided")
    page.keyboard.type("arnBarley\n")
    expect(page.get_by_role("listbox", name="Concepts", exact=True)).to_be_focused()
    page.keyboard.type("x\n")
    shows(page, "b")
    assert decided(own, "a") == [[[first], ["Barley"], [second, third]]]
    expect(page.locator(".text")).to_have_text(NOTES["b"])
    expect(page.locator(".tally")).to_contain_text("1 of 3 documents corrected")

    page.keyboard.type("anPea")
    page.keyboard.press("Escape")
    for key, id in ("s", "c"), ("b", "b"):
        page.keyboard.press(key)
        shows(page, id)
    page.reload()
    shows(page, "b")
    expect(page.locator(".verdicts li.yes .name")).to_have_text(["Apples"])
    expect(page.get_by_label("Add a concept")).to_have_value("Pea")
    assert decided(own, "b") == []

    page.keyboard.press("b")
    shows(page, "a")
    page.keyboard.press("z")
    expect(page.locator(".tally")).to_contain_text("0 of 3")
    assert decided(own, "a") == []


def test_a_colleagues_correction_is_shown_before_it_can_be_replaced(page, own, address):
    page.goto(f"{address}/#/correct?thesaurus=example&corpus={CORPUS}&document=b")
    shows(page, "b")
    own.correct(CORPUS, "b", reject="Apples", add="Rye")
    page.keyboard.type("a\n")
    expect(page.get_by_role("alert")).to_contain_text("colleague has corrected this document")
    shows(page, "b")
    page.keyboard.press("Enter")
    assert decided(own, "b") == [[[], ["Rye"], ["Apples"]]]
    page.keyboard.press("m")
    expect(page.get_by_role("heading", name="Document b")).to_have_count(0)
    assert decided(own, "b") == [[["Apples"], [], []]]


def test_labels_follow_the_language_and_the_page_fits_a_phone(page, own, address):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{address}/#/correct?thesaurus=example&corpus={CORPUS}&document=b")
    shows(page, "b")
    page.keyboard.type("anRye\n")
    expect(page.locator(".verdicts li.yes")).to_have_count(2)
    page.locator("select[name=language]").select_option("de")
    expect(page.locator(".verdicts li.yes .name")).to_have_text(["Äpfel", "Roggen"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
