"""Results as plain data: for JSON, and as rows for a spreadsheet."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from skoscope.model.messages import Message, Spelling, spelled

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def plain(value: Any, spelling: Spelling | None = None) -> Any:
    """A result as lists, dictionaries and scalars.

    Fields that are hidden from `repr` hold bulk data and are left out. Infinity becomes None.
    Messages name their options in the `spelling`, if one is given.
    """
    if isinstance(value, str | bytes):
        return spelled(value, spelling) if isinstance(value, Message) and spelling else value
    if isinstance(value, Sequence):
        return [plain(item, spelling) for item in value]
    if is_dataclass(value):
        return {name: plain(item, spelling) for name, item in shown(value).items()}
    if isinstance(value, dict):
        return {key: plain(item, spelling) for key, item in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value


def shown(result: Any) -> dict[str, Any]:
    """A dataclass's fields, but for those that are hidden from `repr`."""
    kind: type = type(result)
    return {name: getattr(result, name) for name in _shown_names(kind)}


@cache
def _shown_names(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if field.repr)


def flattened(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Plain data as one row: nested fields under dotted names, and lists joined by "; "."""
    row: dict[str, Any] = {}
    for name, value in record.items():
        if isinstance(value, dict):
            row |= flattened(value, f"{prefix}{name}.")
        else:
            row[prefix + name] = "; ".join(map(_brief, value)) if isinstance(value, list) else value
    return row


def spreadsheet_cell(value: Any) -> Any:
    """The value, with an apostrophe before any text that a spreadsheet would run as a formula."""
    risky = isinstance(value, str) and value.startswith(FORMULA_STARTS)
    return f"'{value}" if risky else value


def csv_text(rows: Iterable[Iterable[Any]], line_end: str) -> str:
    """Text in which a spreadsheet finds no formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows(map(spreadsheet_cell, row) for row in rows)
    return text.getvalue()


def _brief(item: Any) -> str:
    if not isinstance(item, dict):
        return str(item)
    if "match" in item:
        return f"{item['before']}[{item['match']}]{item['after']}"
    return str(item.get("label") or item.get("text") or " ".join(map(str, item.values())))
