"""What the screen says follows the header's choices, the address and the workspace."""

import csv
import io
import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import skoscope
from tests.service_process import RUNNING
from tests.service_thread import serving
from tests.web.workbench.steps import figure, open_concept, part, press

EXAMPLE = "thesaurus=example&corpus=example-documents"
SKY = "https://example.org/sky/"
STARS = 200
DOCUMENTS = [
    ("a comet and a planet", 1990, ["comet"]),
    ("a comet", 1990, ["comet", "unknown"]),
    ("a planet", 2000, ["comet"]),
    ("a planet and a moon", 2000, ["planet"]),
    ("a comet and a moon", 2000, ["moon", "comet"]),
    ("a dwarf in a tale", 2000, ["moon"]),
    ("a dwarf planet", 2000, ["dwarf"]),
]


def sky(moved):
    """Stars in two groups, of which one changes sides, and a few other bodies."""
    rows = [("body", "Bodies", None), ("near", "Near", "body"), ("far", "Far", "body")]
    rows += [(name, name, "body") for name in ("comet", "planet", "moon")]
    rows += [("dwarf", "dwarf planet", "body")]
    rows += [(f"s{n}", f"S{n}x", "near" if n < 100 + moved else "far") for n in range(STARS)]
    lines = ["@prefix skos: <http://www.w3.org/2004/02/skos/core#> ."]
    for name, label, parent in rows:
        broader = f"; skos:broader <{SKY}{parent}>" if parent else ""
        lines.append(f'<{SKY}{name}> a skos:Concept; skos:prefLabel "{label}"@en {broader} .')
    return "\n".join(lines)


@pytest.fixture(scope="module")
def two_thesauri(example_folder, tmp_path_factory):
    files = tmp_path_factory.mktemp("two")
    folder = shutil.copytree(example_folder, files / "workspace")
    records = (
        {"id": f"d{n}", "text": text, "year": year, "subjects": [SKY + s for s in subjects]}
        for n, (text, year, subjects) in enumerate(DOCUMENTS)
    )
    (files / "notes.jsonl").write_text("\n".join(map(json.dumps, records)))
    with skoscope.Workspace(folder) as workspace:
        for moved in 0, 1:
            (files / "sky.ttl").write_text(sky(moved))
            workspace.load(files / "sky.ttl")
        workspace.fit("sky", files / "notes.jsonl", language="en")
    with serving(folder) as service:
        yield service.url


@pytest.fixture
def visit(page, two_thesauri):
    return lambda fragment: page.goto(f"{two_thesauri}/#/{fragment}")


