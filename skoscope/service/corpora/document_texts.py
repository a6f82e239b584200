"""Single documents of a corpus, by their ids or rows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import NotFoundError
from skoscope.model.arrays import Indexes
from skoscope.service.corpora.corpora import document_ids
from skoscope.service.state.cache import derived
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry, NumberedBatches


def kept_ids(session: Session, corpus: CorpusEntry) -> pa.Array:
    return _ids(session, corpus.name, version=corpus)


@derived
def _ids(session: Session, name: str, *, version: CorpusEntry) -> pa.Array:
    return document_ids(session, version)


def rows_of(session: Session, corpus: CorpusEntry, ids: Sequence[str]) -> Indexes:
    """The row of the first document with each id, or else -1."""
    stored = kept_ids(session, corpus)
    wanted = pa.array([each.encode(errors="replace") for each in ids], pa.string())
    among = np.flatnonzero(pc.is_in(stored, wanted))  # Arrow makes a table of the second alone
    places = pc.index_in(wanted, stored.take(among)).fill_null(-1).to_numpy()
    return np.asarray(np.append(among, -1)[places])


def required_rows(session: Session, corpus: CorpusEntry, ids: Sequence[str]) -> Indexes:
    rows = rows_of(session, corpus, ids)
    for place in np.flatnonzero(rows < 0)[:1]:
        raise NotFoundError(
            f'"{corpus.name}" has no document with the id "{ids[place]}". '
            f'Its ids look like "{kept_ids(session, corpus)[0].as_py()}".'
        )
    return rows


def texts_at(batches: NumberedBatches, rows: Indexes) -> Iterator[tuple[int, str]]:
    """Each of the rows with its text, in the corpus's order."""
    firsts, wanted = np.cumsum([0, *batches.lengths]), np.unique(rows)
    numbers = np.searchsorted(firsts, wanted, "right") - 1
    for number in np.unique(numbers).tolist():
        own = wanted[numbers == number]
        texts = batches.read(number, ["text"])["text"].take(own - firsts[number])
        yield from zip(own.tolist(), texts.to_pylist(), strict=True)


def document_at(batches: NumberedBatches, row: int) -> dict[str, Any]:
    firsts = np.cumsum([0, *batches.lengths])
    number = int(np.searchsorted(firsts, row, "right")) - 1
    table = batches.read(number, ["text", "subjects", "metadata"])
    return dict(table.slice(row - firsts[number], 1).to_pylist()[0])
