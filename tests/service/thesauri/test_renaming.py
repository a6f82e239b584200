"""Renaming a thesaurus."""

from contextlib import contextmanager, nullcontext

import pytest

import skoscope
from skoscope import edits
from skoscope.errors import ConflictError, GraphError, InputError, NotFoundError
from skoscope.service.corpora.set_origins import set_origins
from skoscope.storage.catalogue import Catalogue
from tests.service_thread import serving
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of

PETS = {"pet": [], "dog": ["pet"], "cat": ["pet"]}
DOCUMENTS = [("A dog and a cat", ["dog", "cat"]), ("A whale", ["whale"])] * 20
NODES = "MATCH (n {workspace: $id}) RETURN DISTINCT coalesce(n.thesaurus, n.name) AS name"


def load(workspace, folder, parents, name):
    return workspace.load(turtle_file(folder, turtle_of(parents)), name=name)


def holders_of(workspace, text):
    """The record's tables in which this text stands."""
    rows = workspace.database.rows
    tables = [name for (name,) in rows("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    return [table for table in tables if text in repr(rows(f"SELECT * FROM {table}"))]


def test_everything_that_refers_to_it_follows(tmp_path, engine):
    with skoscope.Workspace(**engine) as ws:
        load(ws, tmp_path, ANIMALS, "former")
        ws.add_corpus(corpus_file(tmp_path, DOCUMENTS), name="texts")
        ws.edit(edits.AddLabel("dog", "hound"))
        ws.release("1.0")
        ws.propose(edits.AddLabel("cat", "puss"))
        ws.train("texts", name="learnt")
        ws.correct("texts", "d0", add=["whale"])
        pets = ':puppy a skos:Concept ; skos:prefLabel "dog"@en .'
        ws.load(turtle_file(tmp_path, pets), name="pets")
        ws.index("texts", thesaurus="pets")
        ws.index("texts", thesaurus="former", next_free_name=True)
        ws.cluster_terms("texts/auto-former", name="classes")
        mapping = ws.align("pets", "former", propose=True).queued.ids[0]
        history, corrected = ws.history(thesaurus="former"), ws.corrections("texts")

        renamed = ws.rename_thesaurus("former", "fauna")

        assert renamed.renamed_sets == ("texts/auto-fauna",)
        assert holders_of(ws, "former") == []
        assert ws.database.rows("PRAGMA foreign_key_check") == []
        with pytest.raises(NotFoundError):
            ws.show("dog", thesaurus="former")
        assert [h.reason for h in ws.history(thesaurus="fauna")] == [h.reason for h in history]
        assert len(ws.history("dog", thesaurus="fauna")) == 2
        assert ws.revision("fauna", "1.0").name == "fauna"
        assert ws.corrections("texts") == corrected != []
        assert ws.proposed_mapping(mapping).vocabulary == "fauna"
        assert ws.suggest("A whale", model="learnt").results[0].label == "whale"
        assert not any(each.out_of_date for each in set_origins(ws, "texts"))
        sets = [each.name for each in ws.annotation_sets()]
        ws.index("texts", thesaurus="fauna")
        assert [each.name for each in ws.annotation_sets()] == sets
        ws.accept_proposals(ws.proposals(thesaurus="fauna")[0].id)
        assert ws.show("puss", thesaurus="fauna").label == "cat"
        own = "MATCH (c:Concept {workspace: $workspace, thesaurus: 'fauna'}) RETURN count(c)"
        assert ws.cypher(own, thesaurus="fauna").rows == [[len(ANIMALS)]]


def test_a_refusal_changes_nothing(tmp_path):
    with skoscope.Workspace(tmp_path / "ws") as ws:
        load(ws, tmp_path, ANIMALS, "gone")
        ws.add_corpus(corpus_file(tmp_path, DOCUMENTS), name="texts")
        ws.correct("texts", "d0", add=["whale"])
        ws.remove_thesaurus("gone", confirm=True)
        load(ws, tmp_path, ANIMALS, "animals")
        ws.correct("texts", "d1", add=["dog"])
        load(ws, tmp_path, PETS, "pets")
        before = holders_of(ws, "animals")
        for name, error in ("pets", ConflictError), ("gone", ConflictError), ("a/b", InputError):
            with pytest.raises(error, match="Choose"):
                ws.rename_thesaurus("animals", name)
        assert (ws.status().thesauri, holders_of(ws, "animals")) == (("animals", "pets"), before)


def test_work_that_began_under_the_former_name_is_not_kept(tmp_path):
    def rename_once(step, done, total):
        if done and "animals" in other.status().thesauri:
            other.rename_thesaurus("animals", "fauna")

    with skoscope.Workspace(tmp_path / "ws") as other:
        load(other, tmp_path, ANIMALS, "animals")
        other.add_corpus(corpus_file(tmp_path, DOCUMENTS), name="texts")
        with (
            skoscope.Workspace(other.path, progress=rename_once) as ws,
            pytest.raises(ConflictError, match="renamed or removed meanwhile"),
        ):
            ws.index("texts")
        assert holders_of(other, "animals") == []


WRITES = {
    "add": lambda ws: ws.add_corpus(["A dog"], name="more", thesaurus="animals"),
    "append": lambda ws: ws.append_documents(["A dog"], corpus="texts"),
    "correct": lambda ws: ws.correct("other", "1", add=["dog"], thesaurus="animals"),
    "import": lambda ws: ws.add_annotations(
        [{"document_id": "d0", "subjects": ["dog"]}], name="texts/theirs", thesaurus="animals"
    ),
}


@pytest.mark.parametrize("write", WRITES)
def test_what_is_saved_during_a_rename_keeps_no_former_name(tmp_path, monkeypatch, write):
    written, files = Catalogue.written, []

    @contextmanager
    def renamed_before_the_last_file_is_entered(*arguments):
        with written(*arguments) as file:
            files.append(file)
            if len(files) == (2 if write == "append" else 1):
                ws.rename_thesaurus("animals", "fauna")
            yield file

    with skoscope.Workspace(tmp_path / "ws") as ws:
        load(ws, tmp_path, ANIMALS, "animals")
        ws.add_corpus(corpus_file(tmp_path, DOCUMENTS), name="texts")
        ws.index("texts")
        load(ws, tmp_path, PETS, "pets")
        ws.add_corpus(["A dog"], name="other", thesaurus="pets")
        monkeypatch.setattr(Catalogue, "written", renamed_before_the_last_file_is_entered)
        with nullcontext() if write == "append" else pytest.raises(ConflictError, match="renamed"):
            WRITES[write](ws)
        assert (ws.status().thesauri, holders_of(ws, "animals")) == (("fauna", "pets"), [])


def test_the_nodes_in_neo4j_keep_what_users_have_added(tmp_path, neo4j, cypher):
    with skoscope.Workspace(tmp_path / "ws", neo4j=neo4j) as ws:
        load(ws, tmp_path, PETS, "pets")
        id = ws.database.id
        cypher("MATCH (c:Concept {workspace: $id, label: 'dog'}) SET c.shelf = 7", id=id)
        with skoscope.Workspace(ws.path, neo4j="no address") as wrong, pytest.raises(GraphError):
            wrong.rename_thesaurus("pets", "fauna")
        ws.rename_thesaurus("pets", "fauna")
        assert cypher(NODES, id=id) == [{"name": "fauna"}]
        ws.edit(edits.AddLabel("dog", "hound"))
        dog = "MATCH (c:Concept {workspace: $id, shelf: 7}) RETURN c.altLabels AS labels"
        assert cypher(dog, id=id) == [{"labels": ["hound@en"]}]


def test_a_running_service_and_its_visitors_see_the_new_name_alone(tmp_path):
    with skoscope.Workspace(tmp_path / "ws") as ws:
        load(ws, tmp_path, PETS, "pets")
        with serving(ws.path, public="thesauri") as service:

            def known(name):
                asked = ({}, {"Authorization": ""})
                path = f"/thesauri/{name}/concept?concept=dog"
                return {service.api.get(path, headers=each).status_code for each in asked}

            assert known("pets") == {200}
            assert service.api.post("/thesauri/pets/rename", json={"name": "fauna"}).is_success
            assert (known("pets"), known("fauna")) == ({404}, {200})
            ws.rename_thesaurus("fauna", "pets")
            assert (known("pets"), known("fauna")) == ({200}, {404})
