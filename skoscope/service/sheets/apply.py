"""Applying a sheet: as one revision, as proposals, or only to see what it would change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from skoscope.errors import ForbiddenError, InputError
from skoscope.loaders.files import extension
from skoscope.loaders.formats.edited_sheet import LINKS, EditedSheet, read_edited_sheet
from skoscope.loaders.tables import TABLE_EXTENSIONS, UNREAD_SPREADSHEETS
from skoscope.model.edits import Create, Edit
from skoscope.model.messages import with_options
from skoscope.model.proposals import Queued, Suggestion
from skoscope.model.results import Result
from skoscope.model.sheets import REVISION, CellChange, RowProblem, refusal
from skoscope.model.thesaurus import Concept
from skoscope.model.wording import counted, listed
from skoscope.service.edits.concepts import orphaned_subjects
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.plan import refusals
from skoscope.service.proposals.propose import propose_many, require_languages
from skoscope.service.sheets.comparison import Comparison
from skoscope.service.sheets.link_targets import new_row
from skoscope.service.sheets.row_edits import RowEdits
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.session import Location, Session


@dataclass(frozen=True)
class AppliedSheet(Result, table="changes"):
    thesaurus: str
    revision: int
    """The new one if `saved`, and otherwise the latest."""
    saved: bool
    based_on: int
    """The revision that the rows were compared with; the oldest, if they name several."""
    reason: str
    rows: int
    changed_rows: int
    """Including the `new_rows`."""
    new_rows: int
    changes: tuple[CellChange, ...]
    created: tuple[Concept, ...] = ()
    queued: Queued | None = None
    warnings: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = field(default=(), repr=False)
    """What makes the changes, for `preview`."""


def is_sheet(file: Location) -> bool:
    return extension(Path(file)) in (*TABLE_EXTENSIONS, *UNREAD_SPREADSHEETS)


def apply_sheet(
    session: Session,
    file: Location,
    *,
    sheet: str | None = None,
    dry_run: bool = False,
    propose: bool = False,
    allow_duplicate: bool = False,
    reason: str = "",
    author: str | None = None,
    based_on: int | None = None,
    languages: Sequence[str] = (),
    thesaurus: str | None = None,
) -> AppliedSheet:
    """Make the changes that people have made in an exported table, all of them or none.

    Absent rows and columns change nothing, and a row without a URI is a new concept. The sheet
    is compared with the revision `based_on`, or else with the one that its last column names.
    With `propose`, each changed concept becomes a proposal. With `languages`, only texts in those
    may change.
    """
    read = read_edited_sheet(Path(file), sheet)
    name = _thesaurus(session, read, thesaurus, based_on)
    if dry_run or propose:
        trial = _Trial(session, read, name, based_on, allow_duplicate, languages)
        result = trial.result(reason)
        if dry_run or not result.edits:
            return result
        queued = propose_many(
            session,
            trial.suggestions(reason),
            source="sheet",
            author=author,
            based_on=result.revision,
            tried=True,
            thesaurus=name,
        )
        return replace(result, queued=queued, warnings=(*result.warnings, *queued.warnings))
    results: list[AppliedSheet] = []

    def prepare() -> Commit:
        trial = _Trial(session, read, name, based_on, allow_duplicate, languages)
        created = tuple(Concept(*new) for new in trial.draft.created.items())
        results.append(replace(trial.result(reason), created=created))
        return Commit(trial.draft.change(), reason=results[-1].reason, author=author)

    revision, change = session.commit(name, prepare)
    return replace(results[-1], revision=revision.entry.number, saved=bool(change))


def _thesaurus(session: Session, read: EditedSheet, asked: str | None, based_on: int | None) -> str:
    """Revisions are counted for each thesaurus, so another's numbers mean nothing here."""
    named = sorted({row.stamp.thesaurus for row in read.rows if row.stamp} - {""})
    own = named[0] if len(named) == 1 and session.record.latest(named[0]) else None
    name = session.entry(asked or own, based_on).thesaurus
    if based_on is None and (others := [f'"{other}"' for other in named if other != name]):
        raise InputError(
            f'{read.name} was exported from {listed(others)}, not from "{name}". '
            + with_options("To apply it anyway, name the revision that it matches with {based_on}.")
        )
    return name


