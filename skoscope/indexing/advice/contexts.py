"""What the words around a match or a phrase say, without any manual subjects."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from skoscope.indexing.advice.candidates import Candidate, blocks
from skoscope.indexing.advice.mining import resembles
from skoscope.indexing.advice.phrases import quoted
from skoscope.indexing.advice.reading import Places, Reading
from skoscope.indexing.morphology import stop_words
from skoscope.measures.usage import signed_deviance
from skoscope.model.arrays import Indexes, majors, owners, pair_keys
from skoscope.model.thesaurus import rows_of

_IN_CONTEXT = 1.5  # times as often as by chance
_TOPICAL = 4  # the same for a phrase and a concept
_BEYOND_CHANCE = 10.8  # a deviance that chance reaches once in a thousand times
_OFTEN = 5  # documents
_SHORTEST_TERM = 4  # characters
_SUBTOPICS = 5
_COHESION = 0.05


def out_of_context(reading: Reading, concept: int) -> Candidate | None:
    """The commonest single word that meets the concept's neighbours only as if by chance."""
    hierarchy = reading.hierarchy
    near = np.concatenate(
        [
            hierarchy.parents[concept],
            hierarchy.children.take(np.append(hierarchy.parents[concept], concept)).values,
            rows_of(reading.thesaurus.related, concept)["target"].to_numpy(),
        ]
    )
    rows = reading.by_concept.take(near[near != concept]).values
    fitting = np.bincount(reading.matches.documents[rows], minlength=len(reading.texts)) > 0
    if not fitting.any():
        return None
    strays = [
        block
        for block in blocks(reading, concept)
        if len(block.keys) >= _OFTEN
        and block.wording.isalpha()
        and fitting[majors(block.keys)].mean() < min(_IN_CONTEXT * fitting.mean(), 0.5)
    ]
    return max(strays, key=lambda block: len(block.keys), default=None)


def abbreviations(reading: Reading) -> Iterator[tuple[int, int]]:
    """Phrases that texts introduce in brackets after a label, each with that label's concept."""
    phrases, matches = reading.phrases, reading.matches
    each, phrase_of = phrases.occurrences, owners(phrases.offsets)
    rows = np.flatnonzero((each.words == 1) & ~phrases.labelled)
    _, ours, theirs = np.intersect1d(
        pair_keys(each.documents[rows], each.starts[rows]),
        pair_keys(matches.documents, matches.ends + len(" (")),
        return_indices=True,
    )
    defined = Counter[tuple[int, int]]()
    for row, match in zip(rows[ours].tolist(), theirs.tolist(), strict=True):
        text = reading.texts[each.documents[row]]
        short = text[each.starts[row] - 1 : each.ends[row] + 1]
        if short == f"({text[matches.starts[match]].upper()}{short[2:-1].upper()})":
            defined[int(phrase_of[row]), int(matches.concepts[match])] += 1
    meant: dict[int, int] = {}
    for (phrase, concept), count in defined.most_common():
        if count > 1:
            meant.setdefault(phrase, concept)
    yield from meant.items()


def uncovered(reading: Reading) -> Iterator[tuple[int, int]]:
    """Phrases that match no label and keep to one topic, each with a likely parent.

    The parent is the concept of the phrase's last words, or else the one that it goes with most.
    """
    phrases, pairs = reading.phrases, reading.pairs(reading.found)
    spread = phrases.documents.lengths[pairs.phrases]
    used = np.bincount(reading.found.values)[pairs.concepts]
    expected = spread * used / len(reading.texts)
    strength = signed_deviance(pairs.shared * 1.0, expected)
    topical = (pairs.shared >= _TOPICAL * expected) & (3 * pairs.shared >= spread)
    topical &= (spread >= _OFTEN) & ~phrases.mostly(phrases.labelled)[pairs.phrases]
    rows = np.flatnonzero(topical & (strength >= _BEYOND_CHANCE))
    seen, ends = set[int](), pair_keys(reading.matches.documents, reading.matches.ends)
    for row in rows[np.argsort(-strength[rows], kind="stable")].tolist():
        phrase = int(pairs.phrases[row])
        if phrase not in seen:
            seen.add(phrase)
            labels = reading.labels(int(pairs.concepts[row]))
            variants = labels + [word for label in labels for word in label.split()]
            if _is_term(reading, phrase) and not resembles(phrases.wording(phrase), variants):
                head = _head(reading, ends, reading.places_of_phrase(phrase))
                yield phrase, int(pairs.concepts[row]) if head is None else head


def subtopics(reading: Reading, concept: int) -> list[int]:
    """The commonest phrases that narrow one of the concept's wordings by a word before it."""
    phrases, each = reading.phrases, reading.phrases.occurrences
    own = reading.matches.take(reading.by_concept[concept])
    rows = np.flatnonzero((each.words > 1) & ~phrases.labelled)
    wanted = pair_keys(own.documents, own.positions), pair_keys(own.documents, own.ends)
    rows = rows[np.isin(pair_keys(each.documents[rows], each.ends[rows]), wanted[1])]
    rows = rows[np.isin(pair_keys(each.documents[rows], each.positions[rows] + 1), wanted[0])]
    found = np.unique(np.searchsorted(phrases.offsets, rows, "right") - 1)
    spread = phrases.documents.lengths[found]
    common = found[np.argsort(-spread, kind="stable")]
    return list(islice((p for p in common.tolist() if _is_term(reading, p)), _SUBTOPICS))


def _is_term(reading: Reading, phrase: int) -> bool:
    """Its words belong together, are no function words, and are no part of something longer."""
    if not reading.phrases.is_whole[phrase] or reading.phrases.cohesion[phrase] < _COHESION:
        return False
    wording, places = reading.phrases.wording(phrase), reading.places_of_phrase(phrase)
    before = quoted(reading.texts, places.documents, places.starts - 1, places.starts)
    return (
        len(wording) >= _SHORTEST_TERM
        and stop_words(reading.language).isdisjoint(wording.lower().split())
        and 2 * before.count("-") < len(before)
    )


def _head(reading: Reading, ends: Indexes, places: Places) -> int | None:
    rows = np.flatnonzero(ends == pair_keys(places.documents, places.ends)[0])
    return int(reading.matches.concepts[rows[0]]) if len(rows) else None
