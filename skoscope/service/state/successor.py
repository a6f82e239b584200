"""The revision that follows from another by a change."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
import pyarrow as pa

from skoscope.cypher.branches import followed_hierarchy
from skoscope.cypher.differences import Patch, wanted_nodes
from skoscope.cypher.levels import embedded_hierarchy
from skoscope.loaders.skos.interpreting import interpret
from skoscope.loaders.skos.reinterpreting import compared, reinterpreted
from skoscope.model.splicing import GONE, Spliced
from skoscope.model.statement_index import StatementIndex
from skoscope.model.statements import Change
from skoscope.service.state.revision import Revision
from skoscope.storage.history import History, RevisionEntry

if TYPE_CHECKING:
    from skoscope.cypher.remote import Neo4jGraph

FAR_BEHIND = 200
"""Revisions. The cache is written at least this often."""


def leads_to(record: History, earlier: RevisionEntry, latest: RevisionEntry) -> bool:
    """Whether a few edits, or none, are all that lies between the two."""
    if not 0 <= (behind := latest.number - earlier.number) <= FAR_BEHIND:
        return False
    *between, first = record.entries(latest.thesaurus, behind + 1)
    return earlier == latest or (first == earlier and all(e.kind != "load" for e in between))


@dataclass(frozen=True, eq=False)
class Step:
    before: Revision
    after: Revision
    spliced: Spliced | None
    """None where everything was computed afresh."""

    @classmethod
    def of(
        cls, before: Revision, entry: RevisionEntry, index: StatementIndex, changes: list[Change]
    ) -> Self:
        """`index` holds the statements after the changes."""
        changed = pa.concat_tables(part for one in changes for part in (one.added, one.removed))
        if not (spliced := reinterpreted(before.thesaurus, index, changed, before.name)):
            thesaurus, _ = interpret(index.statements, before.name)
            spliced = compared(before.thesaurus, thesaurus, index, changed)
        if spliced:
            hierarchy = followed_hierarchy(before.thesaurus, before.hierarchy, spliced)
            after = before.successor(entry, spliced, hierarchy, index)
        else:
            same = thesaurus.uris == before.thesaurus.uris
            same = same and thesaurus.broader == before.thesaurus.broader
            hierarchy = before.hierarchy if same else embedded_hierarchy(thesaurus)
            after = Revision(entry, thesaurus, hierarchy, index)
        return cls(before, after, spliced)

    @classmethod
    def edited(cls, before: Revision, entry: RevisionEntry, change: Change) -> Self:
        """The change must add only what is missing, and remove only what is there."""
        return cls.of(before, entry, before.statement_index.changed(change), [change])

    @classmethod
    def recorded(cls, record: History, before: Revision, latest: RevisionEntry) -> Self:
        """Through the changes that others have recorded. The thesaurus must be locked."""
        name, number = before.name, before.entry.number
        index = before.statement_index.changed(record.between(before.entry, latest))
        changes = [record.change(entry) for entry in record.entries(name, latest.number - number)]
        return cls.of(before, latest, index, changes)

    def write(self, graph: "Neo4jGraph") -> None:
        """Write the touched nodes. Failing that, all that differs."""
        after = self.after
        if not (self.spliced and graph.patch(_patch(self.before, after, self.spliced))):
            graph.push(after.thesaurus, after.entry.number, after.hierarchy)


def tried(revision: Revision, change: Change) -> Revision:
    """The revision as it would be. Record, caches and Neo4j stay as they are."""
    before = revision.entry
    entry = RevisionEntry(before.thesaurus, before.number + 1, "trial", "", "", before.prefixes)
    after = Step.edited(revision, entry, revision.statement_index.effective(change)).after
    after.tried_on = revision
    return after


def _patch(before: Revision, after: Revision, spliced: Spliced) -> Patch:
    numbers, touched = spliced.numbers, spliced.touched
    counted = touched[:0]
    if (new := after.hierarchy) is not (old := before.hierarchy):
        stay = np.flatnonzero(numbers != GONE)
        now = numbers[stay]
        same = (old.depth[stay] == new.depth[now]) & (old.hyponyms[stay] == new.hyponyms[now])
        counted = np.setdiff1d(np.arange(len(after.thesaurus)), now[same], assume_unique=True)
    if after.thesaurus.languages != before.thesaurus.languages:  # any caption may differ
        touched = np.arange(len(after.thesaurus))
    earlier = np.flatnonzero((numbers == GONE) | np.isin(numbers, touched))
    columns = after.thesaurus.uris.take(counted), new.depth[counted], new.hyponyms[counted]
    return Patch(
        revisions=(before.entry.number, after.entry.number),
        before=wanted_nodes(before.thesaurus, earlier),
        after=wanted_nodes(after.thesaurus, touched),
        numbers=list(zip(*(each.tolist() for each in columns), strict=True)),
    )
