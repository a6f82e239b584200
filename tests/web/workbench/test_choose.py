from pathlib import Path

from playwright.sync_api import expect

from tests.support import turtle_file
from tests.web.workbench.steps import press


def test_files_are_ranked_beside_the_workspaces_thesaurus(page, shared_address, tmp_path):
    few = turtle_file(tmp_path, ':a a skos:Concept ; skos:prefLabel "wheat"@en .', "grain.ttl")
    other = turtle_file(tmp_path, ':v a skos:Concept ; skos:prefLabel "vehnä"@fi .', "vilja.ttl")
    page.goto(f"{shared_address}/#/start")
    page.get_by_role("link", name="Best fit").click()
    expect(page.get_by_text("This needs at least two thesauri")).to_be_visible()

    page.get_by_label("Thesaurus files").set_input_files([few, other])
    expect(page.locator(".ranking-answer")).to_contain_text(
        "example fits best, and its lead is clear"
    )
    rows = page.locator(".card", has_text="The ranking").locator("tbody tr")
    expect(rows).to_contain_text(["1example", "2grain", "No labels in the corpus"])
    expect(page.get_by_role("cell", name="example and grain")).to_be_visible()

    with page.expect_download() as saved:
        press(page, "Download the report")
    assert "example fits best" in Path(saved.value.path()).read_text("utf-8")

    page.get_by_role("checkbox", name="example").uncheck()
    expect(page.locator(".ranking-answer")).to_contain_text(
        "grain is the only thesaurus that is ranked"
    )
    page.go_back()
    expect(page.locator(".ranking-answer")).to_contain_text("example fits best")
