"""Driving the jobs of a running service, and reading its log."""

import json
import time

import skoscope
from tests.support import turtle_file, turtle_of


def small_workspace(folder, **options):
    workspace = skoscope.Workspace(folder / "ws", **options)
    workspace.load(turtle_file(folder, turtle_of({"tax": [], "toll": ["tax"]})), name="t")
    return workspace


def eventually(look, seconds=60):
    """The first true value that `look` returns."""
    end = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < end, "It did not happen in time."
        time.sleep(0.05)
    return found


def upload(service, name, content):
    response = service.api.post("/uploads", params={"name": name}, content=content)
    assert response.status_code == 201, response.text
    return response.json()["id"]


def start(service, kind, **order):
    """The job's address."""
    response = service.api.post(f"/jobs/{kind}", json=order or None)
    assert response.status_code == 202, response.text
    return response.headers["location"]


def ended(service, address):
    def look():
        job = service.http.get(address).json()
        return job["state"] not in ("queued", "running") and job

    return eventually(look, 120)


def result_of(service, kind, **order):
    job = ended(service, start(service, kind, **order))
    assert job["state"] == "done", job["error"]
    return job["result"]


def logged(service, event):
    lines = service.log.read_text().split("\n")[:-1]
    return [entry for entry in map(json.loads, lines) if entry["event"] == event]
