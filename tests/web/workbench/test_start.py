from importlib.resources import files

import pytest
from playwright.sync_api import expect

import skoscope
from tests.service_thread import serving
from tests.web.workbench.steps import click_tile, crumbs, figure, part, press

pytestmark = pytest.mark.slow

THESAURUS, DOCUMENTS = (
    str(files("skoscope") / "example" / name) for name in ("thesaurus.ttl", "documents.jsonl")
)


@pytest.fixture
def empty(page, tmp_path):
    with serving(tmp_path / "empty") as service:
        page.goto(service.url)
        yield


def drop(page, zone, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator(f"[name={zone}]").set_input_files(file)


def test_from_two_files_to_a_blocked_homonym_and_back(page, empty, folder):
    with skoscope.Workspace(folder) as twin:
        before = twin.evaluate("example-documents/auto", measure="exact").precision
        twin.edit(skoscope.edits.Block("Springs", "spring"))
        twin.index("example-documents")
        after = twin.evaluate("example-documents/auto", measure="exact").precision
    assert after > before + 0.01

    page.locator("[name=thesaurus-file]").set_input_files(THESAURUS)
    page.locator("[name=corpus-file]").set_input_files(DOCUMENTS)
    press(page, "Measure the fit")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(figure(page, "Precision")).to_have_text(f"{before:.1%}")

    expect(page.locator(".ranking li").first).to_contain_text("Springs")
    click_tile(page, "Springs")
    expect(page.locator(".panel h2")).to_have_text("Springs")
    passages = part(page, "Words that matched").locator("blockquote")
    expect(passages.locator("mark")).to_have_text(["spring"] * 3, ignore_case=True)
    press(page, "More of the 27 documents")
    expect(passages).to_have_count(13)

    press(page, "Block spring")
    expect(page.locator(".preview dd").first).to_have_text(f"{before:.1%} → {after:.1%}")
    press(page, "Save")
    expect(figure(page, "Precision")).to_have_text(f"{after:.1%}")
    expect(part(page, "Rules for the indexer")).to_contain_text("Not for “spring”")
    expect(page.locator(".ranking li").first).not_to_contain_text("Springs")

    press(page, "Undo")
    expect(figure(page, "Precision")).to_have_text(f"{before:.1%}")
    expect(page.locator(".ranking li").first).to_contain_text("Springs")


def test_the_example_is_one_click_away(page, empty):
    press(page, "Try the example")
    expect(crumbs(page)).to_have_text(["example"])
    expect(figure(page, "Topic coverage")).to_contain_text("%")


def test_a_broken_file_is_explained_and_a_thesaurus_alone_gives_a_map(page, empty):
    drop(page, "thesaurus-file", "broken.ttl", "<a> <b")
    press(page, "Measure the fit")
    expect(page.get_by_role("alert")).to_contain_text("broken.ttl")
    page.locator("[name=thesaurus-file]").set_input_files(THESAURUS)
    press(page, "Measure the fit")
    expect(page.get_by_label("Colour by")).to_have_value("depth")
    expect(page.get_by_role("link", name="Evaluation")).to_have_count(0)


def test_a_model_is_trained_and_used_and_a_corpus_removed(page, address):
    page.goto(address)
    press(page, "Train")
    press(page.get_by_role("dialog"), "Train")
    expect(page.locator(".toast")).to_contain_text("example-documents-model is ready")
    press(page, "Index")
    page.get_by_label("Method").select_option("example-documents-model")
    page.get_by_label("Name of the result").fill("learnt")
    press(page.get_by_role("dialog"), "Index")
    expect(page.locator(".chip a")).to_have_text(["manual", "auto", "learnt"])

    press(page, "Remove example-documents")
    press(page, "Cancel")
    press(page, "Remove example-documents")
    press(page.get_by_role("dialog"), "Remove")
    expect(page.get_by_role("heading", name="Corpora")).to_have_count(0)


def test_a_new_release_is_loaded(page, address):
    page.goto(address)
    press(page, "Load a new release")
    grown = files("skoscope").joinpath("example/thesaurus.ttl").read_text("utf-8")
    grown += '<https://example.org/new> a skos:Concept; skos:prefLabel "Novelty"@en .'
    drop(page, "release", "next.ttl", grown)
    press(page, "Load")
    expect(page.get_by_role("row", name="English")).to_contain_text("153")


def test_an_unrelated_file_is_a_release_only_if_the_user_says_so(page, address):
    page.goto(address)
    press(page, "Load a new release")
    drop(page, "release", "other.csv", "label,parent\nPlanets,\nMars,Planets\n")
    press(page, "Load")
    expect(page.get_by_role("alert")).to_contain_text("none of the 152 concepts")
    expect(page.get_by_role("alert")).to_contain_text("tick “Replace everything”")
    page.get_by_label("Replace everything").check()
    press(page, "Load")
    expect(page.locator(".toast")).to_contain_text("The release is loaded")


def test_another_thesaurus_in_a_file_of_the_same_name_gets_a_free_name(page, address):
    page.goto(address)
    drop(page, "thesaurus-file", "example.csv", "label,parent\nPlanets,\nMars,Planets\n")
    press(page, "Measure the fit")
    expect(page.locator(".toast")).to_contain_text("example-2 is loaded")


def test_a_thesaurus_is_removed_only_once_its_name_is_typed(page, address):
    page.goto(address)
    press(page, "Remove example")
    box = page.get_by_role("dialog")
    expect(box).to_contain_text("1 annotation set (example-documents/auto)")
    expect(box).not_to_contain_text("`")
    box.get_by_label("type its name").fill("yes")
    press(box, "Remove")
    expect(box.get_by_role("alert")).to_be_visible()
    box.get_by_label("type its name").fill("example")
    press(box, "Remove")
    expect(page.get_by_role("heading", name="Thesauri")).to_have_count(0)
    expect(page.locator(".chip a")).to_have_text(["manual"])


def test_annotations_are_imported_and_a_refusal_names_no_parameter(page, address):
    page.goto(address)
    for _ in range(2):
        press(page, "Import annotations")
        drop(page, "results", "theirs.csv", "document_id,label\ndoc-001,Wheat\ndoc-002,Maize\n")
        press(page, "Import")
        expect(page.locator(".chip a")).to_have_text(["manual", "auto", "imported"])
    refusal = "example-documents/imported exists. Choose another name."
    expect(page.get_by_role("alert").last).to_have_text(refusal)


def test_foreign_subjects_are_left_out_as_the_refusal_says(page, address):
    page.goto(address)
    drop(page, "corpus-file", "notes.csv", "text,subjects\nWheat and barley,Astronomy\n")
    press(page, "Measure the fit")
    expect(page.locator(".notice.error")).to_contain_text("tick “Leave the subjects out”")
    page.get_by_text("More options", exact=True).click()
    page.get_by_label("Leave the subjects out").check()
    press(page, "Measure the fit")
    expect(figure(page, "without a concept")).to_have_text("1")
