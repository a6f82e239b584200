"""The documents that are to be grouped, with their fingerprints."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from skoscope.errors import InputError
from skoscope.measures.fingerprints import CorpusCounts, Weighting, fingerprint_weights
from skoscope.model.arrays import Indexes
from skoscope.model.groups import TypicalDocument
from skoscope.model.thesaurus import Concept
from skoscope.service.corpora.annotations import AnnotationSet, find_set, read_covered
from skoscope.service.corpora.slices import Where, in_slice
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_WEIGHTING = Weighting(tf="log", idf="bm25", scaling="unit")
"""Under this idf a concept of every document weighs little, but not nothing."""
_OPENING = 140


@dataclass(frozen=True, eq=False)
class DocumentFingerprints:
    source: AnnotationSet
    revision: Revision
    positions: Indexes
    """The documents' places in their corpus."""
    fingerprints: "csr_array"
    """A row for each of those, of unit length or empty."""

    def concept(self, node: int) -> Concept:
        return self.revision.concept(node, self.source.language)


def read_fingerprints(
    session: Session, annotation_set: str, where: Where, thesaurus: str | None
) -> DocumentFingerprints:
    """A slice's weights are those that its documents have in the whole corpus."""
    from scipy.sparse import csr_array

    source = find_set(session, annotation_set, thesaurus)
    revision = session.revision(thesaurus or source.thesaurus)
    session.progress("Reading fingerprints", 0, None)
    chosen, concepts = in_slice(session, source.corpus, where), len(revision.thesaurus)
    positions, found = read_covered(session, revision, source, chosen)
    counts = CorpusCounts.of(
        read_covered(session, revision, source)[1] if where else found, concepts
    )
    if not len(found.scores):
        raise InputError(
            f"None of these documents has a concept in {source.name}. Name another set or slice."
        )
    weights, rows = fingerprint_weights(found, counts, _WEIGHTING), found.concepts
    matrix = csr_array((weights, rows.values, rows.offsets), (len(found), concepts))
    return DocumentFingerprints(source, revision, positions, matrix)


def read_examples(
    session: Session, collection: DocumentFingerprints, rows: Indexes
) -> dict[int, TypicalDocument]:
    """The documents of some rows. Only the batches that hold one have their texts read."""
    file, positions = collection.source.corpus.file, collection.positions[rows]
    batches, examples, start = session.catalogue.numbered(file), {}, 0
    for batch, ids in enumerate(session.catalogue.batches(file, ["id"])):
        inside = np.flatnonzero((positions >= start) & (positions < start + len(ids)))
        if len(inside):
            texts = batches.read(batch, ["text"])["text"]
            for row, place in zip(rows[inside].tolist(), positions[inside] - start, strict=True):
                opening = _opening(texts[place].as_py())
                examples[row] = TypicalDocument(ids["id"][place].as_py(), opening)
        start += len(ids)
    return examples


def _opening(text: str) -> str:
    return " ".join(text[:_OPENING].split()) + "…" * (len(text) > _OPENING)
