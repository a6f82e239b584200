"""Suggested parents in the dialog for a new concept."""

from playwright.sync_api import expect

from tests.service_process import RUNNING
from tests.web.workbench.steps import open_concept, part, press


def parents_of(address, label):
    found = RUNNING[address].api.get("/thesauri/example/concept", params={"concept": label})
    return sorted(parent["label"] for parent in found.json()["broader"])


def test_a_new_concept_goes_under_the_suggestion_that_is_ticked(page, address):
    page.goto(f"{address}/#/map?thesaurus=example")
    press(page, "New concept")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Preferred label").fill("Sprinkler irrigation")
    first = dialog.get_by_role("group", name="Parents").locator("label").first
    expect(first).to_contain_text('It holds "Drip irrigation"')
    expect(dialog.get_by_text("it becomes a top concept")).to_be_visible()
    first.check()
    expect(dialog.get_by_text("it becomes a top concept")).to_be_hidden()
    press(dialog, "Save")
    expect(dialog).to_be_hidden()
    assert parents_of(address, "Sprinkler irrigation") == ["Irrigation"]


def test_the_open_concept_stays_a_parent_and_a_taken_label_is_named(page, address):
    open_concept(page, address, "Cereal products")
    part(page, "Narrower").get_by_role("button").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Preferred label").fill("Milk")
    expect(dialog).to_contain_text('"Milk" is already a label of "Milk"')
    dialog.get_by_label("Preferred label").fill("Oat milk")
    expect(dialog).not_to_contain_text("already a label")
    dialog.get_by_role("checkbox", name="Milk").first.check()
    expect(dialog.get_by_role("checkbox", name="Cereal products").first).to_be_checked()
    press(dialog, "Save")
    expect(part(page, "Narrower")).to_contain_text("Oat milk")
    assert len(parents_of(address, "Oat milk")) == 2
