"""How much memory an object takes with all that it holds, estimated in about a millisecond."""

import gc
import sys
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, ModuleType

import numpy as np
import pyarrow as pa

_SAMPLED = 24
_CODE = type, ModuleType, FunctionType, BuiltinFunctionType
_ARROW = pa.Array, pa.ChunkedArray, pa.Table, pa.RecordBatch
_ARRAYS = np.ndarray, memoryview
_COLLECTIONS = list, tuple, dict, set, frozenset


def size_of(whole: object, left_out: Callable[[object], bool]) -> int:
    """In bytes. Of a long list or dictionary, a few items stand for all."""
    sizes: dict[int, float] = {}
    weights: dict[int, float] = {}
    waiting = [(whole, 1.0)]
    while waiting:
        part, weight = waiting.pop()
        if id(part) in sizes:
            weights[id(part)] = 1  # what items share stands for no others
        elif not isinstance(part, _CODE) and not left_out(part):
            weights[id(part)] = weight
            if isinstance(part, _ARROW):
                sizes[id(part)] = part.get_total_buffer_size()
            elif isinstance(part, _ARRAYS):
                sizes[id(part)] = part.nbytes
            else:
                sizes[id(part)] = sys.getsizeof(part)
                held = _held_by(part)
                step = len(held) // _SAMPLED | 1 if isinstance(part, _COLLECTIONS) else 1
                waiting += [(each, weight * step) for each in held[::step]]
    return int(sum(size * weights[key] for key, size in sizes.items()))


def _held_by(part: object) -> list[object]:
    if isinstance(part, dict):  # the collector does not list keys that are strings
        return [*part, *part.values()]
    return gc.get_referents(part)
