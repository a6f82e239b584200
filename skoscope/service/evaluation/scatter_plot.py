"""An evaluation's scatter plot, and the documents behind its dots."""

import json
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from skoscope.charts.scatter import STEPS, Dot, dots
from skoscope.measures.agreement import f1
from skoscope.model.arrays import Indexes
from skoscope.service.corpora.metadata import title_of
from skoscope.service.evaluation.set_pair import Scoring, SetPair, pair_with_reference
from skoscope.service.state.session import Session


@dataclass(frozen=True)
class Plot:
    step: float
    """Scores are rounded to a multiple of this."""
    dots: list[Dot]
    mean_precision: float
    mean_recall: float


@dataclass(frozen=True)
class PlottedDocument:
    document_id: str
    title: str
    precision: float
    recall: float


def plot(session: Session, annotation_set: str, **scoring: Unpack[Scoring]) -> Plot:
    pair = pair_with_reference(session, annotation_set, **scoring)
    scores = pair.per_document
    return Plot(
        1 / STEPS, dots(scores), float(scores.precision.mean()), float(scores.recall.mean())
    )


def plotted_documents(
    session: Session,
    annotation_set: str,
    part: slice,
    at: tuple[float, float] | None = None,
    **scoring: Unpack[Scoring],
) -> tuple[list[PlottedDocument], int]:
    """A part of the documents, the lowest F1 first, and the number of all.

    `at` is a precision and a recall, and keeps only the documents of that dot.
    """
    pair = pair_with_reference(session, annotation_set, **scoring)
    precision, recall = pair.precision.each, pair.recall.each
    order = np.argsort(f1(precision, recall), kind="stable")
    if at:
        cells = np.rint(np.column_stack([precision, recall])[order] * STEPS)
        order = order[(cells == np.rint(np.array(at) * STEPS)).all(axis=1)]
    shown = order[part]
    columns = pair.ids.take(shown).to_pylist(), _titles(pair, pair.rows[shown])
    scores = precision[shown].tolist(), recall[shown].tolist()
    return list(map(PlottedDocument, *columns, *scores)), len(order)


def _titles(pair: SetPair, rows: Indexes) -> list[str]:
    """Only the batches that hold these documents have their texts read."""
    catalogue, file = pair.session.catalogue, pair.tested.corpus.file
    starts = np.cumsum([0, *map(len, catalogue.batches(file, ["id"]))])
    batches, titles = np.searchsorted(starts, rows, "right") - 1, {}
    for batch in np.unique(batches).tolist():
        own = rows[batches == batch]
        table = catalogue.numbered(file).read(batch, ["text", "metadata"]).take(own - starts[batch])
        for row, record in zip(own.tolist(), table.to_pylist(), strict=True):
            titles[row] = title_of(json.loads(record["metadata"]), record["text"])
    return [titles[row] for row in rows.tolist()]
