"""What is typed or chosen stays, and every page has a way on."""

import re

import pytest
from playwright.sync_api import expect

import skoscope
from skoscope import edits
from tests.service_process import RUNNING
from tests.service_thread import serving
from tests.support import corpus_file
from tests.web.workbench.conftest import KEEP_TOKEN
from tests.web.workbench.steps import open_concept, press

LAPTOP = {"width": 1366, "height": 657}


@pytest.fixture(autouse=True)
def laptop(page):
    page.set_viewport_size(LAPTOP)


def add_corpus(folder, name, metadata):
    with skoscope.Workspace(folder) as workspace:
        documents = [(f"Apples and rye {n}", [], *metadata(n)) for n in range(4)]
        workspace.add_corpus(corpus_file(folder.parent, documents), name=name)
        workspace.index(name)


def test_search_can_be_typed_in_while_it_answers(page, folder, address):
    add_corpus(folder, "dated", lambda n: [{"place": "ab"[n % 2], "year": str(1978 + n // 2)}])
    page.goto(f"{address}/#/search?corpus=dated&q=apples")
    box, year = page.get_by_label("Search for"), page.get_by_label("year")
    expect(page.locator(".hits > li")).to_have_count(4)
    box.fill("rye")
    page.get_by_label("place").fill("a")
    page.keyboard.press("Tab")
    page.keyboard.type("1979", delay=150)
    expect(year).to_have_value("1979")
    page.keyboard.press("Enter")
    expect(page.locator(".hits > li")).to_have_count(1)
    expect(box).to_have_value("rye")
    expect(page.locator(".understood")).to_contain_text("Rye")

    page.locator(".hits h2 a").click()
    expect(page.locator("h1")).to_contain_text("Document")
    page.reload()
    page.get_by_role("link", name="Back to the results").click()
    expect(year).to_have_value("1979")
    expect(page.locator(".hits > li")).to_have_count(1)


@pytest.mark.parametrize(
    ("view", "name"),
    [
        ("search", "q"),
        ("export?format=csv", "lacking"),
        ("schemes", "filter"),
        ("review", "author"),
    ],
)
def test_an_unsent_text_outlasts_a_redrawing(page, folder, address, view, name):
    with skoscope.Workspace(folder) as workspace:
        workspace.edit(*(edits.CreateCollection(f"Group {n}", ("Rye",)) for n in range(15)))
        workspace.propose(edits.AddLabel("Rye", "Secale"))
    page.goto(f"{address}/#/{view}")
    field = page.locator(f"main [name={name}]:visible")
    field.press_sequentially("fr")
    page.keyboard.press("ArrowLeft")
    page.evaluate("import('/static/frame/router.js').then((router) => router.refresh())")
    expect(field).to_be_focused()
    page.keyboard.type("o")
    expect(field).to_have_value("for")


def test_another_corpus_keeps_the_colouring_and_the_search(page, folder, address):
    add_corpus(folder, "plain", lambda n: [])
    page.goto(f"{address}/#/map?corpus=example-documents&analysis=frequency")
    page.get_by_label("Corpus").select_option("plain")
    expect(page).to_have_url(re.compile("corpus=plain.*analysis=frequency"))
    expect(page.get_by_label("Colour by")).to_have_value("frequency")

    page.get_by_role("button", name="Documents: All").click()
    expect(page.get_by_role("dialog")).to_contain_text("without a year")
    press(page, "Cancel")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.goto(f"{address}/#/search?corpus=example-documents&q=rye&where=year=1")
    expect(page.get_by_text("No document was found")).to_be_visible()
    page.get_by_label("Corpus").select_option("plain")
    expect(page.locator(".hits > li")).to_have_count(4)


def test_a_dialog_keeps_the_text_and_shows_a_conflict_s_buttons(page, folder, address):
    open_concept(page, address, "Maize")
    with skoscope.Workspace(folder) as other:
        other.edit(edits.AddLabel("Maize", "Mealies"))
    press(page, "Edit…")
    text = page.get_by_role("dialog").locator("[name=text]")
    text.fill("Apples and pears")
    for kind in "add-note", "add-parent", "add-label":
        page.get_by_label("What to do").select_option(kind)
    expect(text).to_have_value("Apples and pears")
    page.set_viewport_size(LAPTOP | {"height": 480})
    press(page, "Save")
    again = page.get_by_role("button", name="Save mine as well")
    expect(again).to_be_in_viewport(ratio=1)
    box, save = again.bounding_box(), page.get_by_role("button", name="Cancel").bounding_box()
    assert box["y"] + box["height"] < save["y"]


@pytest.mark.parametrize("where", [".account", "main"])
def test_signing_in_returns_to_the_page(page, folder, where):
    with skoscope.Workspace(folder) as workspace:
        secret = workspace.add_token("ann", role="editor").secret
    with serving(folder, public="thesauri") as service:
        page.goto(f"{service.url}/#/history?offset=0")
        page.locator(where).get_by_role("link", name="Sign in").click()
        page.get_by_label("Access token").fill(secret)
        press(page, "Sign in")
        expect(page.locator("h1")).to_contain_text("History")
        expect(page).to_have_url(re.compile("offset=0"))


def test_the_page_recovers_when_the_service_answers_again(page, address):
    tab = page.context.new_page()  # whose console may complain
    tab.add_init_script(KEEP_TOKEN % (address, RUNNING[address].token))
    tab.goto(f"{address}/#/search?q=rye")
    expect(tab.locator(".hits")).to_be_visible()
    page.context.set_offline(True)
    tab.get_by_label("Search for").fill("apples")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("alert")).to_contain_text("does not answer")
    tab.keyboard.type(" and pe")
    page.context.set_offline(False)
    expect(tab.locator(".understood:visible")).to_contain_text("Apples")
    expect(tab.get_by_text("does not answer")).to_have_count(0)
    expect(tab.get_by_label("Search for")).to_have_value("apples and pe")


def test_concepts_with_one_label_can_be_told_apart(page, folder, address):
    with skoscope.Workspace(folder) as workspace:
        made = [
            workspace.edit(edits.Create("Kernel", (parent,), allow_duplicate=True)).created[0].uri
            for parent in ("Maize", "Apples", "Apples")
        ]
    page.goto(f"{address}/#/start")
    page.get_by_role("combobox", name="Find a concept").fill("kern")
    options = page.get_by_role("listbox").get_by_role("option")
    expect(options).to_have_count(3)
    assert {*options.locator(".qualifier").all_text_contents()} == {"under Maize", *made[1:]}


def test_a_thesaurus_is_renamed_with_its_drafts(page, address):
    page.goto(f"{address}/#/translation?target=fr")
    field = page.locator(".translation input:not([readonly])").first
    field.fill("Pas encore")
    page.locator(".logo").click()
    press(page, "Rename")
    page.get_by_label("New name").fill("a/b")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("cannot be a name")
    page.get_by_label("New name").fill("Land & Leute")
    page.keyboard.press("Enter")
    expect(page.locator("select[name=thesaurus]")).to_have_value("Land & Leute")
    page.evaluate("location.hash = '#/translation?target=fr'")
    expect(field).to_have_value("Pas encore")
