import pytest
from playwright.sync_api import expect

from tests.web.workbench.steps import click_tile, crumbs, figure, open_concept, part, press


@pytest.fixture
def on_map(page, shared_address):
    page.goto(f"{shared_address}/#/map")
    expect(crumbs(page)).to_have_text(["example"])
    return page


def picture(page):
    return page.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def test_the_tree_follows_the_map_and_back_and_reload_keep_the_place(on_map):
    page = on_map
    click_tile(page, "Fisheries")
    expect(crumbs(page)).to_have_text(["example", "Fisheries"])
    expect(page.get_by_role("treeitem", selected=True)).to_have_text("Fisheries")
    page.get_by_label("Colour by").select_option("depth")
    expect(page.locator(".key")).to_contain_text("deep")
    page.reload()
    expect(page.locator(".key")).to_contain_text("deep")
    expect(page.locator(".panel h2")).to_have_text("Fisheries")
    page.go_back()
    expect(page.locator(".key")).to_contain_text("rarer than expected")
    page.go_back()
    expect(crumbs(page)).to_have_text(["example"])


def test_back_restores_a_corpus_that_the_address_only_implied(on_map):
    on_map.get_by_label("Corpus").select_option("None")
    expect(on_map.get_by_label("Colour by")).to_have_value("depth")
    on_map.go_back()
    expect(on_map.get_by_label("Colour by")).to_have_value("overused")


def test_every_analysis_colours_the_map_and_fills_the_list(on_map):
    page, choice = on_map, on_map.get_by_label("Colour by")
    for title in choice.locator("option").all_text_contents():
        choice.select_option(label=title)
        expect(page.locator(".ranking h2")).to_have_text(title)
        expect(page.locator(".ranking li").first).to_be_visible()
        expect(page.locator(".ramp")).to_be_visible()


def test_a_logarithmic_scale_changes_the_colours_and_not_the_numbers(on_map):
    page = on_map
    page.get_by_label("Colour by").select_option("frequency")
    page.get_by_label("Count whole branches").uncheck()
    expect(page.locator(".key small")).to_have_text(["(0)", f"{28**0.5 - 1:.2f}", "(27)"])
    logarithmic = picture(page)
    page.get_by_label("Logarithmic scale").uncheck()
    expect(page.locator(".key small")).to_have_text(["(0)", "13.5", "(27)"])
    assert picture(page) != logarithmic


def test_a_set_a_reference_and_a_slice_change_the_counts(page, shared_address):
    open_concept(page, shared_address, "Springs", "map")
    documents, expected = (page.locator(".panel .figures dd").nth(i) for i in range(2))
    expect(documents).to_have_text("27")
    page.get_by_label("Annotations").select_option(label="Manual subjects")
    expect(documents).to_have_text("1")
    page.get_by_label("Expected from").select_option(label="The same, in other documents")
    expect(expected).to_have_text("1")
    press(page, "Documents: All")
    page.get_by_label("year").fill("1066")
    press(page, "Show these")
    expect(page.get_by_role("alert").first).to_contain_text("Choose among the values of year")
    page.go_back()
    expect(documents).to_have_text("1")


def test_the_keyboard_reaches_a_concept_by_finder_treemap_and_tree(on_map):
    page, keys = on_map, on_map.keyboard
    page.locator("canvas").focus()
    keys.press("ArrowRight")
    pointed = page.locator(".tooltip b").text_content()
    keys.press("Enter")
    expect(crumbs(page)).to_have_text(["example", pointed])
    keys.press("Escape")
    expect(crumbs(page)).to_have_text(["example"])

    page.get_by_role("treeitem", selected=True).focus()
    for key in "Home", "ArrowDown", "ArrowRight", "ArrowDown":
        keys.press(key)
    reached = page.locator(":focus").text_content()
    keys.press("Enter")
    expect(page.locator(".panel h2")).to_have_text(reached)
    expect(page.get_by_role("treeitem", selected=True)).to_be_focused()

    page.get_by_role("combobox", name="Find a concept").focus()
    keys.type("Weize")
    keys.press("Enter")
    expect(page.locator(".panel h2")).to_have_text("Wheat")
    page.get_by_label("Labels", exact=False).first.select_option("de")
    expect(page.locator(".panel h2")).to_have_text("Weizen")


def test_a_concept_has_a_page_of_its_own(page, shared_address):
    open_concept(page, shared_address, "Springs")
    expect(figure(page, "Found by the labels of example (auto)")).to_have_text("27 documents")
    expect(figure(page, "Manual subjects")).to_have_text("1 document")
    expect(part(page, "Paths from the top").get_by_role("listitem").first).to_contain_text("›")
    expect(part(page, "Most similar").get_by_role("link")).to_have_count(6)
    page.get_by_role("link", name="Show on the map").click()
    expect(page.get_by_role("treeitem", selected=True)).to_have_text("Springs")


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("nowhere", "There is no such page"),
        ("constructor", "There is no such page"),
        ("map?thesaurus=gone", "There is no such thesaurus"),
        ("concept?uri=https://example.org/gone", "example.org/gone"),
        ("map?path=top+x+y", "Each tile is a concept"),
    ],
)
def test_a_wrong_address_is_explained_or_passed_over(page, shared_address, fragment, message):
    page.goto(f"{shared_address}/#/{fragment}")
    expect(page.get_by_role("main")).to_contain_text(message)


@pytest.mark.parametrize("width", [375, 1024])
def test_a_narrow_window_needs_no_sideways_scrolling(page, shared_address, width):
    page.set_viewport_size({"width": width, "height": 700})
    for view in "map", "concept":
        open_concept(page, shared_address, "Springs", view)
        expect(part(page, "Most similar").get_by_role("link").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
