"""Clustering the terms of a corpus at a series of thresholds."""

from typing import Unpack

import pyarrow as pa

from skoscope.errors import InputError
from skoscope.measures.clustering import SINGLE_LINK
from skoscope.model.messages import with_options
from skoscope.model.records import plain
from skoscope.model.sweep import Sweep
from skoscope.service.clusters.term_occurrences import (
    TermOptions,
    links_of,
    read_occurrences,
    require_choices,
)
from skoscope.service.output_files import require_writable, write_tables, writing
from skoscope.service.state.session import Location, Session

MAX_INTERVALS = 200


def sweep_thresholds(
    session: Session,
    source: str,
    *,
    method: str = SINGLE_LINK,
    measure: str = "tanimoto",
    start: float = 0.35,
    stop: float = 1.0,
    step: float = 0.05,
    out: Location | None = None,
    **options: Unpack[TermOptions],
) -> Sweep:
    """Count the similarities between thresholds, and measure how far the clustering moves.

    The similarities are computed once. `out` is the plot (.svg, .png) or the table.
    """
    from skoscope.measures.sweep import correlations, intervals

    require_choices(method, measure, start, stop)
    thresholds = _thresholds(start, stop, step)
    kind = require_writable(out, ".svg", ".png", ".csv", ".parquet") if out else ""
    found = read_occurrences(session, source, options)
    links = links_of(session, found, measure, start)
    session.progress("Comparing the clusterings", 0, None)
    rows = intervals(found.terms, links, method, thresholds)
    sweep = Sweep(
        *(found.source, method, measure, len(found.documents), len(found.terms), tuple(rows)),
        *correlations([row.similarities for row in rows], [row.distance for row in rows]),
    )
    if out and kind in (".svg", ".png"):
        _draw(sweep, out, kind)
    elif out:
        write_tables([pa.Table.from_pylist(plain(rows))], out)
    return sweep


def _thresholds(start: float, stop: float, step: float) -> list[float]:
    """Rounded, so that 0.35 + 5 · 0.05 is the 0.6 that three documents of five reach."""
    if not (step > 0 and 0 < (count := round((stop - start) / step, 6)) <= MAX_INTERVALS):
        raise InputError(
            f"A sweep has 1 to {MAX_INTERVALS} intervals, which steps of {step:g} from {start:g} "
            f"to {stop:g} do not give. " + with_options("Change {start}, {stop} or {step}.")
        )
    later = (
        round(start + number * step, 12) for number in range(1, MAX_INTERVALS) if number < count
    )
    return [start, *later, stop]


def _draw(sweep: Sweep, out: Location, kind: str) -> None:
    from skoscope.charts.picture import png_of
    from skoscope.charts.sweep import sweep_plot

    svg = sweep_plot(sweep)
    with writing(out) as path:
        path.write_bytes(png_of(svg) if kind == ".png" else svg.encode())
