"""How much memory an object takes with all that it holds, estimated in about a millisecond."""

import gc
import sys
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, ModuleType

import pyarrow as pa

_SAMPLED = 24
_CODE = type, ModuleType, FunctionType, BuiltinFunctionType
_ARROW = pa.Array, pa.ChunkedArray, pa.Table, pa.RecordBatch


def size_of(whole: object, left_out: Callable[[object], bool]) -> int:
    """In bytes. Of a long list or dictionary, a few items stand for all.

    An object that has `nbytes`, as arrays do, is taken at its word.
    """
    total, seen, waiting = 0.0, set[int](), [(whole, 1.0)]
    while waiting:
        part, weight = waiting.pop()
        if id(part) in seen or isinstance(part, _CODE) or left_out(part):
            continue
        seen.add(id(part))
        if isinstance(part, _ARROW):
            total += weight * part.get_total_buffer_size()
        elif hasattr(type(part), "nbytes"):
            total += weight * part.nbytes  # type: ignore[attr-defined]
        else:
            total += weight * sys.getsizeof(part)
            held = _held_by(part)
            step = len(held) // _SAMPLED | 1 if isinstance(part, list | tuple | dict | set) else 1
            waiting += [(each, weight * step) for each in held[::step]]
    return int(total)


def _held_by(part: object) -> list[object]:
    if isinstance(part, dict):  # the collector does not list keys that are strings
        return [*part, *part.values()]
    return gc.get_referents(part)
