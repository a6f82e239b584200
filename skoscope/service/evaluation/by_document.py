"""An evaluation document by document, down to each concept's partner."""

from collections.abc import Iterator
from typing import Unpack

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import NotFoundError
from skoscope.measures.agreement import f1
from skoscope.measures.alignment import Side
from skoscope.model.arrays import Indexes, gather
from skoscope.model.evaluation import Aligned, DocumentEvaluation
from skoscope.service.corpora.corpora import document_ids
from skoscope.service.evaluation.set_pair import Scoring, SetPair, pair_with_reference
from skoscope.service.state.session import Session


def evaluate_documents(
    session: Session, annotation_set: str, **scoring: Unpack[Scoring]
) -> list[DocumentEvaluation]:
    """Each document's precision and recall, the lowest F1 first."""
    pair = pair_with_reference(session, annotation_set, **scoring)
    precision, recall = pair.precision.each, pair.recall.each
    both = f1(precision, recall)
    order = np.argsort(both, kind="stable")
    columns = pair.found.concepts.lengths, pair.wanted.concepts.lengths, precision, recall, both
    ids = pair.ids.take(order).to_pylist()
    return list(map(DocumentEvaluation, ids, *(column[order].tolist() for column in columns)))


def alignment(
    session: Session, annotation_set: str, *documents: str, **scoring: Unpack[Scoring]
) -> list[Aligned]:
    """Each concept's partner on the other side, in the documents with these ids, or in all."""
    pair = pair_with_reference(session, annotation_set, **scoring)
    chosen = _chosen(pair, list(map(str, documents))) if documents else np.arange(len(pair.rows))
    sides = ("found", pair.found), ("wanted", pair.wanted)
    rows = [row for name, side in sides for row in _aligned(pair, name, side, chosen)]
    owners = np.concatenate([side.concepts.take(chosen).owners for _, side in sides])
    return [rows[position] for position in np.argsort(owners, kind="stable").tolist()]


def _chosen(pair: SetPair, documents: list[str]) -> Indexes:
    chosen = np.flatnonzero(pc.is_in(pair.ids, pa.array(documents)))
    for absent in sorted(set(documents) - set(pair.ids.take(chosen).to_pylist())):
        corpus = pair.tested.corpus
        cause = (
            f'The document "{absent}" has no concept in {pair.reference.name}, so it is left out.'
            if absent in document_ids(pair.session, corpus).to_pylist()
            else f'No document of "{corpus.name}" has the id "{absent}".'
        )
        raise NotFoundError(f"{cause} List the ids with: evaluate {pair.tested.name} --by document")
    return chosen


def _aligned(pair: SetPair, name: str, side: Side, chosen: Indexes) -> Iterator[Aligned]:
    positions = gather(side.concepts.offsets, chosen)[1]
    uris = [*pair.revision.thesaurus.uris.to_pylist(), None]  # the partner −1 is none
    labels = [*pair.revision.captions(pair.tested.language).to_pylist(), None]
    ids = pair.ids.to_pylist()
    columns = side.concepts.owners, side.concepts.values, side.partners, side.credit
    for row, own, partner, credit in zip(*(c[positions].tolist() for c in columns), strict=True):
        yield Aligned(
            ids[row], name, uris[own], labels[own], uris[partner], labels[partner], credit
        )
