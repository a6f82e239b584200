"""Data in memory: pandas, Polars and Arrow tables, and plain lists. Neither library is imported."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

from skoscope.errors import InputError
from skoscope.model.wording import listed

IN_MEMORY = "the data"
"""What a message calls it, in place of a file's name."""

_BATCH = 2_048
_LIBRARIES = {"pandas": "a pandas table", "polars": "a Polars table", "pyarrow": "an Arrow table"}


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


Data = ArrowStream | Iterable[Any]
"""A table, a column, a dictionary of columns, or a list of values, rows or dictionaries."""


def path_or_data(given: str | PathLike[str] | Data) -> Path | Data:
    return Path(given) if isinstance(given, str | PathLike) else given


def source_names(sources: Iterable[Path | Data]) -> str:
    return listed([str(each) if isinstance(each, Path) else IN_MEMORY for each in sources])


def frame_format(data: Data) -> str:
    plain = "a dictionary" if isinstance(data, Mapping) else "a list"
    return _LIBRARIES.get(_library(data), plain)


def frame_values(data: Data) -> Iterator[Sequence[Any]]:
    """The names of the columns, empty where they have none, and then each row with its types.

    >>> list(frame_values([{"a": 1}, {"b": float("nan")}]))
    [['a', 'b'], [1, None], [None, None]]
    >>> list(frame_values(["x", "y"]))
    [[''], ['x'], ['y']]
    """
    if _library(data) == "pandas" and hasattr(data, "notna"):
        return _of_pandas(data)
    if _library(data) == "polars" and hasattr(data, "collect"):
        data = data.collect()
    if hasattr(data, "__arrow_c_stream__"):
        return _of_arrow(data)
    if isinstance(data, Mapping):
        return _of_columns(data)
    if isinstance(data, bytes) or hasattr(data, "read") or not isinstance(data, Iterable):
        raise InputError(
            f"A value of the type {type(data).__name__} cannot be read. Give a file's path, "
            "a pandas, Polars or Arrow table, or a list."
        )
    return _of_list([_plain(item) for item in data])


def _library(data: object) -> str:
    modules = [kind.__module__.partition(".")[0] for kind in type(data).__mro__]
    return next((module for module in modules if module in _LIBRARIES), "")


def _of_pandas(frame: Any) -> Iterator[Sequence[Any]]:
    """Not through Arrow, which refuses a column of mixed types. An index with a name is kept."""
    frame = frame.to_frame() if frame.ndim == 1 else frame
    if named := [n for n in frame.index.names if n is not None and n not in frame.columns]:
        frame = frame.reset_index(named)
    yield ["" if isinstance(name, int) else str(name) for name in frame.columns]
    for start in range(0, len(frame), _BATCH):
        part = frame.iloc[start : start + _BATCH].astype(object)
        for row in part.where(part.notna(), None).to_numpy().tolist():
            yield [value if type(value) is str else _plain(value) for value in row]


def _of_arrow(data: Any) -> Iterator[Sequence[Any]]:
    import pyarrow as pa

    rows = pa.chunked_array(data)
    is_table = pa.types.is_struct(rows.type)
    yield [field.name for field in rows.type] if is_table else [getattr(data, "name", "")]
    for start in range(0, len(rows), _BATCH):
        part = rows.slice(start, _BATCH)
        columns = [
            column.to_pylist()
            if pa.types.is_string(column.type)
            else list(map(_plain, column.to_pylist()))
            for column in (part.flatten() if is_table else [part])
        ]
        yield from zip(*columns, strict=True)


def _of_columns(data: Mapping[Any, Any]) -> Iterator[Sequence[Any]]:
    """A dictionary with a single value among its values is one row."""
    columns = list(map(_plain, data.values()))
    if not all(isinstance(column, list) for column in columns):
        return _of_list([data])
    if len(set(map(len, columns))) > 1:
        raise InputError("The dictionary's columns differ in length. Give each a value a row.")
    return iter([list(map(str, data)), *zip(*columns, strict=True)])


def _of_list(items: list[Any]) -> Iterator[Sequence[Any]]:
    if any(isinstance(item, Mapping) for item in items):
        if not all(isinstance(item, Mapping) for item in items):
            raise InputError("Only some items of the list are dictionaries. Make them all alike.")
        keys = list(dict.fromkeys(key for item in items for key in item))
        yield list(map(str, keys))
        yield from ([_plain(item.get(key)) for key in keys] for item in items)
        return
    rows = [item if isinstance(item, list) else [item] for item in items]
    width = max(map(len, rows), default=0)
    yield [""] * width
    yield from (row + [None] * (width - len(row)) for row in rows)


def _plain(value: Any) -> Any:
    """In Python's own types, with None for what is missing."""
    if value is None or type(value) in (str, int, dict):
        return value
    if isinstance(value, float):
        return None if value != value else float(value)
    if hasattr(value, "_asdict"):
        return value._asdict()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(_plain, value), key=str)
    if isinstance(value, datetime):
        return None if value != value else datetime.combine(value.date(), value.timetz())
    if type(value).__name__ == "NAType":
        return None
    for conversion in "as_py", "tolist", "to_list":
        if hasattr(value, conversion):
            return _plain(getattr(value, conversion)())
    return value
