from dataclasses import replace
from importlib.resources import files

import pytest
from playwright.sync_api import expect

import skoscope
from skoscope.charts.report import fit_report
from skoscope.model.concept_map import Scale
from skoscope.model.findings import Evidence, Passage, Words
from tests.charts.fits import chain, diamonds, evaluated, fan, fit_of, library
from tests.support import corpus_file, turtle_file, turtle_of

# Points on the library's first view, in pixels from the canvas's corner.
SCIENCES = {"x": 200, "y": 30}
PLANETS = {"x": 200, "y": 50}


def expect_place(page, crumbs, concept):
    expect(page.locator(".breadcrumbs a")).to_have_text(crumbs)
    expect(page.locator(".details h3")).to_have_text(concept)


def pixel(page, x, y):
    read = """(canvas, [x, y]) => {
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(canvas, -x, -y);
        return [...copy.getImageData(0, 0, 1, 1).data];
    }"""
    return page.locator("canvas").evaluate(read, [x, y])


def test_a_tile_has_its_colour_and_its_figures(page, show):
    show(library())
    page.locator("canvas").hover(position=SCIENCES)
    expect(page.locator(".tooltip b")).to_have_text("Sciences")
    expect(page.locator(".tooltip .verdict")).to_have_text("rarer")
    expect(page.locator(".tooltip dd")).to_have_text(["10", "2 bits", "6"])
    assert pixel(page, **SCIENCES) == [0xB2, 0x18, 0x2B, 255]
    expect(page.locator(".key span")).to_contain_text(["more frequent", "as expected", "rarer"])


def test_a_click_zooms_in_a_breadcrumb_zooms_out_and_back_undoes_each(page, show):
    show(library())
    page.locator("canvas").click(position=PLANETS)
    expect_place(page, ["Everything", "Sciences", "Planets"], "Planets")
    page.locator(".breadcrumbs").get_by_text("Sciences").click()
    expect_place(page, ["Everything", "Sciences"], "Sciences")
    page.go_back()
    page.reload()
    expect_place(page, ["Everything", "Sciences", "Planets"], "Planets")
    page.go_back()
    expect_place(page, ["Everything"], "Everything")


def test_a_click_on_a_leaf_shows_its_details_and_keeps_the_view(page, show):
    show(library())
    page.locator("canvas").click(position={"x": 30, "y": 100})
    expect_place(page, ["Everything"], "Mars")


def test_a_list_entry_leads_to_its_place_and_back_returns_to_the_list(page, show):
    page.set_viewport_size({"width": 1280, "height": 400})
    show(library())
    expect(page.locator("#overused mark")).to_have_text("quicksilver")
    page.locator("#overused a").click()
    expect_place(page, ["Everything", "Sciences", "Planets"], "Mercury")
    expect(page.locator("canvas")).to_be_in_viewport(ratio=0.5)
    expect(page.locator(".details blockquote")).to_contain_text("a drop of quicksilver rolled away")
    page.go_back()
    expect(page.locator("#overused a")).to_be_in_viewport()


def test_a_concept_is_under_each_of_its_parents(page, show):
    show(library(), "#concept=9")
    page.locator(".details").get_by_text("Metals").click()
    expect_place(page, ["Everything", "Sciences", "Metals"], "Mercury")


def test_a_label_is_found_without_its_case_or_accents(page, show):
    show(library())
    page.get_by_role("combobox").fill("DECOR")
    page.keyboard.press("Enter")
    expect_place(page, ["Everything", "Arts"], "Décor")
    page.get_by_role("combobox").fill("Lead (")
    expect(page.get_by_role("listbox")).to_have_text("No concept has such a label.")


def test_the_keyboard_moves_opens_and_leaves(page, show):
    show(library())
    for key in ["ArrowRight", "ArrowRight", "Enter"]:
        page.locator("canvas").press(key)
    expect_place(page, ["Everything", "Arts"], "Arts")
    page.keyboard.press("Escape")
    expect_place(page, ["Everything"], "Arts")


def test_stripes_mark_the_red_tiles_alone(page, show):
    show(library())
    page.get_by_label("Stripe the red tiles").check()
    for point, colours in [(SCIENCES, 2), (PLANETS, 1)]:
        assert len({str(pixel(page, point["x"] + i, point["y"])) for i in range(6)}) == colours


@pytest.mark.parametrize("fragment", ["#map=0.9", "#map=x&concept=99", "#concept=-1", "#map="])
def test_a_fragment_that_is_no_place_shows_the_top(page, show, fragment):
    show(library(), fragment)
    expect_place(page, ["Everything"], "Everything")


