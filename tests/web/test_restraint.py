"""What one caller can learn of another, and cost the rest."""

import asyncio
import gc
import json
import socket
import weakref
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from urllib.parse import urlsplit

import psutil
import pytest

import skoscope
from skoscope import edits
from skoscope.service.linked_data.dumps import dump
from skoscope.service.lookup.schemes_and_groups import arrangement
from skoscope.service.views import Published, Served
from skoscope.web.api import suggest as suggesting
from skoscope.web.inputs.labels import Relabeller
from skoscope.web.monitoring.warm_up import Warmer
from skoscope.web.security.request_limits import AT_ONCE
from tests.service_process import bearer, serving
from tests.support import PREFIXES
from tests.web.examples import CORPUS, DRAFT, SET, fill
from tests.web.running import eventually, logged, small_workspace, upload

KEYS = {f"{number:x}": [] for number in range(600_000)}
T = "/api/v1/thesauri/example"


@pytest.fixture(scope="module")
def callers(tmp_path_factory):
    with skoscope.Workspace(fill(tmp_path_factory.mktemp("callers") / "ws")) as workspace:
        uri = f"https://example.org/{DRAFT}"
        workspace.edit(edits.Create(DRAFT, ("Apples",), uri=uri), edits.AddLabel(uri, "farmers"))
        workspace.index(CORPUS)
        workspace.train(CORPUS, name="m")
        roles = {"edda": "editor", "rita": "reader", "rolf": "reader"}
        tokens = {name: bearer(workspace.add_token(name, role=roles[name])) for name in roles}
    with serving(workspace.path, "--public", "corpora") as service:
        service.api.headers.update(tokens["edda"])
        yield service, tokens


def connection_to(service):
    return socket.create_connection(("127.0.0.1", urlsplit(service.url).port), timeout=20)


def unfinished(path):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\n".encode()


def test_what_was_indexed_with_a_draft_shows_none_of_it(callers):
    service, tokens = callers

    def answers(headers):
        asked = [{"text": "Farmers grow apples", "model": model} for model in (None, "m")]
        found = [service.http.post(f"{T}/suggest", json=each, headers=headers) for each in asked]
        export = f"/api/v1/corpora/{SET.replace('/', '/sets/')}/export"
        found.append(service.http.get(export, headers=headers))
        return [DRAFT in each.raise_for_status().text for each in found]

    assert answers(tokens["rita"])[::2] == [True, True]
    assert answers({}) == [False] * 3


def test_a_removed_thesaurus_is_not_shown_for_its_namesake(tmp_path):
    with small_workspace(tmp_path) as workspace, Published(workspace, corpora=False) as public:
        workspace.release("v1")
        assert len(public.revision("t").thesaurus) == 2
        workspace.remove_thesaurus("t", confirm=True)
        workspace.start("t", "top")
        workspace.release("v1")
        assert len(public.revision("t").thesaurus) == 1


def test_only_editors_reach_an_upload(callers):
    service, tokens = callers
    id = upload(service, "a.ttl", PREFIXES + ":a a skos:Concept .")
    path = f"/api/v1/diff?first=upload:{id}&second=example"
    answers = [service.http.get(path, headers=who) for who in (tokens["edda"], tokens["rita"], {})]
    assert [answer.status_code for answer in answers] == [200, 404, 404]
    assert service.api.get(f"/uploads/{id}/check", headers=tokens["rita"]).status_code == 404


def test_a_reader_sees_only_their_own_jobs(callers):
    service, tokens = callers
    started = service.api.post("/jobs/sweep", json={"source": "none"}, headers=tokens["rita"])
    address = started.headers["location"]
    for name, sees in ("edda", True), ("rita", True), ("rolf", False):
        listed = service.api.get("/jobs", headers=tokens[name]).json()["total"]
        status = service.http.get(address, headers=tokens[name]).status_code
        assert (listed, status) == ((1, 200) if sees else (0, 404))
    assert service.http.delete(address, headers=tokens["rita"]).status_code == 200