class _Trial:
    """A sheet's changes, carried out on the latest revision. It raises all errors as one."""

    def __init__(
        self,
        session: Session,
        sheet: EditedSheet,
        name: str,
        based_on: int | None,
        allow_duplicate: bool,
        languages: Sequence[str],
    ) -> None:
        latest = session.revision(name)
        self._sheet, self._warnings = sheet, list[str]()
        self._bases = self._exported_from(latest.entry.number, based_on)
        self._compared = compared = Comparison(session, sheet, latest, self._bases)
        language = next(iter(latest.thesaurus.languages), "")
        self._made = made = RowEdits(compared.rows, language, allow_duplicate)
        self.draft = Draft(session, latest)
        problems = [
            *compared.problems,
            *made.problems,
            *self._forbidden(languages),
            *self._refused(),
        ]
        if problems:
            raise refusal(sheet.name, problems)

    def _exported_from(self, latest: int, based_on: int | None) -> list[int]:
        """For each row, the revision that it is compared with."""
        sheet = self._sheet
        named = {row.stamp.revision for row in sheet.rows if row.stamp}
        if based_on is not None:
            return [based_on] * len(sheet.rows)
        if unknown := sorted(number for number in named if not 1 <= number <= latest):
            raise InputError(
                f"{sheet.name} names revision {unknown[0]}, but the latest is {latest}. "
                + with_options("Name the revision that it was exported from with {based_on}.")
            )
        if not named and latest > 1 and any(row.uri for row in sheet.rows):
            self._warnings.append(
                f'{sheet.name} has no column "{REVISION}", so it was compared with the latest '
                "revision, and takes back what was changed here in its cells since the export. "
                + with_options("To keep that, name the exported revision with {based_on}.")
            )
        oldest = min(named, default=latest)
        return [row.stamp.revision if row.stamp else oldest for row in sheet.rows]

    def _forbidden(self, languages: Sequence[str]) -> Iterator[RowProblem]:
        for row, column, edit in self._made.edits if languages else ():
            try:
                require_languages([edit], languages)
            except ForbiddenError:
                allowed = listed(languages, 20, "or")
                yield RowProblem(
                    row, f"{column}: You may change only existing concepts' texts in {allowed}."
                )

    def _refused(self) -> Iterator[RowProblem]:
        made = self._made.edits
        cells = (
            cell for row in self._compared.rows for h, cell in row.cells.items() if h.role in LINKS
        )
        self.draft.read({uri for cell in cells for uri in (*cell.removed, *cell.added)})
        found = list(refusals(self.draft, [each.edit for each in made])) if made else []
        failed = {position for _, position, _ in found}
        creations = [
            e.row for at, e in enumerate(made) if type(e.edit) is Create and at not in failed
        ]
        rows = dict(zip(self.draft.created, creations, strict=False))
        rows |= {row.uri: row.number for row in self._compared.rows}
        unmade = {made[at].row for at in failed if at is not None and type(made[at].edit) is Create}
        waiting = {row for row, needed in self._made.needs if needed in unmade}
        for error, position, concepts in found:
            if position is None:
                row = next((rows[uri] for uri in concepts if uri in rows), made[0].row)
                yield RowProblem(row, str(error))
                continue
            row, column, edit = made[position]
            if type(edit) is Create and (row not in waiting or row == min(unmade)):
                yield RowProblem(row, str(error))
            elif row not in unmade | waiting:  # or the error only follows from another
                yield RowProblem(row, f"{column}: " + str(error))

    def result(self, reason: str) -> AppliedSheet:
        entry, rows = self.draft.revision.entry, self._compared.rows
        new = sum(not row.uri for row in rows)
        parts = [f"{counted(len(rows) - new, 'concept')} changed"] * (len(rows) > new)
        parts += [f"{counted(new, 'concept')} created"] * bool(new)
        return AppliedSheet(
            thesaurus=entry.thesaurus,
            revision=entry.number,
            saved=False,
            based_on=min(self._bases, default=entry.number),
            reason=reason or f"Apply {self._sheet.name}: {listed(parts) or 'no change'}",
            rows=len(self._sheet.rows),
            changed_rows=len(rows),
            new_rows=new,
            changes=tuple(self._changes()),
            warnings=(
                *(self._warnings if rows else ()),
                *self._compared.warnings,
                *orphaned_subjects(self.draft),
            ),
            edits=tuple(each.edit for each in self._made.edits),
        )

    def _changes(self) -> Iterator[CellChange]:
        label = self._compared.targets.label
        for row in self._compared.rows:
            own = label(row.uri or new_row(row.number))
            for heading, cell in row.cells.items():
                removed, added = (
                    tuple(map(label, values) if heading.role in LINKS else values)
                    for values in cell
                )
                yield CellChange(row.number, row.uri or None, own, str(heading), removed, added)

    def suggestions(self, reason: str) -> Iterator[Suggestion]:
        """One for each row, but rows that need each other go together."""
        together: dict[int, set[int]] = {row.number: {row.number} for row in self._compared.rows}
        for pair in self._made.needs:
            small, large = sorted((together[row] for row in pair), key=len)
            if small is not large:
                large |= small
                together.update(dict.fromkeys(small, large))
        groups: dict[int, list[Edit]] = defaultdict(list)
        for row, _, edit in self._made.edits:
            groups[id(together[row])].append(edit)
        for rows in together.values():
            if edits := groups.pop(id(rows), None):
                place = f"{self._sheet.name}, row{'s' * (len(rows) > 1)} "
                place += listed([str(row) for row in sorted(rows)])
                evidence = {"file": self._sheet.name, "rows": sorted(rows)}
                yield Suggestion(edits, reason or f"From {place}", evidence)
