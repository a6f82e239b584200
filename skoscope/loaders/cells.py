"""The rows of text, Excel and Parquet files, as cells of text. `tables` finds the header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import ZipFile

from skoscope.errors import InputError
from skoscope.loaders.files import extension, open_bytes
from skoscope.loaders.lines import numbered_lines
from skoscope.loaders.packing import DAMAGE, require_proportion
from skoscope.model.records import FORMULA_STARTS
from skoscope.model.wording import listed

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells without surrounding space."""

MAX_QUOTED_CELL = 100_000_000
"""Characters. A quote that stays open for longer is taken as text."""

SHEET_ROWS = 1_048_576
"""The most that Excel has."""

_SEPARATORS = "\t;|,"
_SAMPLE_LINES = 200
_FENCE = re.compile(r"(```+|~~~+) ?\w*")
_QUOTED = re.compile(r'(?<![^\t;|,\n]) *"(?:[^"]++|"")*+(?:"(?![^\t;|,\n])|\Z)')
_COMMA_IN_TEXT = re.compile(r", |(?<=\d),(?=\d)")


class Number(str):
    """A cell that the file stores as a number, so that its point is a decimal point."""


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running the text as a formula."""
    return cell[1:] if cell[:1] == "'" and cell.startswith(FORMULA_STARTS, 1) else cell


def is_fence(cells: list[str]) -> bool:
    """Whether the row is the edge of a Markdown code block, copied along with what it holds."""
    return len(cells) == 1 and bool(_FENCE.fullmatch(cells[0]))


def text_rows(path: Path) -> Iterator[Row]:
    lines = numbered_lines(path)
    head = list(islice(lines, _SAMPLE_LINES))
    if head and (declared := re.match(r'"?sep=(.)', head[0][1], re.IGNORECASE)):
        separator, head = declared[1], head[1:]
    else:
        separator = _separator(path, "".join(line for _, line in head))
    yield from _split(chain(head, lines), separator)


def single_cells(path: Path) -> Iterator[Row]:
    """The rows of a file of one column, in which commas and semicolons are text."""
    return _split(numbered_lines(path), "\x1f")


def _separator(path: Path, sample: str) -> str:
    """The mark that is on most lines, and then the one that is there equally often."""
    lines = _QUOTED.sub("", sample).split("\n")
    if extension(path) == ".tsv" and any("\t" in line for line in lines):
        return "\t"
    counts = {mark: [n for line in lines if (n := line.count(mark))] for mark in _SEPARATORS}
    fit = {mark: (len(n), max(Counter(n).values(), default=0)) for mark, n in counts.items()}
    if len(counts["\t"]) == max(fit.values())[0]:
        return "\t"
    best = [mark for mark in _SEPARATORS if fit[mark] == max(fit.values())]
    if len(best) > 1 and "," not in _COMMA_IN_TEXT.sub("", "\n".join(lines)):
        best = [mark for mark in best if mark != ","]
    if len(best) > 1:
        marks = listed([f'"{mark}"' for mark in best], last="or")
        raise InputError(
            f"The columns of {path} could be separated by {marks}. "
            f"Say which in a first line such as sep={best[0]}"
        )
    return best[0]


def _split(lines: Iterator[tuple[int, str]], separator: str) -> Iterator[Row]:
    csv.field_size_limit(MAX_QUOTED_CELL)
    ahead: list[tuple[int, str]] = []  # read in search of a closing quote; the next one is last
    while numbered := ahead.pop() if ahead else next(lines, None):
        number, line = numbered
        cells = ('"' in line and _quoted(line, ahead, lines, separator)) or line.split(separator)
        if any(cells := list(map(str.strip, cells))) and not is_fence(cells):
            yield number, cells


def _quoted(
    line: str, ahead: list[tuple[int, str]], lines: Iterator[tuple[int, str]], separator: str
) -> list[str] | None:
    """The row that starts on this line, or None where its quotes are only part of the text."""
    taken = []

    def onward() -> Iterator[str]:
        yield line
        for numbered in () if ahead else lines:  # no line is searched twice
            taken.append(numbered)
            yield numbered[1]

    try:
        return next(csv.reader(onward(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        ahead.extend(reversed(taken))
        return None


def sheet_rows(path: Path) -> dict[str, Iterator[Row]]:
    """The rows of each visible sheet of a workbook, by the sheet's name."""
    from openpyxl import load_workbook

    faults = (*DAMAGE, LookupError, ValueError, TypeError, OverflowError, ParseError)
    damaged = InputError(f"{path} is not a readable Excel workbook. Save it again as .xlsx or CSV.")

    def rows(sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()  # many programs state them wrongly
        try:
            values = sheet.iter_rows(values_only=True)
            yield from as_text(islice(values, SHEET_ROWS))
            if next(values, None) is not None:  # or every row up to its number would be made
                raise damaged
        except faults:
            raise damaged from None

    with open_bytes(path) as stream:
        try:
            content = stream.read()
            parts = ZipFile(BytesIO(content)).infolist()
            require_proportion(sum(part.file_size for part in parts), len(content), path)
            book = load_workbook(BytesIO(content), read_only=True, data_only=True)
        except faults:
            raise damaged from None
    return {sheet.title: rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}


def parquet_rows(path: Path) -> Iterator[Row]:
    """The names of the columns come first, as line 1."""
    return as_text(parquet_values(path))


def parquet_values(path: Path) -> Iterator[Sequence[Any]]:
    """The names of the columns, and then each row with the types that it is stored in."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    with open_bytes(path) as stream:
        try:
            file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            batches = (
                zip(*(column.to_pylist() for column in batch.columns), strict=True)
                for batch in file.iter_batches(batch_size=512, use_threads=False)
            )
            yield from chain([file.schema_arrow.names], chain.from_iterable(batches))
        except pa.ArrowException:
            raise InputError(f"{path} is not a readable Parquet file. Write it again.") from None


def as_text(rows: Iterable[Iterable[object]]) -> Iterator[Row]:
    for number, values in enumerate(rows, 1):
        if any(cells := list(map(_cell, values))):
            yield number, cells


def _cell(value: object) -> str:
    match value:
        case str():
            return value.strip()
        case None:
            return ""
        case float() | int() if not isinstance(value, bool):
            return Number(str(value).removesuffix(".0")) if value == value else ""
        case list():
            return "\n".join(map(_cell, value))
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value)
