"""From a sheet's changed cells to edits, in an order in which each finds what it needs."""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from skoscope.loaders.formats.edited_sheet import LINKS, Heading, values_in
from skoscope.loaders.skos.labels import LABELS, NOTES
from skoscope.model import edits
from skoscope.model.edits import Edit
from skoscope.model.language_tags import covers
from skoscope.model.sheets import RowProblem
from skoscope.model.texts import tidy
from skoscope.model.thesaurus import MAPPINGS
from skoscope.service.edits.labels import text_key
from skoscope.service.sheets.comparison import DEPRECATED, Cell, ChangedRow
from skoscope.service.sheets.link_targets import new_row

_KINDS = {role: kind.name.lower() for kind, role in LABELS.items()}
_BROADER, _RELATED, _REPLACED_BY = (Heading(role) for role in LINKS)
_UNCHANGED = Cell([], [])


class RowEdit(NamedTuple):
    row: int
    column: Heading
    edit: Edit


class RowEdits:
    """A new concept has no URI until it is made, so the edits name it by a label."""

    def __init__(self, rows: list[ChangedRow], language: str, allow_duplicate: bool) -> None:
        self.edits: list[RowEdit] = []
        self.problems: list[RowProblem] = []
        self.needs: list[tuple[int, int]] = []
        """Pairs of rows, of which the first cannot be applied without the second."""
        self._language, self._allow_duplicate = language, allow_duplicate
        self._new = {new_row(row.number): row for row in rows if not row.uri}
        self._names: dict[str, str | None] = {}
        """Of the new concepts made so far: a label that no other new concept has."""
        self._related: set[tuple[frozenset[str], bool]] = set()
        self._bearers: dict[str, set[int]] = defaultdict(set)
        for row in self._new.values():
            for _, text in _preferred(row):
                self._bearers[tidy(text)].add(row.number)

        held = [row for row in rows if row.uri]
        for row in held:
            self._describe(row, row.uri)
        for row in self._parents_first():
            self._create(row)
        for row in rows:
            self._link(row)
        for row in held:
            self._retire(row)
        self._note_passed_labels(rows)

    def _add(self, row: ChangedRow, column: Heading, *made: Edit) -> None:
        self.edits += [RowEdit(row.number, column, edit) for edit in made]

    def _refuse(self, row: ChangedRow, message: str) -> None:
        self.problems.append(RowProblem(row.number, message))

    def _describe(self, row: ChangedRow, concept: str, made_with: Heading | None = None) -> None:
        """Removals come first, since a text may move from one column to another."""
        for heading, cell in row.cells.items():
            self._add(row, heading, *self._removals(row, heading, cell))
        for heading, cell in row.cells.items():
            if heading.role in NOTES and len(cell.removed) == len(cell.added) == 1:
                continue
            added = cell.added[1:] if heading == made_with else cell.added
            self._add(row, heading, *self._additions(concept, heading, added))

    def _removals(self, row: ChangedRow, heading: Heading, cell: Cell) -> Iterator[Edit]:
        (role, tag), uri = heading, row.uri
        for text in cell.removed:
            if role in NOTES and len(cell.removed) == len(cell.added) == 1:
                yield edits.SetNote(uri, cell.added[0], tag, role, old_text=text)
            elif role in NOTES:
                yield edits.RemoveNote(uri, tag, role, text)
            elif role == "notation":
                yield edits.RemoveNotation(uri, text)
            elif role in _KINDS or role in MAPPINGS:
                yield from self._removal_from_one_column(row, heading, text)

    def _removal_from_one_column(
        self, row: ChangedRow, heading: Heading, text: str
    ) -> Iterator[Edit]:
        """One edit takes a URI from all mappings, or a label from en-GB as well as from en.

        So it is put back where it is to stay.
        """
        family = MAPPINGS if heading.role in MAPPINGS else (heading.role,)
        holders = [
            other
            for other, cell in row.today.items()
            if other.role in family and text in cell and text in values_in(cell)
        ]
        losers = [other for other in holders if text in row.cells.get(other, _UNCHANGED).removed]
        widest = min((o for o in losers if covers(o.tag, heading.tag)), key=lambda o: len(o.tag))
        if heading != widest:
            return
        if family is MAPPINGS:
            yield edits.RemoveMapping(row.uri, text)
        else:
            yield edits.RemoveLabel(row.uri, text, heading.tag, _KINDS[heading.role])
        for other in holders:
            if other not in losers and covers(heading.tag, other.tag):
                yield from self._additions(row.uri, other, [text])

    def _additions(self, concept: str, heading: Heading, texts: list[str]) -> Iterator[Edit]:
        role, tag = heading
        for text in texts:
            if role in _KINDS:
                repeatable = self._allow_duplicate and role == "prefLabel"
                yield edits.AddLabel(concept, text, tag, _KINDS[role], repeatable)
            elif role in NOTES:
                yield edits.AddNote(concept, text, tag, role)
            elif role == "notation":
                yield edits.AddNotation(concept, text)
            elif role in MAPPINGS:
                yield edits.AddMapping(concept, text, role)

    def _parents_first(self) -> list[ChangedRow]:
        parents = {
            name: [up for up in row.cells.get(_BROADER, _UNCHANGED).added if up in self._new]
            for name, row in self._new.items()
        }
        while True:
            sorter = TopologicalSorter[str](dict.fromkeys(parents, ()))
            for name, above in parents.items():
                sorter.add(name, *above)
            try:
                return [self._new[name] for name in sorter.static_order()]
            except CycleError as error:
                cycle = error.args[1]
                message = f"broader: That would make a cycle: {' > '.join(cycle)}. Remove a link."
                self._refuse(self._new[cycle[1]], message)
                parents[cycle[1]].remove(cycle[0])

    def _create(self, row: ChangedRow) -> None:
        if DEPRECATED in row.cells or _REPLACED_BY in row.cells:
            self._refuse(row, "A new concept cannot be deprecated. Give the row its URI.")
        labels = sorted(_preferred(row), key=lambda label: not covers(self._language, label[0].tag))
        if not labels:
            self._refuse(row, "This row has no URI, so it is a new concept. Give it a prefLabel.")
            return
        heading, label = labels[0]
        above = (self._name(row, up) for up in row.cells.get(_BROADER, _UNCHANGED).added)
        parents = tuple(filter(None, above))
        self._add(
            row, heading, edits.Create(label, parents, heading.tag, None, self._allow_duplicate)
        )
        self._describe(row, tidy(label), heading)
        own = (tidy(text) for _, text in labels if len(self._bearers[tidy(text)]) == 1)
        self._names[new_row(row.number)] = next(own, None)

    def _name(self, row: ChangedRow, target: str) -> str | None:
        """None for a new concept that is refused, or that no label tells from the others."""
        if target not in self._new:
            return target
        other = self._new[target].number
        self.needs.append((row.number, other))
        if target in self._names and not self._names[target]:
            self._refuse(
                row,
                f"The new concept of row {other} has the same label as another. Apply the sheet "
                "without this link first, and then export it again.",
            )
        return self._names.get(target)

    def _link(self, row: ChangedRow) -> None:
        if row.uri:
            removed, added = row.cells.get(_BROADER, _UNCHANGED)
            parents = list(filter(None, (self._name(row, target) for target in added)))
            if len(removed) == len(parents) == 1:
                self._add(row, _BROADER, edits.Move(row.uri, parents[0], removed[0]))
            else:
                self._add(row, _BROADER, *(edits.AddParent(row.uri, up) for up in parents))
                self._add(row, _BROADER, *(edits.RemoveParent(row.uri, up) for up in removed))
        own = row.uri or new_row(row.number)
        for adding, targets in enumerate(row.cells.get(_RELATED, _UNCHANGED)):
            for target in targets:
                link = frozenset((own, target)), bool(adding)  # it may be in both of its rows
                concept, other = self._name(row, own), self._name(row, target)
                if link not in self._related and concept and other:
                    self._related.add(link)
                    kind = edits.AddRelated if adding else edits.RemoveRelated
                    self._add(row, _RELATED, kind(concept, other))

    def _retire(self, row: ChangedRow) -> None:
        status, replacements = (row.cells.get(h, _UNCHANGED) for h in (DEPRECATED, _REPLACED_BY))
        names = list(filter(None, (self._name(row, target) for target in replacements.added)))
        if status.removed:
            self._refuse(
                row, "deprecated: A sheet cannot bring a concept back. Undo its deprecation."
            )
        elif names and not status.added and DEPRECATED not in row.today:
            self._refuse(row, 'replacedBy: Write "true" in the column "deprecated" too.')
        else:
            if status.added:
                self._add(
                    row, DEPRECATED, edits.Deprecate(row.uri, names.pop(0) if names else None)
                )
            for kind, others in (
                (edits.RemoveReplacement, replacements.removed),
                (edits.AddReplacement, names),
            ):
                self._add(row, _REPLACED_BY, *(kind(row.uri, other) for other in others))

    def _note_passed_labels(self, rows: list[ChangedRow]) -> None:
        """A concept can take another's preferred label only once that has given it up."""
        given_up = {
            text_key(text): row.number
            for row in rows
            for heading, cell in row.cells.items()
            for text in cell.removed
            if heading.role == "prefLabel"
        }
        for row in rows if given_up else ():
            keys = (text_key(text) for _, text in _preferred(row))
            self.needs += [(row.number, given_up[key]) for key in keys if key in given_up]


def _preferred(row: ChangedRow) -> list[tuple[Heading, str]]:
    """The preferred labels that the row adds."""
    cells = row.cells.items()
    return [(h, text) for h, cell in cells if h.role == "prefLabel" for text in cell.added]
