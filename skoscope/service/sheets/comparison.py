"""The cells that people have changed in a sheet, judged against the export and against today."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.cells import unguarded
from skoscope.loaders.formats.autocorrections import ERROR_VALUES, is_autocorrection
from skoscope.loaders.formats.edited_sheet import (
    LINKS,
    TEXTS,
    EditedSheet,
    Heading,
    SheetRow,
    values_in,
)
from skoscope.loaders.formats.table_facts import cell_text
from skoscope.loaders.formats.values import NO, YES, references_in
from skoscope.loaders.skos.labels import NOTES
from skoscope.loaders.writers.spreadsheet import concept_table
from skoscope.model.language_tags import language_code
from skoscope.model.sheets import RowProblem
from skoscope.model.texts import tidy
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.wording import counted, listed
from skoscope.service.edits.conventions import conventions_of
from skoscope.service.edits.labels import valid_tag
from skoscope.service.sheets.link_targets import LinkTargets
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

DEPRECATED = Heading("deprecated")
_QUOTED = 80  # characters of a value in a message

Cells = dict[Heading, str]
"""A concept's row in an export, without its empty cells."""


class Cell(NamedTuple):
    removed: list[str]
    added: list[str]
    """In a column of links, each is a URI or stands for a new row."""


@dataclass(frozen=True)
class ChangedRow:
    number: int
    uri: str
    """Empty for a new concept."""
    cells: dict[Heading, Cell]
    today: Cells = field(default_factory=dict)


