"""The texts by which a thesaurus's concepts are compared."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import Indexes, Rows
from skoscope.model.thesaurus import LabelKind, Thesaurus, column, language_code

TextKind = Literal["labels", "preferred", "definitions"]

_DEFINING_NOTES = ("definition", "scopeNote")


@dataclass(frozen=True, eq=False)
class ConceptTexts:
    texts: list[str]
    groups: Rows
    """For each concept, its places in `texts`."""

    @property
    def concepts(self) -> Indexes:
        """The concept of each text."""
        return self.groups.owners


def concept_texts(
    thesaurus: Thesaurus, language: str | None, kind: TextKind = "labels"
) -> ConceptTexts:
    """Those in the language or without a tag; with None, all. Preferred labels come first."""
    if kind == "definitions":
        table = thesaurus.notes
        table = table.filter(pc.is_in(table["kind"].cast(pa.string()), pa.array(_DEFINING_NOTES)))
    else:
        table = thesaurus.labels.sort_by([("concept", "ascending"), ("kind", "ascending")])
        if kind == "preferred":
            table = table.filter(column(table, "kind") == LabelKind.PREFERRED)
    if language is not None:
        table = table.filter(pc.is_in(table["language"], pa.array([language_code(language), ""])))
    groups = Rows.from_pairs(column(table, "concept"), np.arange(len(table)), len(thesaurus))
    return ConceptTexts(table["text"].to_pylist(), groups)
