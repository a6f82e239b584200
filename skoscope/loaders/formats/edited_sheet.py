"""Reading an exported table after people have worked on it. Nothing in it is guessed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from skoscope.errors import InputError
from skoscope.loaders.cells import Row
from skoscope.loaders.files import extension
from skoscope.loaders.formats.columns import columns_of
from skoscope.loaders.formats.values import lines_in
from skoscope.loaders.skos.labels import LABELS, NOTES
from skoscope.loaders.tables import Table, column_key, naming, read_table
from skoscope.model.sheets import REVISION, RowProblem, Stamp
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.wording import listed

TEXTS = (*LABELS.values(), *NOTES)
"""The columns that have a language."""
LINKS = ("broader", "related", "replacedBy")
_ROLES = {*TEXTS, *LINKS, *MAPPINGS, "notation", "deprecated"}


class Heading(NamedTuple):
    role: str
    tag: str = ""

    def __str__(self) -> str:
        return f"{self.role}@{self.tag}" if self.tag else self.role

    @classmethod
    def exported(cls, name: str) -> "Heading":
        return cls(*name.partition("@")[::2])


class SheetRow(NamedTuple):
    number: int
    uri: str
    """Empty for a new concept."""
    stamp: Stamp | None
    cells: list[str]


@dataclass(frozen=True)
class EditedSheet:
    name: str
    header_row: int
    columns: dict[Heading, list[int]]
    """Each with its positions, since people add a second column for more synonyms."""
    rows: list[SheetRow] = field(default_factory=list)
    problems: list[RowProblem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_edited_sheet(path: Path, sheet: str | None = None) -> EditedSheet:
    table = read_table(path, naming("uri"), sheet)
    if (key := table.find(["uri"])) is None:
        raise InputError(
            f'{path} has no column "uri". Use a table that export wrote as .xlsx or .csv, and '
            "keep that column and the headings."
        )
    stamped, rows = table.find([REVISION]), list(_numbered(table))
    columns: dict[Heading, list[int]] = defaultdict(list)
    unknown = []
    for at, role, tag, _, name, *_ in columns_of(table.header):
        # Only export's own names count: a translator's "Comment" is no skos:note.
        if role in _ROLES and name.rstrip("0123456789") == column_key(role):
            columns[Heading(role, tag if role in TEXTS else "")].append(at)
        elif at not in (key, stamped) and any(cells[at] for _, cells in rows):
            unknown.append(f'"{table.header[at][:40]}"' if table.header[at] else f"column {at + 1}")
    if not columns:
        raise table.lacks("usable", "Head the columns as export does, such as prefLabel@en.")
    read = EditedSheet(path.name, max(rows[0][0] - 1, 1) if rows else 1, dict(columns))
    if unknown:
        read.warnings.append(f"Columns with unknown names were left out: {listed(unknown, 20)}.")
    used, width = [at for places in columns.values() for at in places], len(table.header)
    first_rows: dict[str, int] = {}
    for number, cells in rows:
        uri = cells[key].removeprefix("<").removesuffix(">")
        said = cells[stamped] if uri and stamped is not None else ""
        if cells == table.header or not (uri or any(cells[at] for at in used)):
            continue
        if any(cells[width:]):
            problem = "This row has more cells than the header. Give every column a heading."
        elif uri and first_rows.setdefault(uri, number) != number:
            problem = (
                f"<{uri}> is on row {first_rows[uri]} too. Keep one row for a concept. For a new "
                "concept, leave the URI empty."
            )
        elif (stamp := Stamp.read(said)) or not said:
            read.rows.append(SheetRow(number, uri, stamp, cells))
            continue
        else:
            problem = f'"{said[:80]}" names no revision. Leave that column as it was exported.'
        read.problems.append(RowProblem(number, problem))
    return read


def values_in(cell: str) -> list[str]:
    """One value a line."""
    return lines_in(cell.replace("_x000D_", "\r").replace("\r", "\n").strip()) if cell else []


def _numbered(table: Table) -> Iterator[Row]:
    """A spreadsheet program shows a row with line breaks in its cells as one."""
    in_text = extension(table.path) not in (".xlsx", ".xlsm", ".parquet")
    breaks = 0
    for line, cells in table.rows:
        yield line - breaks, cells
        breaks += "".join(cells).count("\n") if in_text else 0
