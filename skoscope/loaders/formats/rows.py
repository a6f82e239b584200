"""Which concept each row of a thesaurus table is about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skoscope.errors import InputError
from skoscope.loaders.cells import Row
from skoscope.loaders.formats.builder import as_uri, minted
from skoscope.loaders.formats.columns import Column
from skoscope.loaders.formats.nested_codes import code_parents
from skoscope.model.texts import tidy

Labels = tuple[tuple[str, str], ...]
"""A level's texts, each with its language."""

_CODE = "code"
"""In place of a language, for a level's code."""


class Entry(NamedTuple):
    line: int
    uri: str
    cells: list[str]
    """Empty for a concept that is only named on the way down to a row's own."""
    labels: Labels = ()
    parent: str = ""
    code: str = ""


def entries(path: str, columns: list[Column], rows: list[Row]) -> Iterator[Entry]:
    def filled(*roles: str) -> list[int]:
        return [at for at in _positions(columns, *roles) if any(cells[at] for _, cells in rows)]

    keys = filled("uri", "id") or filled("nestedCode", "notation")
    if paths := filled("path"):
        return _by_level(list(_paths(path, columns[paths[0]], rows)), keys)
    if levels := _levels(columns):
        return _by_level(list(_trails(path, levels, rows)), keys)
    found = _by_key(path, keys, _positions(columns, "prefLabel"), rows)
    if codes := filled("nestedCode"):
        return _by_code(list(found), codes[0])
    if depths := filled("depth"):
        return _by_depth(path, found, depths[0])
    return found


def _by_code(found: list[Entry], at: int) -> Iterator[Entry]:
    uris = {entry.cells[at]: entry.uri for entry in found if entry.cells[at]}
    parents = code_parents(uris)
    for line, uri, cells, *_ in found:
        parent = parents.get(cells[at])
        yield Entry(line, uri, cells, (), uris[parent] if parent else "")


def _by_depth(path: str, found: Iterable[Entry], at: int) -> Iterator[Entry]:
    """A row's parent is the nearest row above it that is less deep."""
    above: list[tuple[int, str]] = []
    for line, uri, cells, *_ in found:
        if not cells[at]:
            yield Entry(line, uri, cells)
            continue
        if not re.fullmatch(r"\d{1,6}", number := cells[at].removesuffix(".0")):
            raise InputError(f'{path}, line {line}: "{number[:40]}" is no depth. Write a number.')
        while above and above[-1][0] >= int(number):
            above.pop()
        parent = above[-1][1] if above else ""
        yield Entry(line, uri, cells, (), "" if parent == uri else parent)
        above.append((int(number), uri))


def _positions(columns: list[Column], *roles: str) -> list[int]:
    return [column.position for role in roles for column in columns if column.role == role]


def _first(cells: list[str], positions: list[int]) -> str:
    for position in positions:
        if cells[position]:
            return cells[position]
    return ""


def _uri(key: str) -> str:
    return (":" in key and as_uri(key)) or minted(key)


def _by_key(path: str, keys: list[int], labels: list[int], rows: Iterable[Row]) -> Iterator[Entry]:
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
    ordered = [sorted(levels[level], key=lambda c: not c.coded) for level in sorted(levels)]
    labels = [column for column in columns if column.role == "prefLabel"]
    if ordered and labels and not all(level[-1].coded for level in ordered):
        top = ordered[0][0]
        if top.role == "category" or top.language in [label.language for label in labels]:
            ordered.append(labels)
    return ordered


Placed = tuple[int, list[str], tuple[Labels, ...]]
"""A row with the labels from the top down to its concept."""


def _by_level(placed: list[Placed], keys: list[int]) -> Iterator[Entry]:
    given = {trail: _uri(key) for _, cells, trail in placed if (key := _first(cells, keys))}
    uris: dict[tuple[Labels, ...], str] = {(): ""}
    for line, cells, trail in placed:
        for depth in range(1, len(trail) + 1):
            if (start := trail[:depth]) not in uris:
                text, language = start[-1][0]
                uris[start] = given.get(start) or (_uri if language == _CODE else minted)(text)
                if depth < len(trail):
                    yield _entry(line, uris[start], [], start[-1], uris[start[:-1]])
        uri = _uri(key) if (key := _first(cells, keys)) else uris[trail]
        yield _entry(line, uri, cells, trail[-1], uris[trail[:-1]])


def _entry(line: int, uri: str, cells: list[str], labels: Labels, parent: str) -> Entry:
    if labels[0][1] == _CODE:
        return Entry(line, uri, cells, labels[1:], parent, labels[0][0])
    return Entry(line, uri, cells, labels, parent)


def _paths(path: str, column: Column, rows: Iterable[Row]) -> Iterator[Placed]:
    for line, cells in rows:
        if not (names := list(filter(None, map(tidy, cells[column.position].split(" > "))))):
            raise _unnamed(path, line)
        yield line, cells, tuple(((name, column.language),) for name in names)


def _trails(path: str, levels: list[list[Column]], rows: Iterable[Row]) -> Iterator[Placed]:
    places = [[(c.position, _CODE if c.coded else c.language) for c in level] for level in levels]
    above: list[Labels] = [()] * len(levels)
    for line, cells in rows:
        own = [
            tuple((tidy(cells[at]), language) for at, language in level if cells[at])
            for level in places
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


def _unnamed(path: str, line: int) -> InputError:
    return InputError(f"{path}, line {line}: this row names no concept. Give it a label.")
