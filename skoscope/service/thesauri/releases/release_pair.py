"""Two releases side by side."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import (
    Flags,
    Indexes,
    Rows,
    majors,
    pair_keys,
)
from skoscope.model.splicing import GONE
from skoscope.model.thesaurus import Concept, Thesaurus, column
from skoscope.service.state.revision import Revision
from skoscope.service.thesauri.releases.concept_identity import inverse

ByConcept = defaultdict[int, list[dict[str, Any]]]
"""Rows of a table, by the concept's number in the second release."""


class Release:
    def __init__(self, revision: Revision, language: str | None) -> None:
        self.revision, self.thesaurus = revision, revision.thesaurus
        self.language = language
        self.uris: list[str] = self.thesaurus.uris.to_pylist()
        self.labels: list[str] = revision.captions(language).to_pylist()
        self.parents = _stated_parents(self.thesaurus)

    def named(self, concept: int) -> tuple[str, str]:
        return self.uris[concept], self.labels[concept]

    def notations(self, concept: int) -> tuple[str, ...]:
        start, end = self._notation_offsets[concept : concept + 2]
        return tuple(self._notations[start:end])

    @cached_property
    def _notations(self) -> list[str]:
        return list(self.thesaurus.notations["text"].to_pylist())

    @cached_property
    def _notation_offsets(self) -> list[int]:
        owners = column(self.thesaurus.notations, "concept")
        return list(np.searchsorted(owners, np.arange(len(self.uris) + 1)).tolist())

    def by_label(self, concepts: Iterable[int]) -> list[int]:
        return sorted(map(int, concepts), key=lambda node: (self.labels[node].casefold(), node))

    def concepts(self, concepts: Iterable[int]) -> tuple[Concept, ...]:
        return tuple(Concept(*self.named(concept)) for concept in self.by_label(concepts))


class Releases:
    def __init__(
        self, before: Revision, after: Revision, earlier: Indexes, language: str | None
    ) -> None:
        self.before, self.after = Release(before, language), Release(after, language)
        self.earlier = earlier
        """For each concept of `after`, the same one in `before`, or GONE. `later` leads back."""
        self.later = inverse(earlier, len(before.thesaurus))

    @cached_property
    def renamed(self) -> Flags:
        """For each concept of `before`, whether it goes on under another URI."""
        kept = np.asarray(pc.is_in(self.before.thesaurus.uris, self.after.thesaurus.uris))
        return np.asarray((self.later != GONE) & ~kept)

    @cached_property
    def moved(self) -> Indexes:
        """The concepts of `before` that go on under other parents."""
        old, new = self.before.parents, self.after.parents
        children = self.later[old.owners]
        kept = children != GONE
        # Shifted by one, so that a parent that is gone has a number that no other has.
        then = pair_keys(children[kept], self.later[old.values[kept]] + 1)
        changed = self.earlier[np.unique(majors(np.setxor1d(then, new.keys + 1)))]
        return np.asarray(changed[changed != GONE])

    def differing(self, old: pa.Table, new: pa.Table) -> tuple[ByConcept, ByConcept]:
        """Of the rows about concepts of both releases, those only in `old` and only in `new`."""
        owners = self.later[column(old, "concept")]
        old = old.set_column(0, "concept", pa.array(owners, new["concept"].type))
        old = old.filter(owners != GONE)
        new = new.filter(self.earlier[column(new, "concept")] != GONE)
        return _only_in(old, new), _only_in(new, old)


def _only_in(table: pa.Table, other: pa.Table) -> ByConcept:
    names = table.column_names
    rest = table.join(other, names, join_type="left anti", use_threads=False)
    found: ByConcept = defaultdict(list)
    for row in rest.sort_by([(name, "ascending") for name in names]).to_pylist():
        found[row["concept"]].append(row)
    return found


def _stated_parents(thesaurus: Thesaurus) -> Rows:
    """Links that close a cycle count too: two releases may cut the same cycle in other places."""
    children, parents = (
        np.concatenate([column(thesaurus.broader, name), column(thesaurus.cycle_edges, name)])
        for name in ("concept", "target")
    )
    return Rows.from_pairs(children, parents, len(thesaurus))
