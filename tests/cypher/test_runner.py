"""Workers are confined, killed and replaced, and none outlives its use."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path

import psutil
import pyarrow as pa
import pytest

import skoscope
from skoscope.errors import BusyError, InputError, LimitError
from skoscope.sandbox.pool import RUNNING, WAITING, WORKERS, Dataset, WorkerPool
from skoscope.web.responses.errors import status_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="some fences are Linux's")


def ask(runner, action, argument=None, seconds=60, name="toy", version=1):
    rows = {"rows": pa.table({"version": [version]})}
    dataset = Dataset("tests.cypher.toy_engine:start", name, version, lambda: rows)
    return runner.ask(dataset, {"action": action, "argument": argument}, seconds)[0]["value"]


def soon(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def runner():
    with closing(WorkerPool()) as runner:
        yield runner


def test_a_worker_has_no_secrets_files_or_sockets(runner, tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "hush")
    pid = ask(runner, "pid")
    assert "hush" not in ask(runner, "environment").values()
    for action, path in ("read", __file__), ("write", tmp_path / "out"), ("socket", None):
        with pytest.raises(InputError, match="Too many open files"):
            ask(runner, action, str(path))
    assert (list(tmp_path.iterdir()), ask(runner, "pid")) == ([], pid)


@pytest.mark.parametrize(
    ("action", "argument", "seconds", "message"),
    [("spin", 0, 0.1, "stopped"), ("allocate", 2 << 30, 60, "memory"), ("crash", 1, 60, "gave up")],
)
def test_a_worker_past_a_limit_is_replaced(runner, action, argument, seconds, message):
    pid = ask(runner, "pid")
    with pytest.raises(LimitError, match=message):
        ask(runner, action, argument, seconds)
    assert has_ended(pid)
    assert ask(runner, "allocate", 1 << 28) == 1 << 28


def test_a_new_version_ends_the_old_worker_and_few_are_kept(runner):
    old = ask(runner, "pid")
    assert ask(runner, "rows", version=2) == {"version": [2]}
    assert has_ended(old)
    pids = [ask(runner, "pid", name=number) for number in range(WORKERS + 1)]
    assert [has_ended(pid) for pid in pids] == [True] + [False] * WORKERS


def test_others_go_on_while_one_runs_away_and_closing_ends_all():
    with ThreadPoolExecutor() as threads, skoscope.Workspace() as workspace:
        runner = workspace.query_workers
        first = ask(runner, "pid")
        runaway = threads.submit(ask, runner, "spin")
        soon(lambda: psutil.Process(first).status() == psutil.STATUS_RUNNING)
        soon(lambda: ask(runner, "pid") != first)
        second = ask(runner, "pid")
        assert not runaway.done()
    assert (has_ended(first), has_ended(second)) == (True, True)


def test_the_queue_is_bounded(runner):
    with ThreadPoolExecutor(RUNNING + WAITING + 1) as threads:
        asked = [threads.submit(ask, runner, "sleep", 20) for _ in range(RUNNING + WAITING + 1)]
        with pytest.raises(BusyError, match="Too many") as refusal:
            next(as_completed(asked)).result()
        assert status_of(refusal.value) == 429
        assert sum(future.done() for future in asked) == 1
        soon(lambda: runner.close() or all(future.done() for future in asked))


def test_a_busy_worker_ends_with_its_parent():
    code = """from tests.cypher.test_runner import WorkerPool, ask
print(ask(runner := WorkerPool(), "pid"), flush=True)
ask(runner, "spin")"""
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=root) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        idle = worker.cpu_times().user
        soon(lambda: worker.cpu_times().user > idle + 0.05)
        parent.kill()
    soon(lambda: has_ended(worker.pid))
