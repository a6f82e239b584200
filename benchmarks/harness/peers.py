"""The peers' own environments. None of them is a dependency of Skoscope."""

import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks.harness.errors import BenchmarkError

_BENCHMARKS = Path(__file__).resolve().parent.parent
SCRIPTS = _BENCHMARKS / "peer_scripts"


@dataclass(frozen=True)
class Environment:
    pins: Path
    folder: Path
    variable: str
    """May name a virtual environment to use instead."""


PEERS = Environment(_BENCHMARKS / "peers.txt", _BENCHMARKS / ".venv", "SKOSCOPE_BENCHMARK_PEERS")
ANNIF = Environment(
    _BENCHMARKS / "annif.txt", _BENCHMARKS / ".annif_cache" / ".venv", "SKOSCOPE_BENCHMARK_ANNIF"
)


@cache
def peer_programs(environment: Environment) -> Path:
    """The `bin` folder of the environment named, or else of one that is installed on first use."""
    if named := os.environ.get(environment.variable):
        programs = Path(named).resolve() / "bin"
        if not (programs / "python").exists():
            raise BenchmarkError(f"{environment.variable}: {named} is no virtual environment.")
        return programs
    pins, installed = environment.pins.read_text(), environment.folder / environment.pins.name
    if not installed.exists() or installed.read_text() != pins:
        _install(environment)
        installed.write_text(pins)
    return environment.folder / "bin"


def _install(environment: Environment) -> None:
    pins, folder = environment.pins, environment.folder
    print(f"Installing {pins.name} into {folder}", file=sys.stderr)
    for command in (
        [sys.executable, "-m", "venv", "--clear", folder],
        [folder / "bin" / "pip", "install", "--quiet", "--requirement", pins],
    ):
        if subprocess.run(command, stdout=sys.stderr).returncode:
            raise BenchmarkError(
                f"The peers could not be installed. Install {pins} into a virtual environment "
                f"and name it in {environment.variable}."
            )
