"""What the screens say stays true after a rename, another language, or the tab's own work."""

from playwright.sync_api import expect

import skoscope
from skoscope.model.edits import AddLabel, Create
from tests.service_thread import serving
from tests.support import turtle_file
from tests.web.workbench.steps import open_view, press

SITES = """
<http://{0}.example/1> a skos:Concept; skos:prefLabel "cave"@en, "Höhle"@de .
<http://{0}.example/2> a skos:Concept; skos:prefLabel "well"@en, "Brunnen"@de .
"""


def test_a_renamed_new_concept_keeps_its_abbreviation(page, folder):
    with skoscope.Workspace(folder) as workspace:
        workspace.propose(
            Create("Pest managment", ("Irrigation",)), AddLabel("Pest managment", "IPM")
        )
    with serving(folder) as service:
        page.goto(f"{service.url}/#/review")
        page.get_by_role("button", name="Change").click()
        dialog = page.get_by_role("dialog")
        expect(dialog).to_contain_text("Concept: the new concept")
        dialog.get_by_label("Preferred label").fill("Integrated pest control")
        press(dialog, "Change and accept")
        expect(page.get_by_role("listbox", name="Proposals").get_by_role("img")).to_have_text("✓")
    with skoscope.Workspace(folder) as workspace:
        assert workspace.show("IPM").label == "Integrated pest control"


def test_quality_follows_the_labels_and_history_names_joint_mappings(page, tmp_path):
    with skoscope.Workspace(tmp_path / "workspace") as workspace:
        for name in "own", "other":
            workspace.load(turtle_file(tmp_path, SITES.format(name)), name=name)
        found = workspace.align("own", "other", propose=True)
        workspace.accept_proposals(*found.queued.ids)
    with serving(tmp_path / "workspace") as service:
        page.goto(f"{service.url}/#/quality?thesaurus=own&language=de&check=undocumented-concepts")
        finding = page.get_by_role("cell").first
        expect(finding.get_by_role("link")).to_have_text("Höhle")
        expect(finding).not_to_contain_text("cave")
        open_view(page, "History")
        expect(
            page.get_by_role("heading", name="Add 2 mappings to other", exact=True)
        ).to_be_visible()


def test_the_tabs_own_indexing_is_no_change_from_elsewhere(page, address):
    page.goto(f"{address}/#/map?thesaurus=example")
    held = []
    page.route("**/jobs/index", lambda route: held.append(route))
    expect(page.get_by_role("heading", name="What to look at first")).to_be_visible()
    expect(page.get_by_role("button", name="New concept")).to_be_in_viewport()
    press(page, "New concept")
    page.get_by_role("dialog").get_by_label("Preferred label").fill("Yield gap")
    press(page.get_by_role("dialog"), "Save")
    expect(page.get_by_text("The concept “Yield gap” is added to the thesaurus.")).to_be_visible()
    expect(page.get_by_text("Bringing the figures up to date")).to_be_visible()
    open_view(page, "Try a text")
    expect(page.get_by_role("heading", name="Try a text")).to_be_visible()
    with page.expect_response(lambda r: "/jobs/" in r.url and r.json().get("state") == "done"):
        held[0].continue_()
    changed = """async () => {
        await new Promise((resume) => setTimeout(resume, 300));
        const main = document.querySelector("script[type=module]").src;
        return (await import(new URL("frame/context.js", main))).changedElsewhere();
    }"""
    assert page.evaluate(changed) is False
