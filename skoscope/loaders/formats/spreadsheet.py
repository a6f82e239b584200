"""Thesauri kept as tables: in text files, in workbooks and in memory."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from skoscope.errors import InputError
from skoscope.loaders.cells import Row, as_text, parquet_rows, sheet_rows, text_rows
from skoscope.loaders.files import extension
from skoscope.loaders.format_names import format_name
from skoscope.loaders.formats.builder import as_uri
from skoscope.loaders.formats.column_roles import ColumnRoles
from skoscope.loaders.formats.columns import Column, columns_of
from skoscope.loaders.formats.concept_rows import ConceptRows
from skoscope.loaders.formats.references import loosely
from skoscope.loaders.formats.sheets import ANNIF_TSV, Sheet, declared_prefixes, sheet_of
from skoscope.loaders.formats.term_lists import read_relations, read_term_list
from skoscope.loaders.formats.values import NOTHING, references_in
from skoscope.loaders.frames import Data, frame_format, frame_values
from skoscope.model.messages import with_options
from skoscope.model.progress import Progress, silent
from skoscope.model.reading import IGNORED, ColumnsError, ReadingLog, column_readings
from skoscope.model.source import Source
from skoscope.model.wording import listed

Chosen = Mapping[str, str]
"""The roles that the user gives to columns, by their names."""

_NO_CONCEPTS = re.compile(
    r"collections?|(concept ?)?scheme|prefix.*|read ?me|help|intro\w*|example.*|id ranges",
    re.IGNORECASE,
)
_FILE = re.compile(r".+\.(ttl|nt|rdf|owl|xml|jsonld|obo|mrc|csv|tsv|txt|xlsx|parquet|gz|zip)")
_LABELS = {"prefLabel", "level", "category", "path"}


def read_spreadsheet(
    path: Path, progress: Progress, columns: Chosen | None = None, sheet: str | None = None
) -> Source:
    log, chosen = ReadingLog(path.name, format_name(path)), columns or {}
    if extension(path) in (".xlsx", ".xlsm"):
        book = [sheet_of(list(rows), name, chosen) for name, rows in sheet_rows(path).items()]
        prefixes = {name: uri for each in book for name, uri in declared_prefixes(each).items()}
        return _read(str(path), _sheets(path, book, sheet, log), chosen, log, progress, prefixes)
    if sheet is not None:
        raise InputError(f"{path} has no sheets. " + with_options("Leave out {sheet}."))
    if extension(path) == ".parquet":
        rows = parquet_rows(path)
        table = Sheet(next(rows, (1, []))[1], list(rows))
    elif not chosen and (terms := read_term_list(path)):
        log.format, table = terms
        return _read_as_headed(str(path), table, log, progress)
    else:
        table = sheet_of(list(text_rows(path)), named=chosen)
    return _read(str(path), [table], chosen, log, progress, table.prefixes)


def read_data(data: Data, progress: Progress, columns: Chosen | None = None) -> Source:
    """A table or a list in memory. In a list of rows, the first may be the header."""
    values, origin, chosen = frame_values(data), frame_format(data), columns or {}
    header = [str(name or "").strip() for name in next(values)]
    rows = [(line + any(header), cells) for line, cells in as_text(values)]
    if any(header) or len(header) == 1:
        sheet = Sheet(header, rows, headerless=not any(header))
    else:
        sheet = sheet_of(rows, named=chosen)
    if len(header) == 1 and rows and all(_FILE.fullmatch(cells[0]) for _, cells in rows):
        raise InputError("This is a list of files, not of terms. Pass them as in load(*files).")
    return _read(
        "The data", [sheet], chosen, ReadingLog("the data", origin), progress, sheet.prefixes
    )


def read_concept_table(table: pa.Table) -> Source:
    """What an export says once it is read, with no file between."""
    values = zip(*(column.to_pylist() for column in table.columns), strict=True)
    rows = list(enumerate(([(cell or "").strip() for cell in row] for row in values), 2))
    return _read_as_headed("export", Sheet(table.column_names, rows), ReadingLog("export"), silent)


def _read_as_headed(origin: str, sheet: Sheet, log: ReadingLog, progress: Progress) -> Source:
    """A table that was made here, so that there are no columns to guess or to choose."""
    columns = columns_of(sheet.header)
    if len(columns) == 1 and columns[0].role not in _LABELS:
        columns = ColumnRoles(sheet, {}).columns
        if columns[0].role not in _LABELS:
            raise InputError(f"{origin} has running text, not terms. Add it as a corpus.")
    concepts = ConceptRows(origin, log, progress, {})
    concepts.add(sheet, columns)
    return replace(concepts.source(), readings=(log.reading(),))


def _read(
    origin: str,
    sheets: list[Sheet],
    chosen: Chosen,
    log: ReadingLog,
    progress: Progress,
    prefixes: dict[str, str],
) -> Source:
    """The user's roles are for the first sheet."""
    if not sheets or not sheets[0].rows:
        raise InputError(f"{origin} is empty, or only a header. Check that it is the thesaurus.")
    first = sheets[0]
    if not chosen and (terms := read_relations(Path(origin), first)):
        log.format = "a table of relations"
        return _read_as_headed(origin, terms, log, progress)
    if first.headerless and _is_annif_tsv(origin, first.rows):
        first.header = ANNIF_TSV
        first.rows = [(line, [*cells, "", ""][:3]) for line, cells in first.rows]
    if tool := first.tool or "Annif" * first.annif:
        log.format = f"{tool} {'workbook' if first.name else log.format}"
    roles = ColumnRoles(first, chosen)
    first.ignored = roles.ignored
    log.columns = column_readings(
        first.names, [_role(column) for column in roles.columns], (row for _, row in first.rows)
    )
    if roles.doubt:
        remedy = with_options("Name the columns in a header, or give their roles with {columns}.")
        raise ColumnsError(f"{origin} {roles.doubt} " + remedy, log.reading())
    first.rows += _parents_without_row(first, roles.columns)
    concepts = ConceptRows(origin, log, progress, prefixes)
    try:
        concepts.add(first, roles.columns)
        for other in sheets[1:]:
            concepts.add(other, columns_of(other.header))
        source = concepts.source()
    except InputError as error:
        raise ColumnsError(error.args[0], log.reading()) from None
    return replace(source, readings=(log.reading(),))


