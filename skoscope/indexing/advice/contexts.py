"""What the words around a match or a phrase say, without any manual subjects."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from skoscope.indexing.advice.candidates import Candidate, blocks
from skoscope.indexing.advice.matched_corpus import MatchedCorpus, Places
from skoscope.indexing.advice.mining import resembles
from skoscope.indexing.advice.phrases import quoted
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


def out_of_context(corpus: MatchedCorpus, concept: int) -> Candidate | None:
    """The commonest single word that meets the concept's neighbours only as if by chance."""
    hierarchy = corpus.hierarchy
    near = np.concatenate(
        [
            hierarchy.parents[concept],
            hierarchy.children.take(np.append(hierarchy.parents[concept], concept)).values,
            rows_of(corpus.thesaurus.related, concept)["target"].to_numpy(),
        ]
    )
    rows = corpus.by_concept.take(near[near != concept]).values
    fitting = np.bincount(corpus.matches.documents[rows], minlength=len(corpus.texts)) > 0
    if not fitting.any():
        return None
    strays = [
        block
        for block in blocks(corpus, concept)
        if len(block.keys) >= _OFTEN
        and block.wording.isalpha()
        and fitting[majors(block.keys)].mean() < min(_IN_CONTEXT * fitting.mean(), 0.5)
    ]
    return max(strays, key=lambda block: len(block.keys), default=None)


def abbreviations(corpus: MatchedCorpus) -> Iterator[tuple[int, int]]:
    """Phrases that texts introduce in brackets after a label, each with that label's concept."""
    phrases, matches = corpus.phrases, corpus.matches
    each, phrase_of = phrases.occurrences, owners(phrases.offsets)
    rows = np.flatnonzero((each.words == 1) & ~phrases.labelled)
    _, ours, theirs = np.intersect1d(
        pair_keys(each.documents[rows], each.starts[rows]),
        pair_keys(matches.documents, matches.ends + len(" (")),
        return_indices=True,
    )
    defined = Counter[tuple[int, int]]()
    for row, match in zip(rows[ours].tolist(), theirs.tolist(), strict=True):
        text = corpus.texts[each.documents[row]]
        short = text[each.starts[row] - 1 : each.ends[row] + 1]
        if short == f"({text[matches.starts[match]].upper()}{short[2:-1].upper()})":
            defined[int(phrase_of[row]), int(matches.concepts[match])] += 1
    meant: dict[int, int] = {}
    for (phrase, concept), count in defined.most_common():
        if count > 1:
            meant.setdefault(phrase, concept)
    yield from meant.items()


def uncovered(corpus: MatchedCorpus) -> Iterator[tuple[int, int]]:
    """Phrases that match no label and keep to one topic, each with a likely parent.

    The parent is the concept of the phrase's last words, or else the one that it goes with most.
    """
    phrases, pairs = corpus.phrases, corpus.pairs(corpus.found)
    spread = phrases.documents.lengths[pairs.phrases]
    used = np.bincount(corpus.found.values)[pairs.concepts]
    expected = spread * used / len(corpus.texts)
    strength = signed_deviance(pairs.shared * 1.0, expected)
    topical = (pairs.shared >= _TOPICAL * expected) & (3 * pairs.shared >= spread)
    topical &= (spread >= _OFTEN) & ~phrases.mostly(phrases.labelled)[pairs.phrases]
    rows = np.flatnonzero(topical & (strength >= _BEYOND_CHANCE))
    seen, ends = set[int](), pair_keys(corpus.matches.documents, corpus.matches.ends)
    for row in rows[np.argsort(-strength[rows], kind="stable")].tolist():
        phrase = int(pairs.phrases[row])
        if phrase not in seen:
            seen.add(phrase)
            labels = corpus.labels(int(pairs.concepts[row]))
            variants = labels + [word for label in labels for word in label.split()]
            if _is_term(corpus, phrase) and not resembles(phrases.wording(phrase), variants):
                head = _head(corpus, ends, corpus.places_of_phrase(phrase))
                yield phrase, int(pairs.concepts[row]) if head is None else head


def subtopics(corpus: MatchedCorpus, concept: int) -> list[int]:
    """The commonest phrases that narrow one of the concept's wordings by a word before it."""
    phrases, each = corpus.phrases, corpus.phrases.occurrences
    own = corpus.matches.take(corpus.by_concept[concept])
    rows = np.flatnonzero((each.words > 1) & ~phrases.labelled)
    wanted = pair_keys(own.documents, own.positions), pair_keys(own.documents, own.ends)
    rows = rows[np.isin(pair_keys(each.documents[rows], each.ends[rows]), wanted[1])]
    rows = rows[np.isin(pair_keys(each.documents[rows], each.positions[rows] + 1), wanted[0])]
    found = np.unique(np.searchsorted(phrases.offsets, rows, "right") - 1)
    spread = phrases.documents.lengths[found]
    common = found[np.argsort(-spread, kind="stable")]
    return list(islice((p for p in common.tolist() if _is_term(corpus, p)), _SUBTOPICS))


def _is_term(corpus: MatchedCorpus, phrase: int) -> bool:
    """Its words belong together, are no function words, and are no part of something longer."""
    if not corpus.phrases.is_whole[phrase] or corpus.phrases.cohesion[phrase] < _COHESION:
        return False
    wording, places = corpus.phrases.wording(phrase), corpus.places_of_phrase(phrase)
    before = quoted(corpus.texts, places.documents, places.starts - 1, places.starts)
    return (
        len(wording) >= _SHORTEST_TERM
        and stop_words(corpus.language).isdisjoint(wording.lower().split())
        and 2 * before.count("-") < len(before)
    )


def _head(corpus: MatchedCorpus, ends: Indexes, places: Places) -> int | None:
    rows = np.flatnonzero(ends == pair_keys(places.documents, places.ends)[0])
    return int(corpus.matches.concepts[rows[0]]) if len(rows) else None
