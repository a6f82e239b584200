"""Giving freed memory back to the system, which the allocators would otherwise keep."""

import ctypes
import gc
import os
import platform
import threading
import time

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8
_WORK_WORTH_A_TRIM = 0.1  # seconds of CPU time
_SECONDS_BETWEEN_LOOKS = 1
_SECONDS_BETWEEN_COLLECTIONS = 10


def use_one_heap() -> None:
    """What one thread or library frees, the next can then use. Call it before Arrow is imported."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


class Trimmer:
    """Trims the heap within a second of any work, since a busy service may never fall idle."""

    def __init__(self) -> None:
        self.littered = False
        """Set when a revision is replaced. A cycle, as in a traceback, may still hold it."""
        self._collected = self._worked = 0.0
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._keep_trimming, name="trimming")

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _keep_trimming(self) -> None:
        while not self._stop.wait(_SECONDS_BETWEEN_LOOKS):
            self._look()

    def _look(self) -> None:
        if self.littered and time.monotonic() - self._collected > _SECONDS_BETWEEN_COLLECTIONS:
            self.littered, self._collected = False, time.monotonic()
            gc.collect()
        elif time.process_time() - self._worked < _WORK_WORTH_A_TRIM:
            return
        if _GLIBC:
            _GLIBC.malloc_trim(0)
        self._worked = time.process_time()
