"""Corpora and annotation sets as files that Annif reads, and that load again."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from skoscope.errors import InputError
from skoscope.loaders import results_export
from skoscope.loaders.corpus.writing import WRITERS, write_json_folder
from skoscope.model.wording import counted
from skoscope.service.corpora.annotation_sets import AnnotationSet, find_set, read_batches
from skoscope.service.corpora.documents import find_corpus
from skoscope.service.output import new_folder, require_writable, writing
from skoscope.service.revision import Revision
from skoscope.service.session import Location, Session
from skoscope.storage.tables import DOCUMENTS

_TRIPLES = (".ttl", ".nt")
_TSV_LOSS = (
    "Annif's TSV has no place for ids, metadata, line breaks or wholly empty documents. "
    "JSON Lines keeps them."
)


@dataclass(frozen=True)
class DocumentsWritten:
    name: str
    file: str
    documents: int
    warnings: tuple[str, ...] = ()


def export_corpus(session: Session, name: str, file: Location) -> DocumentsWritten:
    """Write a corpus with its manual subjects: .jsonl, .csv, .tsv, .parquet, or a folder."""
    corpus = find_corpus(session, name)
    batches = partial(session.catalogue.batches, corpus.file, DOCUMENTS.names)
    if kind := Path(file).suffix and require_writable(file, *WRITERS):
        with writing(file) as path, path.open("wb") as stream:
            WRITERS[kind](batches, stream)
    else:
        with new_folder(Path(file)) as folder:
            write_json_folder(batches, folder)
    return DocumentsWritten(name, str(file), corpus.documents, (_TSV_LOSS,) * (kind == ".tsv"))


def export_annotations(
    session: Session,
    name: str,
    file: Location,
    *,
    base: str | None = None,
    thesaurus: str | None = None,
) -> DocumentsWritten:
    """Write a set as .jsonl, .csv or .parquet, or as a folder of .annif files.

    .ttl and .nt hold `dct:subject` triples. A document whose link and id are no IRI is named by
    `base` and its id.
    """
    found = find_set(session, name, thesaurus)
    revision = session.revision(thesaurus or found.thesaurus)
    tables = _results(session, revision, found)
    kind = Path(file).suffix and require_writable(file, *results_export.WRITERS, *_TRIPLES)
    warnings: tuple[str, ...] = ()
    if kind in _TRIPLES:
        from skoscope.service.corpora.subject_triples import write_subjects

        warnings = write_subjects(session, found, tables, file, revision.entry.prefixes, base)
    elif base:
        raise InputError("Only triples need a base. Export to .ttl or .nt, or leave out --base.")
    elif kind:
        with writing(file) as path, path.open("wb") as stream:
            results_export.WRITERS[kind](tables, stream)
    else:
        with new_folder(Path(file)) as folder:
            results_export.write_annif_folder(tables, folder)
    warnings += _left_out(session, revision, found)
    return DocumentsWritten(found.name, str(file), found.corpus.documents, warnings)


def _left_out(session: Session, revision: Revision, found: AnnotationSet) -> tuple[str, ...]:
    count = 0
    for table in session.catalogue.batches(found.file, ["subjects"]):
        subjects = table["subjects"].combine_chunks().flatten()
        count += int((revision.names.find_all(subjects) < 0).sum())
    warning = (
        f"The file leaves out {counted(count, 'annotation')} that no current concept of "
        f'"{revision.name}" stands for. corpus export keeps all manual subjects as they came.'
    )
    return (warning,) if count else ()


def _results(session: Session, revision: Revision, found: AnnotationSet) -> Iterator[pa.Table]:
    uris, labels = revision.thesaurus.uris, pa.array(revision.thesaurus.captions(), pa.string())
    ids = session.catalogue.batches(found.corpus.file, ["id"])
    for documents, batch in zip(ids, read_batches(session, revision, found), strict=True):
        concepts = batch.concepts.values
        entries = pa.StructArray.from_arrays(
            [uris.take(concepts), labels.take(concepts), batch.scores, batch.occurrences],
            ["uri", "label", "score", "occurrences"],
        )
        results = pa.ListArray.from_arrays(batch.concepts.offsets.astype(np.int32), entries)
        yield pa.table({"document_id": documents["id"], "results": results})
