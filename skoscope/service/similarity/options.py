"""The measure that a user's options describe."""

from collections.abc import Hashable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from skoscope.errors import InputError, NotFoundError
from skoscope.measures.formulas import uses_ic
from skoscope.measures.information import corpus_ic, frequencies
from skoscope.measures.similarity import Similarity, measure_code
from skoscope.model.arrays import Indexes, Scores
from skoscope.model.measure_options import DEFAULTS, IcSource, MeasureOptions
from skoscope.model.messages import with_options
from skoscope.service.corpora.annotations import find_set, read_set
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session

_OF_FREQUENCIES = "smoothing", "total", "alpha", "occurrences"


def chosen(session: Session, **options: Unpack[MeasureOptions]) -> tuple[Revision, Similarity]:
    revision = session.revision(options.pop("thesaurus", None))
    return revision, measure_for(session, revision, **options)


def measure_for(
    session: Session,
    revision: Revision,
    measure: str = DEFAULTS["measure"],
    ic: IcSource = DEFAULTS["ic"],
    **options: Any,
) -> Similarity:
    """The `options` are the rest of `MeasureOptions`."""
    if unknown := options.keys() - DEFAULTS.keys():
        raise TypeError(f"A similarity measure has no option {min(unknown)!r}.")
    options = DEFAULTS | options
    raw = options["raw"]
    smoothing, total, alpha, occurrences = (options[name] for name in _OF_FREQUENCIES)
    if ic == "intrinsic" or not uses_ic(measure_code(measure)):
        if any(options[name] != DEFAULTS[name] for name in _OF_FREQUENCIES):
            raise InputError(
                "Smoothing, total, alpha and occurrences apply to frequencies. "
                + with_options("Name their source with {ic}, and use lin, resnik or jiang-conrath.")
            )
        return _intrinsic(revision, measure, raw)
    source = _identity(session, revision, ic)
    return _counted(
        session, revision, measure, raw, source, smoothing, total, alpha, occurrences, ic=ic
    )


@derived
def _intrinsic(revision: Revision, measure: str, raw: bool) -> Similarity:
    return Similarity(revision.hierarchy, measure, raw=raw)


@derived
def _counted(
    session: Session,
    revision: Revision,
    measure: str,
    raw: bool,
    source: Hashable,
    smoothing: float,
    total: float | None,
    alpha: float,
    occurrences: bool,
    *,
    ic: IcSource,
) -> Similarity:
    own = _frequencies(session, revision, ic, occurrences)
    content = corpus_ic(revision.hierarchy, own, raw, smoothing, total, alpha)
    return Similarity(revision.hierarchy, measure, ic=content, raw=raw)


def require_defined(revision: Revision, measure: Similarity, nodes: Indexes | list[int]) -> None:
    if measure.undefined is not None and len(lacking := np.flatnonzero(measure.undefined[nodes])):
        label = revision.concept(int(nodes[lacking[0]])).label
        raise InputError(
            f'"{label}" never occurs, so its raw IC is infinite. '
            "Use smoothing above 0, or the normalised measure."
        )


def _is_file(session: Session, ic: Location) -> bool:
    return isinstance(ic, PathLike) or bool((file := session.file(ic)) and file.is_file())


def _identity(session: Session, revision: Revision, ic: IcSource) -> Hashable:
    """What changes when the frequencies do."""
    if isinstance(ic, Mapping):
        return tuple(ic.items())
    if _is_file(session, ic):
        status = Path(ic).stat() if Path(ic).exists() else None
        return Path(ic).resolve(), status and (status.st_mtime_ns, status.st_size)
    try:
        return find_set(session, str(ic), revision.name).file
    except NotFoundError as error:
        raise NotFoundError(
            f'There are no frequencies in "{ic}", which is neither a file nor an annotation set. '
            + str(error)
            + ' To do without frequencies, choose "intrinsic".'
        ) from None


def _frequencies(session: Session, revision: Revision, ic: IcSource, occurrences: bool) -> Scores:
    nodes = len(revision.hierarchy)
    if not isinstance(ic, Mapping):
        if not _is_file(session, ic):
            annotations = read_set(session, revision, find_set(session, str(ic), revision.name))
            return frequencies(annotations, nodes, occurrences)
        from skoscope.loaders.counts import read_counts

        ic = read_counts(Path(ic))
    counts = np.fromiter(ic.values(), np.float64, len(ic))
    if not np.all(np.isfinite(counts) & (counts >= 0)):
        raise InputError("A count must be a number of 0 or more.")
    return np.bincount(revision.names.require_all(list(ic)), counts, nodes).astype(np.float64)
