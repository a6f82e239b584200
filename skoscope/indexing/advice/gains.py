"""What a candidate adds to F1@5, on top of those before it."""

import numpy as np

from skoscope.indexing.advice.candidates import Candidate
from skoscope.indexing.advice.phrases import FEWEST_DOCUMENTS
from skoscope.indexing.advice.scoreboard import Scoreboard
from skoscope.model.advice import Gain, Kind
from skoscope.model.arrays import majors

_FOLDS = 5
_NOISE = 1e-9


def does_harm(board: Scoreboard, candidate: Candidate) -> bool:
    return bool(board.gains(candidate.keys, candidate.changes).sum() < -_NOISE)


def take_gain(board: Scoreboard, candidate: Candidate) -> Gain | None:
    """A candidate with a gain changes the board.

    A fold of the documents counts only if the other folds alone speak for the candidate.
    """
    gains = board.gains(candidate.keys, candidate.changes)
    folds = majors(candidate.keys) % _FOLDS
    agreeing = board.is_subject(candidate.keys) == (candidate.kind in (Kind.SYNONYM, Kind.HINT))
    support, gain = (np.bincount(folds, values, _FOLDS) for values in (agreeing, gains))
    mined = (support.sum() - support >= FEWEST_DOCUMENTS) & (gain.sum() - gain > _NOISE)
    gains = gains[mined[folds]]
    if gains.sum() <= _NOISE:
        return None
    board.add(candidate.keys, candidate.changes)
    return Gain(float(gains.sum()) / len(board), int((gains > 0).sum()), int((gains < 0).sum()))
