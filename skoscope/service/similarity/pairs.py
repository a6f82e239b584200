"""The similarity of many pairs."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pyarrow as pa

from skoscope.errors import InputError, SkoscopeError
from skoscope.measures.similarity import Similarity
from skoscope.model.arrays import Indexes, Scores
from skoscope.model.measure_options import MeasureOptions
from skoscope.service.similarity.concepts import closest_senses
from skoscope.service.similarity.options import chosen, require_defined
from skoscope.service.state.concept_names import AMBIGUOUS
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session

Many = Sequence[str] | Any
"""Names in a list, or in a column of Arrow, pandas or Polars; or an array of concept numbers."""

_BATCH = 100_000
_MISTAKES_EXPLAINED = 10  # finding the nearest names takes a scan of all labels


def concept_numbers(session: Session, names: Many, *, thesaurus: str | None = None) -> Indexes:
    """The concepts as numbers, which spare the look-up in later calls on the same revision."""
    return numbers_of(session.revision(thesaurus), names)


def numbers_of(revision: Revision, names: Many) -> Indexes:
    if isinstance(names, str):
        raise InputError(f'Give a list of concepts, not the single name "{names}".')
    if isinstance(names, np.ndarray) and names.dtype.kind in "iu":
        if len(names) and not 0 <= names.min() <= names.max() < len(revision.thesaurus):
            raise InputError(f"Concept numbers run from 0 to {len(revision.thesaurus) - 1}.")
        return names
    if hasattr(names, "__arrow_c_stream__"):
        names = pa.chunked_array(names).cast(pa.string()).combine_chunks()
    return revision.names.require_all(names if isinstance(names, list | pa.Array) else list(names))


def similarities(
    session: Session, first: Many, second: Many, **options: Unpack[MeasureOptions]
) -> Scores:
    """The score of each pair from two lists of one length."""
    revision, measure = chosen(session, **options)
    a, b = numbers_of(revision, first), numbers_of(revision, second)
    for nodes in (a, b):
        require_defined(revision, measure, nodes)
    return measure.pairs(a, b)


def score_pairs(
    session: Session, file: Location, *, words: bool = False, **options: Unpack[MeasureOptions]
) -> Iterator[pa.Table]:
    """A table's first two columns scored, in batches.

    A bad row keeps its place, with no score and with the cause in the column `error`.
    """
    from skoscope.loaders.pairs import read_pairs

    revision, measure = chosen(session, **options)
    rows, done = read_pairs(Path(file)), 0
    while batch := list(islice(rows, _BATCH)):
        first, second = ([cells[i] if i < len(cells) else "" for _, cells in batch] for i in (0, 1))
        resolve = _senses if words else _concepts
        a, b, errors = resolve(revision, measure, first, second, _MISTAKES_EXPLAINED * (not done))
        bad = np.zeros(len(batch), bool)
        bad[list(errors)] = True
        scores, via = measure.explained_pairs(np.where(bad, 0, a), np.where(bad, 0, b))
        unconnected = bad | (via == len(revision.thesaurus))
        subsumers = pa.array(via, mask=unconnected)
        named = [revision.thesaurus.uris.take(subsumers), revision.captions().take(subsumers)]
        yield pa.table(
            {
                "line": [line for line, _ in batch],
                "first": first,
                "second": second,
                "score": pa.array(scores, mask=bad),
                "subsumer": pa.StructArray.from_arrays(
                    named, ["uri", "label"], mask=pa.array(unconnected)
                ),
                "error": pa.array(map(errors.get, range(len(batch))), pa.string()),
            }
        )
        done += len(batch)
        session.progress("Scoring pairs", done, None)
    if not done:
        raise InputError(f"{file} has no pair. It needs two concepts in each row.")


_Resolved = tuple[Indexes, Indexes, dict[int, str]]
_TOO_FEW = "The row needs two concepts."


def _concepts(
    revision: Revision, measure: Similarity, first: list[str], second: list[str], explained: int
) -> _Resolved:
    a, b = revision.names.find_all(first), revision.names.find_all(second)
    errors: dict[int, str] = {}
    for row in np.flatnonzero((a < 0) | (b < 0)).tolist():
        name, code = (first[row], a[row]) if a[row] < 0 else (second[row], b[row])
        if not name:
            errors[row] = _TOO_FEW
        elif len(errors) < explained:
            errors[row] = str(revision.names.explain(name))
        else:
            errors[row] = (
                f'"{name}" names {"several concepts" if code == AMBIGUOUS else "no concept"}.'
            )
    if measure.undefined is not None:
        undefined = measure.undefined[a.clip(0)] | measure.undefined[b.clip(0)]
        for row in np.flatnonzero(undefined).tolist():
            errors.setdefault(row, "A concept never occurs, so its raw IC is infinite.")
    return a, b, errors


def _senses(
    revision: Revision, measure: Similarity, first: list[str], second: list[str], explained: int
) -> _Resolved:
    nodes, errors = np.zeros((2, len(first)), np.int32), {}
    for row, pair in enumerate(zip(first, second, strict=True)):
        try:
            if not all(pair):
                raise InputError(_TOO_FEW)
            nodes[:, row] = closest_senses(revision, measure, *pair)
        except SkoscopeError as error:
            errors[row] = str(error)
    return nodes[0], nodes[1], errors
