"""The terms that have no concept, and the documents and slices that are covered worst."""

import json
from collections import defaultdict

import numpy as np
import pyarrow as pa

from skoscope.measures.gaps import lowest_documents, lowest_groups
from skoscope.model.arrays import Indexes
from skoscope.model.gaps import DocumentGap, Gaps, SliceGap
from skoscope.service.corpora.metadata import title_of
from skoscope.service.corpora.slices import value_texts
from skoscope.service.fit.topic_coverage import Reading, terms_in
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry

_LONGEST_VALUE = 200  # characters


@derived
def gaps_of(
    session: Session,
    revision: Revision,
    corpus: CorpusEntry,
    reading: Reading,
    limit: int,
    where: tuple[str, ...],
) -> Gaps:
    from skoscope.service.fit.uncovered_terms import UncoveredTerms

    terms, flags = terms_in(session, revision, corpus, reading, where)
    if flags.all():
        return Gaps()
    found, total = terms.by_document(flags), terms.by_document()
    rows = np.flatnonzero(total > 0)
    table = _documents(session, corpus, rows)
    texts = dict(
        zip(
            rows.tolist(),
            zip(table["id"].to_pylist(), table["text"].to_pylist(), strict=True),
            strict=True,
        )
    )
    metadata = dict(zip(rows.tolist(), map(json.loads, table["metadata"].to_pylist()), strict=True))
    uncovered = UncoveredTerms(terms, flags, texts.__getitem__)

    def figures(chosen: Indexes) -> tuple[float, tuple[str, ...]]:
        return float(found[chosen].sum() / total[chosen].sum()), uncovered.typical_of(chosen)

    groups = defaultdict[tuple[str, str], list[int]](list)
    for row, record in metadata.items():
        for field, value in record.items():
            for text in dict.fromkeys(value_texts(value)):
                if 0 < len(text) <= _LONGEST_VALUE:
                    groups[field, text].append(row)
    names = [name for name, members in groups.items() if len(members) > 1]
    members = [np.array(groups[name]) for name in names]
    return Gaps(
        uncovered.commonest(limit),
        tuple(
            DocumentGap(
                texts[row][0], title_of(metadata[row], texts[row][1]), *figures(np.array([row]))
            )
            for row in lowest_documents(found, total, limit).tolist()
        ),
        tuple(
            SliceGap(*names[group], len(members[group]), *figures(members[group]))
            for group in lowest_groups(found, total, members, limit)
        ),
    )


def _documents(session: Session, corpus: CorpusEntry, rows: Indexes) -> pa.Table:
    parts, first = [], 0
    for table in session.catalogue.batches(corpus.file, ["id", "text", "metadata"]):
        start, end = np.searchsorted(rows, [first, first + len(table)])
        parts.append(table.take(rows[start:end] - first))
        first += len(table)
    return pa.concat_tables(parts)
