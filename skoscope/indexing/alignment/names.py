"""All that the concepts of both thesauri are called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from skoscope.indexing.alignment.sides import Pairs, Side, Sides
from skoscope.model.arrays import Flags, Indexes, Rows
from skoscope.model.ontology import NameKind
from skoscope.model.thesaurus import column
from skoscope.model.vocabulary import in_words

_QUALIFIED = re.compile(r"(.*\S)\s+[(<\[]([^()<>\[\]]+)[)>\]]")
_A_WORD = re.compile(r"[^\W\d_]{3,}")

_Name = tuple[int, int, bool, bool, str, str, str, str]


@dataclass(frozen=True, eq=False)
class Names:
    """By concept, and the preferred ones first. A label with a qualifier gives two names."""

    labels: list[str]
    """As the thesaurus has them."""
    texts: list[str]
    """As they are compared."""
    qualifiers: list[str]
    """What the text has lost, such as "Music" for "Bass (Music)"."""
    bare: Flags
    """Whether it has lost a qualifier."""
    kinds: Indexes
    codes: list[str]
    languages: Indexes
    """Places in `codes`. A label without a tag is taken to be in the leading language."""
    tagged: Flags
    shared: Flags
    """Whether the other thesaurus has the language."""
    concepts: Indexes
    groups: Rows
    split: int
    """The place of the second thesaurus's first name."""

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def preferred(self) -> Flags:
        return np.asarray(self.kinds == NameKind.PREFERRED)

    def in_other_languages(self, pairs: Pairs) -> Flags:
        differ = self.languages[pairs.first] != self.languages[pairs.second]
        return np.asarray(differ & self.tagged[pairs.first] & self.tagged[pairs.second])


def names_of(sides: Sides) -> Names:
    own, theirs = (side.thesaurus.languages for _, side in sides)
    common = [code for code in own if code in theirs]
    leading = next(iter([*common, *own, *theirs]), "en")
    shared = {"", *common} if own and theirs else {"", leading}
    rows = sorted(name for start, side in sides for name in _names(side, start, shared))
    columns: list[list[Any]] = [[row[at] for row in rows] for at in range(8)]
    concepts, kinds, foreign, bare, tags, labels, texts, qualifiers = columns
    codes = sorted({leading, *filter(None, tags)})
    numbers = {code: at for at, code in enumerate(codes)}
    owners = np.array(concepts, np.int32)
    return Names(
        labels,
        texts,
        qualifiers,
        np.array(bare, bool),
        np.array(kinds, np.int8),
        codes,
        np.array([numbers[tag or leading] for tag in tags], np.int32),
        np.array(list(map(bool, tags)), bool),
        ~np.array(foreign, bool),
        owners,
        Rows.from_pairs(owners, np.arange(len(rows)), len(sides)),
        int(np.searchsorted(owners, sides.split)),
    )


def _names(side: Side, start: int, shared: set[str]) -> Iterator[_Name]:
    for (concept, label, language), kind in _labels(side).items():
        head = start + concept, kind, language not in shared
        text = label.replace("_", " ").lower() if "_" in label else label
        yield *head, False, language, label, text, ""
        if text[-1] in ")>]" and (parts := _QUALIFIED.fullmatch(text)):
            yield *head, True, language, label, parts[1], parts[2]


def _labels(side: Side) -> dict[tuple[int, str, str], int]:
    """A class without a label goes by the end of its URI, if that is made of words."""
    thesaurus, table = side.thesaurus, side.thesaurus.labels
    columns = (table[name].to_pylist() for name in ("concept", "kind", "text", "language"))
    kinds: dict[tuple[int, str, str], int] = {}
    for concept, kind, text, language in zip(*columns, strict=True):
        kinds.setdefault((concept, text, language), kind)
    for concept, scope, text, language in side.facts.synonyms:
        if kinds.get((concept, text, language), NameKind.HIDDEN) == NameKind.HIDDEN:
            kinds[concept, text, language] = scope
    for concept in np.setdiff1d(np.arange(len(thesaurus)), column(table, "concept")).tolist():
        text = in_words(thesaurus.uris[concept].as_py())
        if _A_WORD.search(text) and not any(map(str.isdigit, text)):
            kinds[concept, text, ""] = NameKind.PREFERRED
    return kinds
