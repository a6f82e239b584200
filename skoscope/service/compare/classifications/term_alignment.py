"""Which term of the first side each term of the second one is.

Every way gives candidate pairs, the best first. A term keeps the first partner that is free.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.word_lists import Pair
from skoscope.model.arrays import Indexes
from skoscope.model.mappings import EQUIVALENCES
from skoscope.model.texts import folded
from skoscope.model.thesaurus import LabelKind, column
from skoscope.service.compare.classifications.sides import Side
from skoscope.service.state.concept_names import UNKNOWN
from skoscope.service.state.revision import Revision
from skoscope.service.thesauri.releases.concept_identity import counterparts

Candidates = Iterable[tuple[int, int]]


def by_identity(first: Side, second: Side) -> Indexes:
    """Concepts by URI and texts by spelling. A text is the concept that it names."""
    if first.concepts and second.concepts:
        return counterparts(second.concepts, first.concepts)
    if thesaurus := first.concepts or second.concepts:
        return by_thesaurus(first, second, thesaurus)
    return _same_spelling(first, second)


def by_label(first: Side, second: Side) -> Indexes:
    """Preferred labels, then any, without case and accents. A homonym aligns nothing."""
    candidates = []
    for preferred in True, False:
        one, other = (_sole_holders(*side.wordings(preferred)) for side in (first, second))
        candidates += [(one[text], other[text]) for text in sorted(one.keys() & other.keys())]
    return _partners(first, second, chain(_pairs(_same_spelling(first, second)), candidates))


def by_mappings(first: Side, second: Side, mappings: list[Pair]) -> Indexes:
    """The mappings given and those in the thesauri, in either direction."""
    mappings = [*mappings, *_own_mappings(first), *_own_mappings(second)]
    both_ways = [pair for a, b in mappings for pair in ((a, b), (b, a))]
    same = _pairs(_same_spelling(first, second))
    return _partners(first, second, chain(same, _named(first, second, both_ways)))


def by_word_list(first: Side, second: Side, words: list[Pair]) -> Indexes:
    """The list's columns may be in either order. Words that it lacks go by their spelling."""
    forward, backward = (_named(first, second, way) for way in (words, [(b, a) for a, b in words]))
    same = _pairs(_same_spelling(first, second))
    translated = forward if len(forward) >= len(backward) else backward
    return _partners(first, second, chain(translated, same))


def by_thesaurus(first: Side, second: Side, revision: Revision) -> Indexes:
    """Terms that name the same concept, in any language, preferred labels before others."""
    one, other = (_terms_of_concepts(side, revision) for side in (first, second))
    pairs = (zip(one[concept], other[concept], strict=False) for concept in one.keys() & other)
    return _partners(first, second, chain(*pairs, _pairs(_same_spelling(first, second))))


def _same_spelling(first: Side, second: Side) -> Indexes:
    return np.asarray(pc.index_in(second.terms, first.terms).fill_null(UNKNOWN))


def _pairs(partners: Indexes) -> Candidates:
    paired = np.flatnonzero(partners >= 0)
    return zip(partners[paired].tolist(), paired.tolist(), strict=True)


def _partners(first: Side, second: Side, candidates: Candidates) -> Indexes:
    partners, taken = [UNKNOWN] * len(second.terms), [False] * len(first.terms)
    for one, other in candidates:
        if not taken[one] and partners[other] == UNKNOWN:
            partners[other], taken[one] = one, True
    return np.array(partners)


def _sole_holders(texts: pa.Array, terms: Indexes) -> dict[str, int]:
    holders: dict[str, int] = {}
    for text, term in zip(folded(texts).to_pylist(), terms.tolist(), strict=True):
        holders[text] = term if holders.get(text, term) == term else UNKNOWN
    return {text: term for text, term in holders.items() if term != UNKNOWN}


def _named(first: Side, second: Side, pairs: list[Pair]) -> list[tuple[int, int]]:
    ones, others = (
        side.find(pa.array([pair[end] for pair in pairs], pa.string())).tolist()
        for end, side in enumerate((first, second))
    )
    return [pair for pair in zip(ones, others, strict=True) if min(pair) >= 0]


def _own_mappings(side: Side) -> Iterator[Pair]:
    if side.concepts:
        thesaurus = side.concepts.thesaurus
        for relation in EQUIVALENCES:
            rows = thesaurus.mappings.filter(pc.field("relation") == relation)
            own = thesaurus.uris.take(rows["concept"])
            yield from zip(own.to_pylist(), rows["uri"].to_pylist(), strict=True)


def _terms_of_concepts(side: Side, revision: Revision) -> dict[int, list[int]]:
    """The side's terms that name each concept, preferred labels first."""
    labels = revision.thesaurus.labels
    preferred = labels["text"].filter(column(labels, "kind") == LabelKind.PREFERRED)
    concepts = revision.names.find_all(side.terms)
    if side.concepts:
        by_caption = revision.names.find_all(side.labels.filter(concepts < 0))
        concepts[concepts < 0] = by_caption
    is_preferred = np.asarray(pc.is_in(folded(side.labels), folded(preferred.combine_chunks())))
    order = np.argsort(~is_preferred, kind="stable")
    terms = defaultdict(list)
    for term in order[concepts[order] >= 0].tolist():
        terms[int(concepts[term])].append(term)
    return terms
