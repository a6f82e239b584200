"""Annif's TSV: a text, a tab and the subjects on each line, with no header."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.cells import unguarded
from skoscope.loaders.corpus.subjects import split_subjects
from skoscope.loaders.lines import numbered_lines
from skoscope.model.document import Document
from skoscope.model.wording import counted

QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
"""A cell as a spreadsheet saves it."""
_OPENS = re.compile(r'(?:^|\t)"(?:[^"\t]++|"")*+\Z')
_GOES_ON = re.compile(r'(?:[^"\t]++|"")*+')
_CLOSES = re.compile(r'(?:[^"\t]++|"")*+"(?:\t|$)')
_LINES_IN_A_CELL = 10_000


def read_annif_tsv(path: Path, warn: Callable[[str], object]) -> Iterator[Document]:
    tabbed = untabbed = first_untabbed = 0
    for number, line in _rows(path):
        if line.isspace():
            continue
        if '"' in line:
            line = "\t".join(map(_unquoted, line.rstrip("\n").split("\t")))
        text, tab, subjects = line.partition("\t")
        if not tabbed and re.match(r"<\w+://\S+>", text):
            raise InputError(
                f"{path}, line {number} starts with a subject. Put the text first, or add a "
                'first row that names the columns "subjects" and "text".'
            )
        if tab:
            tabbed += 1
        else:
            untabbed, first_untabbed = untabbed + 1, first_untabbed or number
        yield Document("", unguarded(text), split_subjects(subjects.strip()), {})
    if tabbed and untabbed:
        warn(
            f"{path} has {counted(untabbed, 'line')} without a tab, first line {first_untabbed}. "
            "Each is kept as a document without subjects: remove any that is a heading."
        )


def _rows(path: Path) -> Iterator[tuple[int, str]]:
    """A quoted cell may span lines, but no tab, since Annif's own files leave quotes open."""
    held: list[tuple[int, str]] = []
    for number, line in numbered_lines(path):
        if held and _CLOSES.match(line):
            number, line, held = held[0][0], "".join(part for _, part in held) + line, []
        elif held and len(held) < _LINES_IN_A_CELL and _GOES_ON.fullmatch(line):
            held.append((number, line))
            continue
        elif held:
            yield from held
            held = []
        if '"' in line and _OPENS.search(line):
            held.append((number, line))
        else:
            yield number, line
    yield from held


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := QUOTED.fullmatch(cell)) else cell
