"""Loops written once in Python, which Numba compiles when a job is worth it.

Importing Numba takes longer than a whole warm command, so nothing imports it until a compiled
kernel is asked for. Numba's cache on disk notices changes to a kernel's own file only: after
editing a helper in another, touch the kernel's file.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# Without its runtime Numba counts no references, which would cost more than a short loop's work.
_OPTIONS = {"error_model": "numpy", "_nrt": False}

_unregistered: list[Callable[..., Any]] = []
_small_jobs_too = False


def compile_small_jobs() -> None:
    """For a process that lives long enough to gain by it, or that has loaded Numba already."""
    global _small_jobs_too
    _small_jobs_too = True


def compiles_small_jobs() -> bool:
    return _small_jobs_too


def helper(function: Function) -> Function:
    """Mark a function that kernels call. It stays an ordinary Python function."""
    _unregistered.append(function)
    return function


def compiled(kernel: Function) -> Function:
    """The kernel as machine code that releases the GIL. It fills arrays, and may create none."""
    return cast(Function, _compile(kernel))


@cache
def _compile(kernel: Callable[..., Any]) -> Any:
    import numba
    from numba.extending import register_jitable

    compile_small_jobs()
    while _unregistered:
        register_jitable(forceinline=True, **_OPTIONS)(_unregistered.pop())
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(kernel)
    with suppress(RuntimeError):  # with no folder to write to, each process compiles for itself
        dispatcher.enable_caching()
    return dispatcher


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
