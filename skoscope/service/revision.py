"""A thesaurus at one revision, ready for questions."""

from collections.abc import Callable, Hashable
from dataclasses import fields
from functools import cached_property
from typing import Any, Self, TypeVar, cast

import numpy as np
import pyarrow as pa

from skoscope.model.arrays import Counts, Indexes, Rows
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.splicing import GONE, Spliced
from skoscope.model.statement_index import StatementIndex
from skoscope.model.thesaurus import Concept, Thesaurus, language_code
from skoscope.service.names import Names
from skoscope.storage.cache import Parts
from skoscope.storage.history import RevisionEntry

Derived = TypeVar("Derived")

_DERIVED_KEPT = 32


class Revision:
    def __init__(self, entry: RevisionEntry, thesaurus: Thesaurus, hierarchy: Hierarchy) -> None:
        self.entry = entry
        self.name = entry.thesaurus
        self.thesaurus = thesaurus
        self.hierarchy = hierarchy
        self.edited: Counts = np.full(len(thesaurus), entry.number, np.int32)
        """For each concept, the number of a revision since which it has been described as now."""
        self.index: StatementIndex | None = None
        self.tried_on: Revision | None = None
        """Set for a revision that is not saved."""
        self.inherited: dict[Hashable, tuple[int, Any]] = {}
        """What later revisions may update and need not make anew, with its revision's number."""
        self._derived: dict[Hashable, Any] = {}
        self._concepts: dict[tuple[int, str | None], Concept] = {}

    @cached_property
    def names(self) -> Names:
        return Names(self.thesaurus, self.entry.prefixes)

    def successor(self, entry: RevisionEntry, spliced: Spliced, hierarchy: Hierarchy) -> Self:
        """The revision after an edit, with all that can be carried over."""
        after, stay = type(self)(entry, spliced.thesaurus, hierarchy), spliced.numbers != GONE
        after.edited[spliced.numbers[stay]] = self.edited[stay]
        after.edited[spliced.touched] = entry.number
        after.inherited = self.inherited.copy()
        if after.thesaurus.languages == self.thesaurus.languages:
            for language in (None, *self.thesaurus.languages):
                if (captions := self._derived.get(("captions", language))) is not None:
                    after._derived["captions", language] = spliced.captions(captions, language)
        return after

    def derived(self, key: Hashable, make: Callable[[], Derived]) -> Derived:
        """Something that depends on this revision alone. The latest few are kept."""
        if (value := self._derived.get(key)) is None:
            value = make()
            self._derived = dict([*self._derived.items(), (key, value)][-_DERIVED_KEPT:])
        return cast(Derived, value)

    def captions(self, language: str | None = None) -> pa.Array:
        known = self.language(language)
        return self.derived(("captions", known), lambda: self.thesaurus.captions(known))

    def language(self, tag: str | None) -> str | None:
        """The tag's language, or None where the thesaurus's leading one is to be shown."""
        if not tag:
            return None
        code = tag if tag in self.thesaurus.languages else language_code(tag)
        return code if code in self.thesaurus.languages[1:] else None

    def ranks(self, language: str | None = None) -> Indexes:
        """Each concept's place in lists."""

        def make() -> Indexes:
            everyone = np.arange(len(self.thesaurus))
            return np.argsort(self.thesaurus.in_order(everyone, self.captions(language)))

        return self.derived(("ranks", self.language(language)), make)

    def concept(self, node: int, language: str | None = None) -> Concept:
        if (concept := self._concepts.get((node, language))) is None:
            uri, label = self.thesaurus.uris[node], self.captions(language)[node]
            concept = self._concepts[node, language] = Concept(uri.as_py(), label.as_py())
        return concept

    def parts(self) -> Parts:
        """The revision as the cache keeps it."""
        hierarchy = self.hierarchy
        parts = {field.name: getattr(self.thesaurus, field.name) for field in fields(Thesaurus)}
        for name, rows in ("parents", hierarchy.parents), ("subsumers", hierarchy.subsumers):
            parts |= {name: rows.values, f"{name}_offsets": rows.offsets}
        parts["edited"] = self.edited
        return parts | {"up": hierarchy.up, "depth": hierarchy.depth, "hypo": hierarchy.hyponyms}

    @classmethod
    def from_parts(cls, entry: RevisionEntry, parts: Parts) -> Self:
        thesaurus = Thesaurus(**{field.name: parts[field.name] for field in fields(Thesaurus)})
        parents, subsumers = (
            Rows(parts[f"{n}_offsets"], parts[n]) for n in ("parents", "subsumers")
        )
        numbers = parts["up"], parts["depth"], parts["hypo"]
        revision = cls(entry, thesaurus, Hierarchy(len(thesaurus), parents, subsumers, *numbers))
        revision.edited = parts["edited"]
        return revision
