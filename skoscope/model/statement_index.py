"""Statements found by the resources in them, and changed without being copied."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import Indexes, Rows, run_starts
from skoscope.model.equivalents import LINKING
from skoscope.model.statements import (
    COLUMNS,
    SCHEMA,
    Change,
    Statement,
    Statements,
    rows_in,
    statements_of,
)

LOCAL_CHANGE = 20_000
"""Beyond so many changed statements, it is quicker to start afresh than to follow them."""

_SOUGHT = ("subject", "resource", "predicate")


@dataclass(frozen=True, eq=False)
class Block:
    """Statements in about a third of the memory, since most columns hold each value once."""

    coded: pa.RecordBatch
    """An object is either a `resource`, which a link written as text is too, or a `text`."""
    places: Mapping[str, Rows]
    """For each column that is searched, the rows of each of its distinct values."""

    @classmethod
    def of(cls, statements: Statements) -> Self:
        columns = {name: _coded(statements[name]) for name in COLUMNS if name != "object"}
        is_link = pc.or_(_among(columns["datatype"], [""]), _among(columns["predicate"], LINKING))
        objects, nothing = statements["object"], pa.scalar(None, pa.string())
        columns["resource"] = _coded(pc.if_else(is_link, objects, nothing))
        columns["text"] = pc.if_else(is_link, nothing, objects).combine_chunks()
        return cls(pa.record_batch(columns), {name: _places(columns[name]) for name in _SOUGHT})

    def parts(self) -> dict[str, Any]:
        """The block as the cache keeps it."""
        parts = {"coded": pa.Table.from_batches([self.coded])}
        for name, rows in self.places.items():
            parts |= {name: rows.values, f"{name}_offsets": rows.offsets}
        return parts

    @classmethod
    def from_parts(cls, parts: Mapping[str, Any]) -> Self:
        columns = [column.chunk(0) for column in parts["coded"].columns]
        places = {name: Rows(parts[f"{name}_offsets"], parts[name]) for name in _SOUGHT}
        return cls(pa.record_batch(columns, parts["coded"].column_names), places)

    def __len__(self) -> int:
        return len(self.coded)

    def statements(self, rows: Indexes | None = None) -> Statements:
        coded = self.coded if rows is None else self.coded.take(rows)
        plain = {name: coded[name].cast(pa.string()) for name in coded.column_names}
        plain["object"] = pc.coalesce(plain["resource"], plain["text"])
        return pa.Table.from_arrays([plain[name] for name in COLUMNS], schema=SCHEMA)

    def rows(self, *wanted: pa.Array) -> Indexes:
        """Those with any of these subjects, resources or predicates."""
        found: list[Indexes] = [np.empty(0, np.int32)]
        for name, values in zip(_SOUGHT, wanted, strict=False):
            if len(values) and len(known := self.coded[name].dictionary):
                codes = pc.indices_nonzero(pc.is_in(known, values)).to_numpy()
                found.append(self.places[name].take(codes.astype(np.intp)).values)
        rows = np.sort(np.concatenate(found))
        return rows[run_starts(rows)]

    def uses(self, gone: Indexes) -> Counter[str]:
        predicates = self.coded["predicate"]
        uses = zip(
            predicates.dictionary.to_pylist(),
            self.places["predicate"].lengths.tolist(),
            strict=True,
        )
        return Counter(dict(uses)) - Counter(predicates.take(gone).to_pylist())


def _coded(column: pa.ChunkedArray) -> pa.DictionaryArray:
    coded = column.dictionary_encode().combine_chunks()
    few = len(coded.dictionary) < 1 << 7
    return coded.cast(pa.dictionary(pa.int8(), pa.string())) if few else coded


def _among(coded: pa.DictionaryArray, values: Iterable[str]) -> pa.Array:
    return pc.is_in(coded.dictionary, pa.array(values, pa.string())).take(coded.indices)


def _places(coded: pa.DictionaryArray) -> Rows:
    rows = pc.indices_nonzero(coded.is_valid()).to_numpy().astype(np.int32)
    return Rows.from_pairs(coded.indices.drop_null().to_numpy(), rows, len(coded.dictionary))


@dataclass(frozen=True, eq=False)
class StatementIndex:
    """A large block that revisions share, less the rows that are `gone`, plus a small one."""

    block: Block
    gone: Indexes = field(default_factory=lambda: np.empty(0, np.intp))
    added: Block = field(default_factory=lambda: Block.of(statements_of([])))

    @classmethod
    def of(cls, statements: Statements) -> Self:
        return cls(Block.of(statements))

    @cached_property
    def statements(self) -> Statements:
        kept = np.delete(np.arange(len(self.block)), self.gone) if len(self.gone) else None
        return pa.concat_tables([self.block.statements(kept), self.added.statements()])

    def uses(self) -> Counter[str]:
        """How many statements each predicate has."""
        return self.block.uses(self.gone) + self.added.uses(self.gone[:0])

    def having(
        self,
        subjects: Iterable[str] = (),
        objects: Iterable[str] = (),
        predicates: Iterable[str] = (),
    ) -> Statements:
        """The statements with any of these. An object is a resource, or a link written as text."""
        wanted = [pa.array(each, pa.string()) for each in (subjects, objects, predicates)]
        old = self.block.statements(self._current(self.block.rows(*wanted)))
        return pa.concat_tables([old, self.added.statements(self.added.rows(*wanted))])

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
        if len(self.added) + len(change.added) + len(change.removed) > LOCAL_CHANGE:
            return self.of(change.applied_to(self.statements))
        gone, added = self.gone, self.added.statements()
        if removed := set(rows_in(change.removed)):
            gone = np.union1d(gone, _rows_of(self.block, removed))
            added = added.take(np.delete(np.arange(len(added)), _rows_of(self.added, removed)))
        return replace(self, gone=gone, added=Block.of(pa.concat_tables([added, change.added])))

    def _current(self, rows: Indexes) -> Indexes:
        return rows[~np.isin(rows, self.gone)]


def _rows_of(block: Block, statements: set[Statement]) -> Indexes:
    rows = block.rows(pa.array({row[0] for row in statements}, pa.string()))
    found = [row in statements for row in rows_in(block.statements(rows))]
    return np.compress(found, rows)
