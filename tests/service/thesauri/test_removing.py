"""Removing a thesaurus, and using its name again."""

import pytest

import skoscope
from skoscope import edits
from skoscope.errors import ConflictError, GraphError, NotFoundError
from tests.service_process import bearer
from tests.service_thread import serving
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of

TREES = {"tree": [], "oak": ["tree"], "elm": ["tree"]}
DOCUMENTS = [("A dog and a cat under an oak", ["dog", "cat"]), ("A whale", ["whale"])] * 20


def load(workspace, folder, parents, name):
    return workspace.load(turtle_file(folder, turtle_of(parents)), name=name)


def test_its_history_models_and_automatic_sets_go_and_all_else_stays(tmp_path):
    with skoscope.Workspace(tmp_path / "ws") as ws:
        ws.demo()
        ws.train("example-documents", name="learnt")
        ws.edit(edits.Block("Springs", "spring"))
        ws.release("1.0")
        ws.export_annotations("example-documents/auto", tmp_path / "theirs.jsonl")
        ws.add_annotations(tmp_path / "theirs.jsonl", name="example-documents/theirs")
        load(ws, tmp_path, TREES, "trees")
        ws.index("example-documents", name="trees", thesaurus="trees")
        tokens = {entry.token for entry in ws.record.entries("example")}

        with pytest.raises(ConflictError, match=r"2 revisions, 1 release, .*/auto.*learnt"):
            ws.remove_thesaurus("example")
        assert ws.show("Springs", thesaurus="example") and ws.models()

        removed = ws.remove_thesaurus("example", confirm=True)
        assert removed.annotation_sets == ("example-documents/auto",)
        assert (ws.status().thesauri, ws.models()) == (("trees",), [])
        assert [s.name.split("/")[1] for s in ws.annotation_sets()] == ["manual", "theirs", "trees"]
        with pytest.raises(NotFoundError):
            ws.show("Springs", thesaurus="example")
    assert not tokens & {path.name for path in (ws.path / "cache").iterdir()}
    assert not list(ws.path.glob("models/*.parquet"))


def test_work_that_outlasts_its_thesaurus_is_not_kept(tmp_path):
    def remove_once(step, done, total):
        if done and other.status().thesauri:
            other.remove_thesaurus("animals", confirm=True)

    with skoscope.Workspace(tmp_path / "ws") as other:
        load(other, tmp_path, ANIMALS, "animals")
        other.add_corpus(corpus_file(tmp_path, DOCUMENTS), name="texts")
        with (
            skoscope.Workspace(other.path, progress=remove_once) as ws,
            pytest.raises(ConflictError, match="removed meanwhile"),
        ):
            ws.index("texts")
        assert [each.name for each in other.annotation_sets()] == ["texts/manual"]


def test_only_its_own_nodes_leave_neo4j(tmp_path, neo4j, cypher):
    with skoscope.Workspace(tmp_path / "ws", neo4j=neo4j) as ws:
        load(ws, tmp_path, ANIMALS, "animals")
        ws.add_corpus(corpus_file(tmp_path, DOCUMENTS))
        ws.cypher("MATCH (s:AnnotationSet) RETURN count(s)")
        load(ws, tmp_path, TREES, "trees")
        nodes = "MATCH (n {workspace: $id}) RETURN DISTINCT coalesce(n.thesaurus, n.name) AS name"
        ws.remove_thesaurus("animals", confirm=True)
        assert cypher(nodes, id=ws.database.id) == [{"name": "trees"}]

        wrong = skoscope.Workspace(ws.path, neo4j="no address")
        with wrong, pytest.raises(GraphError):
            wrong.remove_thesaurus("trees", confirm=True)
        assert ws.remove_thesaurus("trees", confirm=True).revisions == 1
        assert cypher(nodes, id=ws.database.id) == []


def test_a_running_service_shows_nothing_of_the_former_bearer_of_a_name(tmp_path, engine):
    def answers(headers):
        def get(route, **query):
            return service.http.get(route, params=query, headers=headers).text

        return [
            get("/api/v1/thesauri/t/export", format="ttl"),
            get("/api/v1/thesauri/t/map"),
            get("/data/t.ttl"),
            get("/sparql", query="SELECT ?label { ?c skos:prefLabel ?label }"),
        ]

    with skoscope.Workspace(tmp_path / "ws", **engine) as ws:
        load(ws, tmp_path, ANIMALS, "t")
        ws.release("v1")
        editor = bearer(ws.add_token("editor", role="editor"))
        with serving(ws.path, public="thesauri", **engine) as service:
            assert all("whale" in text for text in answers(editor) + answers({}))
            assert service.api.delete("/thesauri/t", headers=editor).status_code == 409
            gone = service.api.delete("/thesauri/t?confirm=true", headers=editor)
            assert gone.json()["releases"] == 1
            assert service.api.get("/thesauri/t").status_code == 404

            load(ws, tmp_path, TREES, "t")
            ws.release("v1")
            later = answers(editor) + answers({})
            assert [("oak" in text, "whale" in text) for text in later] == [(True, False)] * 8
        ws.remove_thesaurus("t", confirm=True)


def test_the_command_needs_confirmation(run, tmp_path):
    run("load", turtle_file(tmp_path, turtle_of(TREES)), "--name", "trees")
    refused = run("remove", "trees")
    assert refused.status == 2 and "--confirm" in refused.err
    assert run("remove", "trees", "--confirm", "--format", "json").json["revisions"] == 1
    assert run("status", "--format", "json").json["thesauri"] == []
