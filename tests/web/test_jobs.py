import asyncio
import os
import signal
from contextlib import contextmanager
from importlib.resources import files

import psutil
import pytest
from fastapi import HTTPException

import skoscope
from skoscope.errors import NotFoundError
from skoscope.web.inputs import uploads
from skoscope.web.settings import MAX_BODY, MAX_QUEUED
from tests.service_process import bearer, serving
from tests.support import PREFIXES, turtle_of
from tests.web.running import (
    ended,
    eventually,
    is_gone,
    logged,
    result_of,
    small_workspace,
    start,
    upload,
)

EXAMPLE = files("skoscope") / "example"
RELEASE = PREFIXES + turtle_of({"tax": [], "toll": ["tax"], "duty": ["tax"]})


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with small_workspace(tmp_path_factory.mktemp("jobs")) as workspace:
        yield workspace


@pytest.fixture(scope="module")
def reader(workspace):
    return bearer(workspace.add_token("rita"))


@pytest.fixture(scope="module")
def service(workspace):
    editor = bearer(workspace.add_token("edda", role="editor"))
    with serving(workspace.path) as service:
        service.api.headers.update(editor)
        service.http.headers.update(editor)
        yield service


@contextmanager
def stuck_job(service, workspace):
    """A load that waits for a lock, as its address and its process."""
    with workspace.database.lock("thesaurus t"):
        address = start(service, "load", uploads=[upload(service, "t.ttl", RELEASE)])
        eventually(lambda: service.http.get(address).json()["step"] == "Finding the concepts")
        (process,) = psutil.Process(service.process.pid).children()
        yield address, process


@pytest.mark.parametrize("name", ["../../a.ttl", "/tmp/a.ttl", "C:\\Users\\me\\a.ttl"])
def test_an_upload_stays_in_its_folder(service, workspace, name):
    id = upload(service, name, iter([b"ab", b"c"]))
    assert (workspace.path / "uploads" / id / "a.ttl").read_bytes() == b"abc"
    assert service.api.delete(f"/uploads/{id}").status_code == 204
    assert not (workspace.path / "uploads" / id).exists()


@pytest.mark.parametrize("name", ["", "..", "a/", "a\0.ttl", "ä" * 200])
def test_what_cannot_be_a_files_name_is_refused(service, name):
    assert service.api.post("/uploads", params={"name": name}, content=b"x").status_code == 422


def test_an_upload_may_be_larger_than_other_bodies(service):
    body = b" " * (MAX_BODY + 1)
    assert service.api.post("/uploads?name=a.txt", content=body).json()["bytes"] == len(body)


def test_waiting_uploads_are_bounded_and_old_ones_go(tmp_path, monkeypatch):
    async def chunks(size):
        yield b"x" * size

    monkeypatch.setattr(uploads, "MAX_UPLOADED", 10)
    store = uploads.Uploads(tmp_path)
    old, needed, new = (asyncio.run(store.receive("a", chunks(3))).id for _ in range(3))
    with pytest.raises(HTTPException, match="429"):
        asyncio.run(store.receive("a", chunks(2)))
    for path in store.path(old), store.path(needed):
        os.utime(path, (0, 0))
        os.utime(path.parent, (0, 0))
    store.remove_old({needed})
    assert {path.name for path in tmp_path.glob("*/")} == {needed, new}
    with pytest.raises(NotFoundError):
        store.path(old)
    assert asyncio.run(store.receive("a", chunks(4))).bytes == 4
    store.close()


def test_a_fit_of_uploads_equals_the_librarys(tmp_path, engine, request):
    sides = {"thesaurus": EXAMPLE / "thesaurus.ttl", "corpus": EXAMPLE / "documents.jsonl"}
    with serving(tmp_path, **engine) as service, skoscope.Workspace(tmp_path) as workspace:
        order = {
            side: {"uploads": [upload(service, file.name, file.read_bytes())]}
            for side, file in sides.items()
        }
        fit = result_of(service, "fit", **order)
        assert list((tmp_path / "uploads").glob("*/")) == []
        id = workspace.database.id
    if engine:
        request.getfixturevalue("cypher")("MATCH (n {workspace: $id}) DETACH DELETE n", id=id)
    assert fit["suitability"] == skoscope.fit(*sides.values()).suitability


