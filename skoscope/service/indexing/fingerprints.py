"""A stored set's fingerprints: one document with its spans, or all as a sparse matrix."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import NotFoundError
from skoscope.measures.fingerprints import CorpusCounts, Weighting, fingerprint_weights
from skoscope.measures.information import frequencies
from skoscope.model.results import Result
from skoscope.service.corpora.annotations import (
    AnnotationSet,
    covered_documents,
    find_set,
    read_batch,
    read_batches,
    read_covered,
)
from skoscope.service.corpora.corpora import document_ids
from skoscope.service.corpora.sets_of_a_thesaurus import require_own
from skoscope.service.indexing.suggest import Suggestion, matches_of, score_of
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Annotation(Suggestion):
    occurrences: int
    weight: float
    """The concept's part of the document's fingerprint."""


@dataclass(frozen=True)
class AnnotatedDocument(Result, table="annotations"):
    document_id: str
    annotation_set: str
    text: str
    metadata: dict[str, Any]
    annotations: tuple[Annotation, ...]
    covered: bool = True
    """False where the set says nothing about the document, as when that is newer than the set."""


@dataclass(frozen=True, eq=False)
class Fingerprints(Result, table="table"):
    matrix: "csr_array"
    """A row for each of `document_ids`, and a column for each of `uris`."""
    document_ids: list[str] = field(repr=False)
    uris: list[str] = field(repr=False)

    def table(self) -> pa.Table:
        """A row for each concept of each document."""
        cells = self.matrix.tocoo()
        ids, uris = (pa.array(names, pa.string()) for names in (self.document_ids, self.uris))
        return pa.table(
            {"document_id": ids.take(cells.row), "uri": uris.take(cells.col), "weight": cells.data}
        )


def document(
    session: Session,
    corpus: str,
    document_id: str,
    *,
    annotation_set: str | None = None,
    thesaurus: str | None = None,
    tf: str = "raw",
    idf: str = "plain",
    scaling: str = "none",
) -> AnnotatedDocument:
    """A document with one set's annotations, their spans and their fingerprint weights."""
    weighting = Weighting(tf, idf, scaling)
    own_name = (annotation_set or "").removeprefix(f"{corpus}/")
    source = find_set(session, f"{corpus}/{own_name}", thesaurus)
    revision = session.revision(thesaurus or source.thesaurus)
    require_own(session, revision, source)
    batch, row = _place(session, source.corpus, str(document_id))
    batches = session.catalogue.numbered(source.corpus.file)
    table = batches.read(batch, ["text", "metadata"])
    text, metadata = table["text"][row].as_py(), json.loads(table["metadata"][row].as_py())
    found = read_batch(session, revision, source, batch).take(np.array([row]))
    counts = _counts(session, revision, source)
    weights = fingerprint_weights(found, counts, weighting)
    annotations = tuple(
        Annotation(
            **vars(revision.concept(concept, source.language)),
            score=score_of(found, place),
            matches=matches_of(found, place, text),
            occurrences=int(found.occurrences[place]),
            weight=float(weights[place]),
        )
        for place, concept in enumerate(found.concepts.values.tolist())
    )
    covered = bool(covered_documents(session, source)[sum(batches.lengths[:batch]) + row])
    return AnnotatedDocument(str(document_id), source.name, text, metadata, annotations, covered)


def fingerprints(
    session: Session,
    annotation_set: str,
    *,
    thesaurus: str | None = None,
    tf: str = "raw",
    idf: str = "plain",
    scaling: str = "none",
) -> Fingerprints:
    """The concept weights of every document that the set `CORPUS/SET` covers."""
    from scipy.sparse import csr_array

    weighting, source = Weighting(tf, idf, scaling), find_set(session, annotation_set, thesaurus)
    revision = session.revision(thesaurus or source.thesaurus)
    require_own(session, revision, source)
    (covered, found), concepts = read_covered(session, revision, source), len(revision.thesaurus)
    weights = fingerprint_weights(found, CorpusCounts.of(found, concepts), weighting)
    rows = found.concepts
    matrix = csr_array((weights, rows.values, rows.offsets), (len(found), concepts), copy=True)
    matrix.sort_indices()
    ids = document_ids(session, source.corpus).take(covered)
    return Fingerprints(matrix, ids.to_pylist(), revision.thesaurus.uris.to_pylist())


def _place(session: Session, corpus: CorpusEntry, document_id: str) -> tuple[int, int]:
    """The document's batch, and its row there."""
    example = ""
    for batch, table in enumerate(session.catalogue.batches(corpus.file, ["id"])):
        if (row := pc.index(table["id"], document_id).as_py()) >= 0:
            return batch, row
        example = example or table["id"][0].as_py()
    raise NotFoundError(
        f'"{corpus.name}" has no document "{document_id}". Name one by its id, like "{example}".'
    )


@derived
def _counts(session: Session, revision: Revision, source: AnnotationSet) -> CorpusCounts:
    """Batch by batch, as one document is not worth holding the whole set."""
    having, occurrences = np.zeros(len(revision.thesaurus)), 0
    for batch in read_batches(session, revision, source):
        having += frequencies(batch, len(having))
        occurrences += int(batch.occurrences.sum())
    return CorpusCounts(source.documents, having, occurrences / max(source.documents, 1))
