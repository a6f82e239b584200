import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from urllib.parse import urlsplit

import httpx
import pyarrow as pa
import pytest
import uvicorn
from prometheus_client.parser import text_string_to_metric_families

from skoscope.model import edits
from skoscope.storage.clusterings import ClusteringFiles
from skoscope.web.security.connection_limits import Connection
from tests.service_process import bearer, serving
from tests.web.running import eventually, logged, relayed, small_workspace

HEAD = b"POST /api/v1/uploads?name=a.txt HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture
def workspace(tmp_path):
    with small_workspace(tmp_path) as workspace:
        yield workspace


def connected(url):
    return socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=20)


def concepts(service):
    return service.api.get("/thesauri/t").json()["concepts"]


def test_logs_and_metrics_hold_nothing_that_a_caller_wrote(workspace):
    token = workspace.add_token("rita")
    with serving(workspace.path, "--public", "corpora") as service:
        assert service.http.get("/health").json() == {"status": "ok"}
        assert service.http.get("/metrics").status_code == 401
        service.http.headers.update(bearer(token))
        for path in "/api/v1/thesauri/hush?q=hush", "/api/v1/thesauri/shush", "/hush":
            assert service.http.get(path).status_code == 404
        text = service.http.get("/metrics").text
        lines = eventually(lambda: (found := logged(service, "request"))[5:] and found)
        written = text + service.log.read_text()
    assert "hush" not in written
    assert token.secret not in written
    expected = {"method": "GET", "route": "/thesauri/{thesaurus}", "status": 404, "caller": "rita"}
    assert lines[2].items() >= expected.items()
    counts = {
        (sample.labels["route"], sample.labels["status"]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        if sample.name == "skoscope_request_duration_seconds_count"
    }
    assert counts.pop((expected["route"], "404")) == 2
    assert counts == {("/health", "200"): 1, ("/metrics", "401"): 1, ("other", "404"): 1}


def test_an_unforeseen_error_is_logged_with_its_traceback(workspace):
    with serving(workspace.path) as service:
        ClusteringFiles(workspace.database).put("c", pa.array([["a"]]), {}, False)  # no details
        assert service.api.get("/clusterings").status_code == 500
        (line,) = eventually(lambda: logged(service, "request"))
    assert (line["level"], line["status"]) == ("error", 500)
    assert "KeyError" in line["traceback"]


def test_a_change_from_outside_shows_and_is_warmed_up(workspace):
    with serving(workspace.path) as service:
        eventually(lambda: service.http.get("/ready").json()["warm"])
        assert workspace.disk_cache.last("t", "labels en")
        workspace.edit(edits.Create("duty", parents=("tax",)))
        assert concepts(service) == 3
        eventually(lambda: service.http.get("/ready").json()["warm"])
        assert logged(service, "not warmed") == []


def test_a_request_finishes_when_the_service_stops(workspace):
    with serving(workspace.path) as service, connected(service.url) as client:
        signed = HEAD + f"Authorization: Bearer {service.token}\r\n".encode()
        client.sendall(signed + b"Content-Length: 2\r\nExpect: 100-continue\r\n\r\n")
        assert b" 100 " in client.recv(1000)
        service.process.terminate()
        time.sleep(0.5)
        client.sendall(b"ab")
        assert b" 201 " in client.recv(1000)
        assert service.process.wait(30) == 0
        assert logged(service, "stopped")


def test_the_demo_serves_the_example_and_leaves_nothing_behind(tmp_path):
    command = [sys.executable, "-m", "skoscope", "demo", "--serve", "--port", "0"]
    options = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(tmp_path)}, "text": True}
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as process:
        try:
            link = next(line.strip() for line in process.stdout if "token=" in line)
            url, _, token = link.partition("/#/start?token=")
            with httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=60) as api:
                assert api.get("/thesauri").status_code == 401
                found = api.get("/thesauri", headers={"Authorization": f"Bearer {token}"}).json()
        finally:
            process.send_signal(signal.SIGINT)
    assert [item["name"] for item in found["items"]] == ["example"]
    assert (process.returncode, list(tmp_path.iterdir())) == (0, [])


