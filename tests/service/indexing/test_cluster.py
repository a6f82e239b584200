"""A real scheduler and two worker processes, on loopback."""

import os
import signal
import socket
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
    ) as cluster:
        yield cluster


def test_a_cluster_gives_the_local_result_even_if_a_worker_is_killed(
    workspace, batches, stored, model, cluster, distributed
):
    for options in {"model": "m"}, {}:
        for name in workspace.catalogue.sets("c"):
            workspace.remove_annotations(f"c/{name}")
        local = workspace.index("c", **options)
        workspace.index("c", name="whole", scheduler=cluster.scheduler_address, **options)
        assert stored("whole") == stored()

    with distributed.Client(cluster, set_as_default=False) as client:
        assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
        victims = list(client.run(os.getpid).values())[:1]

    def progress(step, done, total):
        if step == "Indexing" and done == 20:
            os.kill(victims.pop(), signal.SIGKILL)

    workspace.progress = progress
    result = workspace.index("c", name="survived", scheduler=cluster.scheduler_address)
    assert not victims
    assert (result.annotations, stored("survived")) == (local.annotations, stored())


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
