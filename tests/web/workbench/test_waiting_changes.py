"""The History view, while changes that were made directly in Neo4j wait for confirmation."""

import pytest
from playwright.sync_api import expect

import skoscope
from tests.service_process import bearer
from tests.service_thread import serving
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of
from tests.web.running import eventually
from tests.web.workbench.steps import press

WAITING = "Changes are waiting in Neo4j"


@pytest.fixture
def ws(tmp_path, neo4j, cypher):
    """A maintainer has deleted `whale`, which a document has, and given `dog` a synonym."""
    with skoscope.Workspace(tmp_path / "ws", neo4j=neo4j) as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)), name="animals")
        workspace.add_corpus(corpus_file(tmp_path, [("It sings.", ["whale"])]))
        id = workspace.database.id
        cypher(
            "MATCH (whale:Concept {workspace: $id, label: 'whale'}) "
            "MATCH (dog:Concept {workspace: $id, label: 'dog'}) "
            "SET dog.altLabels = ['<b>hound</b>@en'] DETACH DELETE whale",
            id=id,
        )
        yield workspace
    cypher("MATCH (n:Concept|Thesaurus {workspace: $id}) DETACH DELETE n", id=id)


@pytest.fixture
def history_as(ws, neo4j, page):
    tokens = {role: ws.add_token(role, role=role) for role in ("reader", "editor")}
    with serving(ws.path, neo4j=neo4j) as service:

        def history_as(role):
            page.goto(f"{service.url}/#/history")
            page.get_by_label("Access token").fill(tokens[role].secret)
            press(page, "Sign in")
            return page.get_by_role("main")

        headers = bearer(tokens["reader"])
        eventually(lambda: service.api.get("/graph", headers=headers).json()["waiting"])
        yield history_as


def labels_in_neo4j(ws, cypher):
    query = "MATCH (c:Concept {workspace: $id}) RETURN c.label AS label, c.altLabels AS others"
    return {row["label"]: row["others"] for row in cypher(query, id=ws.database.id)}


def test_a_reader_is_told_and_an_editor_sees_the_changes_and_discards_them(
    ws, history_as, page, cypher
):
    main = history_as("reader")
    expect(main).to_contain_text("are waiting for an editor")
    expect(main.get_by_role("button")).to_have_count(0)
    press(page, "Sign out")

    main = history_as("editor")
    expect(main.get_by_role("insertion").first).to_have_text("<b>hound</b>")
    press(page, "Discard")
    press(page.get_by_role("dialog"), "Cancel")
    assert "whale" not in labels_in_neo4j(ws, cypher)
    press(page, "Discard")
    press(page, "Discard them")
    expect(page.get_by_text("Discarded.")).to_be_visible()
    expect(page.get_by_text(WAITING)).to_have_count(0)
    assert labels_in_neo4j(ws, cypher) == dict.fromkeys(ANIMALS)
    assert ws.entry().number == 1


def test_taking_them_in_retires_the_concept_in_use_and_can_be_undone(ws, history_as, page, cypher):
    history_as("editor")
    press(page, "Take them in all the same")
    taken = page.get_by_role("listitem", name="Revision 2")
    expect(taken).to_contain_text("Taken in from Neo4j by editor")
    expect(page.get_by_text(WAITING)).to_have_count(0)
    assert ws.show("whale").deprecated
    assert labels_in_neo4j(ws, cypher)["dog"] == ["<b>hound</b>@en"]

    press(taken, "Undo")
    press(page, "Undo it")
    expect(page.get_by_role("listitem", name="Revision 3")).to_be_visible()
    assert labels_in_neo4j(ws, cypher) == dict.fromkeys(ANIMALS)
