"""Results as tables, JSON or CSV on standard output; warnings on standard error."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast

from skoscope.cli.flags import flag
from skoscope.cli.options import Format
from skoscope.errors import InputError, LimitError
from skoscope.model.messages import spelled

_ROWS_SHOWN, _COLUMNS_SHOWN = 5_000, 25
_UNESCAPED = re.compile(r"[\x7f-\x9f]")
_CLOSED_PIPE = 141  # as a shell reports SIGPIPE; 1 would mean that `check` found errors


@contextmanager
def _printing() -> Iterator[None]:
    """Files and pipes get UTF-8 whatever the locale, and a failure to write is no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again on its way out
        if isinstance(error, BrokenPipeError):
            sys.exit(_CLOSED_PIPE)
        raise InputError(f"The result cannot be written: {error.strerror or error}.") from None


class _Terminal(io.RawIOBase):
    """Takes whole lines of UTF-8, and shows them without their control characters."""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        sys.stdout.write(printable(bytes(data).decode().replace("\r\n", "\n")))
        return len(data)


def _csv_stream() -> IO[bytes]:
    """CSV has no escapes, so only files and pipes get every character."""
    return cast(IO[bytes], _Terminal()) if sys.stdout.isatty() else sys.stdout.buffer


def _json(data: Any, indent: int | None = None) -> str:
    """JSON itself escapes only the control characters below the space."""
    text = json.dumps(data, indent=indent, ensure_ascii=False)
    return _UNESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


@_printing()
def print_csv(text: str) -> None:
    _csv_stream().write(text.encode(errors="replace"))


@_printing()
def emit(
    result: Any,
    format: Format,
    table: Callable[[Any], None] | None = None,
    csv_rows: Sequence[Any] | None = None,
) -> None:
    """Print a result, or a list of them.

    In place of its fields, `table` draws it for people and `csv_rows` make up the CSV.
    """
    from skoscope.model.records import csv_text, flattened, plain

    for warning in getattr(result, "warnings", ()):
        warn(warning)
    if table and format == Format.TABLE:
        table(result)
        return
    data = plain(csv_rows if format == Format.CSV and csv_rows is not None else result, flag)
    if format == Format.JSON:
        print(_json(data, indent=2))
        return
    rows = [flattened(row) for row in (data if isinstance(data, list) else [data])]
    names = list(dict.fromkeys(name for row in rows for name in row))
    nested = {name.rpartition(".")[0] for name in names}  # None in some rows, fields in others
    names = [n for n in names if n not in nested or any(r.get(n) is not None for r in rows)]
    if format == Format.CSV:
        print_csv(csv_text([names, *(map(row.get, names) for row in rows)], "\n"))
    elif isinstance(data, list):
        print_table(
            [_caption(name) for name in names], [[row.get(n) for n in names] for row in rows]
        )
    else:
        print_fields(
            (_caption(name), value) for name, value in rows[0].items() if name != "warnings"
        )


@_printing()
def emit_tables(tables: Iterable[Any], format: Format, out: Path | None = None) -> None:
    """Print batches of rows as they come, or write them to a file."""
    from skoscope.service.output_files import write_csv, write_tables

    if out:
        write_tables(tables, out)
    elif format == Format.CSV:
        write_csv(tables, _csv_stream())
    elif format == Format.JSON:
        separator = "[\n"
        for table in tables:
            for start in range(0, len(table), _ROWS_SHOWN):
                for row in table[start : start + _ROWS_SHOWN].to_pylist():
                    sys.stdout.write(separator + _json(row))
                    separator = ",\n"
        print("\n]" if separator == ",\n" else "[]")
    else:
        rows: list[Any] = []
        for table in tables:
            if len(rows) + len(table) > _ROWS_SHOWN or table.num_columns > _COLUMNS_SHOWN:
                raise LimitError("That is too much for a screen. Use --format csv, or --out FILE.")
            rows += table.flatten().to_pylist()
        emit(rows, format)


def warn(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def printable(text: str) -> str:
    """With flags for options, and no control character for a label to drive a terminal with."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", spelled(text, flag))


def print_text(text: str, style: str = "") -> None:
    _print(_text(text, style))


def print_fields(fields: Iterable[tuple[str, Any]]) -> None:
    """Captions and values in two columns. Empty values are left out."""
    from rich.table import Column, Table

    grid = Table.grid(Column(style="bold", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for caption, value in fields:
        if value is not None and value != "":
            grid.add_row(_text(caption), _text(value))
    _print(grid)


def print_table(headers: Sequence[str], rows: Sequence[Sequence[Any]], title: str = "") -> None:
    from rich import box
    from rich.table import Table

    if title:
        print_text(f"\n{title}", "bold")
    if not rows:
        print_text("None.")
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, header in enumerate(headers):
        numeric = any(type(row[position]) in (int, float) for row in rows)
        table.add_column(_text(header), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_text, row))
    _print(table)


def _caption(name: str) -> str:
    if ":" in name:  # a concept heads the column
        return name
    return re.sub(r"(?i)\buri\b", "URI", re.sub("[_.]", " ", name).capitalize())


def _text(value: Any, style: str = "") -> Any:
    from rich.text import Text

    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, int | float):
        value = format(
            value, "," if isinstance(value, int) else ",.3f" if abs(value) < 10 else ",.1f"
        )
    return Text(printable("" if value is None else str(value)), style)


@_printing()
def _print(renderable: Any) -> None:
    from rich.console import Console

    console = Console(width=None if sys.stdout.isatty() else 140)
    with console.capture() as capture:
        console.print(renderable)
    print(re.sub(r" +\n", "\n", capture.get()), end="")
