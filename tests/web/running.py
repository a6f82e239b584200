"""Driving the jobs of a running service, reading its log, and cutting it off from Neo4j."""

import json
import socket
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psutil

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


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def relayed(neo4j, port, cut_at=None):
    """While this lasts, the tests' Neo4j also answers on another loopback port.

    A connection breaks where it would pass on the bytes `cut_at`.
    """
    target, open_ends = urlsplit(neo4j.uri), []

    def copy(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if cut_at and cut_at in data:
                    source.shutdown(socket.SHUT_RDWR)
                    sink.shutdown(socket.SHUT_RDWR)
                sink.sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                ends = (
                    listener.accept()[0],
                    socket.create_connection((target.hostname, target.port)),
                )
                open_ends.extend(ends)
                for pair in ends, ends[::-1]:
                    threading.Thread(target=copy, args=pair, daemon=True).start()

    listener = socket.create_server(("127.0.0.1", port))
    threading.Thread(target=accept, daemon=True).start()
    try:
        yield
    finally:
        for end in listener, *open_ends:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)


def logged(service, event):
    lines = service.log.read_text().split("\n")[:-1]
    return [entry for entry in map(json.loads, lines) if entry["event"] == event]
