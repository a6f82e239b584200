"""Files of classes and association networks."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
import pyarrow as pa

from skoscope.errors import InputError
from skoscope.loaders.cells import is_fence, unguarded
from skoscope.loaders.files import extension, stem
from skoscope.loaders.lines import numbered_lines
from skoscope.loaders.pairs import read_pairs
from skoscope.loaders.tables import TABLE_EXTENSIONS, Table, column_key, read_table
from skoscope.model.arrays import Rows, offsets_of
from skoscope.model.classification import Classification
from skoscope.model.texts import tidy
from skoscope.model.wording import listed

TERM = ("term", "terms", "word", "keyword", "concept", "uri", "label", "descriptor")
_CLASS = ("class", "classes", "cluster", "group", "class id", "cluster id")
_THESAURUS_COLUMN = re.compile(
    "(skos)?(broader|narrower|parent|(pref|alt)(erred|ernative)?(label|term)|level\\d).*"
    "|bt|nt|uf|oberbegriff"
)
_PAIR_COLUMNS = re.compile(r"(term|word|concept)[1a] \1[2b]\b|source target( weight)?$")
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+([eE][-+]?\d+)?")
_SAMPLE_LINES = 3
_MOST_WARNINGS = 5


def read_classification(path: Path) -> tuple[Classification, list[str]] | None:
    """What a file holds, and warnings about it. None for a file that is laid out as a thesaurus."""
    ending = extension(path)
    if ending not in TABLE_EXTENSIONS or stem(path).lower().startswith("mtrees"):
        return None
    if ending == ".txt":
        lines = term_lines(path)
        top = list(islice(lines, _SAMPLE_LINES))
        if not any(_is_header(cells) or _names_pair(cells) for cells in top):
            return classified(chain(top, lines)), []
    table = read_table(path, _is_header)
    if _names_thesaurus(table.header):
        return None
    if _names_classes(table.header):
        return _by_class_column(table)
    first = next(table.rows, None)
    if first is None:
        return classified([]), []
    if table.header or next(read_pairs(path), (None,))[0] != first[0]:  # a header names the pair
        return classified((pair for _, pair in read_pairs(path)), network=True), []
    return _without_header(path, [cells for _, cells in chain([first], table.rows)])


def classified(classes: Iterable[Sequence[str]], network: bool = False) -> Classification:
    """Classes of terms as people write them. In a network a lone term has no neighbours."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    rows = [[numbers[_tidy(term)] for term in terms if term] for terms in classes]
    rows = [row for row in rows if len(row) > network]
    offsets = offsets_of(np.fromiter(map(len, rows), np.int64, len(rows)))
    members = Rows(offsets, np.fromiter(chain.from_iterable(rows), np.int32, offsets[-1]))
    return Classification(pa.array(list(numbers), pa.string()), members, network)


def term_lines(path: Path) -> Iterator[list[str]]:
    """The terms on each line of a text file.

    Tabs separate. So do commas, unless lines with tabs show that commas are part of the terms, or
    more lines have semicolons.
    """
    lines = [(number, line) for number, line in numbered_lines(path) if line.strip()]
    commas, semicolons = (sum(mark in line for _, line in lines) for mark in ",;")
    mark = ";" if semicolons > commas else ","
    if any("\t" in line and mark in line for _, line in lines):
        mark = "\t"
    for number, line in lines:
        separator = "\t" if "\t" in line else mark
        try:
            quoted = csv.reader([line], delimiter=separator, skipinitialspace=True)
            cells = next(quoted) if '"' in line else line.split(separator)
        except csv.Error:
            raise InputError(f"{path}, line {number} has a quote that is not closed.") from None
        if not is_fence(terms := list(filter(None, map(str.strip, cells)))):
            yield terms


def _tidy(term: str) -> str:
    return tidy(unguarded(term))


def _is_header(cells: list[str]) -> bool:
    return len(cells) < 50 and (_names_classes(cells) or _names_thesaurus(cells))


def _names_classes(cells: list[str]) -> bool:
    keys = set(map(column_key, cells))
    return all(keys.intersection(map(column_key, names)) for names in (TERM, _CLASS))


def _names_pair(cells: list[str]) -> bool:
    """Only by names that would hardly be the terms of a class, unlike "left, right"."""
    return bool(_PAIR_COLUMNS.match(" ".join(map(column_key, cells))))


def _names_thesaurus(cells: list[str]) -> bool:
    """One such name is not enough, since "parents" may be a term."""
    keys = list(map(column_key, cells))
    telling = sum(bool(_THESAURUS_COLUMN.fullmatch(key)) for key in keys)
    return telling > 1 or (telling == 1 and not {*TERM, "id", "name", "code"}.isdisjoint(keys))


def _by_class_column(table: Table) -> tuple[Classification, list[str]]:
    """A term with no class is a class of its own."""
    term = table.column(TERM, "term", 'Name one "term".')
    group = table.column(_CLASS, "class", 'Name one "class".')
    classes: dict[str | int, list[str]] = defaultdict(list)
    for line, cells in table.rows:
        if not cells[term]:
            raise InputError(f"{table.path}, line {line} has no term. Add it, or delete the row.")
        for name in cells[group].split("\n"):
            classes[_tidy(name) or line].append(cells[term])
    spellings = defaultdict(list)
    for name in map(str, classes):
        spellings[unicodedata.normalize("NFKC", name).casefold().rstrip(".")].append(f'"{name}"')
    warnings = [
        f"{table.path} has the classes {listed(names)}. If they are one, spell them alike."
        for names in spellings.values()
        if len(names) > 1
    ]
    return classified(classes.values()), warnings[:_MOST_WARNINGS]


def _without_header(path: Path, rows: list[list[str]]) -> tuple[Classification, list[str]]:
    network = all(_NUMBER.fullmatch(cell) for row in rows for cell in row[2:] if cell)
    network &= all(2 <= len(row) <= 3 for row in rows)
    warning = (
        f'{path} has neither the columns "term" and "class" nor "term 1" and "term 2", so every '
        f"row is read as {'a pair of associated terms' if network else 'a class'}, the first too."
    )
    return classified([row[:2] for row in rows] if network else rows, network), [warning]
