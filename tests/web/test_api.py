import asyncio
import csv
import gzip
import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import httpx
import pytest
from fastapi import FastAPI

import skoscope
from skoscope.model.messages import with_options
from skoscope.model.records import plain
from skoscope.service.views import Served
from skoscope.web.responses.messages import worded
from skoscope.web.security import request_limits
from skoscope.web.security.roles import Caller
from tests import service_process
from tests.service_process import bearer
from tests.service_thread import serving
from tests.web.examples import CORPUS, DRAFT, SET, fill, routes
from tests.web.running import eventually, upload

T, S = "/thesauri/example", f"/corpora/{CORPUS}/sets/auto"
EXAMPLE = files("skoscope") / "example"
PAGE = Path(__file__).parents[2] / "docs" / "reference" / "http-api.md"


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with skoscope.Workspace(fill(tmp_path_factory.mktemp("api") / "ws")) as workspace:
        yield workspace


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    """The service's folder for temporary files."""
    return tmp_path_factory.mktemp("scratch")


@pytest.fixture(scope="module")
def service(own, scratch):
    token = own.add_token("desk", role="editor")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TMPDIR", str(scratch))
        with serving(own.path) as running:
            patch.undo()
            running.api.headers.update(bearer(token))
            yield running


@pytest.fixture
def api(service):
    return service.api


def as_json(result):
    return json.loads(json.dumps(plain(result)))


def test_a_corpus_lists_its_fields_with_their_commonest_values(api):
    lines = (EXAMPLE / "documents.jsonl").read_text().splitlines()
    counts = Counter(json.loads(line)["metadata"]["department"] for line in lines)
    fields = {f["name"]: f for f in api.get(f"/corpora/{CORPUS}?values=2").json()["fields"]}
    assert fields["department"]["distinct"] == len(counts)
    assert [tuple(v.values()) for v in fields["department"]["values"]] == counts.most_common(2)


def test_options_reach_the_use_case_and_pages_follow_on(api, own):
    asked = {"set": SET, "where": ["year>2019", "year<2025"], "log": True, "offset": 2, "limit": 3}
    ranked = own.analyze("frequency", annotation_set=SET, where=asked["where"], log=True, limit=5)
    assert api.get(f"{T}/analyses/frequency", params=asked).json()["items"] == as_json(ranked[2:])
    scored = own.evaluate(SET, measure="exact", top=2, at=[2])
    assert api.get(f"{S}/evaluation?measure=exact&top=2&at=2").json() == as_json(scored)
    found = own.search("fruit", narrower=0.5, offset=1, limit=2).results
    assert api.get("/search?q=fruit&narrower=0.5&offset=1&limit=2").json()["results"] == (
        as_json(found)
    )
    matrix = api.post(f"{T}/matrix", json={"rows": ["Apples", "Fruit"], "measure": "resnik"})
    assert matrix.json()["scores"][0][1] == pytest.approx(
        own.similarity("Apples", "Fruit", measure="resnik").score
    )


def test_the_fit_of_a_set_is_the_one_that_indexing_gave():
    with skoscope.Workspace() as workspace:
        assert workspace.demo().summary == workspace.fit_of(SET).summary
        with pytest.raises(skoscope.errors.InputError, match="manual set"):
            workspace.fit_of(f"{CORPUS}/manual")


def test_an_edit_needs_a_tag_and_yields_only_to_a_change_of_its_concept(api, own):
    def label(concept, tag, **more):
        edits = [{"edit": "add-label", "concept": concept, "text": f"{concept} {len(tag or '')}"}]
        headers = {"If-Match": tag} if tag else {}
        return api.post(f"{T}/edits", json={"edits": edits, **more}, headers=headers)

    tag, start = api.get(f"{T}/concept?concept=Cereals").headers["etag"], own.entry().number
    assert label("Cereals", None).status_code == 428
    assert [label("Cereals", bad).status_code for bad in ("7", '"0-1"', '"99"')] == [412] * 3
    assert label("Cereals", tag, author="someone").status_code == 422
    first = label("Cereals", tag)
    assert first.headers["etag"] == f'"{start + 1}"'
    assert label("Cereals", f'"{start}"').status_code == 412
    assert label("Fruit", tag).status_code == 200
    stale = {"If-Match": first.headers["etag"]}
    assert api.post(f"{T}/undo", json={}, headers=stale).status_code == 412
    assert api.post(f"{T}/undo", json={"revision": start + 1}).json()["undone"] == start + 1
    assert [(each.kind, each.author) for each in own.history(limit=3)] == [
        ("undo", "desk"),
        ("edit", "desk"),
        ("edit", "desk"),
    ]


