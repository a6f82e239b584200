"""What a thesaurus becomes by its next release: a whole file, or a table that changes a part."""

from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError, UnrelatedError
from skoscope.loaders.formats.builder import MINTED
from skoscope.loaders.formats.table_facts import (
    Fact,
    TableDifference,
    table_difference,
    uri_aliases,
)
from skoscope.loaders.lookup import Lookup, among, apart_from, strings, union
from skoscope.loaders.rdf.terms import RELATIVE_BASE
from skoscope.loaders.skos.interpreting import interpret
from skoscope.loaders.skos.labels import label_literals
from skoscope.loaders.skos.outline import outline_of
from skoscope.loaders.skos.settings import Settings
from skoscope.model.messages import with_options
from skoscope.model.source import Source, TableLayout
from skoscope.model.statements import NO_CHANGE, Change, Statements, rows_in
from skoscope.model.thesaurus import LabelKind, Thesaurus
from skoscope.model.vocabulary import LOCAL
from skoscope.model.wording import counted
from skoscope.service.thesauri.merge.conflicts import Choices, MergeConflict
from skoscope.service.thesauri.merge.ordered_lists import ChangedLists
from skoscope.service.thesauri.merge.repairs import repaired, without_closure
from skoscope.service.thesauri.merge.three_way import merge
from skoscope.service.thesauri.table_changes import table_change
from skoscope.storage.history import History, RevisionEntry

_LEAST_SHARE = 1 / 4


@dataclass(frozen=True)
class NewRelease:
    statements: Statements
    released: Change
    """How the release differs from the one before."""
    conflicts: tuple[MergeConflict, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Base:
    """A state of the thesaurus that a table may have been made from."""

    statements: Statements
    thesaurus: Thesaurus
    difference: TableDifference
    later: Change
    """What has been changed here since."""


class StoredThesaurus:
    """A thesaurus as the record has it: the release that was last loaded, and the local edits."""

    def __init__(self, record: History, latest: RevisionEntry) -> None:
        self._record, self._name = record, latest.thesaurus
        self.statements = record.statements(latest)
        self._local = record.departure(latest)
        self._release = self._local.inverse().applied_to(self.statements)

    @cached_property
    def thesaurus(self) -> Thesaurus:
        return interpret(self.statements, self._name)[0]

    def after(self, source: Source, origin: str, choices: Choices, replace: bool) -> NewRelease:
        """With `replace`, the source is the whole release, whatever it holds."""
        released = Change.between(self._release, source.statements)
        if not released:
            return NewRelease(self.statements, released)
        if not replace:
            if source.layout and source.layout.part:
                raise InputError(
                    f'{origin} is only a part of "{self._name}", and as a new release would drop '
                    "the other concepts. To take in its changes, use: edit apply"
                )
            uris = self.thesaurus.uris
            _require_overlap(source.statements, uris, self._release, origin, self._name)
            if source.layout:
                return self._after_table(source.statements, source.layout, choices)
        if source.cut_short and len(released.removed):
            raise InputError(
                f'{origin} is cut short, and as a new release of "{self._name}" would drop what it '
                "lacks. " + with_options("Fetch it again, or load an excerpt under another {name}.")
            )
        after, conflicts = _merged(source.statements, released, self._local, choices)
        return NewRelease(after, released, conflicts)

    def _after_table(self, table: Statements, layout: TableLayout, choices: Choices) -> NewRelease:
        """A table that shows local edits was exported after them, and is local work itself."""

        def based_on(statements: Statements, later: Change) -> _Base:
            same = statements is self.statements
            thesaurus = self.thesaurus if same else interpret(statements, self._name)[0]
            difference = table_difference(table, layout, thesaurus, statements)
            return _Base(statements, thesaurus, difference, later)

        base = release = latest = based_on(self.statements, NO_CHANGE)
        if not latest.difference:
            return NewRelease(self.statements, NO_CHANGE)
        edits = Change(*map(_without_settings, (self._local.added, self._local.removed)))
        if edits:
            base = release = based_on(edits.inverse().applied_to(self.statements), edits)
            if entry := self._last_to_add(latest.difference.kept - release.difference.kept):
                later = self._record.since(self._name, entry.number)
                shown = based_on(self._record.statements(entry), later) if later else latest
                base = min(release, shown, key=lambda base: len(base.difference))
        change, warnings = table_change(base.difference, base.thesaurus, base.statements)
        after, conflicts = _merged(change.applied_to(base.statements), change, base.later, choices)
        local = base is not release or not release.difference.is_within(latest.difference)
        return NewRelease(after, NO_CHANGE if local else change, conflicts, tuple(warnings))

    def _last_to_add(self, facts: set[Fact]) -> RevisionEntry | None:
        pairs = {frozenset((fact.uri, fact.value)) for fact in facts}
        for number in self._record.mentioning(self._name, {fact.uri for fact in facts}):
            if facts and (entry := self._record.numbered(self._name, number)):
                added = rows_in(self._record.change(entry).added)
                if any(frozenset((row[0], row[2])) in pairs for row in added):
                    return entry
        return None


def _merged(
    release: Statements, released: Change, local: Change, choices: Choices
) -> tuple[Statements, tuple[MergeConflict, ...]]:
    if not local:
        return release, ()
    lists = ChangedLists(release, released, local)
    theirs, ours = (without_closure(lists.left_out_of(side)) for side in (released, local))
    after, conflicts = merge(release, theirs, ours, choices)
    return repaired(lists.merged_into(after), release, released, local), tuple(conflicts)


def _without_settings(statements: Statements) -> Statements:
    return statements.filter(pc.not_equal(statements["subject"], LOCAL))


def _require_overlap(
    given: Statements, uris: pa.Array, release: Statements, origin: str, name: str
) -> None:
    """`uris` are the thesaurus's concepts. Those that its `release` lacks were created here.

    A URI that was made from an id or a relative IRI may be the same by chance, as two tables both
    count from 1. Such a concept is shared only if it also keeps a label.
    """
    held, file = Lookup(release), Lookup(given)
    uris = among(uris, held.subjects)
    same = among(uris, file.subjects)
    made = same.filter(pc.or_(pc.starts_with(same, MINTED), pc.starts_with(same, RELATIVE_BASE)))
    if len(made):
        alike = _labels(held).join(_labels(file), ["subject", "text"], join_type="left semi")
        same = apart_from(same, apart_from(made, alike["subject"].unique()))
    aliases = uri_aliases(apart_from(uris, same).to_pylist())
    renamed = among(strings(aliases), file.subjects)
    if (shared := len(union(same, renamed))) < _LEAST_SHARE * len(uris):
        outline_of(file, Settings(), origin)  # if it has no concept at all, that is the fault
        raise UnrelatedError(
            f"{origin} has {f'only {shared:,}' if shared else 'none'} of the "
            f'{counted(len(uris), "concept")} of "{name}", so it was not loaded as a new '
            "release. "
            + with_options("If it is another thesaurus, load it under another {name}. ")
            + f'To put it in the place of "{name}", '
            + with_options("use {replace}.")
        )


def _labels(lookup: Lookup) -> pa.Table:
    labels = pa.concat_tables(label_literals(lookup, kind) for kind in LabelKind)
    texts = pc.utf8_lower(pc.utf8_trim_whitespace(labels["object"]))
    return pa.table({"subject": labels["subject"], "text": texts})
