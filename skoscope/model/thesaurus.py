"""A thesaurus at one revision: what its statements mean."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import Flags, Indexes, Rows, gather
from skoscope.model.language_tags import by_closeness
from skoscope.model.language_tags import language_code as language_code
from skoscope.model.results import Result

MAPPINGS = ("exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch")
RULES = ("block", "exclude", "hint")


class LabelKind(IntEnum):
    PREFERRED = 0
    ALTERNATIVE = 1
    HIDDEN = 2


@dataclass(frozen=True)
class Concept(Result):
    """A concept as results name it."""

    uri: str
    label: str


@dataclass(frozen=True, eq=False)
class Thesaurus:
    """Arrow tables in which a concept is its row in `concepts`. All are sorted by concept."""

    concepts: pa.Table
    """`uri` and `assignable`, by URI. Deprecated concepts are not among them."""
    labels: pa.Table
    """`concept`, `kind` (a LabelKind), `text`, `tag` as given and `language`.

    The language is the tag's `language_code`, or "" where there is no tag.
    """
    notations: pa.Table
    """`concept` and `text`."""
    notes: pa.Table
    """`concept`, `kind` (such as scopeNote), `text` and `language`."""
    broader: pa.Table
    """`concept` and `target`: the hierarchy's edges, free of cycles."""
    cycle_edges: pa.Table
    """`concept` and `target`: broader links left out because each would close a cycle."""
    related: pa.Table
    """`concept` and `target`, in both directions."""
    mappings: pa.Table
    """`concept`, `relation` (such as exactMatch) and `uri`."""
    deprecated: pa.Table
    """`uri`, `label` and `replacements`, a list of URIs."""
    rules: pa.Table
    """`concept`, `kind` (one of RULES), `text` and `language`: the user's orders to the indexer."""
    decimal_notations: Flags = field(default_factory=lambda: np.array(False))
    """One flag: whether notations sort digit by digit, 1.10 before 1.2."""

    def __len__(self) -> int:
        return len(self.concepts)

    @cached_property
    def uris(self) -> pa.Array:
        return self.concepts["uri"].combine_chunks()

    @cached_property
    def assignable(self) -> Flags:
        """False for categories, which are in the hierarchy but never assigned to documents."""
        return np.asarray(self.concepts["assignable"].to_numpy())

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """The languages of the labels: those that name the most concepts first, then English."""
        preferred = self.labels["kind"].to_numpy() == LabelKind.PREFERRED
        named = self.labels["language"].filter(preferred).value_counts().to_pylist()
        counts = {row["values"]: row["counts"] for row in named}
        found = [code for code in self.labels["language"].unique().to_pylist() if code]
        most = max(counts.values(), default=1)
        # Rounded, so that a few untranslated concepts do not decide.
        share = {code: round(counts.get(code, 0) / most, 1) for code in found}
        return tuple(sorted(found, key=lambda code: (-share[code], code != "en", code)))

    @cached_property
    def _tags(self) -> list[str]:
        return sorted(self.labels["tag"].unique().to_pylist())

    def closest_tags(self, wanted: str) -> list[str]:
        """The tags of the labels in the wanted tag's language, the closest to it first."""
        code = language_code(wanted)
        return by_closeness(wanted, [tag for tag in self._tags if language_code(tag) == code])

    @cached_property
    def parents(self) -> Rows:
        broader = self.broader
        return Rows.from_pairs(column(broader, "concept"), column(broader, "target"), len(self))

    def in_order(self, concepts: Iterable[int], captions: pa.Array) -> list[int]:
        """Concepts as every list shows them: by their first notation, then the rest by caption."""
        nodes = pa.array(concepts, pa.int32())
        notated = self.notations.filter(pc.is_in(self.notations["concept"], nodes))
        keys = self._notation_keys(notated["text"].combine_chunks())
        rising = pc.sort_indices(keys)
        first = pc.index_in(nodes, notated["concept"].take(rising))
        rows = {
            "notation": keys.take(rising).take(first),
            "caption": pc.utf8_lower(captions.take(nodes)),
            "node": nodes,
        }
        ordered = pa.table(rows).sort_by([(name, "ascending") for name in rows])
        return list(ordered["node"].to_pylist())

    def _notation_keys(self, notations: pa.Array) -> pa.Array:
        """Made from the parts between full stops, of which few are distinct."""
        parts = pc.split_pattern(notations, ".")
        coded = parts.flatten().dictionary_encode()
        keys = pa.array(map(self.notation_key, coded.dictionary.to_pylist()), pa.string())
        return pc.binary_join(
            pa.ListArray.from_arrays(parts.offsets, keys.take(coded.indices)), "."
        )

    def notation_key(self, notation: str) -> str:
        if self.decimal_notations:
            return notation.casefold()
        return re.sub(r"\d+", lambda digits: digits[0].zfill(30), notation.casefold())

    def captions(self, language: str | None = None, concepts: Indexes | None = None) -> pa.Array:
        """The label to show for each concept, or for these in rising order.

        The language may have a region or a script. A label from another language says which.
        """
        tag = language or next(iter(self.languages), "")
        wanted = language_code(tag)
        labels = rows_for(self.labels, concepts)
        concepts = np.arange(len(self)) if concepts is None else concepts
        order = pa.array([wanted, "", *self.languages], pa.string())
        distance = pc.index_in(labels["language"], order).to_numpy()
        foreign = ~pc.is_in(labels["language"], order[:2]).to_numpy()
        kind, concept = column(labels, "kind"), column(labels, "concept")
        variant = pc.index_in(labels["tag"], pa.array(self.closest_tags(tag), pa.string()))
        hidden = kind == LabelKind.HIDDEN
        ranked = np.lexsort((variant.to_numpy(), distance, kind, foreign, hidden, concept))
        labelled, first = np.unique(concept[ranked], return_index=True)
        best = labels.take(ranked[first])
        opening, closing, nothing = map(string, (" [", "]", ""))
        marked = pc.binary_join_element_wise(
            best["text"], opening, best["language"], closing, nothing
        )
        texts = pc.if_else(foreign[ranked[first]], marked, best["text"])
        rows = pc.index_in(concepts.astype(np.int64), pa.array(labelled, pa.int64()))
        return pc.coalesce(texts.combine_chunks().take(rows), self.uris.take(concepts))


def string(text: str) -> pa.Scalar:
    """Left to guess the type, Arrow takes longer than a whole step on a few rows does."""
    return pa.scalar(text, pa.string())


def column(table: pa.Table, name: str) -> Indexes:
    """A column of whole numbers as an array."""
    return np.asarray(table[name].to_numpy())


def rows_of(table: pa.Table, concept: int) -> pa.Table:
    """One concept's part of a table that is sorted by concept."""
    start, end = np.searchsorted(column(table, "concept"), [concept, concept + 1])
    return table[start:end]


def rows_for(table: pa.Table, concepts: Indexes | None) -> pa.Table:
    """The same for several concepts. None stands for all."""
    if concepts is None:
        return table
    owners = column(table, "concept")
    bounds = np.searchsorted(owners, np.add.outer(concepts, [0, 1]).ravel().astype(owners.dtype))
    return table.take(gather(bounds, 2 * np.arange(len(concepts)))[1])
