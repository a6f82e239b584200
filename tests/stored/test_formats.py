"""Every release opens the workspace of every earlier format, and leaves a later one alone."""

import sqlite3
from contextlib import closing

import pytest

from skoscope import Workspace
from skoscope.errors import WorkspaceError
from skoscope.model.edits import AddLabel
from skoscope.storage.schema import FORMAT_VERSION
from tests.stored.make_workspace import CURRENT, EXAMPLE
from tests.stored.workspaces import copied, drop_graph, files_in


def labels(concepts):
    return [concept.label for concept in concepts]


def change(folder, query):
    with closing(sqlite3.connect(folder / "workspace.sqlite", isolation_level=None)) as connection:
        connection.execute(query)


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def format(request):
    return request.param


@pytest.fixture
def stored(format, tmp_path, engine):
    folder = copied(tmp_path / "workspace", CURRENT.with_name(f"format-{format}"))
    with Workspace(folder, **engine) as workspace:
        yield workspace
        drop_graph(workspace)


def test_the_thesaurus_has_its_history_release_and_rules(stored):
    kinds = ["edit", "edit", "undo", "edit", "edit", "load"]
    assert [(r.kind, r.author) for r in stored.history()] == [(kind, "example") for kind in kinds]
    assert [(release.name, release.revision) for release in stored.releases()] == [("first", 1)]
    fruit = ["Apples", "Cherries", "Grapes", "Quinces", "Strawberries"]
    assert labels(stored.show("Fruit").narrower) == fruit
    assert "Sweetcorn" in stored.revision(revision=3).captions().to_pylist()
    assert "Quinces" not in stored.revision(revision="first").captions().to_pylist()
    assert labels(stored.suggest("A pippin in spring", language="en").results) == ["Apples"]
    query = "MATCH (c:Concept {workspace: $workspace, label: 'Fruit'}) RETURN c.hyponyms"
    assert [list(row) for row in stored.cypher(query).rows] == [[5]]


def test_it_takes_an_undo_and_a_new_release(stored):
    stored.undo(5)
    assert labels(stored.suggest("A pippin in spring", language="en").results) == ["Springs"]
    assert stored.load(EXAMPLE / "thesaurus.ttl", name="example").removed == 0
    assert stored.show("Codling").label == "Cod"


def test_the_documents_have_their_sets_model_and_clustering(stored, format):
    def annotations(document, name):
        return stored.document("documents", document, annotation_set=name).annotations

    assert set(labels(annotations("doc-001", "manual"))) == {"Apples", "Fruit", "Greenhouse gases"}
    apples = annotations("doc-001", "auto")[0]
    assert [(match.start, match.text) for match in apples.matches] == [
        (8, "apples"),
        (64, "apples"),
    ]
    assert [(a.label, a.score) for a in annotations("doc-002", "imported")] == [("Erosion", 0.75)]
    hits = stored.search("apples", where="year=2018").results
    assert "doc-001" in [hit.document_id for hit in hits]
    # What the model answered when it was stored. Only its training ties this text to erosion.
    learnt = stored.suggest(
        "Mud washed from a field of potatoes after a cloudburst", model="learnt"
    )
    scores = {result.label: result.score for result in learnt.results[:3]}
    stored_with = {1: (0.997, 0.045, 0.038), 2: (0.997, 0.049, 0.041), 3: (0.994, 0.040, 0.038)}
    potatoes, soil, erosion = stored_with[format]
    expected = {"Potatoes": potatoes, "Soil": soil, "Erosion": erosion}
    assert scores == pytest.approx(expected, abs=0.002)
    side = stored.compare("together", "together").first
    assert (side.terms, side.classes) == (100, 88)


def test_a_newer_format_is_refused_and_untouched(run, tmp_path):
    folder = copied(tmp_path / "skoscope-workspace")
    change(folder, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before, message = files_in(folder), f"has format {FORMAT_VERSION + 1}, and this Skoscope reads"
    for command in (
        ["status"],
        ["show", "Fruit"],
        ["load", EXAMPLE / "thesaurus.ttl"],
        ["corpus", "add", EXAMPLE / "documents.jsonl"],
        ["corpus", "remove", "documents"],
        ["index", "documents"],
        ["search", "apples"],
        ["undo"],
        ["token", "add", "new"],
        ["sparql", "ASK {}"],
        ["backup", "copy"],
        ["serve", "--port", "0"],
    ):
        outcome = run(*command)
        assert (outcome.status, message in outcome.err) == (2, True), (command, outcome.err)
    with Workspace(folder) as workspace:
        for use in workspace.demo, lambda: workspace.start("new", "First"):
            with pytest.raises(WorkspaceError, match=message):
                use()
    assert files_in(folder) == before


def test_an_open_workspace_stops_writing_once_its_format_is_raised(tmp_path):
    with Workspace(copied(tmp_path / "workspace")) as workspace:
        workspace.show("Fruit")
        change(workspace.path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
        with pytest.raises(WorkspaceError, match="Install a newer"):
            workspace.edit(AddLabel("Rye", "Secale"))
