"""A write in a process of its own, which meets a fault, and what must hold afterwards."""

import multiprocessing
import os
import resource
import shutil
import signal
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

from skoscope import Workspace
from skoscope.errors import SkoscopeError
from tests.faults.writes import WRITES, prepare
from tests.stored.workspaces import copied, drop_graph, holdings, listed_files

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [__name__, "skoscope.service.workspace", "filelock", "neo4j", "numba", "scipy.sparse"]
)
_WRITERS = "skoscope/storage/", "skoscope/service/output", "skoscope/cypher/remote"


@dataclass
class Kill:
    """SIGKILL once the files have changed so many times. At 0 it only counts the changes."""

    at: int = 0
    changes: int = 0

    def arm(self, folder):
        seen = _listing(folder)

        def line(frame, event, argument):
            nonlocal seen
            if seen != (seen := _listing(folder)):
                self.changes += 1
                if self.changes == self.at:
                    os.kill(os.getpid(), signal.SIGKILL)
            return line

        def call(frame, event, argument):
            code = frame.f_code
            wanted = code.co_name[0] != "<" and any(part in code.co_filename for part in _WRITERS)
            return line if wanted else None

        sys.settrace(call)


@dataclass
class KillAfter:
    """SIGKILL by the clock, which also strikes within libraries."""

    seconds: float

    def arm(self, folder):
        timer = threading.Timer(self.seconds, os.kill, [os.getpid(), signal.SIGKILL])
        timer.daemon = True
        timer.start()


@dataclass
class SizeLimit:
    """No file may grow past this many bytes."""

    size: int

    def arm(self, folder):
        resource.setrlimit(resource.RLIMIT_FSIZE, (self.size, self.size))


@dataclass
class FullDisk:
    """Only for a small file system of the trials' own: all but this many bytes are taken."""

    free: int

    def arm(self, folder):
        (folder / "ballast").write_bytes(bytes(max(shutil.disk_usage(folder).free - self.free, 0)))


def _listing(folder):
    """A cache entry grows in dozens of steps, which would crowd out the other moments."""
    found = {}
    for parent, folders, files in os.walk(folder):
        for name in folders + files:
            with suppress(OSError):
                size = os.lstat(f"{parent}/{name}").st_size
                found[parent, name] = min(size, 1) if name.endswith(".partial") else size
    return found


def _child(kind, folder, inputs, engine, fault, pipe):
    fault.arm(folder)
    start = time.monotonic()
    try:
        with Workspace(folder / "workspace", **engine) as workspace:
            WRITES[kind](workspace, inputs, folder / "out")
            pipe.send("acknowledged")
    except SkoscopeError as error:
        pipe.send(f"refused: {error}")
    sys.settrace(None)
    pipe.send((getattr(fault, "changes", 0), time.monotonic() - start))


class Trials:
    """Of one kind of write. The first, without a fault, shows what the write should come to."""

    def __init__(self, kind, scratch, engine):
        self.kind, self.engine = kind, engine
        self.folder, self.inputs = scratch / "trial", scratch
        prepare(scratch)
        self.before = self._set_up()
        said, (self.changes, self.seconds) = self._write(Kill())
        assert said == "acknowledged"
        with self._opened() as workspace:
            self.after = self._state(workspace)
            drop_graph(workspace)

    def run(self, fault):
        """Gives what the writer said, if anything."""
        self._set_up()
        said, *_ = *self._write(fault), None
        (self.folder / "ballast").unlink(missing_ok=True)
        with self._opened() as workspace:
            try:
                self._check(workspace, said)
            except BaseException as error:
                error.add_note(f"{self.kind}, {fault}: {said}")
                raise
            finally:
                drop_graph(workspace)
        return said

    def _opened(self):
        return Workspace(self.folder / "workspace", **self.engine)

    def _set_up(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        (self.folder / "out").mkdir(parents=True)
        if not (warm := self.inputs / "warm").exists():
            with Workspace(copied(warm)) as workspace:
                workspace.revision()
        copied(self.folder / "workspace", warm)
        with self._opened() as workspace:
            return self._state(workspace)

    def _write(self, fault):
        ours, theirs = _PROCESSES.Pipe(duplex=False)
        arguments = self.kind, self.folder, self.inputs, self.engine, fault, theirs
        (process := _PROCESSES.Process(target=_child, args=arguments)).start()
        theirs.close()
        messages = []
        with ours, suppress(EOFError):
            while True:
                messages.append(ours.recv())
        process.join()
        assert process.exitcode in (0, -signal.SIGKILL), (self.kind, fault)
        return messages

    def _state(self, workspace):
        state = holdings(workspace)
        for path in (self.folder / "out").glob("[!.]*"):
            if path.is_dir():
                with Workspace(path) as backup:
                    state["out"] = holdings(backup)
            else:
                state["out"] = path.read_bytes()
        return state

    def _check(self, workspace, said):
        state = self._state(workspace)
        assert state == self.after or (state == self.before and said != "acknowledged")
        assert not (said or "").startswith("refused") or state == self.before
        self._check_graph(workspace)
        if state == self.before:
            WRITES[self.kind](workspace, self.inputs, self.folder / "out")
            assert self._state(workspace) == self.after
            self._check_graph(workspace)
        self._check_litter(workspace)

    def _check_graph(self, workspace):
        for name in workspace.record.thesauri() if self.engine else ():
            assert workspace.sync(thesaurus=name, dry_run=True).outcome == "unchanged"

    def _check_litter(self, workspace):
        """What a fault leaves is gone after the next write to the same folder."""
        for folder in ("tables", "models", "clusterings", "../out"):
            if (place := workspace.path / folder).is_dir() and _strays(workspace, place):
                sweeper = {"tables": "corpus add", "models": "train", "clusterings": "cluster"}
                if folder in sweeper:
                    WRITES[sweeper[folder]](workspace, self.inputs, None)
                else:
                    workspace.export(place / "another.nt")
                assert _strays(workspace, place) == []
        assert len(list(workspace.path.glob("cache/*/*.partial"))) <= 1


def _strays(workspace, folder):
    if folder.name == "out":
        return list(folder.glob(".*"))
    return sorted(set(folder.iterdir()) - set(listed_files(workspace).values()))