def test_a_download_has_a_safe_name_and_leaves_no_file(api, own, scratch):
    own.release('a "b"; c')
    response = api.get(f"{T}/export", params={"revision": 'a "b"; c', "gzip": True})
    assert response.headers["content-disposition"] == 'attachment; filename="example-a-b-c.ttl.gz"'
    assert DRAFT in gzip.decompress(response.content).decode()
    assert api.get(f"{T}/analyses/depth/export?format=svg&top=nothing").status_code == 404
    with api.stream("GET", f"{T}/fit/export", params={"set": SET}):
        pass
    assert eventually(lambda: not list(scratch.rglob("download*")), 5)
    assert list(scratch.glob("skoscope-*/*")) == []


def test_uploads_stand_for_files_and_go_by_their_own_names(service, api, own):
    turtle = upload(service, "old.ttl", (EXAMPLE / "thesaurus.ttl").read_bytes())
    sides = {"first": f"upload:{turtle}", "second": "example"}
    assert [each["label"] for each in api.get("/diff", params=sides).json()["added"]] == [
        f"{DRAFT} of apples"
    ]
    assert api.get("/compare", params=sides).json()["first"]["name"] == "old.ttl"
    assert api.get(f"/uploads/{turtle}/check").json()["name"] == "old.ttl"
    broken = upload(service, "broken.ttl", b"<a> <b> .")
    for response in (
        api.get("/compare/export", params=sides),
        api.get("/diff/export", params=sides),
        api.get(f"/uploads/{broken}/check"),
    ):
        assert ".ttl" in response.text
        assert str(own.path) not in response.text
    pairs = upload(service, "pairs.csv", b"Apples,Apples\nApples,nothing\n")
    table = api.post(f"{T}/similarities/export", json={"upload": pairs}).text
    assert [row["score"] for row in csv.DictReader(table.splitlines())] == ["1", ""]


def test_a_message_names_parameters_and_leaves_the_users_text_alone(api):
    detail = api.get(f"{T}/analyses/depth?reference_where=year=1").json()["detail"]
    assert detail.startswith("`reference_where` has no meaning for depth.")
    message = 'The workspace /w has no "a --b". ' + with_options("Use {subjects=False}.")
    assert worded(message, "/w") == 'The workspace has no "a --b". Use `subjects=false`.'


def test_heavy_requests_take_turns_and_quick_ones_pass_them():
    app, running, release = FastAPI(), [], asyncio.Event()

    @app.get("/heavy", dependencies=request_limits.HEAVY)
    async def heavy():
        running.append(1)
        await release.wait()

    app.get("/quick")(lambda: None)

    async def crowd(workspace):
        async def admitted(scope, receive, send):
            await app(scope | {"caller": Caller("", "reader", workspace)}, receive, send)

        transport = httpx.ASGITransport(admitted)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            room = request_limits.AT_ONCE + request_limits.MAX_WAITING
            asked = [asyncio.create_task(client.get("/heavy")) for _ in range(room + 1)]
            await asyncio.wait(asked, timeout=10, return_when=asyncio.FIRST_COMPLETED)
            assert (await client.get("/quick")).status_code == 200
            assert len(running) == request_limits.AT_ONCE
            release.set()
            assert Counter(r.status_code for r in await asyncio.gather(*asked)) == {
                200: room,
                429: 1,
            }

    with Served() as workspace, ThreadPoolExecutor() as apart:  # from the browser's event loop
        apart.submit(asyncio.run, crowd(workspace)).result()


def test_the_manuals_example_runs_and_its_table_has_every_route(tmp_path, capsys):
    text = PAGE.read_text(encoding="utf-8")
    with service_process.serving(fill(tmp_path / "ws")) as service:  # it writes the token file
        code = "".join(re.findall(r"```python\n(.*?)```", text, re.S))
        code = code.replace("library/", f"{tmp_path}/ws/")
        exec(code.replace("8750", service.url.rpartition(":")[2]), names := {})
        names["api"].close()
        paths = {r.template for r in routes(service) if r.template.startswith("/api/v1")}
    assert capsys.readouterr().out == "Springs spring\n"
    for path in paths:
        short = path.removeprefix("/api/v1").replace("/thesauri/{thesaurus}", "T")
        assert f"`{short.replace('/corpora/{corpus}', 'C').replace('C/sets/{set}', 'S')}`" in text


def test_the_interactive_docs_work_under_the_policy_and_ask_no_other_host(service, page):
    asked, complaints = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(f"{service.url.rstrip('/')}/api/v1/docs")
    for text in "Who the service takes you for", "Try it out", "Execute":
        page.get_by_text(text).click()
    page.get_by_text('"anonymous"').wait_for()
    assert complaints == []
    assert all(url.startswith(service.url) for url in asked)