def _parents_without_row(sheet: Sheet, columns: list[Column]) -> list[Row]:
    """A table of pairs, headed "Parent" and "Child", names its top concepts only as parents."""
    at = {column.role: column.position for column in columns}
    headed = {column.role for column in columns_of(sheet.header)}
    if len(columns) != 2 or set(at) != {"broader", "prefLabel"} or "narrower" not in headed:
        return []
    children = {loosely(cells[at["prefLabel"]]) for _, cells in sheet.rows}
    known = children.__contains__
    tops = {
        name: line
        for line, cells in sheet.rows
        for name in references_in(cells[at["broader"]], lambda name: known(loosely(name)))
        if not known(loosely(name)) and name.lower() not in NOTHING and not as_uri(name)
    }
    return [(line, ["", name] if at["prefLabel"] else [name, ""]) for name, line in tops.items()]


def _role(column: Column) -> str:
    if not column.role:
        return IGNORED
    return f"{column.role}@{column.language}" if column.language else column.role


def _is_annif_tsv(origin: str, rows: list[Row]) -> bool:
    """A URI, a label and perhaps a notation."""
    if not as_uri(rows[0][1][0]):
        return False
    for line, cells in rows:
        if not as_uri(cells[0]):
            raise InputError(
                f"{origin}, line {line}: without a header, each row must begin with a URI, as "
                "the first does. Correct it, or name the columns in a header."
            )
    return not any(any(cells[3:]) or any(map(as_uri, cells[1:3])) for _, cells in rows)


def _sheets(path: Path, book: list[Sheet], wanted: str | None, log: ReadingLog) -> list[Sheet]:
    """The sheet of concepts, and then those that say more about them."""
    log.sheets = [sheet.name or "" for sheet in book]
    filled = [sheet for sheet in book if sheet.rows]
    tables = [sheet for sheet in filled if not _NO_CONCEPTS.fullmatch(sheet.name or "")] or filled
    if wanted is not None:
        main = [sheet for sheet in book if (sheet.name or "").casefold() == wanted.casefold()]
        if not main:
            message = f'{path} has no sheet "{wanted}". Its sheets are {_named(book)}.'
            raise ColumnsError(message, log.reading())
    elif not (main := [s for s in tables if s.tool == "SKOS Play" and _roles(s) & _LABELS]):
        main = [sheet for sheet in tables if _rank(sheet) == max(map(_rank, tables))]
        if len(main) > 1:
            raise ColumnsError(
                f"{path} has tables on the sheets {_named(main)}. "
                + with_options("Name one with {sheet}."),
                log.reading(),
            )
    if not main:
        return []
    used = main + [s for s in tables if s not in main and _adds_to(s, main[0])]
    log.sheet = main[0].name if len(main) == 1 else None
    for sheet in filled:
        if sheet not in used and not (declared_prefixes(sheet) and sheet not in tables):
            log.leave_out("sheet", "not read", sheet.name or "")
    return used


def _roles(sheet: Sheet) -> set[str]:
    return {column.role for column in columns_of(sheet.header)} - {""}


def _rank(sheet: Sheet) -> tuple[bool, bool, bool]:
    roles = _roles(sheet)
    labelled = bool(roles & _LABELS) or {"notation", "definition"} <= roles
    return labelled, len(roles) > 1 or "level" in roles, len(sheet.header) > 1 or labelled


def _adds_to(sheet: Sheet, main: Sheet) -> bool:
    """Whether its rows have no label, and name concepts of the main sheet by their key."""
    roles = _roles(sheet)
    if roles & _LABELS or len(roles) < 2:
        return False
    own = {c.role: c.position for c in columns_of(main.header)}
    for at, role, *_ in columns_of(sheet.header):
        if role in ("uri", "id", "notation") and role in own:
            keys = {cells[own[role]] for _, cells in main.rows}
            return bool(main.tool) or all(cells[at] in keys for _, cells in sheet.rows)
    return False


def _named(sheets: list[Sheet]) -> str:
    return listed([f'"{sheet.name}"' for sheet in sheets], most=20)
