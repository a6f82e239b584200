"""Which concept of the second release each concept of the first has become."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.formats.builder import MINTED, minted
from skoscope.model.arrays import Indexes
from skoscope.model.splicing import GONE
from skoscope.model.thesaurus import LabelKind, Thesaurus, column
from skoscope.service.state.revision import Revision

Clues = Iterable[tuple[int, Hashable]]


def counterparts(before: Revision, after: Revision) -> Indexes:
    """For each concept of `before`, the same concept in `after`, or GONE.

    The URI decides, except where it was made from the label and so changes with it. Such a
    concept was renamed if it and one new concept, and no others, share a notation, else a label,
    else all their narrower concepts.
    """
    first, second = before.thesaurus, after.thesaurus
    same = pc.index_in(first.uris, second.uris).fill_null(GONE).to_numpy().copy()
    old = _named_by_label(first, _unknown_to(second, first))
    new = _named_by_label(second, _unknown_to(first, second))
    clues: Callable[[Revision, set[int]], Clues]
    for clues in _notations, _labels, _narrower:
        if old and new:
            for was, now in _sole_pairs(clues(before, old), clues(after, new)):
                same[was] = now
                old.remove(was)
                new.remove(now)
    return np.asarray(same)


def inverse(same: Indexes, count: int) -> Indexes:
    """The same pairs, as seen from the other release, which has `count` concepts."""
    others = np.full(count, GONE, np.int32)
    others[same[same != GONE]] = np.flatnonzero(same != GONE)
    return others


def _rows_about(table: pa.Table, concepts: Iterable[int]) -> pa.Table:
    return table.filter(pc.is_in(table["concept"], pa.array(concepts, pa.int32())))


def _unknown_to(other: Thesaurus, thesaurus: Thesaurus) -> Indexes:
    """The concepts whose URIs the other does not have, not even as deprecated ones."""
    known = pa.concat_arrays([other.uris, other.deprecated["uri"].combine_chunks()])
    return np.flatnonzero(pc.invert(pc.is_in(thesaurus.uris, known)))


def _named_by_label(thesaurus: Thesaurus, concepts: Indexes) -> set[int]:
    local = concepts[np.asarray(pc.starts_with(thesaurus.uris.take(concepts), MINTED))]
    labels = _rows_about(thesaurus.labels, local)
    labels = labels.filter(column(labels, "kind") == LabelKind.PREFERRED)
    columns = labels["concept"], labels["text"], thesaurus.uris.take(labels["concept"])
    rows = zip(*(values.to_pylist() for values in columns), strict=True)
    return {concept for concept, text, uri in rows if uri == minted(text)}


def _notations(revision: Revision, concepts: set[int]) -> Clues:
    rows = _rows_about(revision.thesaurus.notations, concepts).to_pylist()
    return ((row["concept"], row["text"]) for row in rows)


def _labels(revision: Revision, concepts: set[int]) -> Clues:
    rows = _rows_about(revision.thesaurus.labels, concepts).to_pylist()
    return ((row["concept"], (row["text"].casefold(), row["language"])) for row in rows)


def _narrower(revision: Revision, concepts: set[int]) -> Iterator[tuple[int, Hashable]]:
    for concept in concepts:
        if len(children := revision.hierarchy.children[concept]):
            yield concept, frozenset(revision.thesaurus.uris.take(children).to_pylist())


def _sole_pairs(old: Clues, new: Clues) -> list[tuple[int, int]]:
    """The pairs that share a clue, where neither shares one with any other concept."""
    holders: dict[Hashable, tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
    for side, clues in enumerate((old, new)):
        for concept, clue in clues:
            holders[clue][side].add(concept)
    pairs = {(*a, *b) for a, b in holders.values() if len(a) == len(b) == 1}
    olds, news = Counter(was for was, _ in pairs), Counter(now for _, now in pairs)
    return [(was, now) for was, now in pairs if olds[was] == news[now] == 1]