def downloaded_rows(page, within, button):
    with page.expect_download() as waiting:
        press(within, button)
    text = Path(waiting.value.path()).read_text(encoding="utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def edit(address, *edits):
    api, body = RUNNING[address].api, {"edits": list(edits)}
    answer = api.post("/thesauri/example/edits", json=body, headers={"If-Match": "*"})
    assert answer.status_code == 200, answer.text


def test_the_headline_follows_the_set_and_the_slice(page, visit):
    visit("map?thesaurus=sky&corpus=notes&where=year%3D1990")
    expect(page.locator(".fit .scope")).to_contain_text("in the documents with year 1990")
    expect(figure(page, "Precision")).to_have_text("66.7%")
    expect(figure(page, "Recall")).to_have_text("100.0%")
    expect(page.locator(".fit")).to_contain_text("2 of 207 concepts")
    page.get_by_label("Annotations").select_option(label="Manual subjects")
    expect(page.locator(".fit")).to_contain_text("1 of 207 concepts")
    expect(figure(page, "Precision")).to_have_count(0)


def test_a_leaf_has_one_expected_value(page, two_thesauri):
    open_concept(page, two_thesauri, "Springs", "map")
    listed = page.locator(".ranking a[aria-current] small").text_content().split(" / ")
    expect(page.locator(".panel .figures dd").nth(0)).to_have_text(listed[0])
    assert page.locator(".panel .figures dd").all_text_contents()[:4] == listed * 2


@pytest.mark.parametrize(("analysis", "strong"), [("overused", 0), ("underused", -1)])
def test_only_what_was_asked_for_has_a_strong_colour(page, visit, analysis, strong):
    visit(f"map?{EXAMPLE}&analysis={analysis}")
    ramp = re.findall(r"rgb\((\d+), (\d+), (\d+)\)", page.locator(".ramp").get_attribute("style"))
    assert len(set(ramp[strong])) == 3
    assert len(set(ramp[-1 - strong])) == 1


def test_labels_are_in_the_chosen_language_in_every_view(page, visit):
    german = f"{EXAMPLE}&language=de"
    visit(f"search?{german}&q=wheat")
    expect(page.locator(".understood .words a")).to_have_text("Weizen")
    page.locator(".hits li", has_text="Weizen").locator("h2 a").first.click()
    expect(page.get_by_role("list", name="Concepts")).to_contain_text("Weizen")
    page.get_by_role("link", name="Compare with its manual subjects").click()
    expect(page.locator(".sides").first).to_contain_text("Weizen")
    visit(f"evaluation?{german}&by=concepts")
    expect(page.get_by_role("link", name="Fischerei", exact=True).first).to_be_visible()
    visit(f"text?{german}")
    page.get_by_role("textbox", name="Text").fill("The farmers grow wheat in the valley.")
    expect(page.get_by_role("list", name="Concepts")).to_contain_text("Weizen")
    visit(f"export?{german}")
    labels = {row["label"] for row in downloaded_rows(page, part(page, "Annotations"), "Download")}
    assert "Weizen" in labels
    assert "Wheat" not in labels


def test_another_thesaurus_gets_its_own_corpus_and_sets(page, visit):
    visit(f"search?{EXAMPLE}")
    header = page.get_by_role("banner")
    header.locator("[name=thesaurus]").select_option("sky")
    expect(header.locator("[name=corpus]")).to_have_value("notes")
    visit("evaluation?thesaurus=sky&corpus=example-documents")
    expect(page.get_by_role("main")).to_contain_text("These documents have no subjects of sky")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_one_error_is_said_once(page, visit):
    visit("map?thesaurus=sky&corpus=notes&where=year%3D1066")
    expect(page.get_by_role("treeitem").first).to_be_visible()
    expect(page.locator(".busy")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(1)


def test_an_address_that_names_nothing_says_so(page, visit):
    for fragment, noun in [
        ("search?thesaurus=example&corpus=gone", "corpus"),
        (f"map?{EXAMPLE}&analysis=gone", "analysis"),
        (f"text?{EXAMPLE}&model=gone", "model"),
        (f"evaluation?{EXAMPLE}&reference=gone", "annotation set"),
        ("map?thesaurus=example&corpus=gone", "corpus"),
        (f"search?{EXAMPLE}&set=gone", "annotation set"),
    ]:
        visit(fragment)
        expect(page.get_by_role("main")).to_contain_text(f"There is no {noun} “gone” here")
    page.get_by_role("link", name="Show the page without it").click()
    expect(page.get_by_role("heading", name="Search", exact=True)).to_be_visible()
    visit(f"schemes?{EXAMPLE}&uri=gone")
    expect(page.get_by_role("main")).to_contain_text("There is no such scheme or collection")


def test_a_tab_notices_what_was_changed_elsewhere_and_keeps_what_is_typed(page, address):
    come_back = "dispatchEvent(new Event('focus'))"
    open_concept(page, address, "Wheat")
    expect(page.locator(".view")).to_have_attribute("aria-busy", "false")
    edit(address, {"edit": "rename", "concept": "Wheat", "text": "Bread wheat", "language": "en"})
    page.evaluate(come_back)
    expect(page.get_by_role("heading", name="Bread wheat", exact=True)).to_be_visible()

    page.goto(f"{address}/#/search?{EXAMPLE}")
    page.get_by_label("Search for").fill("half a wo")
    RUNNING[address].api.delete("/corpora/example-documents")
    page.evaluate(come_back)
    expect(page.get_by_role("main")).to_contain_text("This page may be out of date")
    expect(page.get_by_label("Search for")).to_have_value("half a wo")
    press(page, "Show the latest")
    expect(page.get_by_role("main")).to_contain_text("There is no corpus “example-documents”")


def test_an_exported_list_is_the_one_on_the_screen(page, visit):
    visit("map?thesaurus=sky&corpus=notes&where=year%3D1990")
    expect(page.locator(".ranking li span")).to_have_text(["comet", "planet"])
    rows = downloaded_rows(page, page, "Download the list")
    assert [(row["label"], row["observed"]) for row in rows] == [("comet", "2"), ("planet", "1")]
    page.get_by_role("link", name="Export the map").click()
    assert downloaded_rows(page, part(page, "An analysis"), "Download") == rows


def test_an_export_of_a_slice_says_what_it_leaves_out(page, visit):
    visit("export?thesaurus=sky&corpus=notes&annotations=manual&annotations_where=year%3D1990")
    card = part(page, "Annotations")
    assert [row["document_id"] for row in downloaded_rows(page, card, "Download")] == ["d0", "d1"]
    expect(card).to_contain_text("leaves out 1 annotation")
    expect(card).to_contain_text(f"{SKY}unknown")


def test_a_saved_query_has_the_labels_of_the_table(page, visit):
    query = "MATCH (c:Concept {label: 'moon'})-[:BROADER]->(p) RETURN c, collect(p) AS above"
    visit(f"query?thesaurus=sky&query={query}")
    rows = downloaded_rows(page, page, "Download CSV")
    assert rows == [{"c": "moon", "above": "Bodies", "c (URI)": f"{SKY}moon"}]


def test_lists_go_on_to_their_ends(page, visit):
    visit("compare?thesaurus=sky&corpus=-&list=deviations&offset=180")
    expect(page.get_by_role("main")).to_contain_text(f"181 to 195 of {STARS}")
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("main")).to_contain_text(f"196 to 200 of {STARS}")
    expect(page.locator("tbody tr")).to_have_count(5)
    visit("map?thesaurus=sky&corpus=-")
    expect(page.locator(".ranking li")).to_have_count(50)
    press(page, "Show more")
    expect(page.locator(".ranking li")).to_have_count(100)


def test_search_counts_apart_the_documents_that_only_have_a_word(page, visit):
    visit("search?thesaurus=sky&corpus=notes&q=dwarf planet")
    said = "5 documents: 1 with this concept, and 4 in which only a word matches."
    expect(page.get_by_role("main")).to_contain_text(said)
    expect(page.get_by_text("Found only by the word")).to_have_count(4)


def test_history_tells_whose_change_it_is_and_what_was_undone(page, address):
    edit(address, {"edit": "create", "label": "Emmer", "language": "en", "parents": ["Wheat"]})
    RUNNING[address].api.post("/thesauri/example/undo", json={"revision": 2})
    open_concept(page, address, "Wheat")
    history = part(page, "History")
    expect(history).to_contain_text("Undone in revision 3")
    expect(history).to_contain_text("narrower concept: “Emmer” added")
    expect(history).not_to_contain_text("parent")
    page.goto(f"{address}/#/history")
    undone = page.get_by_role("listitem", name="Revision 2")
    expect(undone).to_contain_text("Undone in revision 3")
    expect(undone.get_by_role("button", name="Undo")).to_have_count(0)
    RUNNING[address].api.post("/thesauri/example/undo", json={"revision": 3})
    page.reload()
    expect(page.get_by_role("listitem", name="Revision 3")).to_contain_text("Undone in revision 4")
    expect(undone).not_to_contain_text("Undone in")


def test_a_conflict_names_the_change_that_caused_it(page, address):
    open_concept(page, address, "Wheat")
    press(part(page, "Labels"), "Add")
    edit(address, {"edit": "add-label", "concept": "Wheat", "text": "Triticum x", "language": "en"})
    edit(address, {"edit": "create", "label": "Emmer", "language": "en", "parents": ["Wheat"]})
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox").first.fill("Common wheat")
    press(dialog, "Save")
    expect(dialog).to_contain_text(re.compile("Revision 2, by .*Triticum x"))
    expect(dialog).not_to_contain_text("Emmer")
