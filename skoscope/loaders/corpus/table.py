"""Documents in CSV, TSV, text and Excel files. The header, or its absence, tells the kind."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.cells import Row, single_cells, text_rows, unguarded
from skoscope.loaders.corpus.annif_tsv import read_annif_tsv
from skoscope.loaders.corpus.concept_counts import holds_counts, read_uses
from skoscope.loaders.corpus.contents import Contents, sampled
from skoscope.loaders.corpus.exports import export_of
from skoscope.loaders.corpus.fields import documents_of
from skoscope.loaders.corpus.folder import read_file
from skoscope.loaders.corpus.headings import Kind, heading, is_known
from skoscope.loaders.corpus.roles import GUESSED, Columns
from skoscope.loaders.corpus.subjects import is_uri, split_subjects
from skoscope.loaders.counts import COUNTS
from skoscope.loaders.files import extension
from skoscope.loaders.lines import numbered_lines
from skoscope.loaders.tables import Header, Table, describes_columns, naming, read_table
from skoscope.model.document import Document
from skoscope.model.reading import ReadingLog

_TOP, _FOOT = 20, 3
_TABBED = ".tsv", ".tab", ".txt"
_LIST_ITEM = re.compile(r"\s*(?:\(?(?:\d{1,3}(?:\.\d+)*|[a-zA-Z]|[ivxIVX]+)[.)]|[^\w\s])\t[^\t]*$")
_HEADING = re.compile(r"[^\W\d][^;|!?<]{0,39}")
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?total[et]?|sum|summe|gesamt(?:summe)?|insgesamt|totaal|yhteensä|count)"
    r"(?:\W*|(?: \w+){0,2}:? +\d[\d,. ]*(?: \w+)?)|\d[\d,. ]* (?:rows|records|documents|results)",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[\d,. %]+(?: \w+)?")
_NOTE = re.compile(r"(?:exported|generated|downloaded) (?:on|by|from) |©|source: ", re.IGNORECASE)


def read_rows(path: Path, columns: Columns, log: ReadingLog) -> Iterator[Document]:
    kind = extension(path)
    if kind == ".txt" and columns == GUESSED and not _has_tabs(path) and not _is_csv(path):
        return read_file(path)
    table = _table(path, columns)
    log.sheet, log.sheets = table.sheet, table.sheets
    if kind == ".txt":
        log.format = "TSV" if _has_tabs(path) else "CSV"
    sample = sampled(table.rows, lambda row: row[1])
    header, top = table.header, [cells for _, cells in sample[:_TOP]]
    if not header and (place := _unknown_header(sample, columns, kind in _TABBED)) is not None:
        for _, cells in sample[:place]:
            log.leave_out("row", "above the header", cells[0])
        header, sample = sample[place][1], sample[place + 1 :]
    if header and len(sample) > 1 and describes_columns(sample[0][1]):
        log.leave_out("row", "that describes the columns", ", ".join(filter(None, sample[0][1])))
        sample = sample[1:]
    if holds_counts(Header(path, header), [cells for _, cells in sample], columns):
        return read_uses(path)
    if not header and columns == GUESSED:
        counted = top and all(len(cells) == 2 and cells[1].isdecimal() for cells in top)
        if counted and (kind not in _TABBED or is_uri(top[0][0])):  # else they may be notations
            return read_uses(path)
        if kind in _TABBED and _is_annif(path, top):
            log.format = "Annif's TSV"
            return read_annif_tsv(path, log.warn)
    header = header or [""] * max((len(cells) for _, cells in sample), default=0)
    return _documents(replace(table, header=header), sample, columns, log)


def _table(path: Path, columns: Columns) -> Table:
    is_named = naming(*columns.names, *COUNTS)

    def is_header(cells: list[str]) -> bool:
        named = is_named(cells) or any(map(is_known, cells)) or export_of(cells) is not None
        return named and not _has_uri(cells)

    if extension(path) in (".csv", ".txt") and not columns.sheet and not _has_tabs(path):
        rows = single_cells(path)
        first, *others = [cells for _, cells in islice(rows, _TOP)] or [[""]]
        alone = not re.search("[,;|]", first[0]) and is_header(first)
        if alone and not any(is_header(re.split("[,;|]", row[0])[1:]) for row in others[:3]):
            return Table(path, first, islice(single_cells(path), 1, None))
    return read_table(path, is_header, columns.sheet)


def _has_tabs(path: Path) -> bool:
    """Whether most of the first lines have a tab that does more than indent or number them."""
    lines = [line for _, line in islice(numbered_lines(path), _TOP) if line.strip()]
    lines = [" " if _LIST_ITEM.match(line) and "\t<" not in line else line for line in lines]
    tabbed = sum("\t" in line.strip() or line.startswith("\t<") for line in lines)
    return 2 * tabbed > len(lines)


def _is_csv(path: Path) -> bool:
    """Whether a text file starts with a header, and goes on with rows that are as wide."""
    try:
        first, *rows = [cells for _, cells in islice(text_rows(path), _TOP)] or [[]]
    except InputError:
        return False
    headings = [cell for cell in first if is_known(cell) or heading(cell).kind == Kind.ID]
    is_header = len(headings) > 1 or export_of(first) is not None
    return is_header and bool(rows) and all(len(cells) == len(first) for cells in rows)


def _has_uri(cells: list[str]) -> bool:
    return any(is_uri(cell.partition(" ")[0]) for cell in cells)


def _is_annif(path: Path, top: list[list[str]]) -> bool:
    """Annif's TSV has the text first. Where an id stands there, the columns are guessed."""
    if not top or _has_uri(top[0][:1]):
        return True
    first, *others = (Contents(top, [at]) for at in range(max(map(len, top))))
    has_ids = bool(first.values) and all(re.fullmatch(r"\S*\d\S*", cell) for cell in first.values)
    if (has_ids or not first.is_phrases) and any(each.is_running for each in others):
        return False
    if has_ids and len(others) > 1 and others[0].is_phrases:
        return False
    return _has_tabs(path) or not any(_has_uri(row[1:]) for row in top)


