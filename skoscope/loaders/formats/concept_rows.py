"""The statements that the rows of a thesaurus table make, once its columns are known."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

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
from skoscope.loaders.formats.columns import Column
from skoscope.loaders.formats.languages import language_tag
from skoscope.loaders.formats.references import Names, loosely
from skoscope.loaders.formats.rows import Entry, entries
from skoscope.loaders.formats.sheets import Sheet
from skoscope.loaders.formats.values import (
    NO,
    NOTHING,
    RETIRED,
    TYPES,
    YES,
    labels_in,
    lines_in,
    references_in,
    type_in,
)
from skoscope.model.progress import Progress
from skoscope.model.reading import ReadingLog
from skoscope.model.source import Source, TableLayout
from skoscope.model.texts import tidy
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import SKOS

_LINKS = {role: SKOS + role for role in ("broader", "narrower", "related", *MAPPINGS)}
_LINKS["replacedBy"] = REPLACED_BY
_PREDICATES = {
    **dict.fromkeys(["narrower", "depth"], BROADER),
    **dict.fromkeys(["deprecated", "retired", "status"], DEPRECATED),
    "nestedCode": NOTATION,
    "replacedBy": REPLACED_BY,
}
_KEYS = "uri", "id", "notation", "nestedCode"
_PLACES = "level", "category", "path", "depth", "language", "type", "use"
"""Columns that are read with the row as a whole."""
_LABELLED_URI = re.compile(r"(://\S+) \(.*\)$", re.MULTILINE)


class ConceptRows:
    """Add the sheet of concepts first. Links are settled at the end, across all sheets."""

    def __init__(
        self, origin: str, log: ReadingLog, progress: Progress, prefixes: dict[str, str]
    ) -> None:
        self._origin, self._log, self._prefixes = origin, log, prefixes
        self._skos = Builder(progress)
        self._ids, self._labels = Names(), Names()
        self._preferred: dict[tuple[str, str], tuple[str, int]] = {}
        self._links: list[tuple[int, str, str, str]] = []
        self._entry_terms: list[tuple[int, str, str, str]] = []
        self._first_lines: dict[str, int] = {}
        self._parents: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._spellings: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        self._unknown: list[str] = []
        self._unread: list[str] = []
        self._others: set[str] = set()
        self._held: set[tuple[str, str]] = set()
        self._first: Sheet | None = None

    def add(self, sheet: Sheet, columns: list[Column]) -> None:
        roles = {column.role for column in columns}
        self._where = f'{self._origin}, sheet "{sheet.name}"' if self._first else self._origin
        if not self._first:
            self._first, self._exported = sheet, sheet.exported
            self._id_is_notation = not roles & {"notation", "nestedCode"}
            self._annif = not sheet.exported and roles - {"notation"} == {"uri", "prefLabel"}
        if sheet.tool == "VocExcel":
            columns = [c._replace(separator=",") if c.role == "altLabel" else c for c in columns]
        for reason, text in sheet.left_out:
            self._log.leave_out("row", reason, text)
        rows = self._records(sheet, columns)
        self._unread += [
            f'"{sheet.names[at]}"'
            for at, role, *_ in columns
            if not role and at not in sheet.ignored and any(cells[at] for _, cells in rows)
        ]
        self._add_rows(columns, rows)

    def _records(self, sheet: Sheet, columns: list[Column]) -> list[Row]:
        rows = [self._checked(row, len(sheet.header)) for row in sheet.rows]
        names = [c.position for c in columns if c.role in ("uri", "id", *_LINKS)]
        if self._prefixes:
            prefix = re.compile(
                rf"(?<![^\s,;|#])({'|'.join(map(re.escape, self._prefixes))}):(?!//)"
            )
            for _, cells in rows:
                for at in names:
                    whole = prefix.sub(lambda found: self._prefixes[found[1]], cells[at])
                    cells[at] = _LABELLED_URI.sub(r"\1", whole)
        for at in (column.position for column in columns if column.role == "type"):
            kept = []
            for line, cells in rows:
                if type_in(cells[at]) in TYPES - {"concept"}:
                    name = next((cells[c.position] for c in columns if c.role == "prefLabel"), "")
                    self._log.leave_out("row", "with a collection or a scheme", name)
                    self._others |= {cells[c.position] for c in columns if c.role in _KEYS}
                else:
                    kept.append((line, cells))
            rows = kept
        return rows

    def _add_rows(self, columns: list[Column], rows: list[Row]) -> None:
        use = [column.position for column in columns if column.role == "use"]
        languages = [column.position for column in columns if column.role == "language"]
        outline = any(column.role == "depth" for column in columns)
        variants: dict[tuple[str, ...], list[Column]] = {}
        self._columns = read = [c for c in columns if c.role and c.role not in _PLACES]
        for entry in entries(self._where, columns, rows):
            if languages and entry.cells:
                if (said := tuple(entry.cells[at] for at in languages)) not in variants:
                    variants[said] = _in_languages(read, dict(zip(languages, said, strict=True)))
                self._columns = variants[said]
            if (
                use
                and entry.cells
                and (targets := [entry.cells[at] for at in use if entry.cells[at]])
            ):
                self._add_entry_term(entry, "\n".join(targets))
                continue
            self._add(entry)
            if labels := entry.labels or (outline and self._labels_of(entry)):
                label = labels[0][0]
                self._parents[label, entry.uri] |= {entry.parent} - {""}
                self._spellings[entry.parent, loosely(label)].setdefault(
                    label, f"line {entry.line}"
                )
        places = [column for column in columns if column.role in _PLACES]
        for variant in variants.values() or [read]:
            self._hold(places + variant)

    def source(self) -> Source:
        self._where = self._origin
        for line, uri, predicate, cell in self._links:
            self._skos.links(uri, predicate, self._targets(line, cell))
        for line, cell, label, language in self._entry_terms:
            for target in self._targets(line, cell):
                self._skos.text(target, ALTERNATIVE, label, language)
        self._settle_unlabelled()
        self._skos.warn("Columns with unknown names were left out", self._unread)
        self._skos.warn("Links to concepts that have no row were left out", self._unknown)
        self._skos.warn(
            "Labels that stand under several parents were each taken as one concept",
            [f'"{label}"' for (label, _), above in self._parents.items() if len(above) > 1],
            'To keep them apart, give them different labels, or ids in a column "id".',
        )
        self._skos.warn(
            "Labels that differ only in case, letter width or a full stop are separate concepts",
            [
                " / ".join(f'"{label}" on {line}' for label, line in lines.items())
                for lines in self._spellings.values()
                if len(lines) > 1
            ],
            "If they are one, spell them alike.",
        )
        held = self._held | ({(DEPRECATED, "")} if self._annif else set())
        annif_tsv = bool(self._first and self._first.annif and self._first.headerless)
        part = bool(self._first and self._first.part)
        layout = TableLayout(frozenset(held), self._annif, annif_tsv, part)
        return replace(self._skos.source({**self._prefixes, "local": MINTED}), layout=layout)

    def _hold(self, columns: list[Column]) -> None:
        """Note what these columns can say, for a later release."""
        held = self._held
        for column in columns:
            role, language = column.role, column.language
            if role == "id":
                held |= {(NOTATION, "")} if self._id_is_notation else set()
            elif role == "use":
                held |= {(ALTERNATIVE, language) for _, language in self._preferred}
            elif role in ("level", "category", "path"):
                held |= {(NOTATION, "") if column.coded else (PREFERRED, language), (BROADER, "")}
            elif role not in ("uri", "language", "type"):
                tag = "" if role in (*_LINKS, *_PREDICATES, "notation") else language
                held.add((_PREDICATES.get(role, SKOS + role), tag))

    def _checked(self, row: Row, width: int) -> Row:
        line, cells = row
        if len(cells) > width and any(cells[width:]):
            raise InputError(
                f"{self._where}, line {line}: this row has more cells than the header. "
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
        if entry.code:
            self._ids.add(entry.code, entry.uri)
            self._skos.text(entry.uri, NOTATION, entry.code)
        for column in self._columns if entry.cells else ():
            if cell := entry.cells[column.position]:
                if column.separator:
                    cell = "\n".join(filter(None, map(str.strip, cell.split(column.separator))))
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
        elif role in _KEYS:
            for name in lines_in(cell):
                self._ids.add(name, uri)
                if role != "uri" and (role != "id" or self._id_is_notation):
                    self._skos.text(uri, NOTATION, name)
        elif role.endswith("Label"):
            for label in lines_in(cell) if self._exported else labels_in(cell):
                self._skos.text(uri, SKOS + role, label, column.language)
        elif role == "deprecated":
            if cell.lower() in YES:
                self._skos.deprecate(uri)
            elif cell.lower() not in NO:
                raise self._error(entry.line, f'"{cell}" is neither yes nor no. Write one of them.')
        elif role in ("retired", "status"):
            if cell.lower() in RETIRED if role == "status" else cell.lower() not in NO:
                self._skos.deprecate(uri)
        else:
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
        return [(entry.cells[at], language) for at, _, language, *_ in named if entry.cells[at]]

    def _add_entry_term(self, entry: Entry, targets: str) -> None:
        for label, language in entry.labels or self._labels_of(entry):
            self._entry_terms.append((entry.line, targets, tidy(label), language))

    def _targets(self, line: int, cell: str) -> Iterator[str]:
        if (named := self._ids.exactly(cell)) and len(named) == 1:
            yield from named
            return
        for name in references_in(cell, self._find):
            if len(found := self._find(name)) > 1:
                raise self._error(
                    line, f'"{name}" could be any of {len(found)} concepts. Write the id.'
                )
            if name in self._others:
                continue
            if target := next(iter(found), None) or as_uri(name):
                yield target
            elif name.lower() not in NOTHING:
                self._unknown.append(f'"{name[:80]}" on line {line}')

    def _find(self, name: str) -> set[str]:
        if found := self._ids.exactly(name) or self._labels.exactly(name):
            return found
        if name.lower() in NOTHING:
            return set()
        whole_number = name.removesuffix(".0")  # as pandas writes a column with gaps
        return self._ids.find(name) or self._labels.find(name) or self._ids.find(whole_number)

    def _error(self, line: int, message: str) -> InputError:
        return InputError(f"{self._where}, line {line}: {message}")


def _in_languages(columns: list[Column], said: dict[int, str]) -> list[Column]:
    """A row's language is that of the next column, if that names one, or else of the first."""
    tags = {at: _tag(cell) for at, cell in said.items()}
    first = next(iter(tags.values()))
    return [c._replace(language=c.language or tags.get(c.position + 1) or first) for c in columns]


def _tag(cell: str) -> str:
    code, _, region = re.split("[,; ]", cell)[0].replace("_", "-").partition("-")
    language = language_tag(code)
    return f"{language}-{region}" if language and region.isalnum() else language
