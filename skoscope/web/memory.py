"""Giving freed memory back to the system, which the allocators would otherwise keep."""

import ctypes
import gc
import os
import platform
import time

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8
_IDLE = 0.05  # of one core
_WORK_WORTH_A_TRIM = 0.2  # seconds of CPU time
_SECONDS_BETWEEN_BUSY_TRIMS = 10


def use_one_heap() -> None:
    """What one thread or library frees, the next can then use. Call it before Arrow is imported."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


class Trimmer:
    """Trims the heap when the service falls idle, and now and then while it is busy."""

    def __init__(self) -> None:
        self.littered = False
        """Set when a revision is replaced. A cycle, as in a traceback, may still hold it."""
        self._looked = self._trimmed = time.monotonic(), time.process_time()

    def look(self) -> None:
        now, worked = time.monotonic(), time.process_time()
        idle = worked - self._looked[1] < _IDLE * (now - self._looked[0])
        due = now - self._trimmed[0] > _SECONDS_BETWEEN_BUSY_TRIMS
        if (idle or due) and (self.littered or worked - self._trimmed[1] > _WORK_WORTH_A_TRIM):
            if self.littered:
                gc.collect()
            if _GLIBC:
                _GLIBC.malloc_trim(0)
            self.littered, self._trimmed = False, (now, time.process_time())
        self._looked = now, worked
