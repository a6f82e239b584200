import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import skoscope
from skoscope import edits
from tests.support import turtle_file, turtle_of


@pytest.fixture
def workspace(tmp_path):
    with skoscope.Workspace(tmp_path / "ws") as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of({"tax": [], "toll": ["tax"]})), name="t")
        yield workspace


def at_once(job, threads=8):
    start = threading.Barrier(threads)

    def started(_):
        start.wait()
        return job()

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(started, range(threads)))


def test_threads_that_ask_at_once_share_one_revision(workspace):
    with skoscope.Workspace(workspace.path) as cold:
        assert len(set(at_once(cold.revision))) == 1


def test_the_connection_of_an_ended_thread_is_closed(workspace):
    [(connection, *_)] = at_once(workspace.database.state, 1)
    at_once(workspace.database.state, 1)
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        connection.execute("SELECT 1")


def test_a_reader_sees_the_latest_edit_while_a_writer_keeps_the_lock(workspace):
    with skoscope.Workspace(workspace.path) as writer, ThreadPoolExecutor(1) as pool:
        writer.edit(edits.Create("duty", parents=("tax",)))
        with writer.database.lock("thesaurus t"):
            shown = pool.submit(workspace.show, "duty").result(30)
    assert [concept.label for concept in shown.broader] == ["tax"]
    workspace.edit(edits.Create("levy", parents=("duty",)))
    assert workspace.show("tax").hyponyms == 3


def test_a_concept_is_shown_alike_before_and_after_the_tables_are_learnt(tmp_path):
    notations = {"a": '"2.10", "2.9"', "b": '"2.2"', "c": '"10"'}
    turtle = turtle_of({"top": [], "z": ["top"], "Y": ["top"]} | {n: ["top"] for n in notations})
    turtle += "".join(f":{name} skos:notation {given} ." for name, given in notations.items())
    with skoscope.load(turtle_file(tmp_path, turtle)) as workspace:
        for _ in range(40):
            assert [c.label for c in workspace.show("top").narrower] == ["b", "a", "c", "Y", "z"]
            assert workspace.show("2.9").notations == ("2.9", "2.10")
