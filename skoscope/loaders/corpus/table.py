"""Documents in CSV, TSV, text and Excel files. The header, or its absence, tells the kind."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.cells import unguarded
from skoscope.loaders.corpus.annif_tsv import read_annif_tsv
from skoscope.loaders.corpus.concept_counts import holds_counts, read_uses
from skoscope.loaders.corpus.fields import GUESSED, SUBJECTS, TEXTS, Columns, Fields
from skoscope.loaders.corpus.folder import read_file
from skoscope.loaders.corpus.subjects import is_uri
from skoscope.loaders.counts import COUNTS
from skoscope.loaders.files import extension
from skoscope.loaders.lines import numbered_lines
from skoscope.loaders.tables import Header, Table, naming, read_table
from skoscope.model.document import Document
from skoscope.model.messages import with_options

_SAMPLE_ROWS = 20


def read_rows(path: Path, columns: Columns, warn: Callable[[str], object]) -> Iterator[Document]:
    kind = extension(path)
    if kind == ".txt" and columns == GUESSED and not _has_tabs(path):
        return read_file(path)
    is_named = naming(*columns.names, *TEXTS, *SUBJECTS, *COUNTS)
    table = read_table(path, lambda cells: is_named(cells) and not _has_uri(cells))
    if holds_counts(table, columns):
        return read_uses(path)
    if table.header:
        return _documents(table, Fields(Header(path, list(map(unguarded, table.header))), columns))
    top = [cells for _, cells in islice(table.rows, _SAMPLE_ROWS)]
    if columns == GUESSED:
        tabbed = kind in (".tsv", ".tab", ".txt")
        counted = top and all(len(cells) == 2 and cells[1].isdecimal() for cells in top)
        if counted and (not tabbed or is_uri(top[0][0])):  # else the numbers may be notations
            return read_uses(path)
        if tabbed and (not top or _has_tabs(path) or not any(_has_uri(row[1:]) for row in top)):
            return read_annif_tsv(path, warn)
    raise Header(path, max(top, key=len, default=[])).lacks(
        f'"{columns.names[0]}"' if columns.names else "text",
        with_options("Name one with {text_columns}, or add a first row that names the columns."),
    )


def _has_tabs(path: Path) -> bool:
    """Whether most of the first lines have a tab that does more than indent them."""
    lines = [line for _, line in islice(numbered_lines(path), _SAMPLE_ROWS) if line.strip()]
    tabbed = sum("\t" in line.strip() or line.startswith("\t<") for line in lines)
    return 2 * tabbed > len(lines)


def _has_uri(cells: list[str]) -> bool:
    return any(is_uri(cell.partition(" ")[0]) for cell in cells)


def _documents(table: Table, fields: Fields) -> Iterator[Document]:
    width = len(table.header)
    for line, cells in table.rows:
        if len(cells) > width and any(cells[width:]):
            raise InputError(
                f"{table.path}, line {line} has more cells than the header. "
                "Put quotes around a text that holds the separator."
            )
        if cells != table.header:  # files that were joined repeat it
            yield fields.document(list(map(unguarded, cells)) if "'" in "".join(cells) else cells)
