"""Narrowing a result by metadata or by branch, and counting it by branch."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from skoscope.errors import NotFoundError
from skoscope.model.arrays import (
    Flags,
    Indexes,
    Rows,
    minors,
    run_starts,
)
from skoscope.model.thesaurus import Concept
from skoscope.service.corpora.metadata import metadata_values
from skoscope.service.corpora.slices import Condition, parse_condition, value_texts
from skoscope.service.searching.collection import Collection
from skoscope.storage.cache import Parts
from skoscope.storage.mapped import Recipe, mapped_parts


@dataclass(frozen=True)
class BranchCount(Concept):
    documents: int
    """Those found that have this concept or one below it."""


def meeting(collection: Collection, documents: Indexes, text: str) -> Flags:
    """Whether each of the documents meets a condition, as in a slice of a corpus."""
    condition = parse_condition(text)
    field = collection.kept(("field", condition.field), lambda: _field(collection, condition.field))
    accepted = collection.kept(condition, lambda: _accepted(field["values"], condition))
    return np.asarray(accepted.take(field["codes"].take(documents)))


def _accepted(values: pa.Table, condition: Condition) -> Flags:
    rows = values["texts"].to_pylist()
    return np.array([bool(r) and any(map(condition.accepts, r)) != condition.negated for r in rows])


def _field(collection: Collection, name: str) -> Parts:
    """The field's distinct values, and each document's. Some of the corpora may lack it."""

    def make() -> Parts:
        numbers: dict[tuple[str, ...], int] = {}
        codes, lacking = [], []
        for each in collection.sets:
            try:
                values = metadata_values(collection.session, each.corpus, name)
            except NotFoundError as error:
                lacking.append(str(error))
                values = [None] * each.corpus.documents
            codes += [
                numbers.setdefault(tuple(value_texts(value)), len(numbers)) for value in values
            ]
        if len(lacking) == len(collection.sets):
            raise NotFoundError(" ".join(lacking))
        texts = pa.array(list(numbers), pa.list_(pa.string()))
        smallest = np.min_scalar_type(len(numbers))
        return {"codes": np.array(codes, smallest), "values": pa.table({"texts": texts})}

    recipe = Recipe(f"field {name}", [each.corpus.file for each in collection.sets])
    return mapped_parts(collection.session.database, recipe, make)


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
