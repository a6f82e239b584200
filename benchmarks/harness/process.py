"""The cost of a whole process, start-up included."""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.harness.errors import BenchmarkError

_STOPWATCH = (sys.executable, "-I", "-S", Path(__file__).with_name("stopwatch.py"))
_USERS_SETTINGS = ("NEO4J_", "SKOSCOPE_WORKSPACE", "ANNIF_")
_NO_BYTECODE = "PYTHONDONTWRITEBYTECODE"  # would time the compiling of every import, on every run


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    """Peak resident memory."""
    output: str

    @property
    def json(self) -> Any:
        return json.loads(self.output)


def environment(more: Mapping[str, str] | None) -> dict[str, str]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(_USERS_SETTINGS)}
    inherited.pop(_NO_BYTECODE, None)
    return inherited | dict(more or {})


def timed(
    command: Sequence[object],
    folder: Path,
    *,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
    statuses: Sequence[int] = (0,),
) -> Run:
    """Run a command in a folder, out of reach of the user's own workspace and database."""
    words = [str(word) for word in command]
    with (
        tempfile.NamedTemporaryFile("r") as cost,
        subprocess.Popen(
            [*_STOPWATCH, cost.name, *words],
            cwd=folder,
            env=environment(env),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            process_group=0,
        ) as process,
    ):
        try:
            output, errors = process.communicate(stdin)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)
        figures = cost.read().split()
    if process.returncode not in statuses or not figures:
        raise BenchmarkError(
            f"{shlex.join(words)} ended with status {process.returncode}:\n{errors[-2000:]}"
        )
    run = Run(*map(float, figures), output)
    brief = " ".join(Path(word).name for word in words[:3])
    print(f"{run.seconds:7.2f} s {run.megabytes:6.0f} MB  {brief}", file=sys.stderr)
    return run