def test_slow_senders_keep_no_turn_and_may_hang_up(callers):
    service, _ = callers

    def ends():
        return [line for line in logged(service, "request") if "reconcile" in line["route"]]

    with ExitStack() as stack:
        for _ in range(AT_ONCE):
            stack.enter_context(connection_to(service)).sendall(unfinished("/reconcile/example"))
        for _ in range(3):
            assert service.api.get("/thesauri/example/history", timeout=10).status_code == 200
    eventually(lambda: len(ends()) == AT_ONCE)
    assert {line["status"] for line in ends()} == {400}


def test_a_strangers_body_is_not_waited_for(tmp_path):
    with small_workspace(tmp_path) as workspace:
        workspace.add_token("rita")
    with serving(workspace.path) as service, connection_to(service) as stranger:
        stranger.sendall(unfinished("/api/v1/cypher"))
        assert stranger.recv(12) == b"HTTP/1.1 401"


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/v1/cypher", KEYS),
        (f"{T}/set-similarities", dict.fromkeys(("first", "second"), [[1] * 100] * 10_000)),
        (f"{T}/preview", {"edits": [{"edit": "delete"} | dict.fromkeys(range(70), 1)] * 10_000}),
        ("/api/v1/relevance", {"judgements": {"1": KEYS}}),
        ("/api/v1/relevance", {"judgements": {}, "run": {"1": KEYS}}),
        ("/reconcile/example", KEYS),
    ],
)
def test_a_body_of_countless_faults_costs_little(callers, path, body):
    """Describing them all takes the service gigabytes, and seconds in which it answers nobody."""
    service, tokens = callers
    process, text = psutil.Process(service.process.pid), json.dumps(body, separators=",:")
    eventually(lambda: service.http.get("/ready").json()["warm"])
    before, form = process.memory_info().rss, "reconcile" in path
    headers = tokens["rita"] | ({} if form else {"Content-Type": "application/json"})
    with ThreadPoolExecutor() as pool:
        content, peak = "queries=" * form + text, before
        sent = pool.submit(service.http.post, path, content=content, headers=headers)
        while wait([sent], 0.01).not_done:
            peak = max(peak, process.memory_info().rss)
    assert sent.result().status_code == (400 if form else 422)
    assert peak - before < 300e6


def test_few_long_texts_are_read_at_once(tmp_path, monkeypatch):
    reading, counts, real = [], [], suggesting.suggest_for_each

    def counted(workspace, texts, *options):
        reading.extend(texts)
        counts.append(len(reading))
        try:
            return real(workspace, texts, *options)
        finally:
            del reading[: len(texts)]

    async def ask():
        long = suggesting.TextToIndex(text="toll " * 5_000, language="en")
        asked = workspace, "t", long, Relabeller(workspace, None)
        return await asyncio.gather(*(suggesting.suggest(*asked) for _ in range(6)))

    monkeypatch.setattr(suggesting, "suggest_for_each", counted)
    with small_workspace(tmp_path) as workspace:
        assert [found.results[0].label for found in asyncio.run(ask())] == ["toll"] * 6
    assert max(counts) <= suggesting.LONG_AT_ONCE


def test_an_old_revision_is_let_go(tmp_path):
    with Served(fill(tmp_path / "ws")) as workspace, ExitStack() as stack:
        gc.disable()
        stack.callback(gc.enable)
        earlier = weakref.ref(workspace.revision())
        arrangement(workspace, earlier())
        workspace.edit(edits.AddLabel("Apples", "first"))
        assert earlier() is None

        (warmer := Warmer(workspace)).start()
        stack.callback(warmer.close)
        eventually(lambda: warmer.warm)
        earlier = weakref.ref(workspace.revision())
        workspace.search("apples", corpora=SET)
        workspace.edit(edits.AddLabel("Apples", "second"))
        workspace.search("apples", corpora=SET)
        eventually(lambda: earlier() is None, 30)


def test_dumps_of_drafts_do_not_pile_up(tmp_path):
    with small_workspace(tmp_path) as workspace:
        files = []
        for number in range(3):
            workspace.edit(edits.AddLabel("tax", f"levy {number}"))
            text = b"".join(dump(workspace, workspace.revision(), "nt").pieces(packed=False))
            assert text.count(b"levy") == number + 1
            files.append(len([*(workspace.path / "cache").rglob("*.zip")]))
        assert files[0] == files[-1]
