"""The nouns of WordNet's database files, as SKOS statements."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from skoscope.errors import InputError
from skoscope.loaders.files import read_lines
from skoscope.loaders.formats.builder import (
    ALTERNATIVE,
    BROADER,
    DEFINITION,
    NOTATION,
    PREFERRED,
    Builder,
)
from skoscope.model.progress import Progress
from skoscope.model.reading import Reading
from skoscope.model.source import Source

_DATA, _INDEX = "data.noun", "index.noun"
_HYPERNYM = re.compile(r" @i? (\d{8}) n ")  # of a class, or of an instance


class _Synset(NamedTuple):
    offset: str
    words: list[str]
    hypernyms: list[str]
    gloss: str


def is_wordnet(path: Path) -> bool:
    return path.name.removesuffix(".gz") == _DATA or _member(path, _DATA) is not None


def read_wordnet(path: Path, progress: Progress) -> Source:
    """`path` is the database's folder, or its data.noun."""
    data = _member(path, _DATA) or path
    index = _member(data.parent, _INDEX)
    namespace = _namespace(data)
    skos, senses = Builder(progress), _senses(index) if index else {}
    for synset in _synsets(data):
        _add(skos, synset, senses, namespace)
    if not index:
        skos.warn(
            f"There is no {_INDEX} beside the nouns",
            [str(data)],
            "So synsets have no names such as dog.n.01.",
        )
    return replace(
        skos.source({"wn": namespace}), readings=(Reading(path.name, "WordNet's nouns"),)
    )


def _member(folder: Path, name: str) -> Path | None:
    return next(filter(Path.is_file, [folder / name, folder / f"{name}.gz"]), None)


def _namespace(data: Path) -> str:
    """Princeton's own. It holds the version, since offsets differ from one to the next."""
    for _, line in islice(read_lines(data), 50):
        if line.startswith(" ") and (version := re.search(r"WordNet (\d[\d.]*) Copyright", line)):
            return f"http://wordnet-rdf.princeton.edu/wn{version[1].replace('.', '')}/"
    raise InputError(
        f"{data} does not start with the licence that names WordNet's version. "
        "Use the file as Princeton published it."
    )


def _entries(path: Path) -> Iterator[tuple[int, str]]:
    """The lines below the licence, which is indented."""
    return ((number, line) for number, line in read_lines(path) if not line.startswith(" "))


def _synsets(data: Path) -> Iterator[_Synset]:
    for number, line in _entries(data):
        head, bar, gloss = line.partition("|")
        try:
            offset, _, kind, count, rest = head.split(" ", 4)
            *words, pointers = rest.split(" ", 2 * int(count, 16))  # each word has a number
        except (ValueError, OverflowError):
            raise _damaged(data, number) from None
        if not (bar and words and kind == "n" and offset.isdecimal()):
            raise _damaged(data, number)
        yield _Synset(offset, words[::2], _HYPERNYM.findall(pointers), gloss.strip())


def _senses(index: Path) -> dict[str, list[str]]:
    """Each word's synsets, the most frequent first."""
    senses = {}
    for number, line in _entries(index):
        fields = line.split()
        try:
            senses[fields[0]] = fields[-int(fields[2]) :]
        except (IndexError, ValueError):
            raise _damaged(index, number) from None
    return senses


def _damaged(path: Path, line: int) -> InputError:
    return InputError(f"{path}, line {line}: this is not a WordNet noun. Fetch the file again.")


def _add(skos: Builder, synset: _Synset, senses: dict[str, list[str]], namespace: str) -> None:
    offset, words, hypernyms, gloss = synset
    skos.concept(uri := f"{namespace}{offset}-n")
    skos.text(uri, NOTATION, f"{offset}-n")
    if offset in (offsets := senses.get(lemma := words[0].lower(), [])):
        skos.text(uri, NOTATION, f"{lemma}.n.{offsets.index(offset) + 1:02}")
    for position, word in enumerate(words):
        skos.text(uri, ALTERNATIVE if position else PREFERRED, word.replace("_", " "), "en")
    skos.text(uri, DEFINITION, gloss, "en")
    for hypernym in hypernyms:
        skos.link(uri, BROADER, f"{namespace}{hypernym}-n")
