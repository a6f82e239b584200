"""A result's tables, from the fields of its dataclass.

A nested record becomes columns with dotted names, such as `first.label`. A list stays a list.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

import pyarrow as pa

from skoscope.errors import InputError
from skoscope.model.records import plain
from skoscope.model.results import ResultList
from skoscope.model.wording import listed

OVERVIEW = "overview"

_SCALARS = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


class Table(NamedTuple):
    rows: pa.Table
    total: int
    """With the rows that were not asked for."""


def table_of(result: Any, name: str | None = None, most: int | None = None) -> Table:
    """The main table, or the one with this name. Only the first `most` records are converted."""
    names = table_names(result)
    if name is not None and name not in names:
        choices = f"Choose {listed([f'{n!r}' for n in names], 20, 'or')}, or" if names else "So"
        raise InputError(f"This result has no table {name!r}. {choices} leave out the name.")
    if isinstance(result, ResultList):
        if inner := getattr(result.kind, "_main_table", None):
            total = sum(len(_at(each, inner)) or 1 for each in result)
            return Table(_with_inner_rows(result[:most], inner)[:most], total)
        return _of_records(result, result.kind, most)
    name = name or names[0]
    if name == OVERVIEW:
        return Table(_table([result], _overview_columns(type(result))), 1)
    found = _at(result, name)
    if callable(found):
        found = found()
    if isinstance(found, pa.Table):
        return Table(found[:most], len(found))
    kind = _row_class(_columns(type(result))[name])
    if not isinstance(found, dict):
        return _of_records(found or (), kind, most)
    rows, total = _of_records(list(found.values()), kind, most)
    return Table(rows.add_column(0, "key", _column(list(found)[:most], str)), total)


def table_names(result: Any) -> list[str]:
    """The main table comes first. A list is its own table, which has no name."""
    if isinstance(result, ResultList):
        return []
    rows = [name for name, hint in _columns(type(result)).items() if _row_class(hint)]
    rows += [field.name for field in fields(result) if field.type is pa.Table]
    overview = [OVERVIEW] if _overview_columns(type(result)) else []
    return list(dict.fromkeys([result._main_table or OVERVIEW, *rows, *overview]))


def table_of_rows(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> pa.Table:
    columns = [_column([row[place] for row in rows]) for place in range(len(names))]
    return pa.table(columns, list(names))


def _column(values: Sequence[Any], hint: Any = None) -> pa.Array:
    """Values that share no Arrow type, as a query may give them, become JSON text."""
    if all(value is None for value in values):
        return pa.nulls(len(values), _SCALARS.get(hint))
    data = [value if isinstance(value, float) else _plain(value) for value in values]
    if not _is_free_form(hint):
        try:
            return pa.array(data)
        except (pa.ArrowException, OverflowError):
            pass
    return pa.array(
        [v if isinstance(v, str | None) else json.dumps(v, ensure_ascii=False) for v in data]
    )


def _overview_columns(kind: type) -> dict[str, Any]:
    """All that is not a table."""
    return {
        name: hint
        for name, hint in _columns(kind).items()
        if not _row_class(hint) and get_origin(_item_of(hint)) not in (list, tuple)
    }


def _with_inner_rows(results: ResultList[Any], inner: str) -> pa.Table:
    """The main tables of several results as one. A result whose table is empty keeps one row."""
    columns = _columns(results.kind)
    pairs = [(n, row) for n, result in enumerate(results) for row in _at(result, inner) or [None]]
    numbers = pa.array([number for number, _ in pairs], pa.int64())
    table = _table(results, {n: h for n, h in columns.items() if n != inner}).take(numbers)
    rows = _table([row for _, row in pairs], _columns(_row_class(columns[inner])))
    for name, column in zip(rows.column_names, rows.columns, strict=True):
        table = table.append_column(f"{inner}.{name}", column)
    return table.add_column(0, "position", numbers)


def _table(rows: Sequence[Any], columns: dict[str, Any]) -> pa.Table:
    return pa.table(
        {n: _column([_at(row, n) for row in rows], hint) for n, hint in columns.items()}
    )


def _of_records(records: Sequence[Any], kind: Any, most: int | None) -> Table:
    """Records of a subclass bring their own columns."""
    top = list(records if most is None else records[:most])
    columns: dict[str, Any] = {"verb": str} if hasattr(kind, "verb") else {}  # which edit it is
    for each in dict.fromkeys([kind, *map(type, top)]):
        columns |= _columns(each)
    return Table(_table(top, columns), len(records))


def _columns(kind: Any) -> dict[str, Any]:
    """The type of each field, with the fields of a nested record in its place."""
    return dict(_flattened(kind, ""))


def _flattened(kind: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    hints: Iterable[tuple[str, Any]] = kind.__annotations__.items()
    if is_dataclass(kind):
        hints = ((field.name, field.type) for field in fields(kind) if field.repr)
    for name, hint in hints:
        hint = _without_none(hint)
        if is_dataclass(hint):
            yield from _flattened(hint, f"{prefix}{name}.")
        elif not isinstance(hint, str):  # a type that is imported late, such as a sparse matrix
            yield prefix + name, hint


def _without_none(hint: Any) -> Any:
    if get_origin(hint) in (UnionType, Union):
        kinds = [kind for kind in get_args(hint) if kind is not NoneType]
        hint = kinds[0] if len(kinds) == 1 else hint
    return type(get_args(hint)[0]) if get_origin(hint) is Literal else hint


def _row_class(hint: Any) -> Any:
    """The class of the records in a sequence or dictionary, or None for any other type."""
    return item if is_dataclass(item := _item_of(hint)) else None


def _item_of(hint: Any) -> Any:
    for each in (hint, *getattr(hint, "__orig_bases__", ())):
        if get_origin(each) in (list, tuple, dict, Sequence):
            return get_args(each)[get_origin(each) is dict]
    return None


def _is_free_form(hint: Any) -> bool:
    """Dictionaries and edits have keys that differ from row to row, which a column cannot."""
    inner = any(map(_is_free_form, get_args(hint)))
    return inner or get_origin(hint) is dict or hasattr(hint, "to_json")


def _at(record: Any, path: str) -> Any:
    for name in path.split("."):
        record = getattr(record, name, None)
    return record


def _plain(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if hasattr(value, "to_json"):
        return value.to_json()
    return value() if callable(value) else plain(value)
