"""Every view and the main dialogs: in light and dark, on a laptop and on a phone."""

import shutil
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

import skoscope
from skoscope.model.edits import AddLabel, Create, Merge, Rename
from tests.service_thread import serving
from tests.web.workbench.steps import open_view, press

CORPUS = "example-documents"
MAIZE = "https://example.org/countryside/maize"
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
SERIOUS_FINDINGS = """async (only) => {
    const rules = { "target-size": { enabled: true } };
    // Preloading copies the style sheets into the page, which its security policy forbids.
    const options = { rules, resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run({ ...options, ...(only && { runOnly: only }) });
    // A dot's size and place are data. The list beside the plot leads to the same documents.
    const isDot = (id, html) => id === "target-size" && html.startsWith('<g class="dot"');
    return violations.flatMap(({ id, nodes }) =>
        nodes
            .filter(({ impact, html }) => /serious|critical/.test(impact) && !isDot(id, html))
            .map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}"""
RULES_OF_COLOUR = ["color-contrast", "link-in-text-block"]
RULES_OF_SIZE = ["target-size", "scrollable-region-focusable"]
ONE_LONE_CONCEPT = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/f/> .
:top a skos:Concept ; skos:prefLabel "Cereals"@en .
:rye a skos:Concept ; skos:prefLabel "Rye"@en ; skos:broader :top ; skos:related :top .
:lone a skos:Concept ; skos:prefLabel "Apples"@en .
"""

SCENES = [  # an address, and the buttons to press there
    ("start",),
    ("start?", "Load a new release"),
    ("start?", "Import annotations"),
    ("start?", "Remove example-documents"),
    ("map",),
    (f"map?concept={MAIZE}",),
    ("map?", "Documents: All"),
    ("choose",),
    ("text",),
    ("correct",),
    ("evaluation",),
    ("evaluation?baseline=colleague&document=doc-075",),
    ("evaluation?by=concepts",),
    ("evaluation?by=indexers",),
    ("search?q=drought soil",),
    ("search?document=doc-075",),
    ("advice",),
    ("review",),
    ("review?", "Change"),
    ("quality?thesaurus=small&corpus=-",),
    ("translation?target=it&branch=Apples",),
    ("mappings",),
    ("schemes",),
    ("schemes?", "New collection"),
    ("history",),
    ("history?", "Release"),
    ("compare?thesaurus=later",),
    ("query?dialect=sparql&query=SELECT * WHERE { ?s ?p ?o } LIMIT 3",),
    ("export",),
    (f"concept?uri={MAIZE}",),
    (f"concept?uri={MAIZE}", "Edit…"),
    ("sign-in",),
]


def furnish(workspace, files):
    """So that no view is empty."""
    (files / "small.ttl").write_text(ONE_LONE_CONCEPT)
    workspace.export(files / "example.ttl")
    workspace.edit(AddLabel("Rye", "winter rye"))
    workspace.propose(AddLabel("Maize", "sweet corn"), reason="Readers ask for it.", author="desk")
    workspace.propose(Rename("Beer", "Ale"), author="desk")
    subjects = [(f"doc-{n:03}", "Maize") for n in range(50, 90)]
    workspace.add_annotations(subjects, name=f"{CORPUS}/colleague")
    workspace.index(CORPUS)
    workspace.load(files / "small.ttl")
    workspace.load(files / "example.ttl", name="later")
    workspace.edit(Merge("Maize", "Barley"), Create("Kefir", ("Milk",)), thesaurus="later")
    workspace.align("example", "small", propose=True)


def enter(page, address, place, *buttons):
    view, _, query = place.partition("?")
    page.evaluate("document.querySelector('dialog')?.close()")
    page.evaluate("location.hash = '#/nowhere'")
    expect(page.locator(".view-nowhere")).to_be_visible()
    page.goto(f"{address}/#/{view}?thesaurus=example&corpus={CORPUS}&{query}")
    expect(page.locator(f".view-{view}[aria-busy=false]")).to_be_visible()
    for name in buttons:
        page.get_by_role("button", name=name).first.click()
        expect(page.get_by_role("dialog")).to_be_visible()
    if view == "text":
        page.get_by_role("textbox", name="Text").fill("Maize and barley suffer from drought.")
        expect(page.locator("mark").first).to_be_visible()
    expect(page.locator(":is(.busy, [aria-busy=true]):visible")).to_have_count(0)


def faults_of(page, look=lambda condition: None):
    """Those of the page as it stands. `look` is called in each condition."""
    device = page.context.new_cdp_session(page)
    faults = []
    for condition, scheme, size, rules in [
        ("light", "light", LAPTOP, None),
        ("dark", "dark", LAPTOP, RULES_OF_COLOUR),
        ("phone", "light", PHONE, RULES_OF_SIZE),
    ]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        device.send("Emulation.setTouchEmulationEnabled", {"enabled": size is PHONE})
        page.evaluate("new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)))")
        found = page.evaluate(SERIOUS_FINDINGS, rules)
        found += page.evaluate(LAYOUT_FAULTS, 40 if size is PHONE else 24)
        faults += [f"{condition}: {fault}" for fault in found]
        look(condition)
    device.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
    device.detach()
    page.set_viewport_size(LAPTOP)
    return faults


def begin(page, address):
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{address}/#/start")
    expect(page.locator(".view-start[aria-busy=false]")).to_be_visible()
    page.evaluate(AXE_SCRIPT)


@pytest.mark.slow
def test_no_view_or_dialog_has_a_serious_fault(page, example_folder, tmp_path):
    with skoscope.Workspace(shutil.copytree(example_folder, tmp_path / "workspace")) as workspace:
        furnish(workspace, tmp_path)
    with serving(workspace.path) as service:
        begin(page, service.url)
        views = page.evaluate("import('/static/frame/views.js').then(m => Object.keys(m.VIEWS))")
        assert {place.partition("?")[0] for place, *_ in SCENES} == set(views)
        faults = []
        for place, *buttons in SCENES:
            enter(page, service.url, place, *buttons)
            faults += [f"{place} {buttons} {fault}" for fault in faults_of(page)]
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_the_check_finds_each_kind_of_fault(page, shared_address):
    begin(page, shared_address)
    page.evaluate("""() => {
        const add = (tag, text, style) => document.querySelector("main").appendChild(
            Object.assign(document.createElement(tag), { textContent: text, style }));
        add("p", "Black whatever the page is", "color: black; width: 600px");
        add("p", "Some words that stand in a very narrow column", "width: 80px");
        add("button", "x", "min-height: 0; height: 30px");
    }""")
    faults = "\n".join(faults_of(page))
    assert "light: color-contrast" not in faults
    assert "light: small target" not in faults
    for fault in "dark: color-contrast", "phone: scrolls", "narrow text", "phone: small target":
        assert fault in faults


def test_on_a_phone_the_tabs_are_in_a_menu_under_their_jobs(page, shared_address):
    page.set_viewport_size(PHONE)
    page.goto(f"{shared_address}/#/start")
    press(page, "Menu")
    links = page.get_by_role("group", name="Follow changes").get_by_role("link")
    expect(links).to_have_text(["History", "Compare"])
    open_view(page, "History")
    expect(page.get_by_role("heading", name="History", level=1)).to_be_visible()
    expect(page.get_by_role("navigation", name="Views")).to_be_hidden()


def test_the_map_turns_dark_with_the_system_and_its_hues_stay(page, shared_address):
    pixels = """canvas => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const step = 4 * 997;
        const pixel = (_, i) => [...data.slice(i * step, i * step + 3)];
        return Array.from({ length: data.length / step }, pixel);
    }"""
    page.goto(f"{shared_address}/#/map")
    expect(page.locator(".ramp")).to_be_visible()
    expect(page.locator(".busy:visible")).to_have_count(0)
    light = page.locator("canvas").evaluate(pixels)
    page.emulate_media(color_scheme="dark")
    page.evaluate("new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)))")
    dark = page.locator("canvas").evaluate(pixels)
    assert sum(map(sum, dark)) < sum(map(sum, light)) / 2
    blueness = [(a[2] - a[0], b[2] - b[0]) for a, b in zip(light, dark, strict=True)]
    coloured = [(before, after) for before, after in blueness if abs(before) > 40]
    assert len(coloured) > 10
    assert all(before * after > 0 for before, after in coloured)
