"""The candidates that gain most, each measured on top of those chosen before it."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from skoscope.indexing.advice.candidates import Candidate
from skoscope.indexing.advice.phrases import FEWEST_DOCUMENTS
from skoscope.indexing.advice.scoreboard import Scoreboard
from skoscope.model.advice import Gain, Kind
from skoscope.model.arrays import Scores, majors

_FOLDS = 5
_NOISE = 1e-9


def chosen(board: Scoreboard, candidates: Sequence[Candidate]) -> Iterator[tuple[Candidate, Gain]]:
    """Greedily, changing the board. A gain is measured again only when it heads the queue."""
    first = (unseen_gains(board, candidate) for candidate in candidates)
    queue = [(-_merit(gains), n) for n, gains in enumerate(first) if gains.sum() > _NOISE]
    heapq.heapify(queue)
    taken: defaultdict[int, list[Candidate]] = defaultdict(list)
    while queue:
        _, number = heapq.heappop(queue)
        candidate = candidates[number]
        gains = unseen_gains(board, candidate)
        if gains.sum() <= _NOISE:
            continue
        if queue and (-_merit(gains), number) > queue[0]:
            heapq.heappush(queue, (-_merit(gains), number))
        elif not any(map(candidate.overlaps, taken[candidate.concept])):
            taken[candidate.concept].append(candidate)
            board.add(candidate.keys, candidate.changes)
            better, worse = int((gains > 0).sum()), int((gains < 0).sum())
            yield candidate, Gain(float(gains.sum()) / len(board), better, worse)


def distinct(candidates: Iterable[Candidate], before: Iterable[Candidate]) -> Iterator[Candidate]:
    """Without the blocks that another covers. A fuller wording may well be the better label."""
    blocks: defaultdict[int, list[Candidate]] = defaultdict(list)
    for candidate in before:
        blocks[candidate.concept] += [candidate] * (candidate.kind == Kind.BLOCK)
    for candidate in candidates:
        if candidate.kind != Kind.BLOCK:
            yield candidate
        elif not any(map(candidate.overlaps, blocks[candidate.concept])):
            blocks[candidate.concept].append(candidate)
            yield candidate


def unseen_gains(board: Scoreboard, candidate: Candidate) -> Scores:
    """A fold of the documents counts only if the other folds alone speak for the candidate."""
    gains = board.gains(candidate.keys, candidate.changes)
    folds = majors(candidate.keys) % _FOLDS
    agreeing = board.is_subject(candidate.keys) != (candidate.kind == Kind.BLOCK)
    support, gain = (np.bincount(folds, values, _FOLDS) for values in (agreeing, gains))
    mined = (support.sum() - support >= FEWEST_DOCUMENTS) & (gain.sum() - gain > _NOISE)
    return np.asarray(gains[mined[folds]])


def _merit(gains: Scores) -> float:
    """Less one standard error, so that luck in a few documents does not win."""
    return float(gains.sum() - np.sqrt(gains @ gains))
