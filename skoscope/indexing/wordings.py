"""The wordings to look for, and those to pass over: labels, their variants and the user's rules."""

import re
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.model.arrays import Flags, Indexes
from skoscope.model.orthography import comparable, standard
from skoscope.model.thesaurus import LabelKind, Thesaurus, column, rows_of

NO_LABEL = -1
"""Stands for the label's row where a wording is a rule."""

_QUALIFIER = re.compile(r"(?:\s\([^()]*\)?|（[^（）]*）?|\s<[^<>]*>)\s*$")


class RuleKind(IntEnum):
    """The kinds of wording beyond those of labels."""

    HINT = len(LabelKind)
    BLOCKED_LABEL = HINT + 1
    BLOCKED_SPELLING = HINT + 2


class Variant(IntFlag):
    """How a wording departs from its label."""

    INVERTED = 1
    """From "Anemia, Sickle Cell" to "Sickle Cell Anemia"."""
    UNQUALIFIED = 2
    """From "Lead (Metal)" to "Lead"."""


@dataclass(frozen=True, eq=False)
class Wordings:
    texts: list[str]
    labels: Indexes
    concepts: Indexes
    kinds: Indexes
    variants: Indexes
    qualifiers: list[str]
    """What each unqualified variant lost, in their order."""

    @classmethod
    def of(cls, thesaurus: Thesaurus, language: str, chosen: Flags) -> Self:
        """Those of the chosen concepts that may be assigned, in this language or in none."""
        rules = thesaurus.rules.filter(_speaking(thesaurus.rules, language)).to_pylist()
        chosen = chosen & thesaurus.assignable
        chosen[[rule["concept"] for rule in rules if rule["kind"] == "exclude"]] = False
        rules = [rule for rule in rules if chosen[rule["concept"]]]
        rows = np.flatnonzero(chosen[column(thesaurus.labels, "concept")])
        labels = thesaurus.labels.select(["concept", "kind", "text", "language"]).take(rows)
        spoken = _speaking(labels, language)
        labels = labels.filter(spoken)

        def extended(values: Indexes, more: list[int]) -> Indexes:
            return np.concatenate([values, np.array(more, values.dtype)])

        kinds = extended(column(labels, "kind"), [_kind(r, thesaurus, language) for r in rules])
        texts = labels["text"].to_pylist() + [rule["text"] for rule in rules]
        sources, variants, qualifiers = _add_variants(texts, kinds)
        return cls(
            texts,
            extended(rows[spoken].astype(np.int32), [NO_LABEL] * len(rules))[sources],
            extended(column(labels, "concept"), [rule["concept"] for rule in rules])[sources],
            kinds[sources],
            variants,
            qualifiers,
        )


def require_labels(thesaurus: Thesaurus, language: str) -> None:
    if not _speaking(thesaurus.labels, language).any():
        remedy = (
            f"Choose one of its languages: {', '.join(thesaurus.languages)}."
            if thesaurus.languages
            else "It has none in any language: give its concepts a skos:prefLabel."
        )
        raise InputError(f'The thesaurus has no labels in the language "{language}". {remedy}')


def _speaking(table: pa.Table, language: str) -> Flags:
    return np.asarray(pc.is_in(table["language"], pa.array([language, ""])).to_numpy(), np.bool_)


def _kind(rule: dict[str, Any], thesaurus: Thesaurus, language: str) -> int:
    if rule["kind"] == "hint":
        return RuleKind.HINT
    is_label = any(
        label["language"] in (language, "") and _key(label, language) == _key(rule, language)
        for label in rows_of(thesaurus.labels, rule["concept"]).to_pylist()
    )
    return RuleKind.BLOCKED_LABEL if is_label else RuleKind.BLOCKED_SPELLING


def _key(row: dict[str, Any], language: str) -> str:
    return comparable(standard(row["text"], language), language)


def _add_variants(texts: list[str], kinds: Indexes) -> tuple[Indexes, Indexes, list[str]]:
    """Append the other ways in which a text may have each, and say where all of them are from."""
    sources = list(range(len(texts)))
    variants, qualifiers = [0] * len(texts), []
    unqualified, inverted = int(Variant.UNQUALIFIED), int(Variant.INVERTED)
    for source in np.flatnonzero(kinds != RuleKind.BLOCKED_SPELLING).tolist():
        text, variant, lost = texts[source], 0, []
        if ("(" in text or "<" in text or "（" in text) and (qualifier := _QUALIFIER.search(text)):
            text, variant, lost = text[: qualifier.start()], unqualified, [qualifier[0]]
            sources.append(source)
            variants.append(variant)
            texts.append(text)
            qualifiers += lost
        if ", " in text:
            sources.append(source)
            variants.append(variant | inverted)
            texts.append(" ".join(reversed(text.split(", "))))
            qualifiers += lost
    return np.array(sources, np.int64), np.array(variants, np.uint8), qualifiers
