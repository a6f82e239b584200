"""Other clients' locks and constraints, lost connections, and encryption."""

import os
import shutil
import signal
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from neo4j import GraphDatabase

from skoscope import Workspace
from skoscope.errors import ConflictError, GraphError
from skoscope.model.edits import AddLabel, Create
from tests.service.history.neo4j_sync.relay import Relay
from tests.support import ANIMALS, turtle_file, turtle_of

TOUCH = "MATCH (c:Concept {workspace: $w, label: $label}) SET c.seen = true"


@pytest.fixture
def other(ws, neo4j):
    """Another client's open transaction, which has locked the dog."""
    with (
        GraphDatabase.driver(neo4j.uri, auth=(neo4j.username, neo4j.password)) as driver,
        driver.session() as session,
        session.begin_transaction(metadata={"test": ws.database.id}) as transaction,
    ):
        transaction.run(TOUCH, w=ws.database.id, label="dog").consume()
        yield transaction


@pytest.fixture
def until_blocked(ws, cypher):
    """Wait until somebody waits for the other client."""
    query = "SHOW TRANSACTIONS YIELD transactionId AS id, metaData, status"

    def until_blocked():
        for _ in range(600):
            rows = cypher(query)
            (id,) = [row["id"] for row in rows if row["metaData"].get("test") == ws.database.id]
            if any(id in row["status"] for row in rows):
                return
            time.sleep(0.1)
        pytest.fail("nobody waits for the lock")

    return until_blocked


def test_a_write_waits_only_so_long_for_a_lock(ws, other, animals, monkeypatch):
    monkeypatch.setattr("skoscope.cypher.transaction.LOCK_SECONDS", 1)
    for write in (
        lambda: ws.edit(AddLabel("dog", "hound")),
        lambda: ws.load(animals, name="animals"),
    ):
        with pytest.raises(GraphError, match=r"Another client .* locked"):
            write()
    other.commit()
    assert ws.edit(AddLabel("dog", "hound")).revision == 2


def test_a_waiting_write_stops_on_sigterm(ws, neo4j, other, until_blocked, animals):
    command = [sys.executable, "-c", "from skoscope.cli import main; main()", "load", animals]
    credentials = {"NEO4J_USERNAME": neo4j.username, "NEO4J_PASSWORD": neo4j.password}
    command += ["--name", "animals", "--workspace", ws.path, "--neo4j", neo4j.uri]
    with subprocess.Popen(command, env=os.environ | credentials, stderr=subprocess.PIPE) as process:
        try:
            until_blocked()
            process.terminate()
            assert (process.wait(5), process.stderr.read()) == (128 + signal.SIGTERM, b"")
        finally:
            process.kill()
    assert ws.edit(AddLabel("cat", "puss")).revision == 2  # it has left no lock behind


def test_a_change_that_a_load_waited_for_is_not_overwritten(ws, other, until_blocked, tmp_path):
    other.run(
        "MATCH (c {workspace: $w, seen: true}) SET c.altLabels = ['cur@en']", w=ws.database.id
    )
    release = turtle_file(tmp_path, turtle_of(ANIMALS | {"dog": ["pet"]}))
    with ThreadPoolExecutor() as threads:
        loading = threads.submit(ws.load, release, name="animals")
        until_blocked()
        other.commit()
        with pytest.raises(ConflictError, match="changed directly"):
            loading.result()


@pytest.mark.parametrize("write", ["edit", "load", "sync"])
def test_a_deadlock_is_retried(ws, other, until_blocked, direct, in_graph, tmp_path, write):
    """Neo4j rolls back the transaction that holds fewer locks, so the other client takes many."""
    id = ws.database.id
    other.run("UNWIND range(1, 500) AS n CREATE (:Toy {workspace: $w})", w=id).consume()
    release = turtle_file(tmp_path, turtle_of(ANIMALS | {"puppy": ["dog"]}))
    if write == "sync":
        direct("whale", "CREATE (:Concept {label: 'puppy'})-[:BROADER]->(whale)")
    writes = {
        "edit": lambda: ws.edit(Create("puppy", ("dog",))),
        "load": lambda: ws.load(release, name="animals"),
        "sync": ws.sync,
    }
    with ThreadPoolExecutor() as threads:
        writing = threads.submit(writes[write])
        until_blocked()
        other.run("MATCH (t:Thesaurus {workspace: $w}) SET t.seen = true", w=id).consume()
        other.rollback()
        assert writing.result().revision == 2
    assert in_graph() == {*ANIMALS, "puppy"}


@pytest.mark.parametrize("drop", [Relay.reset, Relay.silence])
def test_a_dropped_idle_connection_is_replaced(ws, neo4j, in_graph, drop):
    with Relay(neo4j) as relay, Workspace(ws.path, neo4j=relay.settings()) as relayed:
        relayed.edit(AddLabel("dog", "hound"))
        drop(relay)
        assert relayed.edit(Create("puppy", ("dog",))).revision == 3
    assert "puppy" in in_graph()


@pytest.mark.parametrize("moment", [b"MERGE", b"CREATE (concept)-[:BROADER]", b"tokens = $tokens"])
def test_an_edit_outlasts_a_connection_lost_midway(ws, neo4j, in_graph, moment):
    with Relay(neo4j) as relay, Workspace(ws.path, neo4j=relay.settings()) as relayed:
        relayed.revision()
        relay.cut_at = moment
        assert relayed.edit(Create("puppy", ("dog",))).revision == 2
        assert relay.cut_at is None
        relay.cut_at = b"RETURN 7"
        assert relayed.cypher("RETURN 7").rows == [[7]]
        assert relayed.status().in_neo4j == {"animals": "up to date"}
    assert in_graph() == {*ANIMALS, "puppy"}


@pytest.fixture
def encrypted(neo4j, tmp_path, missing):
    if not shutil.which("openssl"):
        missing("no openssl")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run(["openssl", *request, *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Relay(neo4j, tls) as relay:
        yield relay


def status_at(settings):
    with Workspace(neo4j=settings) as workspace:
        return workspace.status()


@pytest.mark.parametrize("protocol", ["bolt", "neo4j"])
def test_a_tls_mismatch_is_named_with_the_address_to_use(neo4j, encrypted, protocol):
    with Relay(neo4j) as plain, pytest.raises(GraphError, match=f"not offer .* {protocol}://"):
        status_at(plain.settings(f"{protocol}+s"))
    with pytest.raises(GraphError, match=rf"requires encryption .* {protocol}\+s://"):
        status_at(encrypted.settings(protocol))
    with pytest.raises(GraphError, match=rf"certificate .* {protocol}\+ssc://"):
        status_at(encrypted.settings(f"{protocol}+s"))
    assert status_at(encrypted.settings("bolt+ssc")).graph.startswith("Neo4j")


def test_a_constraint_that_forbids_a_load_is_explained(ws, cypher, animals):
    """On a label of the test's own, since the server is shared."""
    label = f"Own{ws.database.id}"
    cypher(f"CREATE CONSTRAINT {label} FOR (c:{label}) REQUIRE c.label IS UNIQUE")
    try:
        cypher(f"MATCH (c:Concept {{workspace: $w}}) SET c:{label}", w=ws.database.id)
        renamed = animals.read_text().replace('"dog"', '"cat"')
        with pytest.raises(GraphError, match=r"constraint .* nothing was saved.* SHOW CONSTRAINTS"):
            ws.load(turtle_file(animals.parent, renamed), name="animals")
    finally:
        cypher(f"DROP CONSTRAINT {label}")
    assert ws.entry().number == 1