def test_the_plain_demo_ends_and_names_the_workbench(run):
    outcome = run("demo")
    assert outcome.status == 0
    assert "skoscope demo --serve" in outcome.err


class Impatient(Connection):
    most, patience = 3, 0.3


@pytest.fixture
def impatient():
    """The address of a server that reads the body, and answers a GET at great length."""

    async def app(scope, receive, send):
        while (await receive()).get("more_body"):
            pass
        await send({"type": "http.response.start", "status": 200})
        await send(
            {"type": "http.response.body", "body": b"x" * 3 * 10**7 * (scope["path"] == "/")}
        )

    server = uvicorn.Server(uvicorn.Config(app, http=Impatient, lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield url
        server.should_exit = True
        thread.join()


def everything_from(client):
    parts = []
    with suppress(ConnectionError):
        while part := client.recv(10**6):
            parts.append(part)
    return b"".join(parts)


@pytest.mark.parametrize("sent", [b"", HEAD, HEAD + b"Content-Length: 9\r\n\r\nab"])
def test_a_client_that_stalls_is_let_go(impatient, sent):
    with connected(impatient) as client:
        client.sendall(sent)
        assert everything_from(client) == b""


def test_a_client_that_does_not_read_is_let_go(impatient):
    with connected(impatient) as client:
        client.sendall(b"GET / HTTP/1.1\r\nConnection: close\r\n\r\n")
        time.sleep(1.5)
        assert len(everything_from(client)) < 3 * 10**7


def test_a_long_steady_upload_goes_through(impatient):
    def body():
        for _ in range(20):
            time.sleep(0.05)
            yield b"x" * 10_000

    assert httpx.post(f"{impatient}/a", content=body(), trust_env=False).status_code == 200


def test_connections_and_headers_are_bounded(impatient):
    with ExitStack() as stack:
        clients = [stack.enter_context(connected(impatient)) for _ in range(4)]
        assert everything_from(clients[3]).startswith(b"HTTP/1.1 503")
        clients[0].sendall(HEAD + b"Long: " + b"x" * 70_000)
        assert everything_from(clients[0]).startswith(b"HTTP/1.1 400")


def test_direct_edits_are_taken_in_or_wait_and_neo4j_may_be_down(tmp_path, neo4j, cypher, request):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = replace(neo4j, uri=f"bolt://127.0.0.1:{port}")
    with relayed(neo4j, port), small_workspace(tmp_path, neo4j=settings) as workspace:
        id = workspace.database.id
    request.addfinalizer(lambda: cypher("MATCH (n {workspace: $id}) DETACH DELETE n", id=id))
    tax = "MATCH (tax:Concept {workspace: $id, thesaurus: 't', label: 'tax'}) "

    with serving(tmp_path / "ws", neo4j=settings) as service:
        assert (service.http.get("/ready").status_code, concepts(service)) == (503, 2)
        assert "does not answer" in eventually(lambda: logged(service, "graph"))[0]["error"]
        with relayed(neo4j, port):
            eventually(lambda: service.http.get("/ready").status_code == 200)
            cypher(tax + "CREATE (:Concept {label: 'duty'})-[:BROADER]->(tax)", id=id)
            eventually(lambda: concepts(service) == 3)
            cypher(tax + "CREATE (tax)-[:BROADER]->(tax)", id=id)
            (waiting,) = eventually(lambda: service.api.get("/graph").json()["waiting"])
            assert waiting["thesaurus"] == "t"
            assert "skoscope_graph_waiting 1.0" in service.http.get("/metrics").text
        eventually(lambda: service.http.get("/ready").status_code == 503)
        assert service.api.get("/thesauri/t").json()["revision"] == 2
        service.process.terminate()
        assert service.process.wait(30) == 0
