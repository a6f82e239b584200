"""The broader links that placement may look at."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from skoscope.model.arrays import Flags, Indexes, Rows, Scores, pair_keys


class Links:
    def __init__(self, parents: Rows, assignable: Flags) -> None:
        self.parents, self.assignable = parents, assignable
        self.children = parents.transposed(len(parents))

    def __len__(self) -> int:
        return len(self.parents)

    def without(self, concepts: Indexes) -> Self:
        """As if these concepts had no parents."""
        kept = ~np.isin(self.parents.owners, concepts)
        return type(self)(self.parents.where(kept), self.assignable)

    def before(self, concepts: Indexes) -> Self:
        """As before these concepts were added, when their children were under their parents."""
        rest = self.without(concepts).parents
        below = np.isin(rest.values, concepts)
        above = self.parents.take(rest.values[below])
        lifted = pair_keys(rest.owners[below][above.owners], above.values)
        lifted = lifted[~np.isin(above.values, concepts)]
        keys = np.concatenate([rest.keys[~below], lifted])
        return type(self)(Rows.from_keys(keys, len(self)), self.assignable)

    def are_parents(self, children: Indexes, parents: Indexes) -> Flags:
        return np.isin(pair_keys(children, parents), self.parents.keys)

    @cached_property
    def up(self) -> Any:
        """A sparse matrix with a 1 in a child's row and its parent's column."""
        parts = (
            np.ones(len(self.parents.values), np.float32),
            self.parents.values,
            self.parents.offsets,
        )
        return sparse.csr_array(parts, shape=(len(self), len(self)))

    @cached_property
    def families(self) -> Any:
        """A sparse matrix whose rows hold each concept and its children."""
        return (self.up.T + sparse.eye_array(len(self), dtype=np.float32)).tocsr()

    @cached_property
    def shapes(self) -> Scores:
        """For each concept, what its place in the hierarchy looks like."""
        children, parents = self.children.lengths, self.parents.lengths
        grandchildren = self.up.T @ children
        leaves = self.up.T @ (children == 0)
        siblings = self.up @ children / np.maximum(parents, 1)
        inner = (self.up @ (self.up.T @ (children > 0)) - parents * (children > 0)) / np.maximum(
            self.up @ children - parents, 1
        )
        columns = (
            np.log1p(children),
            children == 0,
            np.log1p(grandchildren),
            leaves / np.maximum(children, 1),
            np.log1p(siblings),
            inner,
            np.log1p(parents),
            self.assignable,
            self.up.T @ parents / np.maximum(children, 1),
        )
        return np.stack(columns, axis=1).astype(np.float32)
