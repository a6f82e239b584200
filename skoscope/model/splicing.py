"""A thesaurus with some of its concepts taken out, or described afresh."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import (
    Flags,
    Indexes,
    majors,
    minors,
    pair_keys,
)
from skoscope.model.thesaurus import Thesaurus, column

_MANY_RUNS = 500
GONE = -1
DESCRIPTIONS = ("labels", "notations", "notes", "mappings", "rules")
LINKS = ("broader", "related")


@dataclass(frozen=True, eq=False)
class Spliced:
    thesaurus: Thesaurus
    numbers: Indexes
    """Each earlier concept's number now, or GONE."""
    touched: Indexes
    """The concepts that may differ from what they were, in any way but their place."""

    @classmethod
    def of(cls, before: Thesaurus, local: Thesaurus, resources: pa.Array) -> Self:
        """All about these resources as `local` has it, and the rest as it was before."""
        stale, fresh = _among(before.uris, resources), _among(local.uris, resources)
        concepts, uris = before.concepts, before.uris
        numbers: Indexes = np.arange(len(before))
        if not concepts.filter(stale).equals(local.concepts.filter(fresh)):
            parts = [concepts.filter(~stale), local.concepts.filter(fresh)]
            concepts = pa.concat_tables(parts).sort_by("uri").combine_chunks()
            uris = concepts["uri"].combine_chunks()
            numbers = _positions(before.uris, uris)
        placed = np.flatnonzero(_among(uris, local.uris))
        tables = {"concepts": concepts}
        touched: list[Indexes] = [placed[fresh]]
        for name in DESCRIPTIONS:
            new = _renumbered(_rows_with(getattr(local, name), fresh), placed)
            tables[name] = _spliced(getattr(before, name), np.flatnonzero(stale), numbers, new)
        for name in LINKS:
            old, new = getattr(before, name), _rows_with(getattr(local, name), fresh)
            tables[name], relinked = _relinked(old, stale, numbers, _renumbered(new, placed))
            touched.append(relinked)
        retired = [
            before.deprecated.filter(~_among(before.deprecated["uri"], resources)),
            local.deprecated.filter(_among(local.deprecated["uri"], resources)),
        ]
        tables["deprecated"] = pa.concat_tables(retired).sort_by("uri")
        return cls(replace(before, **tables), numbers, np.unique(np.concatenate(touched)))

    def without_cycles(self, closing: Flags) -> Self:
        """With the flagged broader links set apart, in place of those that were before."""
        links, earlier = self.thesaurus.broader, column(self.thesaurus.cycle_edges, "concept")
        ends = [self.touched, self.numbers[earlier], column(links, "concept")[closing]]
        parted = {"broader": links.filter(~closing), "cycle_edges": links.filter(closing)}
        touched = np.setdiff1d(np.concatenate(ends), [GONE])
        return replace(self, thesaurus=replace(self.thesaurus, **parted), touched=touched)

    def captions(self, earlier: pa.Array, language: str | None) -> pa.Array:
        """From those before the edit, provided that the thesaurus's languages are the same."""
        rows = np.empty(len(self.thesaurus), np.int64)
        rows[self.numbers[self.numbers != GONE]] = np.flatnonzero(self.numbers != GONE)
        rows[self.touched] = len(earlier) + np.arange(len(self.touched))
        fresh = self.thesaurus.captions(language, self.touched)
        return pa.concat_arrays([earlier, fresh]).take(rows)


def _positions(uris: pa.Array, among: pa.Array) -> Indexes:
    return np.asarray(pc.index_in(uris, among).fill_null(GONE).to_numpy())


def skeleton(thesaurus: Thesaurus, concepts: Indexes) -> Thesaurus:
    """Nothing but these concepts, in rising order, and the broader links between them."""
    numbers = np.full(len(thesaurus), GONE)
    numbers[concepts] = np.arange(len(concepts))
    links = _renumbered(thesaurus.broader, numbers)
    links = links.filter((column(links, "concept") != GONE) & (column(links, "target") != GONE))
    bare = {name: getattr(thesaurus, name)[:0] for name in (*DESCRIPTIONS, "related")}
    return replace(thesaurus, concepts=thesaurus.concepts.take(concepts), broader=links, **bare)


def _among(values: pa.Array | pa.ChunkedArray, others: pa.Array) -> Flags:
    return np.asarray(pc.is_in(values, others).to_numpy(zero_copy_only=False), bool)


def _unchanged(numbers: Indexes) -> bool:
    return np.array_equal(numbers, np.arange(len(numbers)))


def _ends(table: pa.Table) -> list[str]:
    return [name for name in ("concept", "target") if name in table.column_names]


def _naming(table: pa.Table, concepts: Flags) -> Flags:
    return np.asarray(np.any([concepts[column(table, end)] for end in _ends(table)], axis=0))


def _rows_with(table: pa.Table, concepts: Flags) -> pa.Table:
    return table.filter(_naming(table, concepts)) if len(table) else table


def _renumbered(table: pa.Table, numbers: Indexes) -> pa.Table:
    for end in _ends(table):
        values = pa.array(numbers.astype(np.int32).take(column(table, end)))
        table = table.set_column(table.column_names.index(end), end, values)
    return table


def _spliced(table: pa.Table, stale: Indexes, numbers: Indexes, new: pa.Table) -> pa.Table:
    """A few runs of rows are copied whole, which is many times quicker than sorting them."""
    owners = column(table, "concept")
    if len(stale) > _MANY_RUNS:
        rest = _renumbered(table.filter(~np.isin(owners, stale)), numbers)
        return pa.concat_tables([rest, new]).sort_by("concept").combine_chunks()
    starts, ends = np.searchsorted(owners, np.array([stale, stale + 1], owners.dtype)).tolist()
    if not _unchanged(numbers):
        table = _renumbered(table, numbers)
    if (
        pa.concat_tables([table[:0], *(table[a:b] for a, b in zip(starts, ends, strict=True))])
        == new
    ):
        return table
    kept = [table[a:b] for a, b in zip([0, *ends], [*starts, len(table)], strict=True)]
    rest = pa.concat_tables(kept)
    concepts, firsts = np.unique(column(new, "concept"), return_index=True)
    cuts = [0, *np.searchsorted(column(rest, "concept"), concepts).tolist(), len(rest)]
    runs = [*firsts.tolist(), len(new), len(new)]
    parts = [
        (rest[cuts[i] : cuts[i + 1]], new[runs[i] : runs[i + 1]]) for i in range(len(runs) - 1)
    ]
    return pa.concat_tables([part for pair in parts for part in pair]).combine_chunks()


def _relinked(
    links: pa.Table, stale: Flags, numbers: Indexes, new: pa.Table
) -> tuple[pa.Table, Indexes]:
    """The links, and the concepts that have gained or lost one."""
    replaced = _naming(links, stale)
    old, wanted = _keys(_renumbered(links, numbers)), _keys(new)
    differing = np.setxor1d(old[replaced], wanted)
    if not len(differing) and _unchanged(numbers):
        return links, differing
    keys = np.sort(np.concatenate([old[~replaced], wanted]), kind="stable")
    ends = {"concept": majors(keys), "target": minors(keys)}
    concepts = majors(differing)
    return pa.table(ends, links.schema), concepts[concepts != GONE]


def _keys(links: pa.Table) -> Indexes:
    return pair_keys(column(links, "concept"), column(links, "target").astype(np.uint32))
