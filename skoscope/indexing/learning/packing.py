"""Nested dataclasses and tuples of arrays as one flat mapping, and back."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

Whole = TypeVar("Whole")


def packed(whole: Any, name: str) -> dict[str, NDArray[Any]]:
    """The arrays under names such as `model-memory-counts`."""
    if isinstance(whole, tuple):
        parts = [packed(part, f"{name}-{number}") for number, part in enumerate(whole)]
        parts.append({name: np.array(len(whole))})
    elif is_dataclass(whole):
        parts = [packed(getattr(whole, f.name), f"{name}-{f.name}") for f in fields(whole)]
    elif whole is None:
        return {}
    else:
        return {name: whole}
    return {key: array for part in parts for key, array in part.items()}


def unpacked(kind: type[Whole], arrays: Mapping[str, Any], name: str) -> Whole:
    return cast(Whole, _unpacked(kind, arrays, name))


def _unpacked(kind: Any, arrays: Mapping[str, Any], name: str) -> Any:
    if get_origin(kind) is UnionType:
        present = any(key.startswith(f"{name}-") for key in arrays)
        return _unpacked(get_args(kind)[0], arrays, name) if present else None
    if get_origin(kind) is tuple:
        item = get_args(kind)[0]
        return tuple(_unpacked(item, arrays, f"{name}-{n}") for n in range(arrays[name]))
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(*(_unpacked(f.type, arrays, f"{name}-{f.name}") for f in fields(kind)))
    return arrays[name]
