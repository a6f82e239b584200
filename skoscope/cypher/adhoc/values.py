"""An engine's rows as plain data, the same whichever engine gave them."""

import math
from collections.abc import Callable, Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

import orjson

from skoscope.errors import InputError
from skoscope.model.querying import MAX_ANSWER_BYTES, too_large

Unwrap = Callable[[Any], Any]
"""Turns an engine's own kind of value, such as a node, into Python's. Others pass unchanged."""

_SCALARS = (str, bool, type(None))


def plain_rows(
    rows: Iterable[Iterable[Any]], limit: int, unwrap: Unwrap
) -> tuple[list[list[Any]], bool]:
    """The first rows, and whether there are more."""
    kept: list[list[Any]] = []
    size = 0
    for row in rows:
        if len(kept) == limit:
            return kept, True
        try:
            kept.append([_plain(value, unwrap) for value in row])
            size += len(orjson.dumps([[[kept[-1]]]]))  # as deep as it will lie in a reply
        except (RecursionError, TypeError):
            raise InputError("A value is nested too deeply. Return its parts.") from None
        if size > MAX_ANSWER_BYTES:
            raise too_large()
    return kept, False


def _plain(value: Any, unwrap: Unwrap) -> Any:
    if type(value) in _SCALARS:
        return value
    match value := unwrap(value):
        case int():
            return value if -(2**63) <= value < 2**63 else str(value)
        case float():
            return value if math.isfinite(value) else None
        case Decimal():
            return _plain(int(value) if value == int(value) else float(value), unwrap)
        case dict():
            return {str(key): _plain(item, unwrap) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item, unwrap) for item in value]
        case date() | time():
            return value.isoformat()
        case timedelta():
            seconds = Decimal(value // timedelta(microseconds=1)) / 1_000_000
            return f"PT{seconds:f}S"
        case bytes() | bytearray():
            return value.hex()
    return str(value)
