"""A thesaurus at one revision, ready for questions."""

import threading
from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields
from typing import Self

import numpy as np
import pyarrow as pa

from skoscope.model.arrays import Counts, Indexes, Rows
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.splicing import GONE, Spliced
from skoscope.model.statement_index import StatementIndex
from skoscope.model.statements import Statements
from skoscope.model.thesaurus import Concept, Thesaurus, language_code
from skoscope.service.state.cache import Owner, at_hand, derived, supply
from skoscope.service.state.concept_names import Names
from skoscope.storage.cache import Parts
from skoscope.storage.history import RevisionEntry

Stated = StatementIndex | Callable[[], Statements | StatementIndex]
"""A revision's statements, or how to read them when they are first needed."""

_CONCEPTS_KEPT = 250_000
_LISTS_BEFORE_RANKING = 30  # ranking all concepts takes about as long as ordering these


class Revision(Owner):
    def __init__(
        self, entry: RevisionEntry, thesaurus: Thesaurus, hierarchy: Hierarchy, statements: Stated
    ) -> None:
        super().__init__()
        self.entry = entry
        self.name = entry.thesaurus
        self.thesaurus = thesaurus
        self.hierarchy = hierarchy
        self.edited: Counts = np.full(len(thesaurus), entry.number, np.int32)
        """For each concept, the number of a revision since which it has been described as now."""
        self._statements = statements
        self.tried_on: Revision | None = None
        """Set for a revision that is not saved."""
        self._reading = threading.Lock()
        self._lists = 0

    @property
    @derived
    def names(self) -> Names:
        return Names(self.thesaurus, self.entry.prefixes)

    @property
    def statement_index(self) -> StatementIndex:
        with self._reading:
            if not isinstance(self._statements, StatementIndex):
                read = self._statements()
                indexed = isinstance(read, StatementIndex)
                self._statements = read if indexed else StatementIndex.of(read)
            return self._statements

    @property
    def statements(self) -> Statements:
        return self.statement_index.statements

    def statements_about(self, uris: Iterable[str]) -> Statements:
        """Those with one of the URIs or blank nodes as subject or object."""
        resources = list(uris)
        return self.statement_index.having(resources, resources)

    def successor(
        self, entry: RevisionEntry, spliced: Spliced, hierarchy: Hierarchy, index: StatementIndex
    ) -> Self:
        """The revision after an edit, with all that can be carried over."""
        after = type(self)(entry, spliced.thesaurus, hierarchy, index)
        stay = spliced.numbers != GONE
        after.edited[spliced.numbers[stay]] = self.edited[stay]
        after.edited[spliced.touched] = entry.number
        after.inherit_from(self)
        if after.thesaurus.languages == self.thesaurus.languages:
            for language in (None, *self.thesaurus.languages):
                if (captions := at_hand(Revision._captions, self, language)) is not None:
                    supply(
                        spliced.captions(captions, language), Revision._captions, after, language
                    )
        return after

    def bare(self, statements: Stated) -> Self:
        """The same revision without what was derived from it, to compare a later one with."""
        bare = type(self)(self.entry, self.thesaurus, self.hierarchy, statements)
        bare.edited = self.edited
        return bare

    def captions(self, language: str | None = None) -> pa.Array:
        return self._captions(self.language(language))

    @derived
    def _captions(self, language: str | None) -> pa.Array:
        return self.thesaurus.captions(language)

    def language(self, tag: str | None) -> str | None:
        """The tag's language, or None where the thesaurus's leading one is to be shown.

        Where a region or a script chooses among the labels of a language, it is their tag.
        """
        if not tag:
            return None
        code = tag if tag in self.thesaurus.languages else language_code(tag)
        if code != tag:
            closest = self.thesaurus.closest_tags(tag)
            if closest[:1] != self.thesaurus.closest_tags(code)[:1] or len(closest) > 2:
                return closest[0]
        return code if code in self.thesaurus.languages[1:] else None

    def language_beside(self, own: "Revision", wanted: str | None = None) -> str | None:
        """The language in which to show this thesaurus to those who work on another, `own`.

        It is the wanted one or else one that both have, and its leading one if possible.
        """
        languages = self.thesaurus.languages
        if wanted and language_code(wanted) in languages:
            return wanted
        shared = [code for code in own.thesaurus.languages if code in languages]
        return shared[0] if shared and languages[0] not in shared else None

    def ranks(self, language: str | None = None) -> Indexes:
        """Each concept's place in lists."""
        return self._ranks(self.language(language))

    @derived
    def _ranks(self, language: str | None) -> Indexes:
        everyone = np.arange(len(self.thesaurus))
        return np.argsort(self.thesaurus.in_order(everyone, self.captions(language)))

    def in_order(self, nodes: list[int], language: str | None = None) -> list[int]:
        """Concepts as every list shows them."""
        if len(nodes) < 2:
            return nodes
        if (ranks := at_hand(Revision._ranks, self, self.language(language))) is None:
            if self._lists < _LISTS_BEFORE_RANKING:
                self._lists += 1
                return self.thesaurus.in_order(nodes, self.captions(language))
            ranks = self.ranks(language)
        return sorted(nodes, key=ranks.item)

    def concept(self, node: int, language: str | None = None) -> Concept:
        key = (node, self.language(language)) if language else node
        if (concept := (known := self._concepts()).get(key)) is None:
            if len(known) >= _CONCEPTS_KEPT:
                known.clear()
            uri, label = self.thesaurus.uris[node], self.captions(language)[node]
            concept = known[key] = Concept(uri.as_py(), label.as_py())
        return concept

    @derived
    def _concepts(self) -> dict[Hashable, Concept]:
        """Filled as they are asked for."""
        return {}

    def parts(self) -> Parts:
        """The revision as the cache keeps it."""
        hierarchy = self.hierarchy
        parts = {field.name: getattr(self.thesaurus, field.name) for field in fields(Thesaurus)}
        for name, rows in ("parents", hierarchy.parents), ("subsumers", hierarchy.subsumers):
            parts |= {name: rows.values, f"{name}_offsets": rows.offsets}
        parts["edited"] = self.edited
        return parts | {"up": hierarchy.up, "depth": hierarchy.depth, "hypo": hierarchy.hyponyms}

    @classmethod
    def from_parts(cls, entry: RevisionEntry, parts: Parts, statements: Stated) -> Self:
        thesaurus = Thesaurus(**{field.name: parts[field.name] for field in fields(Thesaurus)})
        parents, subsumers = (
            Rows(parts[f"{n}_offsets"], parts[n]) for n in ("parents", "subsumers")
        )
        numbers = parts["up"], parts["depth"], parts["hypo"]
        hierarchy = Hierarchy(len(thesaurus), parents, subsumers, *numbers)
        revision = cls(entry, thesaurus, hierarchy, statements)
        revision.edited = parts["edited"]
        return revision
