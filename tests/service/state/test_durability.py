"""Edits that are killed, that run side by side, and that other processes pick up."""

import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

from skoscope import Workspace
from skoscope.errors import ConflictError
from skoscope.indexing.label_indexer import LabelIndexer
from skoscope.model.edits import AddLabel, Create, Delete, Move
from tests.service.state.twin import contents, graph_of, indexed
from tests.support import ANIMALS, turtle_file, turtle_of

EDITOR = """
import json, sys
from skoscope import Neo4jSettings, Workspace
from skoscope.model.edits import AddLabel, Create

path, name, count, server = sys.argv[1:]
workspace = Workspace(path, neo4j=json.loads(server) and Neo4jSettings(**json.loads(server)))
for word in (f"{name} {number}" for number in range(int(count))):
    workspace.edit(Create(word, ("dog",)), AddLabel("cat", f"not {word}"))
    print(word, flush=True)
"""
DOG = "MATCH (c:Concept {workspace: $id, label: 'dog'}) "


@pytest.fixture
def opened(tmp_path):
    def opened(**engine):
        workspace = Workspace(tmp_path / "workspace", **engine)
        if not workspace.record.thesauri():
            workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)))
        return workspace

    return opened


def editor(workspace, name, count):
    server = json.dumps(workspace.neo4j and asdict(workspace.neo4j))
    command = [sys.executable, "-c", EDITOR, workspace.path, name, str(count), server]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def whole_edits(workspace):
    """The words that the editors added, after checking that each came with its other half."""
    revision = workspace.revision()
    labels = set(revision.thesaurus.labels["text"].to_pylist()) - set(ANIMALS)
    words = {label for label in labels if not label.startswith("not ")}
    assert labels - words == {f"not {word}" for word in words}
    assert revision.entry.number == len(words) + 1
    assert revision.hierarchy.hyponyms[revision.names.find("dog")] == len(words)
    return words


def assert_like_a_fresh_load(workspace, engine, request):
    export = workspace.path.with_name("export.nt")
    workspace.export(export)
    with Workspace(workspace.path.with_name("fresh"), **engine) as fresh:
        fresh.load(export, name="thesaurus")
        assert contents(workspace.revision()) == contents(fresh.revision())
        if engine:
            cypher = request.getfixturevalue("cypher")
            assert graph_of(cypher, workspace) == graph_of(cypher, fresh)


def test_a_kill_loses_no_acknowledged_edit_and_leaves_no_half(opened, engine, request):
    chance, acknowledged = random.Random(0), set()
    for lap in range(3):
        with opened(**engine) as workspace, editor(workspace, f"lap{lap}", 10_000) as process:
            first = process.stdout.readline()
            time.sleep(chance.uniform(0, 0.3))
            process.kill()
            assert first
            acknowledged |= set((first + process.stdout.read()).split("\n")[:-1])
        with opened(**engine) as workspace:
            assert acknowledged <= whole_edits(workspace)
    with opened(**engine) as workspace:
        assert_like_a_fresh_load(workspace, engine, request)


def test_threads_and_processes_lose_none_of_each_others_edits(opened, engine, request):
    words = {f"{name} {number}" for name in ("one", "two", "thread") for number in range(4)}
    with (
        opened(**engine) as workspace,
        editor(workspace, "one", 4) as one,
        editor(workspace, "two", 4) as two,
        ThreadPoolExecutor(4) as threads,
    ):
        one.stdout.readline()
        pairs = [
            (Create(f"thread {n}", ("dog",)), AddLabel("cat", f"not thread {n}")) for n in range(4)
        ]
        list(threads.map(lambda pair: workspace.edit(*pair), pairs))
        assert (one.wait(), two.wait()) == (0, 0)
        assert whole_edits(workspace) == words
        assert_like_a_fresh_load(workspace, engine, request)


def test_the_next_command_starts_from_the_caches_which_do_not_pile_up(opened, monkeypatch):
    with opened() as workspace:
        indexed(workspace, workspace.revision(), ["dog"])
    monkeypatch.delattr("skoscope.service.state.revision_store.interpret")
    monkeypatch.delattr("skoscope.service.state.successor.interpret")
    monkeypatch.delattr(LabelIndexer, "build")
    sizes = []
    for word in "hound", "mutt", "pooch":
        with opened() as workspace:
            workspace.edit(AddLabel("dog", word))
        with opened() as workspace, monkeypatch.context() as patch:
            patch.delattr("skoscope.service.state.revision_store.Step")
            revision = workspace.revision()
            assert indexed(workspace, revision, [word])[1] == [revision.names.find("dog")]
        sizes.append(len(list((workspace.path / "cache").rglob("*.zip"))))
    assert len(set(sizes)) == 1


def test_a_graph_that_missed_the_commit_catches_up(opened, neo4j, request):
    opened(neo4j=neo4j).close()
    with opened() as embedded:
        embedded.edit(Move("dog", "bird"), Delete("whale"))
    with opened(neo4j=neo4j) as workspace:
        assert_like_a_fresh_load(workspace, {"neo4j": neo4j}, request)


@pytest.mark.parametrize(
    ("direct", "edit"),
    [
        ("SET c.altLabels = ['hound@en']", AddLabel("dog", "mutt")),
        ("DETACH DELETE c", Create("puppy", ("dog",))),
        (
            "MATCH (w:Concept {workspace: $id, label: 'whale'}) CREATE (c)-[:BROADER]->(w)",
            Delete("whale"),
        ),
    ],
)
def test_an_edit_does_not_overwrite_a_direct_one(opened, neo4j, cypher, direct, edit):
    with opened(neo4j=neo4j) as workspace:
        cypher(DOG + direct, id=workspace.database.id)
        graph = graph_of(cypher, workspace)
        with pytest.raises(ConflictError, match="with sync"):
            workspace.edit(edit)
        assert (workspace.entry().number, graph_of(cypher, workspace)) == (1, graph)


def test_a_direct_edit_elsewhere_stays_and_is_still_guarded(opened, neo4j, cypher, tmp_path):
    with opened(neo4j=neo4j) as workspace:
        cypher(DOG + "SET c.altLabels = ['hound@en']", id=workspace.database.id)
        workspace.edit(AddLabel("cat", "puss"))
        with pytest.raises(ConflictError, match="with sync"):
            workspace.load(tmp_path / "thesaurus.ttl")
        cypher(DOG + "REMOVE c.altLabels", id=workspace.database.id)
        assert workspace.load(tmp_path / "thesaurus.ttl").revision == 2
