"""A real scheduler and two worker processes, on loopback."""

import os
import platform
import resource
import signal
import socket
import sqlite3
import sys
from importlib.util import find_spec

import pytest

from skoscope.errors import InputError


@pytest.fixture
def distributed(missing):
    if not find_spec("distributed"):
        missing("no Dask: install skoscope[dask]")
    import distributed

    return distributed


WATCH = """
import sys

def note(event, arguments):
    if event in ("open", "sqlite3.connect") and "workspace.sqlite" in str(arguments[0]):
        print(arguments[0], file=log, flush=True)

log = open({log!r}, "a")
sys.addaudithook(note)
"""
"""Each worker runs it first, also one that takes the place of a killed one."""


@pytest.fixture
def cluster(distributed, tmp_path):
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path / "dask",
        preload=[WATCH.format(log=str(tmp_path / "opened.log"))],
    ) as cluster:
        yield cluster


@pytest.fixture
def client(distributed, cluster):
    with distributed.Client(cluster, set_as_default=False) as client:
        yield client


def page_faults_of_an_array():
    """Of the second of two. It has 500 pages, which are new unless the first's are used again."""
    bytearray(b"x") * 2_000_000
    before = resource.getrusage(resource.RUSAGE_THREAD).ru_minflt
    bytearray(b"x") * 2_000_000
    return resource.getrusage(resource.RUSAGE_THREAD).ru_minflt - before


def killing(workspace, victims):
    """Kill these processes once two batches are done."""

    def progress(step, done, total):
        while step == "Indexing" and done == 20 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    workspace.progress = progress


@pytest.mark.slow
def test_workers_give_the_local_result_even_if_killed_and_never_open_the_database(
    workspace, batches, stored, model, cluster, client, tmp_path
):
    address = cluster.scheduler_address
    workspace.index("c", name="labels")
    workspace.index("c", name="labels-there", scheduler=address)
    assert stored("labels-there") == stored("labels")
    assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    if platform.libc_ver()[0] == "glibc":
        assert max(client.run(page_faults_of_an_array).values()) < 50

    workspace.index("c", name="uncorrected", model="m")
    workspace.correct("c", "d1", add=["whale"], reject=["mammal"])
    local = workspace.index("c", name="local", model="m")
    assert stored("local") != stored("uncorrected")

    killing(workspace, victims := list(client.run(os.getpid).values())[:1])
    result = workspace.index("c", name="one-killed", model="m", scheduler=address)
    assert not victims
    assert (result.annotations, stored("one-killed")) == (local.annotations, stored("local"))

    client.wait_for_workers(2)
    killing(workspace, victims := list(client.run(os.getpid).values()))
    with pytest.raises(InputError, match="The finished batches are kept"):
        workspace.index("c", name="all-killed", model="m", scheduler=address)
    assert "all-killed" not in workspace.catalogue.sets("c")
    client.wait_for_workers(2)
    result = workspace.index("c", name="all-killed", model="m", scheduler=address)
    assert result.documents_resumed >= 20
    assert (result.annotations, stored("all-killed")) == (local.annotations, stored("local"))

    database, log = str(workspace.path / "workspace.sqlite"), tmp_path / "opened.log"
    assert database not in log.read_text()
    client.run(lambda: sqlite3.connect(database).close())
    assert database in log.read_text()  # so it would have been noticed


def test_an_address_without_a_scheduler_is_named(workspace, batches, distributed, monkeypatch):
    monkeypatch.setattr("skoscope.service.indexing.dask_workers._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            workspace.index("c", scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")


def test_without_dask_the_extra_is_named(run, workspace, batches, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        outcome = run("index", "c", "--scheduler", f"tcp://127.0.0.1:{closed.getsockname()[1]}")
    assert outcome.status == 2
    assert "skoscope[dask]" in outcome.err
    assert not list(workspace.path.glob("unfinished/*"))
