"""Backups, and copies beside their originals."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from skoscope import Workspace
from skoscope.errors import InputError, NotFoundError
from skoscope.model.edits import AddLabel, Create
from tests.service_process import bearer, serving
from tests.stored.make_workspace import EXAMPLE
from tests.stored.workspaces import copied, drop_graph, files_in, holdings, listed_files

FRUIT = "MATCH (c:Concept {workspace: $workspace, label: 'Fruit'}) RETURN c.hyponyms"


@pytest.fixture
def original(tmp_path):
    with Workspace(copied(tmp_path / "skoscope-workspace")) as workspace:
        yield workspace


def test_a_backup_restores_whole_and_holds_nothing_else(original, run, tmp_path, engine):
    token = original.add_token("editor", role="editor")
    original.search("apples")
    original.path.chmod(0o700)
    made = run("backup", "backup", "--format", "json").json
    assert (made["revisions"], made["corpora"]) == ({"example": 6}, ["documents"])
    files = files_in(tmp_path / "backup")
    assert made["bytes"] == sum(map(len, files.values()))
    assert (tmp_path / "backup").stat().st_mode == original.path.stat().st_mode
    with Workspace(tmp_path / "backup", **engine) as restored:
        assert set(files) == {*listed_files(restored).values(), restored.path / "workspace.sqlite"}
        assert holdings(restored) == holdings(original)
        with serving(restored.path, **engine) as service:
            assert service.api.get("/status").status_code == 401
            assert service.api.get("/status", headers=bearer(token)).status_code == 200
        drop_graph(restored)


def test_a_backup_goes_over_nothing(original, tmp_path):
    (tmp_path / "file").write_text("mine")
    original.backup(tmp_path / "first")
    before = files_in(tmp_path)
    for name, cause in (
        ("file", "exists"),
        ("first", "exists"),
        ("skoscope-workspace/inside", "outside it"),
        ("no/such/folder", "cannot be written"),
    ):
        with pytest.raises(InputError, match=cause):
            original.backup(tmp_path / name)
    with pytest.raises(NotFoundError, match="no workspace"):
        Workspace(tmp_path / "mistyped").backup(tmp_path / "second")
    assert files_in(tmp_path).keys() == before.keys()


def test_a_file_that_goes_during_the_copy_leads_to_a_later_moment(original, tmp_path):
    def progress(step, done, total):
        if done == 1 and other.corpora():
            other.remove_corpus("documents")

    with Workspace(original.path) as other:
        original.progress = progress
        assert original.backup(tmp_path / "backup").corpora == ()
    assert list((tmp_path / "backup").glob("tables/*")) == []


def test_backups_are_consistent_while_others_edit_index_and_remove(original, tmp_path):
    stop = threading.Event()

    def churn():
        with Workspace(original.path) as workspace:
            for number in count():
                workspace.edit(AddLabel("Rye", f"rye {number}"))
                workspace.index("documents", limit=number % 3 + 1)
                workspace.add_corpus(EXAMPLE / "documents.jsonl", name="passing")
                workspace.remove_corpus("passing")
                if stop.is_set():
                    return

    with serving(original.path), ThreadPoolExecutor(1) as pool:
        churning = pool.submit(churn)
        try:
            for number in count():
                acknowledged = original.entry().number
                with Workspace(original.backup(tmp_path / str(number)).folder) as copy:
                    assert copy.entry().number >= acknowledged
                    assert set(copy.path.glob("*/*.parquet")) == set(listed_files(copy).values())
                    assert len(copy.annotation_sets("documents")) == 4
                if acknowledged > 10 or churning.done():
                    break
        finally:
            stop.set()
        churning.result()


@pytest.mark.parametrize("how", ["backup", "plain copy"])
def test_a_copy_and_its_original_keep_their_graphs_apart(tmp_path, neo4j, how):
    def fruit(workspace):
        return workspace.cypher(FRUIT).rows[0][0], workspace.sync().outcome

    with Workspace(copied(tmp_path / "original"), neo4j=neo4j) as original:
        original.show("Fruit")
        if how == "backup":
            original.backup(tmp_path / "copy")
        else:
            shutil.copytree(original.path, tmp_path / "copy")
        original.edit(Create("Pears", ("Fruit",)), Create("Plums", ("Fruit",)))
        with Workspace(tmp_path / "copy", neo4j=neo4j) as copy:
            assert fruit(copy) == (5, "unchanged")
            copy.edit(Create("Figs", ("Fruit",)))
            assert [fruit(copy), fruit(original)] == [(6, "unchanged"), (7, "unchanged")]
            drop_graph(copy)
        drop_graph(original)


def test_the_id_follows_a_renamed_folder_but_no_restored_backup(original, tmp_path):
    id, path = original.database.id, original.path
    original.backup(tmp_path / "backup")
    original.close()
    with Workspace(path.rename(tmp_path / "renamed")) as renamed:
        assert renamed.database.id == id
    with Workspace(shutil.copytree(tmp_path / "backup", path)) as restored:
        assert restored.database.id != id
