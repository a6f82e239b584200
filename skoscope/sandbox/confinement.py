"""What the operating system keeps a worker from doing, should a query get past its guard."""

import os
import signal
import sys
from pathlib import Path

from skoscope.model.querying import MAX_QUERY_MEMORY


def end_with_parent(lifeline: int) -> None:
    """Linux ends the process when the pipe's other end closes, whatever the engine is doing."""
    if sys.platform == "linux":
        import fcntl

        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def end_after(seconds: float) -> None:
    """For a parent that can no longer keep the time. 0 calls it off."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)


def confine() -> None:
    """From here on no file or socket can be opened, no file can grow, and memory is capped."""
    if sys.platform != "win32":
        import resource

        if sys.platform == "linux":
            status = Path("/proc/self/status").read_bytes()
            cap = int(status.partition(b"VmData:")[2].split()[0]) * 1024 + MAX_QUERY_MEMORY
            inherited = resource.getrlimit(resource.RLIMIT_DATA)[1]
            cap = cap if inherited == resource.RLIM_INFINITY else min(cap, inherited)
            resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
        for limit in resource.RLIMIT_CORE, resource.RLIMIT_FSIZE, resource.RLIMIT_NOFILE:
            resource.setrlimit(limit, (0, 0))
        os.nice(5)
