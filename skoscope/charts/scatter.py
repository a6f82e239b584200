"""Documents by precision and recall, gathered so that any number of them can be plotted."""

from dataclasses import dataclass

import numpy as np

from skoscope.charts.page import render
from skoscope.model.evaluation import DocumentScores, Evaluation

STEPS = 20
"""Scores are rounded to the nearest 1 / STEPS."""


@dataclass(frozen=True)
class Dot:
    """The documents that share a rounded precision and recall."""

    precision: float
    recall: float
    documents: int
    example: str
    """The id of the first."""


def scatter_plot(evaluation: Evaluation) -> str:
    """The plot of the report, as one SVG picture."""
    gathered = dots(evaluation.per_document)
    return render("scatter.svg", evaluation=evaluation, gathered=gathered, steps=STEPS)


def dots(scores: DocumentScores) -> list[Dot]:
    """At most (STEPS + 1)² dots, which between them hold every document once."""
    precision, recall = (np.rint(s * STEPS).astype(int) for s in (scores.precision, scores.recall))
    cells, firsts, counts = np.unique(
        precision * (STEPS + 1) + recall, return_index=True, return_counts=True
    )
    return [
        Dot(cell // (STEPS + 1) / STEPS, cell % (STEPS + 1) / STEPS, count, scores.ids[first])
        for cell, first, count in zip(cells.tolist(), firsts.tolist(), counts.tolist(), strict=True)
    ]
