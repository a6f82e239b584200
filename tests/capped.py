"""Running Python in a process of its own, with a cap on its memory and its time."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

MEMORY = 3 << 30
"""Resident bytes. The system's own caps would count what the graph engine merely reserves."""


def run_module(module, *arguments, seconds):
    """What the module prints. It must end with status 0 and within the caps."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    checkout, end = Path(__file__).parent.parent, time.monotonic() + seconds
    with subprocess.Popen(command, cwd=checkout, stdout=subprocess.PIPE, text=True) as process:
        watched = psutil.Process(process.pid)
        while time.monotonic() < end and watched.memory_info().rss < MEMORY:
            with suppress(subprocess.TimeoutExpired):
                printed, _ = process.communicate(timeout=0.05)
                assert process.returncode == 0, printed
                return printed
        process.kill()
        cap = "memory" if time.monotonic() < end else "time"
        raise AssertionError(f"{module} ran out of {cap} after:\n{process.communicate()[0]}")
