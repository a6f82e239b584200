"""Statements found by the resources in them, and changed without being copied."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import Indexes, Rows
from skoscope.model.equivalents import LINKING
from skoscope.model.statements import Change, Statement, Statements, rows_in, statements_of

LOCAL_CHANGE = 20_000
"""Beyond so many changed statements, it is quicker to start afresh than to follow them."""


@dataclass(frozen=True, eq=False)
class _Column:
    """The distinct values of a column, each with its rows."""

    values: pa.Array
    rows: Rows

    @classmethod
    def of(cls, column: pa.ChunkedArray) -> Self:
        coded = column.combine_chunks().dictionary_encode()
        codes, rows = coded.indices.drop_null().to_numpy(), np.flatnonzero(coded.is_valid())
        return cls(coded.dictionary, Rows.from_pairs(codes, rows, len(coded.dictionary)))

    def rows_with(self, wanted: pa.Array) -> Indexes:
        if not len(wanted) or not len(self.values):
            return self.rows.values[:0]
        found = pc.indices_nonzero(pc.is_in(self.values, wanted)).to_numpy()
        return self.rows.take(found.astype(np.intp)).values


class _Block:
    def __init__(self, statements: Statements) -> None:
        self.statements = statements.combine_chunks()
        linking = pc.is_in(statements["predicate"], pa.array(LINKING))
        is_link = pc.or_(pc.equal(statements["datatype"], ""), linking)
        resources = pc.if_else(is_link, statements["object"], None)
        self.subjects, self.objects = _Column.of(statements["subject"]), _Column.of(resources)
        self.predicates = _Column.of(statements["predicate"])

    def rows(self, subjects: pa.Array, objects: pa.Array, predicates: pa.Array) -> Indexes:
        asked = (self.subjects, subjects), (self.objects, objects), (self.predicates, predicates)
        return np.unique(np.concatenate([column.rows_with(wanted) for column, wanted in asked]))


@dataclass(frozen=True, eq=False)
class StatementIndex:
    """A large block that revisions share, less the rows that are `gone`, plus a small one."""

    block: _Block
    gone: Indexes
    added: _Block

    @classmethod
    def of(cls, statements: Statements) -> Self:
        return cls(_Block(statements), np.empty(0, np.intp), _Block(statements_of([])))

    @cached_property
    def statements(self) -> Statements:
        kept = np.ones(len(self.block.statements), bool)
        kept[self.gone] = False
        block = self.block.statements.filter(kept) if len(self.gone) else self.block.statements
        return pa.concat_tables([block, self.added.statements])

    def having(
        self,
        subjects: Iterable[str] = (),
        objects: Iterable[str] = (),
        predicates: Iterable[str] = (),
    ) -> Statements:
        """The statements with any of these. An object is a resource, or a link written as text."""
        wanted = [pa.array(each, pa.string()) for each in (subjects, objects, predicates)]
        old = self.block.statements.take(self._current(self.block.rows(*wanted)))
        return pa.concat_tables([old, self.added.statements.take(self.added.rows(*wanted))])

    def effective(self, change: Change) -> Change:
        """What of the change makes a difference here, each statement once."""
        added, removed = rows_in(change.added), rows_in(change.removed)
        there, stays = set(rows_in(self.having({row[0] for row in added + removed}))), set(added)
        return Change(
            statements_of([row for row in dict.fromkeys(added) if row not in there]),
            statements_of([r for r in dict.fromkeys(removed) if r in there and r not in stays]),
        )

    def changed(self, change: Change) -> Self:
        """After an effective change."""
        if len(self.added.statements) + len(change.added) + len(change.removed) > LOCAL_CHANGE:
            return self.of(change.applied_to(self.statements))
        gone, added = self.gone, self.added.statements
        if removed := set(rows_in(change.removed)):
            gone = np.union1d(gone, _rows_of(self.block, removed))
            added = added.take(np.delete(np.arange(len(added)), _rows_of(self.added, removed)))
        return replace(self, gone=gone, added=_Block(pa.concat_tables([added, change.added])))

    def _current(self, rows: Indexes) -> Indexes:
        return rows[~np.isin(rows, self.gone)]


def _rows_of(block: _Block, statements: set[Statement]) -> Indexes:
    rows = block.subjects.rows_with(pa.array({row[0] for row in statements}, pa.string()))
    found = [row in statements for row in rows_in(block.statements.take(rows))]
    return np.compress(found, rows)