@pytest.mark.parametrize(
    "parents",
    [diamonds(40), chain(1000), fan(50_000), chain(1)],
    ids=["diamonds", "chain", "fan", "alone"],
)
def test_the_last_concept_of_an_extreme_hierarchy_is_reached(page, show, parents):
    show(fit_of(parents))
    assert pixel(page, 300, 300)[3] == 255
    page.locator("#overused a").click()
    expect(page.locator(".details h3")).to_have_text(f"concept {len(parents) - 1}")
    assert page.locator(".explorer a").count() < 100


@pytest.mark.parametrize("width", [360, 800, 1500], ids=["upright", "wide", "wider"])
def test_tiles_are_near_square_in_a_window_of_any_shape(page, show, width):
    page.set_viewport_size({"width": width, "height": 700})
    show(fit_of(fan(60)))
    page.locator("canvas").press("ArrowRight")
    tile, whole = (page.locator(part).bounding_box() for part in (".cursor", "canvas"))
    assert 1 / 1.7 < tile["width"] / tile["height"] < 1.7
    share = tile["width"] * tile["height"] / (whole["width"] * whole["height"])
    assert share == pytest.approx(1 / 60, rel=0.1)


def test_the_plot_switches_between_measures(page, show):
    show(evaluated(library(), exact=[(0, 0), (0, 0)], lin=[(0.5, 0.25), (1, 1)]))
    titles = page.locator(".scatter:visible circle title")
    expect(titles).to_have_text(["Precision 0%, recall 0%: document and 1 more"])
    page.get_by_role("radio", name="Lin").check()
    expect(titles).to_contain_text(["Precision 50%, recall 25%", "Precision 100%, recall 100%"])


def test_a_scale_that_does_not_diverge_runs_from_its_least_to_its_greatest_value(page, show):
    fit = library()
    scale = Scale("depth", "edges", False, "top", "between", "bottom")
    show(replace(fit, map=replace(fit.map, scale=scale, values=fit.map.hierarchy.depth * 1.0)))
    expect(page.locator(".key small")).to_have_text(["(0 edges)", "(1.5 edges)", "(3 edges)"])


@pytest.mark.parametrize(
    "text", ["</script><script>console.log(1)</script>", "<!--<script>", '"><img src=x>&amp;{{1}}']
)
def test_markup_in_a_users_text_stays_text(page, show, text):
    evidence = Evidence((Words(text, 1),), (Passage(text, text, text, text),))
    uris = ["urn:top", "javascript:console.log(1)"]
    fit = fit_of(fan(1), labels=[text, text], uris=uris, evidence=evidence)
    fit = replace(fit, corpus=text, language=text, summary=(text,), warnings=(text,))
    show(evaluated(fit, [(0, 0)], [(0, 0)], name=text), "#concept=1")
    for place in ["h1 b", ".summary li", ".warnings li", ".ranked a", "mark", ".details h3"]:
        assert set(page.locator(place).all_text_contents()) == {text}
    expect(page.locator(".uri")).to_have_text(uris[1])
    expect(page.locator("img, a:not([href^='#'])")).to_have_count(0)
    expect(page.locator("script")).to_have_count(2)


def test_the_policy_runs_no_script_but_the_reports_own(page):
    added = "<script>document.title = 'ran'</script></body>"
    page.set_content(fit_report(library()).replace("</body>", added))
    expect_place(page, ["Everything"], "Everything")
    assert page.title() == "Everything and letters · Skoscope"


def test_a_narrow_dense_screen_gets_a_sharp_map_and_no_sideways_scrolling(browser):
    with browser.new_context(
        viewport={"width": 360, "height": 700}, device_scale_factor=2
    ) as phone:
        page = phone.new_page()
        page.set_content(fit_report(evaluated(library(), [(0, 0)], [(1, 1)])))
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator("canvas").evaluate("c => c.width / c.clientWidth") == 2


def test_the_report_on_the_example_leads_to_the_homonyms_passages(page, show, tmp_path):
    example = files("skoscope") / "example"
    show(
        skoscope.fit(
            example / "thesaurus.ttl", example / "documents.jsonl", report=tmp_path / "fit.html"
        )
    )
    page.locator("#indexer-adds a").first.click()
    expect(page.locator(".details h3")).to_have_text("Springs")
    expect(page.locator(".details mark").first).to_contain_text("spring", ignore_case=True)


def test_narrower_concepts_are_listed_by_notation_and_then_by_label(page, show, tmp_path):
    tree = {"top": [], "ten": ["top"], "two": ["top"], "zoo": ["top"], "ape": ["top"]}
    notations = ':ten skos:notation "1.10" . :two skos:notation "1.2" .'
    thesaurus = turtle_file(tmp_path, turtle_of(tree | {"cage": ["zoo"]}) + notations)
    corpus = corpus_file(tmp_path, [("An ape in a zoo.", [])])
    show(skoscope.fit(thesaurus, corpus, report=tmp_path / "fit.html"), "#concept=3")
    expect(page.locator(".details .links a")).to_have_text(["two", "ten", "ape", "zoo"])
