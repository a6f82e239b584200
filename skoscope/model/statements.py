"""RDF statements as an Arrow table: the form in which a thesaurus is recorded.

A blank node is written `_:name`. An object with no datatype is a resource, any other a literal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.vocabulary import LOCAL

Statement = tuple[str, str, str, str, str]
Statements: TypeAlias = pa.Table

COLUMNS = ["subject", "predicate", "object", "datatype", "language"]
SCHEMA = pa.schema([(name, pa.string()) for name in COLUMNS])


def statements_of(rows: Sequence[Statement]) -> Statements:
    return pa.Table.from_struct_array(pa.array(rows, pa.struct(SCHEMA)))


def distinct(statements: Statements) -> Statements:
    """The first of each. They are compared as numbers, since grouping copies every text twice."""
    statements = statements.select(COLUMNS)
    if len(statements) < 2:
        return statements
    keys, possible = np.zeros(len(statements), np.int64), 1
    for column in statements.columns:
        chunks = column.dictionary_encode("encode").chunks
        values = len(chunks[-1].dictionary)
        if possible * values >= 1 << 63:
            keys, possible = np.unique(keys, return_inverse=True)[1], len(keys)
        keys = keys * values + np.concatenate([chunk.indices.to_numpy() for chunk in chunks])
        possible *= values
    first = np.zeros(len(keys), bool)
    first[np.unique(keys, return_index=True)[1]] = True
    return statements if first.all() else statements.filter(first)


def without(statements: Statements, others: Statements) -> Statements:
    if not len(others) or not len(statements):
        return statements
    return statements.join(others, COLUMNS, join_type="left anti")


def publishable(statements: Statements) -> Statements:
    """Without the workspace's own settings, blocks and hints."""
    return statements.filter(pc.invert(pc.starts_with(statements["predicate"], LOCAL)))


def rows_in(statements: Statements) -> list[Statement]:
    return list(zip(*(statements[name].to_pylist() for name in COLUMNS), strict=True))


@dataclass(frozen=True, eq=False)
class Change:
    added: Statements
    removed: Statements

    @classmethod
    def between(cls, before: Statements, after: Statements) -> Self:
        return cls(without(after, before), without(before, after))

    def __bool__(self) -> bool:
        return bool(len(self.added) or len(self.removed))

    def inverse(self) -> Self:
        return type(self)(self.removed, self.added)

    def applied_to(self, statements: Statements) -> Statements:
        kept = without(statements, self.removed)
        return pa.concat_tables([without(kept, self.added), self.added])


NO_CHANGE = Change(SCHEMA.empty_table(), SCHEMA.empty_table())


def netted(parts: Sequence[tuple[Statements, int]]) -> Change:
    """What is left of additions (+1) and removals (-1) once they have cancelled each other."""
    signed = [part.append_column("sign", pa.repeat(sign, len(part))) for part, sign in parts]
    if not signed:
        return NO_CHANGE
    totals = (
        pa.concat_tables(signed).group_by(COLUMNS, use_threads=False).aggregate([("sign", "sum")])
    )
    sums, totals = totals["sign_sum"], totals.select(COLUMNS)
    return Change(totals.filter(pc.greater(sums, 0)), totals.filter(pc.less(sums, 0)))


def replay(parts: Sequence[tuple[Statements, int]]) -> Statements:
    """The statements after a history in which none was added while there, or removed while not."""
    if all(sign > 0 for _, sign in parts):
        return pa.concat_tables([SCHEMA.empty_table(), *(part for part, _ in parts)])
    return netted(parts).added
