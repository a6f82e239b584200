"""Tables as people save them: CSV, TSV, text, Excel and Parquet, streamed.

table = read_table(path, naming(*TEXT, *SUBJECTS))
text = table.column(TEXT, "text", with_options("Name one with {text_columns}."))
for line, cells in table.rows:
    print(line, cells[text])
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.cells import Row, parquet_rows, sheet_rows, text_rows
from skoscope.loaders.files import extension
from skoscope.model.reading import ColumnsError, Reading
from skoscope.model.wording import listed

HeaderTest = Callable[[list[str]], bool]

TABLE_EXTENSIONS = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".parquet")
UNREAD_SPREADSHEETS = (".xls", ".ods", ".numbers")
_TITLE_ROWS = 20
_DESCRIPTION = re.compile(r"\([^()]{1,40}\)|required|optional|mandatory", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    """The names of some columns, and what to call their source in a message."""

    path: Path | str
    header: list[str]
    """As written; empty if the table has none."""

    def find(self, aliases: Sequence[str]) -> int | None:
        """The position of the column that is named by the earliest of the aliases."""
        keys = list(map(column_key, self.header))
        for alias in map(column_key, aliases):
            if keys.count(alias) > 1:
                name = self.header[keys.index(alias)]
                raise InputError(f'{self.path} has several columns "{name}". Rename all but one.')
            if alias in keys:
                return keys.index(alias)
        return None

    def lacks(self, role: str, remedy: str) -> InputError:
        shown = listed([f'"{name[:40]}"' for name in self.header if name], most=20)
        found = f"Its columns are {shown}." if shown else "It is empty."
        return InputError(f"{self.path} has no {role} column. {found} " + remedy)


@dataclass(frozen=True)
class Table(Header):
    path: Path
    rows: Iterator[Row]
    """Those below the header that are not empty, each at least as long as the header. They can
    be read once. A list in a Parquet cell has one item a line."""
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    def column(self, aliases: Sequence[str], role: str, remedy: str) -> int:
        """As `find`, for a column that must be there."""
        if (position := self.find(aliases)) is not None:
            return position
        raise Header(self.path, self.header or next(self.rows, (0, []))[1]).lacks(role, remedy)


def describes_columns(cells: list[str]) -> bool:
    """Whether a row under the header gives each column's unit or kind, as templates do.

    >>> describes_columns(["(number)", "required", ""]), describes_columns(["1", "(text)"])
    (True, False)
    """
    filled = list(filter(None, cells))
    return len(filled) > 1 and all(map(_DESCRIPTION.fullmatch, filled))


def column_key(name: str) -> str:
    """
    >>> column_key("Pref. Label"), column_key("pref_label")
    ('preflabel', 'preflabel')
    """
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold()) or name


def naming(*aliases: str) -> HeaderTest:
    """The test for a header that has at least one of these names."""
    keys = set(map(column_key, aliases))
    return lambda cells: any(column_key(cell) in keys for cell in cells)


def read_table(path: Path, is_header: HeaderTest, sheet: str | None = None) -> Table:
    """The table in a file. Where no row near the top passes `is_header`, every row is data."""
    if extension(path) in (".xlsx", ".xlsm"):
        return _on_sheet(path, is_header, sheet)
    if sheet:
        raise InputError(f'{path} is not a workbook, so it has no sheet "{sheet}".')
    if extension(path) == ".parquet":
        rows = parquet_rows(path)
        return Table(path, next(rows, (1, []))[1], rows)
    if extension(path) in UNREAD_SPREADSHEETS:
        raise InputError(f"{path} is a kind of spreadsheet that is not read. Save it as .xlsx.")
    return _table(path, text_rows(path), is_header)


def _on_sheet(path: Path, is_header: HeaderTest, sheet: str | None) -> Table:
    tables = {
        name: _table(path, chain([first], rows), is_header)
        for name, rows in sheet_rows(path).items()
        if (first := next(rows, None))
    }
    reading = Reading(path.name, "Excel", sheets=tuple(tables))
    if sheet and sheet not in tables:
        names = listed([f'"{name}"' for name in tables])
        raise ColumnsError(
            f'{path} has no table on a sheet "{sheet}". Choose from {names}.', reading
        )
    tables = {
        name: replace(each, sheet=name, sheets=reading.sheets) for name, each in tables.items()
    }
    if sheet:
        return tables[sheet]
    tables = {name: table for name, table in tables.items() if table.header} or tables
    if len(tables) > 1:
        names = listed([f'"{name}"' for name in tables])
        raise ColumnsError(
            f"{path} has tables on the sheets {names}. Save one in a file of its own.", reading
        )
    return next(iter(tables.values()), Table(path, [], iter(())))


def _table(path: Path, rows: Iterator[Row], is_header: HeaderTest) -> Table:
    """Rows above a header are its title if they are narrower, or set off by an empty line."""
    top = list(islice(rows, _TITLE_ROWS))
    headers: list[int] = []
    widest = previous = 0
    for position, (line, cells) in enumerate(top):
        width = sum(map(bool, cells))
        if (width > widest or (line > previous + 1 and not headers)) and is_header(cells):
            headers.append(position)
            if width > 1:  # a single cell may yet turn out to be a title
                break
        widest, previous = max(widest, width), line
    if not headers:
        return Table(path, [], chain(top, rows))
    header = top[headers[-1]][1]
    return Table(path, header, _padded(chain(top[headers[-1] + 1 :], rows), len(header)))


def _padded(rows: Iterator[Row], width: int) -> Iterator[Row]:
    for row in rows:
        if len(row[1]) < width:
            row[1].extend([""] * (width - len(row[1])))
        yield row
