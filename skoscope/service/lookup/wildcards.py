"""Finding labels by a pattern in which `*` stands for any characters."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import LimitError
from skoscope.model.arrays import Flags
from skoscope.model.texts import in_plain_letters
from skoscope.model.thesaurus import LabelKind, column, language_code
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision

MAX_WILDCARDS = 10


@dataclass(frozen=True)
class LabelHit:
    key: str
    """The text in lower case, by which hits are sorted."""
    node: int
    kind: LabelKind
    text: str
    language: str


def labels_like(
    revision: Revision,
    pattern: str,
    *,
    language: str | None = None,
    allowed: Flags | None = None,
    unique: bool = False,
) -> Iterator[LabelHit]:
    """The labels that fit the whole pattern in any letter case, in alphabetical order.

    With `unique`, a concept has only its hit of the best kind. `*` alone gives preferred labels.
    """
    parts = re.split(r"\*+", _key(pattern))
    if len(parts) > MAX_WILDCARDS + 1:
        raise LimitError(f"A pattern may have {MAX_WILDCARDS} wildcards. Use fewer.")
    table = _starting(revision, parts[0])
    if len(parts) > 2 or (len(parts) == 2 and parts[1]):
        literal = [re.sub(r"[%_\\]", r"\\\g<0>", part) for part in parts]
        table = table.filter(pc.match_like(table["key"], "%".join(literal)))
    elif len(parts) == 1:
        table = table.filter(pc.equal(table["key"], parts[0]))
    elif not parts[0]:
        table = table.filter(column(table, "kind") == LabelKind.PREFERRED)
    return _hits(table, language, allowed, unique)


def labelled(revision: Revision, label: str, language: str | None = None) -> list[LabelHit]:
    """The hits of the first way that has any: preferred labels before alternative ones, and of
    each the very text before another letter case. `*` is no wildcard here."""
    table = _starting(revision, key := _key(label))
    hits = [*_hits(table.filter(pc.equal(table["key"], key)), language, None, False)]
    ranks = [(hit.kind, hit.text != label.strip()) for hit in hits]
    best = min(ranks, default=None)
    return [
        hit
        for hit, rank in zip(hits, ranks, strict=True)
        if rank == best and hit.kind != LabelKind.HIDDEN
    ]


def _hits(
    table: pa.Table, language: str | None, allowed: Flags | None, unique: bool
) -> Iterator[LabelHit]:
    if language:  # a label without a tag counts in every language
        table = table.filter(pc.is_in(table["language"], pa.array([language_code(language), ""])))
    if allowed is not None:
        table = table.filter(allowed[column(table, "concept")])
    if unique:
        by_kind = np.argsort(column(table, "kind"), kind="stable")
        _, firsts = np.unique(column(table, "concept")[by_kind], return_index=True)
        table = table.take(np.sort(by_kind[firsts]))
    for batch in table.to_batches(128):
        for key, node, kind, text, code in zip(*batch.to_pydict().values(), strict=True):
            yield LabelHit(key, node, LabelKind(kind), text, code)


def _starting(revision: Revision, start: str) -> pa.Table:
    table = _in_order(revision)
    first, end = (
        bisect_left(table["key"], bound, key=pa.StringScalar.as_py)
        for bound in (start, start + chr(0x10FFFF))
    )
    return table[first:end]


@derived
def _in_order(revision: Revision) -> pa.Table:
    labels = revision.thesaurus.labels.select(["concept", "kind", "text", "language"])
    keyed = labels.add_column(0, "key", _keys(labels["text"]))
    return keyed.sort_by(
        [(name, "ascending") for name in ("key", "language", "kind")]
    ).combine_chunks()


def _keys(texts: pa.Array) -> pa.Array:
    """Accents count, since they make other letters in many languages."""
    return in_plain_letters(pc.utf8_normalize(texts, "NFKC"))


def _key(text: str) -> str:
    return str(_keys(pa.array([text.strip().encode(errors="replace")], pa.string()))[0].as_py())