class Comparison:
    """`exported_from` gives each row the revision that it is compared with."""

    def __init__(
        self, session: Session, sheet: EditedSheet, latest: Revision, exported_from: list[int]
    ) -> None:
        self.problems = list(sheet.problems)
        self.warnings = list(sheet.warnings)
        self.rows: list[ChangedRow] = []
        self._latest = latest
        self._autocorrected: list[str] = []
        rows = [
            row._replace(uri=latest.names.uri(row.uri)) if row.uri else row for row in sheet.rows
        ]
        uris = pa.array([row.uri for row in rows], pa.string())
        tables = {
            number: _exported(session.revision(latest.name, number), uris)
            for number in {*exported_from} - {latest.entry.number}
        }
        today = tables[latest.entry.number] = _exported(latest, uris)
        known = {heading for table in tables.values() for heading in table.headings}
        self._columns = self._headed(sheet, known, session)

        differing = []
        for row, number in zip(rows, exported_from, strict=True):
            then, now = tables[number].rows.get(row.uri), today.rows.get(row.uri)
            if row.uri and then is None and now is None:
                self._refuse(
                    row,
                    f'"{latest.name}" has no concept <{row.uri[:200]}>. Correct the URI, or leave '
                    "it empty to make a new concept.",
                )
            elif cells := self._differing(row, then or {}):
                differing.append((row, number, then or {}, now, cells))
        self.targets = LinkTargets(latest, [(row, cells) for row, *_, cells in differing])
        for row, number, then, now, cells in differing:
            self._compare(row, number, then, now, cells)
        if self._autocorrected:
            self.warnings.append(
                f"{counted(len(self._autocorrected), 'value')} seem to have been altered by the "
                f"spreadsheet program, and stay as they were: {listed(self._autocorrected, 3)}. "
                "An export as .xlsx avoids this."
            )

    def _headed(
        self, sheet: EditedSheet, known: Collection[Heading], session: Session
    ) -> dict[Heading, list[int]]:
        """The columns, with their languages as the thesaurus writes them."""
        spellings = {(role, tag.lower()): tag for role, tag in known}
        columns: dict[Heading, list[int]] = defaultdict(list)
        for heading, positions in sheet.columns.items():
            role, tag = heading
            try:
                if (role, tag.lower()) in spellings:
                    tag = spellings[role, tag.lower()]
                elif tag:
                    tag = conventions_of(session, self._latest).tag(valid_tag(tag))
                    tag = language_code(tag) if role in NOTES else tag
                elif role in TEXTS and (languages := self._latest.thesaurus.languages):
                    raise InputError(
                        f'The column "{role}" names no language. Head it like {role}@'
                        f"{languages[0]}, or give it another name to have it left out."
                    )
            except InputError as error:
                self.problems.append(RowProblem(sheet.header_row, str(error)))
            else:
                columns[Heading(role, tag)] += positions
        return columns

    def _differing(self, row: SheetRow, then: Cells) -> dict[Heading, list[str]]:
        """The values of each cell that is not letter for letter as it was exported."""
        found, cells = {}, row.cells
        for heading, at in self._columns.items():
            cell = cells[at[0]] if len(at) == 1 else "\n".join(unguarded(cells[n]) for n in at)
            if cell != then.get(heading, ""):
                found[heading] = values_in(unguarded(cell))
        return found

    def _compare(
        self,
        row: SheetRow,
        number: int,
        then: Cells,
        now: Cells | None,
        cells: dict[Heading, list[str]],
    ) -> None:
        changed = {}
        for heading, values in cells.items():
            old = _keyed(values_in(then.get(heading, "")))
            try:
                new = self._meant(row, heading, values, old)
            except InputError as error:
                self._refuse(row, f"{heading}: " + str(error))
                continue
            current = old if now is then else _keyed(values_in((now or {}).get(heading, "")))
            if new.keys() == old.keys() or (now and new.keys() == current.keys()):
                continue
            if row.uri and (now is None or (DEPRECATED in now and DEPRECATED not in then)):
                fate = "deleted" if now is None else "deprecated"
                message = f"This concept was {fate} after revision {number}. Remove the row."
                self._refuse(row, message, conflict=True)
            elif current.keys() != old.keys():
                self._refuse(
                    row,
                    f"{heading} was changed both in the sheet and here, after revision {number}. "
                    f"It was {self._quoted(heading, old)}, is {self._quoted(heading, current)} "
                    f"here, and is {self._quoted(heading, new)} in the sheet. Put either of the "
                    f"first two in the cell, or write {self._latest.entry.number} as the row's "
                    "revision to let the whole row count.",
                    conflict=True,
                )
            else:
                removed = [value for key, value in current.items() if key not in new]
                changed[heading] = Cell(removed, [v for key, v in new.items() if key not in old])
        if changed:
            self.rows.append(ChangedRow(row.number, row.uri, changed, now or {}))

    def _meant(
        self, row: SheetRow, heading: Heading, values: list[str], old: dict[str, str]
    ) -> dict[str, str]:
        """A cell's values as an export would have them."""
        if heading == DEPRECATED:
            said = " ".join(values).lower()
            if said and said not in YES | NO:
                raise InputError(f'"{said[:_QUOTED]}" is neither yes nor no. Write one of them.')
            return {"true": "true"} if said in YES else {}
        if heading.role in LINKS:
            names = [name for value in values for name in self.targets.names_in(value)]
            targets = (old.get(name) or self.targets.find(name) for name in names)
            return {target: target for target in targets}
        if heading.role in MAPPINGS:
            uris = (uri for value in values for uri in references_in(value, old.__contains__))
            return _keyed([old.get(uri) or self._latest.names.uri(uri) for uri in uris])
        new = _keyed(values)
        lost = [key for key in old if key not in new]
        for key in [key for key in new if key not in old]:
            if key in ERROR_VALUES:
                raise InputError(
                    f"The spreadsheet program has put {key} here. Type the text again, with an "
                    "apostrophe before it if it starts with =, + or -."
                )
            if original := next((text for text in lost if is_autocorrection(text, key)), None):
                self._autocorrected.append(f'"{original}" became "{key}" on row {row.number}')
                new[original] = old[original]
                del new[key]
        return new

    def _quoted(self, heading: Heading, values: dict[str, str]) -> str:
        texts = map(self.targets.label, values.values()) if heading.role in LINKS else values
        return listed([f'"{t[:_QUOTED]}{"…" * (len(t) > _QUOTED)}"' for t in texts], 10) or "empty"

    def _refuse(self, row: SheetRow, message: str, conflict: bool = False) -> None:
        self.problems.append(RowProblem(row.number, message, conflict))


class _Export(NamedTuple):
    headings: list[Heading]
    rows: dict[str, Cells]


def _exported(revision: Revision, uris: pa.Array) -> _Export:
    """These concepts' rows, as export writes them."""
    table = concept_table(revision.thesaurus, revision.statements)
    table = table.filter(pc.is_in(table["uri"], uris))
    headings = [Heading.exported(name) for name in table.column_names[1:]]
    rows: list[Cells] = [{} for _ in range(len(table))]
    for heading, column in zip(headings, table.columns[1:], strict=True):
        for cells, cell in zip(rows, column.to_pylist(), strict=True):
            if cell:
                cells[heading] = cell
    return _Export(headings, dict(zip(table["uri"].to_pylist(), rows, strict=True)))


def _keyed(values: list[str]) -> dict[str, str]:
    """By what is left of each when spacing and the way to write accents do not count."""
    return {cell_text(tidy(value)): value for value in values}
