"""The similarity of every concept in one list with every concept in another."""

from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

import numpy as np
import pyarrow as pa

from skoscope.errors import InputError, LimitError
from skoscope.measures.similarity import Similarity
from skoscope.model.arrays import Indexes, Scores
from skoscope.model.measure_options import MeasureOptions
from skoscope.model.messages import with_options
from skoscope.service.similarity.options import chosen, require_defined
from skoscope.service.similarity.pairs import Many, numbers_of
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session

MAX_CELLS_IN_MEMORY = 1_000_000_000
MAX_WIDE_COLUMNS = 5_000

_BLOCK_CELLS = 2_000_000


def similarity_matrix(
    session: Session, rows: Many = None, columns: Many = None, **options: Unpack[MeasureOptions]
) -> Scores:
    """The matrix as one array. The rows are all concepts by default, and the columns the rows."""
    revision, measure = chosen(session, **options)
    down, across = _axes(revision, measure, rows, columns)
    if len(down) * len(across) > MAX_CELLS_IN_MEMORY:
        raise LimitError(
            f"A matrix in memory may have {MAX_CELLS_IN_MEMORY:,} cells, not {len(down):,} by "
            f"{len(across):,}. Stream it with matrix_tables."
        )
    return measure.matrix_for(across)(down)


def matrix_tables(
    session: Session,
    rows: Many = None,
    columns: Many = None,
    *,
    long: bool = False,
    threshold: float | None = None,
    **options: Unpack[MeasureOptions],
) -> Iterator[pa.Table]:
    """The matrix in blocks of rows, with a column for each concept or, if `long`, a row a pair.

    A `threshold` implies `long`, and keeps only pairs that are at least so similar.
    """
    revision, measure = chosen(session, **options)
    down, across = _axes(revision, measure, rows, columns)
    uris, long = revision.thesaurus.uris, long or threshold is not None
    if not long and len(across) > MAX_WIDE_COLUMNS:
        raise LimitError(
            f"A table may have {MAX_WIDE_COLUMNS:,} columns of concepts, not {len(across):,}. "
            + with_options(
                "Use {long} for a row to each pair, or {threshold} for the close pairs alone."
            )
        )
    matrix, step = measure.matrix_for(across), max(1, _BLOCK_CELLS // len(across))
    for start in range(0, len(down), step):
        block = down[start : start + step]
        scores = matrix(block)
        if long:
            kept = np.ones(scores.shape, bool)
            if threshold is not None:
                kept = scores <= threshold if measure.is_distance else scores >= threshold
            row, column = np.nonzero(kept)
            first, second = uris.take(block[row]), uris.take(across[column])
            yield pa.table({"first": first, "second": second, "score": scores[kept]})
        else:
            names = ["uri", *uris.take(across).to_pylist()]
            yield pa.table([uris.take(block), *np.ascontiguousarray(scores.T)], names)
        session.progress("Scoring rows", start + len(block), len(down))


def listed_concepts(file: Location) -> list[str]:
    """The names in a file that has one on each line."""
    from skoscope.loaders.files import read_lines

    return [line.strip() for _, line in read_lines(Path(file))]


def _axes(
    revision: Revision, measure: Similarity, rows: Many, columns: Many
) -> tuple[Indexes, Indexes]:
    down = np.arange(len(revision.thesaurus)) if rows is None else numbers_of(revision, rows)
    across = down if columns is None else numbers_of(revision, columns)
    for nodes in (down, across):
        if not len(nodes):
            raise InputError("A list of concepts is empty. Name at least one concept in each.")
        require_defined(revision, measure, nodes)
    return down, across
