"""Translating in the workbench."""

from playwright.sync_api import expect

import skoscope
from tests.service_process import RUNNING
from tests.service_thread import serving
from tests.web.workbench.steps import open_concept, part, press


def edit(address, **values):
    answer = RUNNING[address].api.post(
        "/thesauri/example/edits", json={"edits": [values]}, headers={"If-Match": "*"}
    )
    assert answer.is_success, answer.text


def italian(address, concept):
    query = {"target": "it", "concept": concept}
    [item] = (
        RUNNING[address].api.get("/thesauri/example/translations", params=query).json()["items"]
    )
    return [(text["kind"], text["text"]) for texts in item["target"].values() for text in texts]


def label_of(page, concept):
    return part(page, concept).get_by_label("Preferred label in Italian")


def test_a_new_language_by_keyboard_over_two_pages(page, address):
    page.goto(f"{address}/#/translation?thesaurus=example&state=missing")
    page.locator("select[name=target]").select_option(label="Another language…")
    page.keyboard.type("it\n")
    labels, titles = (
        page.get_by_label("Preferred label in Italian"),
        page.locator(".translation h3"),
    )
    expect(labels.first).to_be_focused()
    first, second = titles.all_inner_texts()[:2]
    page.keyboard.type("Uno")
    page.keyboard.press("Tab")
    page.keyboard.type("Primo")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("<b>Prima</b>\nDue\n")
    expect(page.locator(".languages .chosen")).to_contain_text("2 of ")
    expect(labels.nth(2)).to_be_focused()
    assert italian(address, first) == [
        ("preferred", "Uno"),
        ("alternative", "<b>Prima</b>"),
        ("alternative", "Primo"),
    ]
    assert italian(address, second) == [("preferred", "Due")]

    labels.first.fill("Primo")
    page.get_by_label("Synonyms in Italian").first.fill("Uno")
    page.keyboard.press("Enter")
    expect(page.locator(".unsaved")).to_have_count(0)
    assert italian(address, first) == [("preferred", "Primo"), ("alternative", "Uno")]

    everything = RUNNING[address].api.get("/thesauri/example/translations?target=it").json()
    press(page, "Next page")
    expect(titles.first).to_have_text(everything["items"][25]["label"])


def test_typed_text_outlasts_a_reload_and_a_colleagues_change(page, address):
    page.goto(f"{address}/#/translation?thesaurus=example&target=it&branch=Apples&state=all")
    label_of(page, "Apples").fill("Mele")
    page.reload()
    expect(label_of(page, "Apples")).to_have_value("Mele")
    edit(address, edit="add-label", concept="Apples", text="Pomi", language="it", kind="preferred")
    label_of(page, "Apples").press("Enter")
    expect(part(page, "Apples")).to_contain_text("Changed meanwhile to: Pomi")
    assert italian(address, "Apples") == [("preferred", "Pomi")]
    label_of(page, "Apples").press("Enter")
    expect(page.locator(".unsaved")).to_have_count(0)
    assert italian(address, "Apples") == [("preferred", "Mele")]


def test_a_changed_source_is_shown_and_confirmed(page, address):
    edit(address, edit="add-label", concept="Apples", text="Mele", language="it", kind="preferred")
    edit(address, edit="rename", concept="Apples", text="Apple fruit", language="en")
    page.goto(f"{address}/#/translation?thesaurus=example&target=it&state=changed")
    expect(part(page, "Apple fruit").locator("del")).to_have_text("Apples")
    label_of(page, "Apple fruit").press("Control+Enter")
    expect(page.locator("del")).to_have_count(0)


def test_a_contributor_proposes_in_their_own_language_only(page, folder):
    with skoscope.Workspace(folder) as workspace:
        token = workspace.add_token("translator", role="contributor", languages=["it"]).secret
    with serving(folder) as service:
        page.goto(f"{service.url}/#/translation?thesaurus=example&branch=Rye&token={token}")
        label_of(page, "Rye").fill("Segale")
        page.keyboard.press("Enter")
        expect(part(page, "Rye").get_by_role("link", name="proposal 1")).to_be_visible()
        expect(page.get_by_role("option", name="Another language…")).to_have_count(0)
    with skoscope.Workspace(folder) as workspace:
        assert [edit["text"] for edit in workspace.proposals()[0].edits] == ["Segale"]
        assert workspace.translations("it", concept="Rye").items[0].states[0] == "missing"


def test_a_concepts_page_takes_a_new_language_and_a_missing_label(page, address):
    open_concept(page, address, "Apples")
    press(part(page, "Labels"), "Add")
    page.locator("dialog [name=text]").fill("Mele")
    page.locator("dialog [name=kind]").select_option("preferred")
    page.locator("dialog select[name=language]").select_option(label="Another language…")
    page.keyboard.type("it\n")
    expect(part(page, "Labels")).to_contain_text("Mele")
    open_concept(page, address, "Rye")
    press(part(page, "Labels").locator("li", has_text="Italian"), "Translate")
    page.locator("dialog [name=text]").fill("Segale")
    page.keyboard.press("Enter")
    expect(part(page, "Labels")).to_contain_text("Segale")
    assert italian(address, "Rye") == [("preferred", "Segale")]


def test_the_finder_finds_a_deprecated_concept_and_other_pickers_do_not(page, address):
    edit(address, edit="add-note", concept="Rye", text="A hardy grain.")
    edit(address, edit="deprecate", concept="Rye")
    page.goto(f"{address}/#/translation?thesaurus=example&target=it")
    page.get_by_role("combobox", name="Branch").fill("Rye")
    expect(page.get_by_text("No concept has such a label.")).to_be_visible()
    page.get_by_role("combobox", name="Find a concept").fill("Rye")
    page.get_by_role("option", name="Rye deprecated").click()
    expect(part(page, "Labels")).to_contain_text("Rye")
    expect(part(page, "Notes")).to_contain_text("A hardy grain.")
