"""Files that steer a comparison: word lists, terms and queries."""

from pathlib import Path

from skoscope.loaders.classes import TERM
from skoscope.loaders.files import extension, read_lines
from skoscope.loaders.pairs import read_pairs
from skoscope.loaders.tables import TABLE_EXTENSIONS, naming, read_table

Pair = tuple[str, str]

_QUERY = ("query", "queries", "search", "search term", "search query", *TERM)


def read_word_pairs(path: Path) -> list[Pair]:
    return [(pair[0], pair[1]) for _, pair in read_pairs(path) if len(pair) == 2]


def read_entries(path: Path) -> list[str]:
    """Queries or terms: the lines of a text file, or a table's column of them, else its first."""
    if extension(path) == ".txt" or extension(path) not in TABLE_EXTENSIONS:
        return [line.strip() for _, line in read_lines(path)]
    table = read_table(path, naming(*_QUERY))
    column = table.find(_QUERY) or 0
    return [cells[column] for _, cells in table.rows if cells[column]]
