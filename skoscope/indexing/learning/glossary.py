"""Translations for a language without labels, learnt from the subjects of its documents.

A word is translated to the runs of letters that its documents' subjects have in their labels. So
"quantum" leads to all labels with "Quanten", also those of concepts that no document has.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from skoscope.indexing.learning.sparse import Sparse, find, strongest
from skoscope.model.arrays import Indexes

_FOLDS = 5
_RUNS_OF_A_WORD = 24
_RUNS_OF_A_TEXT = 200
_DOUBT = 0.5
_RECALL = 0.35
_GAIN = 3


@dataclass(frozen=True, eq=False)
class Glossary:
    stems: Indexes
    """Sorted hashes, as are the runs."""
    runs: Indexes
    strengths: Sparse
    """Squared, by stem and run. While training, a table for each fold, one below another."""

    @classmethod
    def of(cls, words: Sparse, runs: Sparse, hashes: Indexes) -> tuple[Self, Self]:
        """From each document's hashed stems and its subjects' runs, which `hashes` names.

        The second result translates each of these documents as if it had not been among them.
        """
        stems, counts = np.unique(words.columns, return_counts=True)
        stems, folds = stems[counts > 1], np.arange(len(words)) % _FOLDS
        words = _numbered(words, stems)
        runs = runs.having(np.ones(len(runs.values)))
        *held_out, whole = (
            _strengths(words.where(folds[words.owners] != fold), runs, len(stems), len(hashes))
            for fold in range(_FOLDS + 1)
        )
        return cls(stems, hashes, whole), cls(stems, hashes, Sparse.stacked(held_out))

    def translated(self, words: Sparse, runs: Indexes, own: Indexes | None) -> Sparse:
        """How strongly, up to 1, each text's stems point to each of the sorted `runs`.

        `own` says which training documents the texts are.
        """
        words = _numbered(words, self.stems)
        if own is not None:
            folds = (own % _FOLDS).astype(np.int32)[words.owners]
            words = replace(words, columns=words.columns + folds * len(self.stems))
        words = words.having(words.values**2)
        found = Sparse.of_table(*strongest(words, self.strengths, len(self.runs), _RUNS_OF_A_TEXT))
        found = replace(found, columns=self.runs[found.columns])
        return _numbered(found.having((_GAIN * np.sqrt(found.values)).clip(0, 1)), runs)


def _numbered(hashed: Sparse, hashes: Indexes) -> Sparse:
    places = find(hashes, hashed.columns).astype(np.int32)
    return replace(hashed, columns=places).where(places >= 0)


def _strengths(words: Sparse, runs: Sparse, stems: int, width: int) -> Sparse:
    """The share of a stem's documents that have the run, lessened if the run has many others."""
    runs = runs.where((words.lengths > 0)[runs.owners])
    commonness = np.bincount(runs.columns, minlength=width + 1) + _DOUBT
    lessening = commonness ** (_RECALL / (1 + _RECALL))
    runs = runs.having(1 / lessening[runs.columns])
    found, together = strongest(words.transposed(stems), runs, width, _RUNS_OF_A_WORD)
    together = together * lessening[found]
    uses = np.bincount(words.columns, words.values, stems)[:, None] + _DOUBT
    strengths = together / uses * (together / commonness[found]) ** _RECALL
    return Sparse.of_table(found, (strengths**2).round(6))