@pytest.mark.slow
def test_every_kind_of_job_runs_under_its_callers_name(service, workspace):
    assert result_of(service, "demo")["thesaurus"] == "example"
    assert workspace.history(thesaurus="example")[0].author == "edda"
    on = {"corpus": "example-documents", "thesaurus": "example"}
    documents = upload(service, "d.jsonl", (EXAMPLE / "documents.jsonl").read_bytes())
    orders = {
        "corpus": {"uploads": [documents], "name": "d", "thesaurus": "example"},
        "annotations": {"uploads": [documents], "name": "d/again", "thesaurus": "example"},
        "train": on | {"name": "m"},
        "index": on | {"name": "learnt", "model": "m"},
        "advise": on,
        "cluster-terms": {"source": "d", "name": "terms"},
        "sweep": {"source": "d"},
        "cluster-documents": {"annotation_set": "d/again", "thesaurus": "example"},
    }
    addresses = {kind: start(service, kind, **order) for kind, order in orders.items()}
    jobs = {kind: ended(service, address) for kind, address in addresses.items()}
    assert {kind: job["error"] for kind, job in jobs.items()} == dict.fromkeys(orders)
    assert {job["result"]["documents"] for job in jobs.values()} == {100}
    assert jobs["advise"]["result"]["proposals"][-1]["edits"][0]["edit"] == "block"
    assert service.api.get("/jobs?limit=1").json()["items"] == [jobs["cluster-documents"]]


def test_a_failure_names_the_upload_and_keeps_it(service, workspace):
    id = upload(service, "mine.ttl", b"<a> b")
    error = ended(service, start(service, "load", uploads=[id]))["error"]
    assert error.startswith("mine.ttl, line 1")
    assert (workspace.path / "uploads" / id).exists()


def test_a_name_is_never_a_file(service):
    path = str(EXAMPLE / "thesaurus.ttl")
    assert service.api.post("/jobs/load", json={"uploads": [path]}).status_code == 404
    job = ended(service, start(service, "fit", thesaurus=path, corpus="d"))
    assert "neither an upload" in job["error"]
    assert service.api.post("/jobs/advise", json={"corpus": "d", "out": "a"}).status_code == 422


def test_a_reader_starts_only_what_changes_nothing(service, reader):
    def status(path, **order):
        return service.api.post(path, json=order, headers=reader).status_code

    assert status("/uploads?name=a.txt") == status("/jobs/index", corpus="c") == 403
    assert status("/jobs/advise", corpus="c", apply=True) == 403
    assert status("/jobs/advise", corpus="c") == 202
    ended(service, "/api/v1/jobs/" + service.api.get("/jobs").json()["items"][0]["id"])
    assert service.api.get("/jobs", headers={"Authorization": ""}).status_code == 401


def test_a_running_job_blocks_no_reader_and_can_be_cancelled(service, workspace, reader):
    with stuck_job(service, workspace) as (address, process):
        assert process.nice() > psutil.Process().nice()
        assert service.api.get("/thesauri/t").json()["concepts"] == 2
        queued = [start(service, "demo") for _ in range(MAX_QUEUED - 1)]
        assert service.api.post("/jobs/demo").status_code == 429
        assert service.http.delete(address, headers=reader).status_code == 404
        states = {service.http.delete(each).json()["state"] for each in (*queued, address)}
        assert (states, is_gone(process)) == ({"cancelled"}, True)
    assert workspace.entry("t").number == 1


def test_a_job_that_is_killed_fails_alone(service, workspace):
    with stuck_job(service, workspace) as (address, process):
        process.kill()
        assert "unexpectedly" in ended(service, address)["error"]
    assert eventually(lambda: logged(service, "job broke"))


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGTERM, 0), (signal.SIGINT, 0), (signal.SIGKILL, -9)]
)
def test_a_job_ends_with_the_service(tmp_path, number, status):
    with (
        small_workspace(tmp_path) as workspace,
        serving(workspace.path) as service,
        stuck_job(service, workspace) as (_, process),
    ):
        service.process.send_signal(number)
        assert service.process.wait(30) == status
        eventually(lambda: is_gone(process), 10)
        if status == 0:
            assert [entry["state"] for entry in logged(service, "job ended")] == ["cancelled"]
            assert list((workspace.path / "uploads").iterdir()) == []
