"""The views that change a thesaurus."""

import re

from playwright.sync_api import expect

import skoscope
from skoscope.model.edits import AddLabel, Block
from tests.service_process import RUNNING
from tests.service_thread import serving
from tests.web.running import eventually
from tests.web.workbench.steps import press


def running(page, name):
    return page.locator(".effect dl > div", has_text=name).locator(".value")


def revision(page, number):
    return page.get_by_role("listitem", name=f"Revision {number}")


def test_advice_joins_the_queue_where_it_is_measured_decided_and_undone(page, folder, address):
    with skoscope.Workspace(folder) as workspace:
        edits = AddLabel("Maize", "Corn"), Block("Springs", "spring")
        together = workspace.preview(*edits, corpus="example-documents")
    page.goto(f"{address}/#/advice")
    press(page, "Get advice")
    press(page, "Cancel")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    eventually(lambda: "cancelled" in RUNNING[address].api.get("/jobs").text)

    press(page, "Get advice")
    queue = page.get_by_role("listbox", name="Proposals")
    expect(queue).to_be_focused()
    expect(queue.locator(".group")).to_have_text(
        ["Changes to the thesaurus", "Rules for the indexer"]
    )
    chosen = page.get_by_role("region", name="The chosen proposal")
    expect(chosen).to_contain_text('Add the label "Corn" to Maize')
    for key in "x", "End":
        page.keyboard.press(key)
    expect(chosen).to_contain_text("26 documents indexed better, none worse")
    expect(chosen.locator("mark").first).to_have_text(re.compile("spring", re.IGNORECASE))
    page.keyboard.press("x")
    expect(running(page, "Precision")).to_have_text(f"{together.precision.after:.1%}")
    expect(running(page, "Recall")).to_have_text(f"{together.recall.after:.1%}")
    page.keyboard.press("a")
    expect(queue.get_by_role("img", name="accepted")).to_have_count(2)
    press(page, "Undo")
    expect(queue.get_by_role("img", name="accepted")).to_have_count(0)

    page.evaluate("sessionStorage.clear()")
    page.reload()
    page.get_by_role("link", name="Get new advice").click()
    press(page, "Get advice")
    expect(page.get_by_text("0 new proposals")).to_be_visible()
    press(page, "Mark those with a gain")
    page.get_by_role("button", name=re.compile(r"^Accept \d marked")).click()
    expect(queue.get_by_role("img", name="accepted")).to_have_count(2)
    page.get_by_role("link", name="History", exact=True).click()
    expect(revision(page, 4)).to_contain_text("Undone by")
    expect(revision(page, 7)).to_contain_text('Block "spring" for Springs')


def test_a_reviewer_gives_a_new_concept_another_label_and_a_runner_up_parent(page, folder, address):
    with skoscope.Workspace(folder) as workspace:
        advice = workspace.advise("example-documents", kinds="concept", limit=1, propose=True)
    second = advice.proposals[0].parents[1]
    page.goto(f"{address}/#/advice")
    expect(page.get_by_role("region", name="The chosen proposal")).to_contain_text(second.label)
    page.keyboard.press("e")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Preferred label").fill("Barns")
    parents = dialog.get_by_role("group", name="Parents").get_by_role("checkbox")
    expect(parents.first).to_be_checked()
    parents.first.uncheck()
    parents.nth(1).check()
    press(page, "Change and accept")
    expect(page.get_by_role("img", name="accepted")).to_have_count(1)
    with skoscope.Workspace(folder) as workspace:
        [proposal] = workspace.proposals(state="accepted")
    assert (proposal.edits[0]["label"], proposal.edits[0]["parents"]) == ("Barns", [second.uri])


def test_history_undoes_and_releases_for_an_editor_alone(page, folder):
    with skoscope.Workspace(folder) as workspace:
        workspace.edit(AddLabel("Maize", "<b>corn</b>"), reason="As farmers say")
        workspace.edit(AddLabel("Beer", "ale"))
        secrets = {
            role: workspace.add_token(role, role=role).secret for role in ("reader", "editor")
        }
    with serving(folder) as service:
        page.goto(f"{service.url}/#/history")
        page.get_by_label("Access token").fill(secrets["reader"])
        press(page, "Sign in")
        expect(revision(page, 2).get_by_role("insertion")).to_have_text("<b>corn</b>")
        expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)

        press(page, "Sign out")
        page.get_by_label("Access token").fill(secrets["editor"])
        press(page, "Sign in")
        press(revision(page, 2), "Undo")
        press(page, "Undo it")
        expect(revision(page, 4).get_by_role("deletion")).to_have_text("<b>corn</b>")
        expect(revision(page, 4)).to_contain_text("Undone by editor")

        press(revision(page, 3), "Name as a release")
        page.get_by_role("dialog").get_by_label("Name").fill("7")
        press(page, "Release")
        expect(page.get_by_role("alert")).to_contain_text("cannot name a release")
        page.get_by_role("dialog").get_by_label("Name").fill("Spring 2.0")
        press(page, "Release")
        expect(revision(page, 3)).to_contain_text("Release Spring 2.0")

        page.get_by_label("Changes to one concept").fill("Beer")
        page.get_by_role("option", name="Beer").first.click()
        expect(page.locator(".revisions > li")).to_have_count(2)
        page.get_by_role("link", name="Compare with the one before").click()
        expect(page.get_by_role("insertion")).to_have_text("ale")


def test_changes_that_wait_in_neo4j_can_be_taken_in(page, tmp_path, neo4j, cypher, request):
    with skoscope.Workspace(tmp_path, neo4j=neo4j) as workspace:
        workspace.start("t", "tax")
        id = workspace.database.id
    request.addfinalizer(lambda: cypher("MATCH (n {workspace: $id}) DETACH DELETE n", id=id))
    cypher(
        "MATCH (tax:Concept {workspace: $id}) SET tax.altLabels = ['levy@en'] "
        "CREATE (tax)-[:BROADER]->(tax)",
        id=id,
    )
    with serving(tmp_path, neo4j=neo4j) as service:
        eventually(lambda: service.api.get("/graph").json()["waiting"])
        page.goto(f"{service.url}/#/history")
        press(page, "Take them in all the same")
        expect(revision(page, 2)).to_contain_text("Taken in from Neo4j")
        expect(revision(page, 2).get_by_role("insertion")).to_have_text("levy")
        expect(page.get_by_text("Changes are waiting")).to_have_count(0)
