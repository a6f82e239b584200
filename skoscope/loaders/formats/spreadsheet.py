"""Thesauri kept as tables, Annif's vocabulary files among them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pyarrow as pa

from skoscope.errors import InputError
from skoscope.loaders.cells import Row, unguarded
from skoscope.loaders.formats.builder import (
    ALTERNATIVE,
    BROADER,
    DEPRECATED,
    MINTED,
    NOTATION,
    PREFERRED,
    REPLACED_BY,
    Builder,
    as_uri,
)
from skoscope.loaders.formats.columns import Column, columns_of, is_header
from skoscope.loaders.formats.references import Names, loosely
from skoscope.loaders.formats.rows import Entry, entries
from skoscope.loaders.formats.values import labels_in, lines_in, references_in
from skoscope.loaders.tables import Table, read_table
from skoscope.model.progress import Progress, silent
from skoscope.model.source import Source, TableLayout
from skoscope.model.texts import tidy
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import SKOS

_ANNIF_TSV = ["uri", "label", "notation"]
_LINKS = {role: SKOS + role for role in ("broader", "narrower", "related", *MAPPINGS)}
_LINKS["replacedBy"] = REPLACED_BY
_PREDICATES = {"narrower": BROADER, "replacedBy": REPLACED_BY, "deprecated": DEPRECATED}
_YES = {"true", "yes", "y", "1", "x", "ja", "oui", "wahr", "vrai", "deprecated", "obsolete"}
_NO = {"false", "no", "n", "0", "nein", "non", "falsch", "faux"}
_NOTHING = {"-", "–", "—", "0", "-1", "null", "none", "n/a", "na", "nan", "root", "top", "\\n"}


def read_spreadsheet(path: Path, progress: Progress) -> Source:
    table = read_table(path, is_header)
    rows = table.rows if table.header else _annif_rows(table)
    return _Sheet(path, table.header, progress).read(rows)


def read_concept_table(table: pa.Table) -> Source:
    """What an export says once it is read, with no file between."""
    values = zip(*(column.to_pylist() for column in table.columns), strict=True)
    rows = enumerate(([(cell or "").strip() for cell in row] for row in values), 2)
    return _Sheet(Path("export"), table.column_names, silent).read(rows)


def _annif_rows(table: Table) -> Iterator[Row]:
    first = next(table.rows, None)
    if first is None:
        raise InputError(f"{table.path} is empty. Check that it is the thesaurus itself.")
    if not as_uri(first[1][0]):
        raise InputError(
            f'{table.path} has no column of labels. It starts with "{first[1][0][:40]}". '
            'Name the columns in a header: "label" and "parent", or "level 1", "level 2" and so on.'
        )
    for line, cells in chain([first], table.rows):
        if not as_uri(cells[0]) or any(cells[3:]) or as_uri("".join(cells[1:3])):
            raise InputError(
                f"{table.path}, line {line}: without a header, a row must be a URI, a label and "
                "perhaps a notation. Correct it, or name the columns in a header."
            )
        yield line, [*cells, "", ""][:3]


class _Sheet:
    def __init__(self, path: Path, header: list[str], progress: Progress) -> None:
        self._headerless, header = not header, header or _ANNIF_TSV
        self._path, self._header, self._skos = path, header, Builder(progress)
        self._columns = columns_of(header)
        roles = {column.role for column in self._columns}
        self._id_is_notation = "notation" not in roles
        self._exported = header[0] == "uri" and any(n.startswith("prefLabel") for n in header)
        self._annif = not self._exported and roles - {"notation"} == {"uri", "prefLabel"}
        self._ids, self._labels = Names(), Names()
        self._preferred: dict[tuple[str, str], tuple[str, int]] = {}
        self._links: list[tuple[int, str, str, str]] = []
        self._entry_terms: list[tuple[int, str, str, str]] = []
        self._first_lines: dict[str, int] = {}
        self._unknown: list[str] = []
        self._unread: set[int] = set()

    def read(self, rows: Iterator[Row]) -> Source:
        use = [column.position for column in self._columns if column.role == "use"]
        parents: dict[tuple[str, str], set[str]] = defaultdict(set)
        spellings: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        for entry in entries(self._path, self._columns, map(self._checked, rows)):
            if entry.cells and (targets := [entry.cells[at] for at in use if entry.cells[at]]):
                self._add_entry_term(entry, "\n".join(targets))
                continue
            self._add(entry)
            if entry.labels:
                label = entry.labels[0][0]
                parents[label, entry.uri] |= {entry.parent} - {""}
                spellings[entry.parent, loosely(label)].setdefault(label, f"line {entry.line}")
        for line, uri, predicate, cell in self._links:
            self._skos.links(uri, predicate, self._targets(line, cell))
        for line, cell, label, language in self._entry_terms:
            for target in self._targets(line, cell):
                self._skos.text(target, ALTERNATIVE, label, language)
        self._settle_unlabelled()
        names = [f'"{self._header[at] or at + 1}"' for at in sorted(self._unread)]
        self._skos.warn("Columns with unknown names were left out", names)
        self._skos.warn("Links to concepts that have no row were left out", self._unknown)
        self._skos.warn(
            "Labels that stand under several parents were each taken as one concept",
            [f'"{label}"' for (label, _), above in parents.items() if len(above) > 1],
            'To keep them apart, give them different labels, or ids in a column "id".',
        )
        self._skos.warn(
            "Labels that differ only in case, letter width or a full stop are separate concepts",
            [
                " / ".join(f'"{label}" on {line}' for label, line in lines.items())
                for lines in spellings.values()
                if len(lines) > 1
            ],
            "If they are one, spell them alike.",
        )
        return replace(self._skos.source({"local": MINTED}), layout=self._layout())

    def _layout(self) -> TableLayout:
        columns = {(DEPRECATED, "")} if self._annif else set()
        for _, role, language, _ in self._columns:
            if role == "id":
                columns |= {(NOTATION, "")} if self._id_is_notation else set()
            elif role == "use":
                columns |= {(ALTERNATIVE, language) for _, language in self._preferred}
            elif role in ("level", "category"):
                columns |= {(PREFERRED, language), (BROADER, "")}
            elif role not in ("uri", ""):
                tag = "" if role in (*_LINKS, "notation", "deprecated") else language
                columns.add((_PREDICATES.get(role, SKOS + role), tag))
        return TableLayout(frozenset(columns), self._annif, self._headerless)

    def _checked(self, row: Row) -> Row:
        line, cells = row
        if any(cells[len(self._header) :]):
            raise InputError(
                f"{self._path}, line {line}: this row has more cells than the header. "
                "Name every column, and put quotes around a text that holds the separator."
            )
        if "'" in "".join(cells):
            return line, [unguarded(cell) for cell in cells]
        return row

    def _add(self, entry: Entry) -> None:
        self._skos.concept(entry.uri)
        self._ids.add(entry.uri, entry.uri)
        for label, language in entry.labels:
            self._add_label(entry, label, language)
        if entry.parent:
            self._skos.link(entry.uri, BROADER, entry.parent)
        for column, cell in zip(self._columns, entry.cells, strict=False):
            if cell:
                self._add_cell(entry, column, cell)
        self._first_lines.setdefault(entry.uri, entry.line)

    def _settle_unlabelled(self) -> None:
        """In Annif's files, that is how a subject is deprecated."""
        labelled = {uri for uri, _ in self._preferred}
        bare = {uri: line for uri, line in self._first_lines.items() if uri not in labelled}
        if self._annif:
            for uri in bare:
                self._skos.deprecate(uri)
        elif not self._exported:
            self._skos.warn("Concepts have no label", [f"line {line}" for line in bare.values()])

    def _add_cell(self, entry: Entry, column: Column, cell: str) -> None:
        uri, role = entry.uri, column.role
        if role == "prefLabel":
            for label in lines_in(cell) if self._exported else [tidy(cell)]:
                self._add_label(entry, label, column.language)
        elif role in _LINKS:
            self._links.append((entry.line, uri, _LINKS[role], cell))
        elif role in ("uri", "id", "notation"):
            for name in lines_in(cell):
                self._ids.add(name, uri)
                if role == "notation" or (role == "id" and self._id_is_notation):
                    self._skos.text(uri, NOTATION, name)
        elif role.endswith("Label"):
            for label in lines_in(cell) if self._exported else labels_in(cell):
                self._skos.text(uri, SKOS + role, label, column.language)
        elif role == "deprecated":
            if cell.lower() in _YES:
                self._skos.deprecate(uri)
            elif cell.lower() not in _NO:
                raise self._error(entry.line, f'"{cell}" is neither yes nor no. Write one of them.')
        elif not role:
            self._unread.add(column.position)
        elif role not in ("level", "category"):
            for note in lines_in(cell) if self._exported else [cell]:
                self._skos.text(uri, SKOS + role, note, column.language)

    def _add_label(self, entry: Entry, label: str, language: str) -> None:
        earlier, line = self._preferred.setdefault((entry.uri, language), (label, entry.line))
        if earlier != label and line != entry.line:
            raise self._error(
                entry.line,
                f'"{label}" has the same id as "{earlier}" on line {line}. Give each its own. '
                "If a spreadsheet has turned 1.10 into 1.1, format the column as text.",
            )
        predicate = PREFERRED if earlier == label or self._exported else ALTERNATIVE
        self._skos.text(entry.uri, predicate, label, language)
        self._labels.add(label, entry.uri)

    def _labels_of(self, entry: Entry) -> list[tuple[str, str]]:
        named = (column for column in self._columns if column.role == "prefLabel")
        return [(entry.cells[at], language) for at, _, language, _ in named if entry.cells[at]]

    def _add_entry_term(self, entry: Entry, targets: str) -> None:
        for label, language in entry.labels or self._labels_of(entry):
            self._entry_terms.append((entry.line, targets, tidy(label), language))

    def _targets(self, line: int, cell: str) -> Iterator[str]:
        for name in references_in(cell, self._find):
            if len(found := self._find(name)) > 1:
                raise self._error(
                    line, f'"{name}" could be any of {len(found)} concepts. Write the id.'
                )
            if target := next(iter(found), None) or as_uri(name):
                yield target
            elif name.lower() not in _NOTHING:
                self._unknown.append(f'"{name[:80]}" on line {line}')

    def _find(self, name: str) -> set[str]:
        if found := self._ids.exactly(name) or self._labels.exactly(name):
            return found
        if name.lower() in _NOTHING:
            return set()
        whole_number = name.removesuffix(".0")  # as pandas writes a column with gaps
        return self._ids.find(name) or self._labels.find(name) or self._ids.find(whole_number)

    def _error(self, line: int, message: str) -> InputError:
        return InputError(f"{self._path}, line {line}: {message}")
