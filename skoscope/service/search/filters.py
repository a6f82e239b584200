"""Narrowing a result by metadata or by branch, and counting it by branch."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from skoscope.model.arrays import (
    Flags,
    Indexes,
    Rows,
    minors,
    run_starts,
)
from skoscope.model.thesaurus import Concept
from skoscope.service.corpora.slices import Condition, coded_field, parse_condition
from skoscope.service.search.collection import Collection
from skoscope.service.state.cache import derived, memory_mapped
from skoscope.storage.cache import Parts


@dataclass(frozen=True)
class BranchCount(Concept):
    documents: int
    """Those found that have this concept or one below it."""


def meeting(collection: Collection, documents: Indexes, text: str) -> Flags:
    """Whether each of the documents meets a condition, as in a slice of a corpus."""
    condition = parse_condition(text)
    codes = _field(collection, condition.field)["codes"]
    return np.asarray(_accepted(collection, condition).take(codes.take(documents)))


@memory_mapped
def _field(collection: Collection, name: str) -> Parts:
    return coded_field(collection.session, [each.corpus for each in collection.sets], name)


@derived
def _accepted(collection: Collection, condition: Condition) -> pa.Array:
    return condition.met_by(_field(collection, condition.field)["values"])


def in_branch(collection: Collection, documents: Indexes, branch: int) -> Flags:
    hierarchy = collection.revision.hierarchy
    below = np.zeros(len(hierarchy), bool)
    below[hierarchy.descendants[branch]] = True
    rows = collection.annotations.concepts.take(documents)
    return np.asarray(np.bincount(rows.owners[below[rows.values]], minlength=len(rows)) > 0)


def branch_counts(
    collection: Collection, documents: Indexes, parent: int, language: str
) -> tuple[BranchCount, ...]:
    """For the parent's children, the largest first. A document counts once in each."""
    revision, hierarchy = collection.revision, collection.revision.hierarchy
    children = hierarchy.children[parent]
    branches = hierarchy.descendants.take(children).transposed(len(hierarchy))
    rows = collection.annotations.concepts.take(documents)
    reached = branches.take(rows.values)
    keys = np.sort(Rows(reached.offsets[rows.offsets], reached.values).keys)
    counts = np.bincount(minors(keys[run_starts(keys)]), minlength=len(children))
    return tuple(
        BranchCount(**vars(revision.concept(int(children[n]), language)), documents=int(counts[n]))
        for n in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    )
