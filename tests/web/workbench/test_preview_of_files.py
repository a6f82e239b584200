"""Start shows how files are read before it stores them."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.service_thread import serving
from tests.web.workbench.steps import figure, part, press
from tests.web.workbench.test_start import DOCUMENTS, THESAURUS, drop

pytestmark = pytest.mark.slow

NEWS = """Headline,Story,Keywords
Harvest,The wheat and the barley were cut early because the summer was dry.,Wheat; Barley
Orchards,Apples ripened two weeks late in most of the valley this year.,Apples
"""


@pytest.fixture
def service(page, tmp_path):
    with serving(tmp_path / "empty") as service:
        page.goto(service.url)
        yield service


def holdings(service):
    status = service.api.get("/status").json()
    return status["thesauri"], status["corpora"]


def documents(page):
    return part(page, "How the documents are read")


def test_both_sides_are_shown_first_and_a_changed_role_is_stored(page, service):
    drop(page, "corpus-file", "news.csv", NEWS)
    page.locator("[name=thesaurus-file]").set_input_files(THESAURUS)
    expect(part(page, "How the thesaurus is read")).to_contain_text("would have 152 concepts")
    expect(documents(page)).to_contain_text("2 documents with 3 manual subjects")
    expect(page.get_by_label("Role of Story")).to_have_value("text")
    page.get_by_label("Role of Keywords").select_option("metadata")
    expect(documents(page)).to_contain_text("2 documents with no manual subjects")
    assert holdings(service) == ([], [])

    press(page, "Measure the fit")
    expect(figure(page, "0 without a concept")).to_have_text("2")
    assert service.api.get("/corpora").json()["items"][0]["sets"] == ["auto"]
    press(page, "Details")
    expect(page.get_by_role("dialog")).to_contain_text('Kept as metadata: "Keywords"')


def test_a_table_that_cannot_be_read_shows_its_columns_to_choose_from(page, address):
    page.goto(address)
    drop(page, "corpus-file", "notes.csv", "title,subjects\n<b>Wheat</b> and barley,Astronomy\n")
    expect(documents(page).get_by_role("alert")).to_contain_text("No subject")
    expect(documents(page)).to_contain_text("<b>Wheat</b> and barley")
    page.get_by_label("Role of subjects").select_option("ignored")
    expect(documents(page)).to_contain_text("1 document with no manual subjects")
    press(page, "Measure the fit")
    expect(page.locator(".toast")).to_contain_text("The fit of example and notes is measured")


def test_the_columns_of_a_thesaurus_are_chosen(page, service):
    drop(page, "thesaurus-file", "sky.csv", "label,Xyz\nPlanets,Wanderers\nMars,Red planet\n")
    page.get_by_label("Role of Xyz").select_option("altLabel")
    page.get_by_label("Language of Xyz").fill("en")
    page.get_by_label("Language of Xyz").blur()
    expect(part(page, "How the thesaurus is read")).to_contain_text('labels from "Xyz" (en)')
    press(page, "Measure the fit")
    expect(page.locator(".toast")).to_contain_text("sky is loaded")
    found = service.api.get("/thesauri/sky/concept", params={"concept": "Red planet"})
    assert found.json()["label"].startswith("Mars")


def test_a_second_try_uses_the_changed_options(page, address):
    page.goto(address)
    drop(page, "corpus-file", "notes.csv", "text\nWeizen und Gerste\nMais und Weizen\n")
    page.get_by_text("More options", exact=True).click()
    page.get_by_label("Name of the corpus").fill("example-documents")
    press(page, "Measure the fit")
    expect(page.get_by_role("alert")).to_contain_text("other documents exists")
    page.get_by_label("Name of the corpus").fill("notizen")
    page.get_by_label("Language of the documents").fill("de")
    press(page, "Measure the fit")
    expect(page.locator(".toast")).to_contain_text("The fit of example and notizen is measured")
    assert "language=de" in page.url


def test_a_reload_drops_no_file(page, service):
    page.locator("[name=thesaurus-file]").set_input_files(THESAURUS)
    page.locator("[name=corpus-file]").set_input_files(DOCUMENTS)
    expect(documents(page)).to_contain_text("100 documents")
    page.reload()
    expect(documents(page)).to_contain_text("100 documents")
    with page.expect_request(lambda r: r.method == "GET" and "/jobs/" in r.url):
        press(page, "Measure the fit")
    page.reload()
    expect(figure(page, "Precision")).to_contain_text("%")
    assert holdings(service) == (["thesaurus"], ["documents"])


def test_single_documents_are_dropped_and_can_be_taken_out(page, address):
    page.goto(address)
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": text}
        for name, text in [("a.md", b"# Wheat\n\nAnd *barley*."), ("b.txt", b"Apples and maize.")]
    ]
    page.locator("[name=corpus-file]").set_input_files(files)
    expect(documents(page)).to_contain_text("2 documents")
    expect(documents(page)).to_contain_text("And barley.")
    press(page, "Take out a.md, b.txt")
    press(page, "Measure the fit")
    expect(page.get_by_role("alert")).to_contain_text("Choose a thesaurus or documents")


def test_a_new_release_is_shown_in_concepts(page, address):
    page.goto(address)
    press(page, "Load a new release")
    drop(page, "release", "more.ttl", _with_novelty())
    expect(part(page, "How the release is read")).to_contain_text("1 concept added")
    press(page, "Load")
    expect(page.locator(".toast")).to_contain_text("The release is loaded: 1 concept added.")


def _with_novelty():
    text = Path(THESAURUS).read_text("utf-8")
    return text + '<https://example.org/new> a skos:Concept; skos:prefLabel "New"@en .'
