"""Which concept each row of a thesaurus table is about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from skoscope.errors import InputError
from skoscope.loaders.cells import Row
from skoscope.loaders.formats.builder import as_uri, minted
from skoscope.loaders.formats.columns import Column
from skoscope.model.texts import tidy

Labels = tuple[tuple[str, str], ...]
"""A level's texts, each with its language."""


class Entry(NamedTuple):
    line: int
    uri: str
    cells: list[str]
    """Empty for a concept that is only named on the way down to a row's own."""
    labels: Labels = ()
    parent: str = ""


def entries(path: Path, columns: list[Column], rows: Iterable[Row]) -> Iterator[Entry]:
    keys = _positions(columns, "uri", "id") or _positions(columns, "notation")
    if levels := _levels(columns):
        return _by_level(path, levels, keys, rows)
    return _by_key(path, keys, _positions(columns, "prefLabel"), rows)


def _positions(columns: list[Column], *roles: str) -> list[int]:
    return [column.position for role in roles for column in columns if column.role == role]


def _first(cells: list[str], positions: list[int]) -> str:
    for position in positions:
        if cells[position]:
            return cells[position]
    return ""


def _uri(key: str) -> str:
    return (":" in key and as_uri(key)) or minted(key)


def _by_key(path: Path, keys: list[int], labels: list[int], rows: Iterable[Row]) -> Iterator[Entry]:
    """A row with neither id nor label goes on with the concept above it, as merged cells do."""
    uri, label = "", ""
    for line, cells in rows:
        key, named = _first(cells, keys), _first(cells, labels)
        if key or (named and named != label):
            uri, label = _uri(key) if key else minted(named), named
        elif not uri:
            raise _unnamed(path, line)
        yield Entry(line, uri, cells)


def _levels(columns: list[Column]) -> list[list[Column]]:
    """From the top down. Under categories, the label is a last level; beside numbered levels, a
    label in another language is a translation."""
    levels = defaultdict(list)
    for column in columns:
        if column.role in ("level", "category"):
            levels[column.role == "level", column.level].append(column)
    ordered = [levels[level] for level in sorted(levels)]
    labels = [column for column in columns if column.role == "prefLabel"]
    if ordered and labels:
        top = ordered[0][0]
        if top.role == "category" or top.language in [label.language for label in labels]:
            ordered.append(labels)
    return ordered


def _by_level(
    path: Path, levels: list[list[Column]], keys: list[int], rows: Iterable[Row]
) -> Iterator[Entry]:
    placed = list(_trails(path, levels, rows))
    given = {trail: _uri(key) for _, cells, trail in placed if (key := _first(cells, keys))}
    uris: dict[tuple[Labels, ...], str] = {(): ""}
    for line, cells, trail in placed:
        for depth in range(1, len(trail) + 1):
            if (start := trail[:depth]) not in uris:
                uris[start] = given.get(start) or minted(start[-1][0][0])
                if depth < len(trail):
                    yield Entry(line, uris[start], [], start[-1], uris[start[:-1]])
        uri = _uri(key) if (key := _first(cells, keys)) else uris[trail]
        yield Entry(line, uri, cells, trail[-1], uris[trail[:-1]])


def _trails(
    path: Path, levels: list[list[Column]], rows: Iterable[Row]
) -> Iterator[tuple[int, list[str], tuple[Labels, ...]]]:
    """Each row with the labels from the top down to its concept."""
    above: list[Labels] = [()] * len(levels)
    for line, cells in rows:
        own = [
            tuple((tidy(cells[at]), language) for at, _, language, _ in level if cells[at])
            for level in levels
        ]
        if filled := [depth for depth, labels in enumerate(own) if labels]:
            gaps_are_meant = levels[filled[-1]][0].role == "prefLabel"
            for depth in range(filled[0] if gaps_are_meant else filled[-1]):
                if own[depth] and own[depth] != above[depth]:
                    break
                own[depth] = above[depth]
            above = own
        trail: list[Labels] = []
        for labels in filter(None, above):
            if not trail or labels[0] != trail[-1][0]:  # some fill up a row with its last label
                trail.append(labels)
        if not trail:
            raise _unnamed(path, line)
        yield line, cells, tuple(trail)


def _unnamed(path: Path, line: int) -> InputError:
    return InputError(f"{path}, line {line}: this row names no concept. Give it a label.")
