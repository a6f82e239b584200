"""Aligning, reviewing, checking and using mappings in the browser."""

import json

import pytest
from playwright.sync_api import expect

import skoscope
from tests.mapped_thesauri import OURS, PARENTS, concept, load, mapping_file, stated
from tests.web.workbench.steps import figure, part, press

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def folder(tmp_path):
    with skoscope.Workspace(tmp_path / "workspace") as workspace:
        load(workspace, tmp_path, "ours", poodle=concept("o", "poodle", "dog", MARKUP))
        load(workspace, tmp_path, "theirs")
        lines = ({"text": "A text", "subjects": [OURS + name]} for name in ("dog", "poodle"))
        (tmp_path / "c.jsonl").write_text("\n".join(map(json.dumps, lines)))
        workspace.add_corpus(tmp_path / "c.jsonl", thesaurus="ours")
        return workspace.path


def mappings_in(folder):
    with skoscope.Workspace(folder) as workspace:
        return stated(workspace)


def test_from_an_alignment_to_a_file(page, folder, address):
    page.goto(f"{address}/#/mappings?thesaurus=ours")
    press(page, "Propose mappings")
    page.get_by_role("option", name="exact match Dog to Dog").click()
    chosen = part(page, "The chosen proposal")
    expect(part(page, "In ours").get_by_role("listitem")).to_have_text(["Animal", "Dog", MARKUP])
    expect(part(page, "In theirs").get_by_role("listitem")).to_have_text(["Animal", "Dog"])
    press(chosen, "Choose Hunting dog")
    expect(chosen).to_contain_text("Hunting dog in theirs means the same as Dog")
    press(chosen, "Narrower")
    expect(chosen).to_contain_text("Hunting dog in theirs is narrower than Dog")
    page.keyboard.press("a")
    expect(page.get_by_text("1 proposal accepted.")).to_be_visible()
    assert mappings_in(folder) == {"dog narrow hound"}

    page.get_by_label("Lowest score").select_option("0.7")
    press(page, "Accept 6 together")
    expect(page.get_by_text("6 mappings accepted.")).to_be_visible()
    page.goto(f"{address}/#/review?thesaurus=ours&state=accepted")
    page.get_by_role("option", name="exact match Cat to Cat").click()
    page.keyboard.press("u")
    expect(page.get_by_role("dialog")).to_contain_text("together with 5 others")
    press(page, "Cancel")
    assert len(mappings_in(folder)) == 7

    page.goto(f"{address}/#/mappings?thesaurus=ours")
    with page.expect_download() as saved:
        press(page.get_by_role("row", name="theirs"), "SSSOM")
    assert "o:dog\tDog\tskos:narrowMatch\tt:hound\tHunting dog" in saved.value.path().read_text()


def test_a_file_is_taken_in_checked_and_used(page, folder, address, tmp_path):
    file = mapping_file(tmp_path, *(f"{name} exact {name}" for name in PARENTS))
    page.goto(f"{address}/#/mappings?thesaurus=ours")
    page.get_by_label("A file of mappings").set_input_files(file)
    press(page, "Take it in")
    expect(page.get_by_text("7 mappings added.")).to_be_visible()
    press(page, "Translate the subjects")
    expect(figure(page, "Subjects lost")).to_have_text("50.0%")
    expect(page.get_by_role("link", name=MARKUP)).to_be_visible()

    retired = concept("t", "dog", more="; owl:deprecated true; dct:isReplacedBy t:hound")
    with skoscope.Workspace(folder) as workspace:
        load(workspace, tmp_path, "theirs", dog=retired, cat=concept("t", "cat", "tool"))
    page.reload()
    expect(page.get_by_role("heading", name="Look again at 2 mappings")).to_be_visible()
    press(page, "Use the replacement")
    expect(page.get_by_role("heading", name="Look again at 1 mapping")).to_be_visible()
    press(page.get_by_role("row", name='has moved from "Animal" to "Tool"'), "Keep")
    expect(page.get_by_role("heading", name="Look again")).to_have_count(0)
    assert {"dog exact hound", "cat exact cat"} < mappings_in(folder)


def test_compare_takes_a_file_of_mappings_and_lists_shared_terms_first(page, address, tmp_path):
    page.goto(f"{address}/#/compare?thesaurus=ours&how=others")
    expect(figure(page, "Terms on both sides")).to_have_text("0")
    file = mapping_file(tmp_path, "dog exact dog", "cat close cat", "saw broad tool")
    page.get_by_label("A file of mappings").set_input_files(file)
    expect(figure(page, "Terms on both sides")).to_have_text("2")
    terms = page.locator("tbody tr td:first-child")
    assert terms.all_inner_texts()[:2] == ["Cat", "Dog"]
    expect(terms.nth(2)).to_contain_text("only in")