def _unknown_header(sample: list[Row], columns: Columns, tabbed: bool) -> int | None:
    """The first full row, if it is short names above running text, numbers, URIs or concepts.

    Annif's TSV may start with a short text and a label, so a file with tabs needs two signs.
    """
    rows = [cells for _, cells in sample]
    widths = [sum(map(bool, cells)) for cells in rows[:_TOP]]
    place = next((at for at, width in enumerate(widths) if width > 1), 0)
    if len(rows) < place + 2:
        return None
    names, body = rows[place], rows[place + 1 : place + 1 + _TOP]
    if _has_uri(names) or not all(_HEADING.fullmatch(name) for name in names if name):
        return None
    fields = [Contents(body, [at]) for at in range(len(names))]
    if any(name in each.values for name, each in zip(names, fields, strict=True)):
        return None
    wanted = {*names, *(name for each in fields for name in each.subjects())}
    known = columns.known(sorted(wanted)) if columns.known else ()
    signs = 0
    for name, each in zip(names, fields, strict=True):
        each.known = known
        is_coded = bool(each.values) and all(v[0].isdigit() or _has_uri([v]) for v in each.values)
        if each.share >= 0.5 and name in known:
            signs -= 1
        signs += (
            (each.is_running and len(name.split()) < 4)
            or (is_coded and not re.search(r"\d", name))
            or (each.share >= 0.5 and not set(split_subjects(name)) & set(known))
            or heading(name).kind in (Kind.ID, Kind.SUBJECTS, Kind.OTHER)
        )
    return place if signs >= (2 if tabbed and len(names) < 3 else 1) else None


def _documents(
    table: Table, sample: list[Row], columns: Columns, log: ReadingLog
) -> Iterator[Document]:
    header = Header(table.path, list(map(unguarded, table.header)))
    rows = _records(table, chain(sample, table.rows), log)
    yield from documents_of(header, sampled(rows, iter), rows, columns, log)


def _records(table: Table, rows: Iterator[Row], log: ReadingLog) -> Iterator[list[str]]:
    """Without repeated headers, Zotero's notes and attachments, and a total or note at the foot."""
    header, width = table.header, len(table.header)
    kind = header.index("Item Type") if {"Item Type", "Key"} <= {*header} else None
    last: deque[list[str]] = deque()
    for line, cells in rows:
        if len(cells) != width:
            if any(cells[width:]):
                raise InputError(
                    f"{table.path}, line {line} has more cells than the header. "
                    "Put quotes around a text that holds the separator."
                )
            cells.extend([""] * (width - len(cells)))
        if cells == header:  # files that were joined repeat it
            log.leave_out("row", "with the header again")
        elif kind is not None and cells[kind] in ("note", "attachment", "annotation"):
            log.leave_out("row", "with a note or an attachment", cells[0])
        else:
            last.append(list(map(unguarded, cells)) if "'" in "".join(cells) else cells)
            if len(last) > _FOOT:
                yield last.popleft()
    while width > 1 and len(last) > 1 and (reason := _foot(last[-1])):
        log.leave_out("row", reason, next(filter(None, last.pop())))
    yield from last


def _foot(cells: list[str]) -> str:
    """A document may be called "Total", but it then has an id, or more than numbers."""
    first, *rest = filter(None, cells)
    if not rest and cells[0] and len(first) < 100 and _NOTE.match(first):
        return "with a note on the table"
    is_total = _TOTAL.fullmatch(first) and all(map(_NUMBER.fullmatch, rest))
    return "with a total" if is_total else ""
