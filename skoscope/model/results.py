"""What all results share: a short `repr`, tables for Arrow and pandas, and HTML for notebooks.

Arrow is imported only when a table is asked for, so that the command line starts at once.
"""

from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import is_dataclass
from enum import Enum
from functools import singledispatch, wraps
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast, get_args, get_origin

from skoscope.errors import InputError
from skoscope.model.records import shown

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

Row = TypeVar("Row")
Function = TypeVar("Function", bound=Callable[..., Any])

REPR_WIDTH = 200
_TEXT_WIDTH = 80


class Tabular:
    __slots__ = ()

    def to_arrow(self, table: str | None = None) -> "pa.Table":
        """The main table, or the one with that name. A result without rows gives its figures."""
        from skoscope.model.result_tables import table_of

        return table_of(self, table).rows

    def to_pandas(self, table: str | None = None) -> "pd.DataFrame":
        """The table of `to_arrow` as a data frame."""
        if not find_spec("pandas"):
            raise InputError("pandas is not installed. Install it with: pip install pandas")
        import pandas as pd
        import pyarrow as pa

        rows = self.to_arrow(table)
        frame = rows.to_pandas()
        for place, column in enumerate(rows.columns):
            if pa.types.is_list(column.type):  # Arrow would put a NumPy array in each cell
                frame.isetitem(place, pd.Series(column.to_pylist(), dtype=object))
        return frame

    def _repr_html_(self) -> str:
        from skoscope.model.result_html import result_html

        return result_html(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """IPython would otherwise print every item of a list."""
        printer.text(repr(self))


class Result(Tabular):
    """The base of a dataclass that a use case returns.

    Each field that holds rows is one of its tables. `class Checked(Result, table="findings")` makes
    one the main table, and may also name a method that returns an Arrow table.
    """

    __slots__ = ()
    _main_table: ClassVar[str | None] = None

    def __init_subclass__(cls, table: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._main_table = table or cls._main_table
        # `dataclass` writes a `repr` of everything, unless the class itself has one.
        cls.__repr__ = Result.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        return _described(self, REPR_WIDTH)


class ResultList(Tabular, list[Row]):
    """A list that is also a table. `kind` is the rows' class, so that an empty one has columns."""

    def __init__(self, rows: Iterable[Row] = (), kind: type = object) -> None:
        super().__init__(rows)
        self.kind = kind

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return ResultList(found, self.kind) if isinstance(index, slice) else found

    def __repr__(self) -> str:
        rest = f", … {len(self):,} in all]"
        room = REPR_WIDTH - len(rest)
        rows, whole = _fitting((_described(row, room - 1) for row in self), room)
        return f"[{rows}]" if whole else f"[{rows}{rest}"


def tabular(use_case: Function) -> Function:
    """The use case, with a `ResultList` in place of any plain list that it returns."""
    returned = use_case.__annotations__["return"]
    lists = [hint for hint in (returned, *get_args(returned)) if get_origin(hint) is list]
    if not lists:
        return use_case
    (kind,) = get_args(lists[0])

    @wraps(use_case)
    def with_table(*arguments: Any, **options: Any) -> Any:
        result = use_case(*arguments, **options)
        return ResultList(result, kind) if isinstance(result, list) else result

    return cast(Function, with_table)


@singledispatch
def plots(result: object) -> dict[str, str]:
    """A result's SVG pictures, by their captions. `service/workspace.py` supplies them."""
    return {}


def _described(record: Any, width: int) -> str:
    """The first fields that fit into the width. Rows are counted, and empty fields left out."""
    name = type(record).__name__
    fields = shown(record) if is_dataclass(record) else record._asdict()
    parts = (
        f"{field}={_short(value)}"
        for field, value in fields.items()
        if value is not None and not (isinstance(value, str | tuple | list | dict) and not value)
    )
    text, whole = _fitting(parts, width - len(f"{name}(, …)"))
    return f"{name}({text}{'' if whole else ', …'})"


def _fitting(parts: Iterator[str], width: int) -> tuple[str, bool]:
    """As many parts as fit, and whether those are all."""
    text = ""
    for part in parts:
        longer = f"{text}, {part}" if text else part
        if len(longer) > width:
            return text, False
        text = longer
    return text, True


def _short(value: Any) -> str:
    if isinstance(value, Enum):
        return repr(value.value)
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], float):
        return f"({_short(value[0])}, {_short(value[1])})"
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1_000 else f"{value:.0f}"
    if is_dataclass(value):
        name = getattr(value, "label", None) or getattr(value, "name", None)
        return f"<{type(value).__name__}{f' {_short(name)}' if name else ''}>"
    if hasattr(value, "shape") and value.shape:
        return f"<{' × '.join(f'{size:,}' for size in value.shape)}>"
    if isinstance(value, Sized) and not isinstance(value, str):
        few = len(value) <= 4 and len(text := repr(value)) <= _TEXT_WIDTH // 2
        return text if few else f"<{len(value):,} {'item' if len(value) == 1 else 'items'}>"
    text = repr(value)
    return text if len(text) <= _TEXT_WIDTH else f"{text[: _TEXT_WIDTH - 2]}…{text[-1]}"
