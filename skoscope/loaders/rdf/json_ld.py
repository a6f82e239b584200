"""What the JSON-LD parser must not be given: it recurses on nesting, and would crash."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from skoscope.errors import InputError, LimitError
from skoscope.model.limits import MAX_NESTING

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_STEPS = np.zeros(256, np.int8)
_STEPS[[*b"[{"]], _STEPS[[*b"]}"]] = 1, -1


def checked_json(content: bytes, path: Path) -> bytes:
    if _depth(content) > MAX_NESTING:
        raise _too_deep(path, "arrays and objects")
    for context in _contexts(content.decode()):
        remote = context.get("@import") if isinstance(context, dict) else context
        if isinstance(remote, str):
            raise InputError(
                f"{path} uses the remote context {remote}, and no other file or address is ever "
                'read. Put the context itself under "@context".'
            )
        if isinstance(context, dict) and _chained_terms(context) > MAX_NESTING:
            raise _too_deep(path, "terms of its context")
    return content


def _too_deep(path: Path, what: str) -> LimitError:
    return LimitError(
        f"{path} has {what} nested more than {MAX_NESTING} deep, which is the limit. "
        "Save it as Turtle, or as flattened JSON-LD."
    )


def _depth(content: bytes) -> int:
    unescaped = content.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    quoted = np.logical_xor.accumulate(marks == ord('"'))
    return int(_STEPS[marks[~quoted]].cumsum(dtype=np.int32).max(initial=0))


def _contexts(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder()
    for key in re.finditer(r'"@context"\s*:\s*', text):
        try:
            context, _ = decoder.raw_decode(text, key.end())
        except (ValueError, RecursionError):
            return  # the parser will name the fault
        yield from context if isinstance(context, list) else [context]


def _chained_terms(context: dict[str, Any]) -> int:
    """How many terms both use another term and are used by one. No chain is longer."""
    uses = {}
    for term, definition in context.items():
        parts = definition.values() if isinstance(definition, dict) else [definition]
        names = {part.partition(":")[0] for part in [term, *parts] if isinstance(part, str)}
        uses[term] = {name for name in names if name in context and name != term}
    return sum(bool(uses[term]) for term in set().union(*uses.values()))
