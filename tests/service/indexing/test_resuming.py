import signal
import subprocess
import sys

import pytest

import skoscope
from skoscope.errors import WorkspaceError
from skoscope.service.indexing.batches import Work
from skoscope.storage.tables import ANNOTATIONS
from tests.support import turtle_file, turtle_of

KILLED_AT = """
import os, signal, sys, skoscope
def progress(step, done, total):
    if step == sys.argv[2] and done >= int(sys.argv[3]):
        os.kill(os.getpid(), signal.SIGKILL)
skoscope.Workspace(sys.argv[1], progress=progress).index("c")
"""


def kill_at(workspace, step, done):
    command = [sys.executable, "-c", KILLED_AT, workspace.path, step, str(done)]
    assert subprocess.run(command).returncode == -signal.SIGKILL


def interrupt_halfway(workspace):
    def progress(step, done, total):
        if step == "Indexing" and done == 60:
            raise KeyboardInterrupt

    with (
        skoscope.Workspace(workspace.path, progress=progress) as interrupted,
        pytest.raises(KeyboardInterrupt),
    ):
        interrupted.index("c")


def litter(workspace):
    entries = [*workspace.catalogue.corpora().values(), *workspace.catalogue.sets("c").values()]
    present = [*workspace.path.glob("tables/*"), *workspace.path.glob("unfinished/*")]
    return {path.name for path in present} - {entry.file for entry in entries}


@pytest.mark.parametrize(("step", "done", "left"), [("Indexing", 50, 7), ("Writing the set", 6, 0)])
def test_a_killed_run_goes_on_where_it_stopped(
    workspace, batches, stored, monkeypatch, step, done, left
):
    workspace.index("c", name="whole")
    kill_at(workspace, step, done)
    assert list(workspace.catalogue.sets("c")) == ["whole"]
    assert litter(workspace)

    redone, annotated = [], Work.annotated
    monkeypatch.setattr(Work, "annotated", lambda w, n: redone.append(n) or annotated(w, n))
    assert workspace.index("c").documents_resumed == 120 - 10 * left
    assert len(redone) == left
    assert stored() == stored("whole")
    assert not litter(workspace)


def test_the_earlier_set_outlives_an_interrupted_run(workspace, batches, stored):
    workspace.index("c", limit=1)
    earlier = stored()
    interrupt_halfway(workspace)
    assert stored() == earlier


def test_another_option_starts_afresh(workspace, batches):
    interrupt_halfway(workspace)
    result = workspace.index("c", limit=1)
    assert (result.documents_resumed, result.annotations) == (0, 120)
    assert not litter(workspace)


def test_another_revision_starts_afresh(workspace, batches, tmp_path):
    interrupt_halfway(workspace)
    workspace.load(turtle_file(tmp_path, turtle_of({"unicorn": []})), name="animals", replace=True)
    result = workspace.index("c")
    assert (result.documents_resumed, result.annotations) == (0, 0)


def test_a_damaged_batch_is_redone(workspace, batches):
    interrupt_halfway(workspace)
    next(workspace.path.glob("unfinished/*/*.arrow")).write_bytes(b"")
    with pytest.raises(WorkspaceError, match="Run the command again"):
        workspace.index("c")
    assert workspace.index("c").documents_resumed == 110


def test_finished_batches_go_with_their_corpus(workspace, batches):
    interrupt_halfway(workspace)
    workspace.remove_corpus("c")
    assert not litter(workspace)


def test_a_file_that_another_writer_has_not_yet_listed_is_left_alone(workspace, batches):
    with workspace.catalogue.written(ANNOTATIONS, []) as file:
        workspace.index("c")
        assert (workspace.path / "tables" / file).exists()
