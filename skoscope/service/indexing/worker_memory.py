"""The allocator of a Dask worker."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGEST_REUSED = 32 << 20


def reuse_freed_memory() -> None:
    """Dask tells glibc to give freed memory back at once, which doubles the time of a batch.

    These are the limits that glibc reaches by itself in any other process.
    """
    if platform.libc_ver()[0] == "glibc":
        glibc = ctypes.CDLL(None)
        glibc.mallopt(_M_MMAP_THRESHOLD, _LARGEST_REUSED)
        glibc.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGEST_REUSED)
