"""An environment of their own for Annif and `reconciler`, installed once.

Annif's pins would bind ours, and where pandas is installed Arrow imports it in every command.
"""

import os
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

PINS = ("annif==1.4.3", "reconciler==0.2.2")


class ClientsUnavailable(Exception):
    """They could not be installed."""


def client_programs() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "skoscope-tests"
    folder = cache / "-".join([*PINS, sys.implementation.cache_tag]).replace("==", "-")
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "installed").exists():
            _run(sys.executable, "-m", "venv", "--clear", folder)
            _run(folder / "bin" / "pip", "install", "--quiet", "--no-compile", *PINS)
            (folder / "installed").touch()
    return folder / "bin"


def _run(*command):
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        raise ClientsUnavailable(f"no Annif and no reconciler: {run.stderr[-1000:]}")
