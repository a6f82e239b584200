"""Candidates from the differences between the indexer's concepts and the manual subjects."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

import numpy as np

from skoscope.indexing.advice.candidates import Candidate, addition, blocks
from skoscope.indexing.advice.matched_corpus import MatchedCorpus
from skoscope.indexing.advice.phrases import FEWEST_DOCUMENTS, is_literal
from skoscope.measures.agreement import hits
from skoscope.model.advice import Kind
from skoscope.model.arrays import Counts, Flags, Indexes, Rows, Scores, pair_keys, run_starts

_MISLEADING = 0.25  # the greatest share of a blocked wording's documents that have the subject
_NEVER_RIGHT = 10  # in so many documents, it is no accident
_TELLING = 0.25  # the least such share for an added one
_LIFT = 1.05  # and how many times the share among all documents that must be
_MOST_ADDITIONS = 8_000
_PER_CONCEPT = 100
_SYNONYM_LIFT = 5
_SHARED_LETTERS = 5


def misleading(corpus: MatchedCorpus, subjects: Rows) -> Iterator[Candidate]:
    """Wordings whose documents seldom have the concept as a subject."""
    wrong = _counts(corpus, corpus.found.where(~hits(corpus.found, subjects)))
    right = np.isin(corpus.keys, subjects.keys)
    for concept in np.flatnonzero(wrong >= FEWEST_DOCUMENTS).tolist():
        rows = corpus.by_concept[concept]
        confirmed = corpus.keys[rows[right[rows]]]
        for block in blocks(corpus, concept):
            if (share := np.isin(block.keys, confirmed).mean()) <= _MISLEADING:
                yield replace(block, notable=not share and len(block.keys) >= _NEVER_RIGHT)


def missing(corpus: MatchedCorpus, subjects: Rows) -> Iterator[Candidate]:
    """Phrases whose documents often have a subject without having one of its labels."""
    found = corpus.concepts_of(corpus.matches.take(is_literal(corpus.matches)))
    missed = subjects.where(~hits(subjects, found) & _open(corpus)[subjects.values])
    pairs, every = corpus.pairs(missed), corpus.pairs(subjects)
    keys = pair_keys(every.phrases, every.concepts)
    order = np.argsort(keys)
    at = np.searchsorted(keys, pair_keys(pairs.phrases, pairs.concepts), sorter=order)
    right, spread = every.shared[order[at]], corpus.phrases.documents.lengths[pairs.phrases]
    precision = right / spread
    lift = precision * len(subjects) / _counts(corpus, subjects)[pairs.concepts]
    recall = pairs.shared / _counts(corpus, missed)[pairs.concepts]
    promise = pairs.shared * precision * (1 - 1 / lift)
    phrases = corpus.phrases
    possible = (lift >= _SYNONYM_LIFT) & (precision >= 0.5)
    possible &= ~phrases.mostly(phrases.literal)[pairs.phrases]
    # An association points to several concepts, and mostly stands beside the concept's label.
    closest = _best(pairs.phrases, precision * recall)
    stands_in = closest & _best(pairs.concepts, precision * recall)
    stands_in &= (2 * pairs.shared > right) & phrases.is_whole[pairs.phrases] & (precision >= 0.75)
    stands_in &= (recall >= 0.5) & (pairs.shared >= 2 * FEWEST_DOCUMENTS)
    telling = np.flatnonzero((precision >= _TELLING) & (lift >= _LIFT))
    telling = telling[np.argsort(-promise[telling], kind="stable")]
    telling = telling[_ranks(pairs.concepts[telling]) < _PER_CONCEPT][:_MOST_ADDITIONS]
    namesakes = np.flatnonzero(possible & closest & phrases.is_whole[pairs.phrases])
    for pair in dict.fromkeys([*telling.tolist(), *namesakes.tolist()]):
        phrase, concept = int(pairs.phrases[pair]), int(pairs.concepts[pair])
        wording = phrases.wording(phrase)
        synonym = possible[pair] and (stands_in[pair] or resembles(wording, corpus.labels(concept)))
        candidate = addition(
            corpus, Kind.SYNONYM if synonym else Kind.HINT, phrase, wording, concept
        )
        yield replace(
            candidate, notable=bool(synonym or (possible[pair] and phrases.is_whole[phrase]))
        )


def resembles(wording: str, labels: list[str]) -> bool:
    """Whether it is a label's initials, or has a form of each of a label's words and no more.

    >>> [resembles(w, ["Monetary policy"]) for w in ("MP", "monetarist policy", "policy")]
    [True, True, False]
    """
    words = _words(wording)
    for label in map(_words, labels):
        if wording.isupper() and wording.lower() == "".join(word[0] for word in label):
            return True
        if len(words) == len(label) and all(any(_akin(a, b) for a in words) for b in label):
            return True
    return False


def _words(text: str) -> list[str]:
    return text.lower().replace("-", " ").replace(",", " ").split()


def _akin(first: str, second: str) -> bool:
    shared = max(_SHARED_LETTERS, ceil(0.6 * max(len(first), len(second))))
    return first[:shared] == second[:shared]


def _best(groups: Indexes, strength: Scores) -> Flags:
    """The strongest of each group."""
    greatest = np.zeros(groups.max(initial=0) + 1)
    np.maximum.at(greatest, groups, strength)
    return np.asarray(strength == greatest[groups])


def _ranks(groups: Indexes) -> Indexes:
    """How many of its group come before each."""
    order, rows = np.argsort(groups, kind="stable"), np.arange(len(groups))
    ranks = np.empty(len(groups), np.int64)
    ranks[order] = rows - np.maximum.accumulate(rows * run_starts(groups[order]))
    return ranks


def _open(corpus: MatchedCorpus) -> Flags:
    """The concepts that the indexer may assign."""
    allowed = corpus.thesaurus.assignable.copy()
    rules = corpus.thesaurus.rules.to_pylist()
    allowed[[rule["concept"] for rule in rules if rule["kind"] == "exclude"]] = False
    return allowed


def _counts(corpus: MatchedCorpus, rows: Rows) -> Counts:
    return np.bincount(rows.values, minlength=len(corpus.hierarchy))
