"""The views that change nothing: evaluation, search, texts, comparisons, quality and export."""

import csv
import json
import re
import shutil

import pytest
from playwright.sync_api import expect

import skoscope
from skoscope.model.edits import Create, Merge, Move
from tests.service_thread import serving
from tests.web.workbench.steps import figure, part, press

CORPUS = "example-documents"
EXAMPLE = f"thesaurus=example&corpus={CORPUS}"
MARKUP = "<img src=x onerror=alert(1)>"
NOTES = [
    {"id": "a/1?", "text": f"🌽🌽 {MARKUP} maize", "link": "javascript:alert(1)"},
    {"id": "b", "text": "Maize in the hills", "link": "https://example.org/b"},
    {"id": "c", "text": "Nothing of note", "link": "file:///notes/c"},
]
FAULTY = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/f/> .
:top a skos:Concept ; skos:prefLabel "Top"@en .
:egg a skos:Concept ; skos:prefLabel "Egg"@en ; skos:broader :top ; skos:related :top .
:lone a skos:Concept ; skos:prefLabel "Lone"@en .
"""


@pytest.fixture(scope="module")
def prepared(example_folder, tmp_path_factory):
    """The example, a model, notes without subjects, a faulty thesaurus and an edited one."""
    files = tmp_path_factory.mktemp("results")
    (files / "notes.jsonl").write_text("\n".join(map(json.dumps, NOTES)))
    (files / "faulty.ttl").write_text(FAULTY)
    with skoscope.Workspace(shutil.copytree(example_folder, files / "workspace")) as workspace:
        workspace.add_corpus(files / "notes.jsonl", name="notes")
        workspace.index("notes", language="en")
        workspace.train(CORPUS, name="learnt")
        workspace.export(files / "example.ttl")
        workspace.load(files / "faulty.ttl")
        workspace.load(files / "example.ttl", name="later")
        edits = Merge("Maize", "Barley"), Move("Beer", "Milk"), Create("Kefir", ("Milk",))
        workspace.edit(*edits, thesaurus="later")
        yield workspace


@pytest.fixture(scope="module")
def service(prepared):
    with serving(prepared.path) as service:
        yield service


@pytest.fixture
def visit(page, service):
    return lambda place: page.goto(f"{service.url}/#/{place}")


def downloaded(page, within, name):
    with page.expect_download() as event:
        press(within, name)
    return event.value.suggested_filename, event.value.path().read_bytes()


def rows_of(content):
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


def test_the_dots_hold_each_document_once_under_its_title(service, prepared):
    plot = f"/corpora/{CORPUS}/sets/auto/evaluation/plot"
    expected = {each.document_id: each for each in prepared.evaluate_documents(f"{CORPUS}/auto")}
    titles = {}
    for dot in service.api.get(plot).json()["dots"]:
        at = {key: dot[key] for key in ("precision", "recall")}
        found = service.api.get(f"{plot}/documents", params=at).json()
        assert found["total"] == len(found["items"]) == dot["documents"]
        for item in found["items"]:
            own = expected.pop(item["document_id"])
            assert (own.precision, own.recall) == pytest.approx([*at.values()], abs=0.0251)
            titles[item["document_id"]] = item["title"]
    assert not expected
    assert titles["doc-075"] == "Village springs are running dry"
    assert service.api.get(f"{plot}/documents?recall=1").status_code == 422


def test_evaluation_leads_by_keyboard_from_a_dot_to_an_alignment_and_back(page, visit, prepared):
    visit(f"evaluation?{EXAMPLE}")
    page.get_by_label("A near miss gets").select_option("exact")
    exact = prepared.evaluate(f"{CORPUS}/auto", measure="exact")
    expect(figure(page, "Precision")).to_have_text(f"{exact.precision:.1%}")
    expect(page.locator("[aria-busy=true]:visible")).to_have_count(0)

    page.get_by_label("By document").press("Tab")
    expect(page.locator(":focus")).to_have_accessible_name(re.compile("100%, recall 100%"))
    page.keyboard.press("ArrowDown")
    dot = page.locator(":focus").get_attribute("aria-label")
    count = re.fullmatch(r"Precision \d\d%, recall 100%: (.*)", dot)[1]
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=f"{count} at this dot")).to_be_visible()

    page.locator("td a").first.click()
    expect(page.get_by_role("row", name="Not wanted")).to_have_count(1)
    expect(page.get_by_role("row", name="Missed")).to_have_count(0)
    expect(page.locator("mark").first).to_be_visible()
    page.reload()
    expect(page.get_by_role("row", name="Not wanted")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("heading", name=f"{count} at this dot")).to_be_visible()
    expect(page.get_by_role("button", pressed=True)).to_have_accessible_name(dot)

    page.get_by_label("By branch and concept").check()
    page.get_by_role("link", name="Environment", exact=True).click()
    expect(page.get_by_text("Within Environment")).to_be_visible()
    expect(page.locator(".card", has_text="Concepts with").locator("td a").first).to_have_text(
        "Springs"
    )

    visit("evaluation?thesaurus=example&corpus=notes")
    expect(page.get_by_text("These documents have no manual subjects")).to_be_visible()


def test_search_explains_filters_and_pages(page, visit, prepared):
    def total(**options):
        found = prepared.search("drought soil hills", corpora=CORPUS, **options).total
        return re.compile(f"^{found} documents")

    visit(f"search?{EXAMPLE}")
    page.get_by_label("Search for").fill("drought soil hills")
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="understood")).to_contain_text("word “hills”")
    count, hits = page.get_by_role("main").get_by_role("status"), page.locator(".hits h2")
    expect(count).to_contain_text(total())
    first = hits.first.inner_text()
    page.get_by_role("link", name="Next").click()
    expect(hits.first).not_to_have_text(first)

    page.get_by_label("department").fill("Ecology")
    page.keyboard.press("Enter")
    expect(count).to_contain_text(total(where="department=Ecology"))
    page.locator(".branches").get_by_role("link", name="Farming").click()
    expect(count).to_contain_text(total(where="department=Ecology", branch="Farming"))
    page.go_back()
    expect(count).to_contain_text(total(where="department=Ecology"))

    hits.first.get_by_role("link").click()
    page.get_by_role("link", name="Find similar documents").click()
    expect(count).to_contain_text("like document doc-")
    page.get_by_label("Search for").fill("zzzz")
    press(page, "Search")
    expect(page.get_by_text("No document was found")).to_be_visible()


def test_a_document_stays_text_and_only_web_addresses_are_links(page, visit):
    visit("search?thesaurus=example&corpus=notes&q=maize")
    expect(page.locator(".hits h2")).to_have_count(2)
    outward = page.locator("main a:not([href^='#'])")
    expect(outward).to_have_attribute("href", "https://example.org/b")
    hit = page.locator(".hits li", has_text=MARKUP)
    expect(hit.locator("mark")).to_have_text("maize")
    hit.get_by_role("link").click()
    expect(page.locator(".text")).to_have_text(NOTES[0]["text"])
    expect(page.locator("mark")).to_have_text("maize")
    expect(page.get_by_text("javascript:alert(1)")).to_be_visible()
    expect(outward).to_have_count(0)

    visit("search?thesaurus=example&corpus=notes&document=gone")
    expect(page.get_by_role("alert")).to_contain_text('has no document "gone"')


def test_a_pasted_text_is_marked_by_labels_or_by_a_model(page, visit, prepared):
    text = f"𝒜 🍺🍺 Beer is made of barley. {MARKUP}"
    visit(f"text?{EXAMPLE}")
    page.get_by_role("textbox", name="Text").fill(text)
    expect(page.locator("mark")).to_have_text(["Beer", "barley"])
    expect(page.locator(".text")).to_have_text(text)
    concepts = page.get_by_role("list", name="Concepts").get_by_role("link")
    concepts.get_by_text("Barley").focus()
    expect(page.locator("mark.lit")).to_have_text("barley")

    page.get_by_label("Find concepts by").select_option("learnt")
    page.reload()
    expect(concepts).to_have_text([c.label for c in prepared.suggest(text, model="learnt").results])


def test_two_versions_differ_in_their_concepts_and_documents(page, visit, prepared):
    visit(f"compare?thesaurus=later&corpus={CORPUS}")
    expect(page.get_by_role("row", name="Kefir Milk")).to_be_visible()
    page.get_by_role("link", name="Retired").click()
    expect(page.get_by_role("row", name="Maize Barley Stated replacement")).to_be_visible()
    page.get_by_role("link", name=re.compile(r"^\d+ ?Subjects to change")).click()
    _, content = downloaded(page, page, "Download the subjects to change")
    page.get_by_role("link", name=rows_of(content)[0]["document_id"]).first.click()
    expect(page.get_by_role("heading", name="Document doc-")).to_be_visible()
    page.go_back()

    page.get_by_label("From: a file").set_input_files(prepared.path.parent / "faulty.ttl")
    expect(page.get_by_role("link", name="Removed")).to_have_text("3Removed")
    page.reload()
    expect(page.get_by_role("main").locator("option:checked").first).to_have_text("faulty.ttl")


def test_two_thesauri_are_compared(page, visit, prepared):
    visit(f"compare?{EXAMPLE}")
    expect(page.get_by_text("There is nothing to compare with yet")).to_be_visible()
    page.get_by_label("Two thesauri or classifications").check()
    expect(page.get_by_text("Try matching the terms by their labels")).to_be_visible()
    expect(page.get_by_role("main")).not_to_contain_text(re.compile("--|`"))
    page.get_by_role("combobox", name="With").select_option("later")
    expected = prepared.compare("example", "later")
    expect(figure(page, "on average")).to_have_text(f"{expected.similarity:.1%}")
    expect(page.get_by_role("row", name="Kefir only in later")).to_be_visible()


def test_quality_findings_lead_to_their_concepts(page, visit):
    visit("quality?thesaurus=faulty&corpus=-")
    expect(figure(page, "Errors")).to_have_text("1")
    expect(page.get_by_role("heading", name="Concepts both related and broader")).to_be_visible()
    page.get_by_role("link", name="Concepts without any link").click()
    expect(page.get_by_role("cell")).to_contain_text("Lone has no broader")
    _, content = downloaded(page, page, "Download all")
    assert [row["resources"] for row in rows_of(content)] == ["https://example.org/f/lone"]
    page.get_by_role("link", name="Lone").click()
    expect(page.get_by_role("heading", name="Lone", exact=True)).to_be_visible()

    visit(f"quality?{EXAMPLE}&check=missing-out-links")
    page.get_by_label("Put first what touches the most documents").check()
    expect(page.get_by_role("columnheader", name="Documents")).to_be_visible()
    expect(page.get_by_role("cell").first).to_contain_text("Springs")


def test_everything_can_be_exported(page, visit, prepared, tmp_path):
    visit("export?thesaurus=later&corpus=-")
    thesaurus = part(page, "The thesaurus")
    formats = thesaurus.get_by_label("Format")
    thesaurus.get_by_label("Version").select_option("1")
    for extension in "rdf", "jsonld", "nt", "xlsx", "csv", "tsv", "txt", "ttl":
        formats.select_option(extension)
        expect(page).to_have_url(re.compile(f"format={extension}"))
        name, content = downloaded(page, thesaurus, "Download")
        assert name in (f"later-1.{extension}", f"later-1-en.{extension}")
        assert content
        if extension in ("ttl", "csv", "tsv"):
            prepared.export(tmp_path / name, thesaurus="later", revision=1)
            assert content == (tmp_path / name).read_bytes()
    formats.select_option("sssom.tsv")
    expect(thesaurus).to_contain_text("links to other vocabularies")
    press(thesaurus, "Download")
    expect(thesaurus.get_by_role("alert")).to_contain_text("has no mapping")
    expect(page.get_by_text("It needs a corpus")).to_be_visible()

    visit(f"export?{EXAMPLE}")
    assert b"Springs" in downloaded(page, part(page, "The report"), "Download")[1]
    annotations = rows_of(downloaded(page, part(page, "Annotations"), "Download")[1])
    assert len(annotations) == prepared.stats(f"{CORPUS}/auto").annotations
    part(page, "An analysis").get_by_role("combobox", name="Format", exact=True).select_option(
        "svg"
    )
    expect(page).to_have_url(re.compile("as=svg"))
    assert b"<svg" in downloaded(page, part(page, "An analysis"), "Download")[1]
