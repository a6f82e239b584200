"""The service under load, without its Neo4j, and killed."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from threading import Event
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

import skoscope
from skoscope import edits
from skoscope.service.views import Served
from tests.service_process import serving
from tests.soak import Soak
from tests.support import EX, PREFIXES, turtle_file, turtle_of
from tests.web.running import eventually, is_gone, relayed, small_workspace, start, upload

pytestmark = pytest.mark.slow

COMMIT = b"\x00\x02\xb0\x12\x00\x00"
"""As the Bolt protocol has it."""


def test_readers_and_editors_lose_nothing_and_mix_no_revisions(tmp_path):
    with skoscope.Workspace(tmp_path / "ws") as workspace:
        workspace.demo()
    outcome = Soak(tmp_path / "ws").run(seconds=10)
    assert outcome.faults == []
    assert len({revision for *_, revision, _ in outcome.seen}) > 2


def test_a_load_gets_its_turn_beside_a_busy_editor(tmp_path):
    def edit_meanwhile(step, *_):
        if step == "Finding the concepts":
            with suppress(TimeoutError):
                with editor.database.lock("thesaurus t", 0):
                    pass  # the loader has left it free
                editor.edit(edits.AddLabel("tax", f"levy {editor.entry().number}"))

    with (
        small_workspace(tmp_path) as editor,
        skoscope.Workspace(editor.path, progress=edit_meanwhile) as loader,
    ):
        release = turtle_file(tmp_path, turtle_of({"tax": [], "toll": ["tax"], "duty": ["tax"]}))
        assert loader.load(release, name="t").revision == 3
        assert [c.label for c in loader.show("levy 1").narrower] == ["duty", "toll"]


def add_label(service, text):
    body = {"edits": [{"edit": "add-label", "concept": "tax", "text": text}]}
    return service.api.post("/thesauri/t/edits", json=body, headers={"If-Match": "*"})


def labels(service):
    answer = service.api.get("/thesauri/t/concept", params={"concept": "tax"})
    assert answer.status_code == 200, answer.text
    return {label["text"] for label in answer.json()["labels"]} - {"tax"}


def keep_editing(service, stop, answers, name):
    """Until told to stop, or until the service is gone."""
    with suppress(httpx.TransportError):
        while not stop.wait(0.02):
            answer = add_label(service, text := f"{name}{len(answers)}")
            answers.append((answer.status_code, text, answer.json()))


def keep_reading(service, stop):
    while not stop.wait(0.02):
        labels(service)


@pytest.fixture
def behind_a_relay(tmp_path, neo4j, cypher):
    """The settings and the port of a Neo4j that answers only while it is `relayed`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = replace(neo4j, uri=f"bolt://127.0.0.1:{port}")
    with relayed(neo4j, port), small_workspace(tmp_path, neo4j=settings) as workspace:
        id = workspace.database.id
    yield settings, port
    cypher("MATCH (n {workspace: $id}) DETACH DELETE n", id=id)


def go_through_outages(folder, settings, running, times):
    """`running()` is a context in which Neo4j answers."""
    stop, answers = Event(), []

    def until(status):
        eventually(lambda: service.http.get("/ready").status_code == status, 180)
        seen = len(answers)
        eventually(lambda: [each[0] for each in answers[seen:]].count(status) > 3)

    with serving(folder, neo4j=settings) as service, ThreadPoolExecutor(6) as pool:
        tasks = [pool.submit(keep_editing, service, stop, answers, name) for name in "ab"]
        tasks += [pool.submit(keep_reading, service, stop) for _ in range(4)]
        try:
            for number in range(times):
                with running():
                    until(200)
                until(503)
                with skoscope.Workspace(folder) as beside:
                    beside.edit(edits.AddLabel("tax", text := f"beside{number}"))
                answers.append((200, text, {}))
                assert text in labels(service)
                assert service.api.post("/thesauri/t/sync", json={}).status_code == 503
        finally:
            stop.set()
        for task in tasks:
            task.result()
        saved = {text for status, text, _ in answers if status == 200}
        refused = [(status, said["detail"]) for status, _, said in answers if status != 200]
        assert [each for each in refused if each[0] != 503 or "Neo4j" not in each[1]] == []
        assert labels(service) == saved
        with running(), skoscope.Workspace(folder, neo4j=settings) as workspace:
            eventually(lambda: service.http.get("/ready").status_code == 200, 180)
            query = "MATCH (c {workspace: $workspace, label: 'tax'}) RETURN size(c.altLabels)"
            eventually(lambda: workspace.cypher(query).rows == [[len(saved)]])
            assert service.api.post("/thesauri/t/sync", json={}).json()["outcome"] == "unchanged"
    return len(saved), len(refused)


def test_reading_goes_on_without_neo4j_and_the_service_recovers(tmp_path, neo4j, behind_a_relay):
    settings, port = behind_a_relay
    go_through_outages(tmp_path / "ws", settings, lambda: relayed(neo4j, port), times=1)


def test_an_edit_that_is_saved_says_so_though_neo4j_fails_at_last(tmp_path, neo4j, behind_a_relay):
    settings, port = behind_a_relay
    with Served(tmp_path / "ws", neo4j=settings) as workspace:
        with relayed(neo4j, port, cut_at=COMMIT):
            assert workspace.edit(edits.AddLabel("tax", "levy")).revision == 2
        assert workspace.show("levy").uri == f"{EX}tax"
        with relayed(neo4j, port):
            assert workspace.sync().outcome == "refilled"


def test_a_killed_service_leaves_no_process_and_the_next_finds_all(tmp_path, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    answers = []
    with small_workspace(tmp_path) as workspace:
        workspace.start("other", "top")
        uploads = workspace.path / "uploads"
        with (
            serving(workspace.path, "--public", "thesauri") as service,
            socket.socket() as sender,
            workspace.database.lock("thesaurus other"),
            ThreadPoolExecutor() as pool,
        ):
            assert service.http.get("/sparql", params={"query": "ASK {}"}).is_success
            file = upload(service, "a.ttl", PREFIXES + ":a a skos:Concept .")
            job = start(service, "load", uploads=[file], name="other")
            eventually(lambda: service.http.get(job).json()["step"] == "Finding the concepts")
            head = "POST /api/v1/uploads?name=half HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9"
            sender.connect(("127.0.0.1", urlsplit(service.url).port))
            sender.sendall(f"{head}\r\nAuthorization: Bearer {service.token}\r\n\r\nhalf".encode())
            eventually(lambda: [*uploads.glob("*/half")])
            children = psutil.Process(service.process.pid).children(recursive=True)
            for name in "ab":
                pool.submit(keep_editing, service, Event(), answers, name)
            try:
                eventually(lambda: len(answers) > 5)
            finally:
                service.process.kill()
            assert len(children) == 2
            eventually(lambda: all(map(is_gone, children)), 10)
    with serving(workspace.path) as service:
        assert {status for status, *_ in answers} == {200}
        assert labels(service) >= {text for _, text, _ in answers}
        assert add_label(service, "after").status_code == 200
        assert service.api.get("/thesauri/other").json()["revision"] == 1
    assert [*uploads.iterdir(), *temporary.iterdir()] == []


def test_a_second_service_leaves_the_uploads_of_the_first(tmp_path):
    with small_workspace(tmp_path) as workspace, serving(workspace.path) as first:
        id = upload(first, "a.ttl", PREFIXES + ":a a skos:Concept .")
        with serving(workspace.path) as second:
            upload(second, "b.ttl", "")
        assert first.api.get(f"/uploads/{id}/check").status_code == 200
