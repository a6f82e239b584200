"""What the thesaurus itself says of each concept. It needs no training, so it is always current."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.indexing.learning.labels import Labels
from skoscope.indexing.learning.sparse import Sparse
from skoscope.indexing.learning.spellings import Spellings
from skoscope.indexing.learning.terms import hashes
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, offsets_of, owners
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.thesaurus import LabelKind, Thesaurus, column

_LARGEST_FAMILY = 60


@dataclass(frozen=True, eq=False)
class Profiles:
    """Arrays by concept have one more entry, for `nothing`, which pads tables of concepts."""

    allowed: Flags
    """Whether the concept may be suggested."""
    hashes: Indexes
    label_hashes: Indexes
    """For each row in the thesaurus's table of labels, and a last one for hints."""
    traits: Scores
    """The logarithms of each concept's numbers of labels and links, and of its depth."""
    labels: Labels
    spellings: Spellings
    parents: Sparse
    children: Sparse
    related: Sparse
    siblings: Sparse
    ancestors: Sparse
    """A few levels above the parents."""
    descendants: Sparse

    @classmethod
    def build(cls, thesaurus: Thesaurus, hierarchy: Hierarchy, languages: Sequence[str]) -> Self:
        """With the labels in these languages."""
        allowed, count, table = allowed_concepts(thesaurus), len(thesaurus) + 1, thesaurus.labels
        usable = {code: _usable(thesaurus, allowed, code) for code in languages}
        texts = {code: table["text"].take(rows).to_pylist() for code, rows in usable.items()}
        rows = np.concatenate(list(usable.values()))
        concepts = column(table, "concept")[rows]
        uri_hashes = hashes([*thesaurus.uris.to_pylist(), ""])
        label_hashes = np.zeros(len(table) + 1, np.int32)
        label_hashes[rows] = hashes(chain(*texts.values())) ^ uri_hashes[concepts]
        labels = Labels.of(texts, concepts, count)

        parents, related = (
            Sparse.of_rows(Rows.from_pairs(column(t, "concept"), column(t, "target"), count))
            for t in (thesaurus.broader, thesaurus.related)
        )
        children = parents.transposed(count)
        above = hierarchy.subsumers
        near = (hierarchy.up >= 2) & (hierarchy.up <= 4) & (above.values < count - 1)
        ancestors = Sparse.of_rows(Rows.from_pairs(above.owners[near], above.values[near], count))
        sizes = labels.wordings.lengths, parents.lengths, children.lengths, related.lengths
        below = np.append(hierarchy.hyponyms[: count - 1], 0)
        depth = np.append(hierarchy.depth[: count - 1], 0)
        return cls(
            np.append(allowed, False),
            uri_hashes,
            label_hashes,
            np.log1p([*sizes, below, depth]).astype(np.float32),
            labels,
            _spellings(table, list(usable.values()), count),
            parents,
            children,
            related,
            _siblings(parents, children),
            ancestors,
            ancestors.transposed(count),
        )

    def __len__(self) -> int:
        return len(self.allowed)

    @property
    def nothing(self) -> int:
        return len(self) - 1

    @property
    def relations(self) -> tuple[Sparse, ...]:
        return self.parents, self.children, self.related, self.siblings


def allowed_concepts(thesaurus: Thesaurus) -> Flags:
    """The concepts that are assignable and not excluded."""
    allowed = thesaurus.assignable.copy()
    allowed[[r["concept"] for r in thesaurus.rules.to_pylist() if r["kind"] == "exclude"]] = False
    return allowed


def _usable(thesaurus: Thesaurus, allowed: Flags, language: str) -> Indexes:
    """The rows of the allowed concepts' labels that are not blocked."""
    labels = thesaurus.labels
    concepts = column(labels, "concept")
    usable = np.array(pc.is_in(labels["language"], pa.array([language, ""])))
    for rule in thesaurus.rules.to_pylist():
        if rule["kind"] == "block" and rule["language"] in (language, ""):
            for row in range(*np.searchsorted(concepts, [rule["concept"], rule["concept"] + 1])):
                usable[row] &= labels["text"][row].as_py().casefold() != rule["text"].casefold()
    return np.flatnonzero(usable & allowed[concepts])


def _spellings(table: pa.Table, by_language: list[Indexes], count: int) -> Spellings:
    preferred = column(table, "kind") == LabelKind.PREFERRED
    chosen = [rows[preferred[rows]] for rows in by_language]
    rows, languages = np.concatenate(chosen), owners(offsets_of(np.array(list(map(len, chosen)))))
    texts = table["text"].take(rows).to_pylist()
    return Spellings.of(texts, languages, column(table, "concept")[rows], count)


def _siblings(parents: Sparse, children: Sparse) -> Sparse:
    """Siblings weigh less in a large family, and nothing in a very large one."""
    close = parents.where(children.lengths[parents.columns] <= _LARGEST_FAMILY)
    families = children.take(close.columns)
    concepts, weights = close.owners[families.owners], families.lengths[families.owners] ** -0.5
    others = concepts != families.columns
    return Sparse.summing(concepts[others], families.columns[others], weights[others], len(parents))
