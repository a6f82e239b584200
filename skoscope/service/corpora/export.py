"""Corpora and annotation sets as files: tables, Annif's formats, or `dct:subject` triples."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
import pyarrow as pa

from skoscope.errors import InputError
from skoscope.loaders import results_export
from skoscope.loaders.corpus.writing import WRITERS, write_json_folder
from skoscope.loaders.writers.prefixes import Prefixes
from skoscope.loaders.writers.subjects import minted_iri, own_iri, require_base, subject_statements
from skoscope.loaders.writers.turtle import write_ntriples, write_turtle
from skoscope.model.arrays import Flags
from skoscope.model.messages import with_options
from skoscope.model.results import Result
from skoscope.model.vocabulary import LOCAL
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.annotations import (
    AnnotationSet,
    covered_documents,
    find_set,
    read_batches,
)
from skoscope.service.corpora.corpora import find_corpus
from skoscope.service.corpora.slices import Where, in_slice
from skoscope.service.output_files import new_folder, require_writable, writing
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session
from skoscope.storage.tables import DOCUMENTS

_TSV_LOSS = (
    "Annif's TSV has no place for ids, metadata, line breaks or wholly empty documents. "
    "JSON Lines keeps them."
)
_TRIPLE_WRITERS = {".ttl": write_turtle, ".nt": write_ntriples}


@dataclass(frozen=True)
class DocumentsWritten(Result):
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
    where: Where = (),
    labels: str | None = None,
    thesaurus: str | None = None,
) -> DocumentsWritten:
    """Write a set as .jsonl, .csv or .parquet, or as a folder of .annif files.

    .ttl and .nt hold `dct:subject` triples. A document whose link and id are no IRI is named by
    `base` and its id. `where` keeps to a slice, and `labels` is the labels' language.
    """
    found = find_set(session, name, thesaurus)
    revision = session.revision(thesaurus or found.thesaurus)
    # A document that the set says nothing about would pass for one without concepts.
    chosen = covered_documents(session, found) & in_slice(session, found.corpus, where)
    tables = _results(session, revision, found, chosen, labels)
    kind = Path(file).suffix and require_writable(file, *results_export.WRITERS, *_TRIPLE_WRITERS)
    warnings: tuple[str, ...] = ()
    if kind in _TRIPLE_WRITERS:
        warnings = _write_subjects(
            session, found, chosen, tables, file, revision.entry.prefixes, base
        )
    elif base:
        raise InputError(
            "Only triples need a base. "
            + with_options("Export to .ttl or .nt, or leave out {base}.")
        )
    elif kind:
        with writing(file) as path, path.open("wb") as stream:
            results_export.WRITERS[kind](tables, stream)
    else:
        with new_folder(Path(file)) as folder:
            results_export.write_annif_folder(tables, folder)
    warnings += _left_out(session, revision, found, chosen)
    return DocumentsWritten(found.name, str(file), int(chosen.sum()), warnings)


def _left_out(
    session: Session, revision: Revision, found: AnnotationSet, chosen: Flags
) -> tuple[str, ...]:
    unknown = Counter[str]()
    for table in _among(chosen, session.catalogue.batches(found.file, ["subjects"])):
        subjects = table["subjects"].combine_chunks().flatten()
        unknown.update(subjects.filter(revision.names.find_all(subjects) < 0).to_pylist())
    if not unknown:
        return ()
    examples = listed([f'"{subject[:100]}"' for subject, _ in unknown.most_common(3)])
    return (
        f"The file leaves out {counted(unknown.total(), 'annotation')} that no current concept of "
        f'"{revision.name}" stands for, such as {examples}. '
        "To keep all manual subjects as they came, export the corpus.",
    )


def _results(
    session: Session, revision: Revision, found: AnnotationSet, chosen: Flags, language: str | None
) -> Iterator[pa.Table]:
    uris, labels = revision.thesaurus.uris, pa.array(revision.captions(language), pa.string())
    ids = _among(chosen, session.catalogue.batches(found.corpus.file, ["id"]))
    batches = _among(chosen, read_batches(session, revision, found))
    for documents, batch in zip(ids, batches, strict=True):
        concepts = batch.concepts.values
        entries = pa.StructArray.from_arrays(
            [uris.take(concepts), labels.take(concepts), batch.scores, batch.occurrences],
            ["uri", "label", "score", "occurrences"],
        )
        results = pa.ListArray.from_arrays(batch.concepts.offsets.astype(np.int32), entries)
        yield pa.table({"document_id": documents["id"], "results": results})


def _among(chosen: Flags, batches: Iterable[Any]) -> Iterator[Any]:
    first = 0
    for batch in batches:
        if len(rows := np.flatnonzero(chosen[first : first + len(batch)])):
            yield batch.take(rows) if len(rows) < len(batch) else batch
        first += len(batch)


def _write_subjects(
    session: Session,
    found: AnnotationSet,
    chosen: Flags,
    tables: Iterable[pa.Table],
    file: Location,
    prefixes: Prefixes,
    base: str | None,
) -> tuple[str, ...]:
    """Write the set's `tables` of results batch by batch. Gives warnings."""
    start = base or f"{LOCAL}corpus:{quote(found.corpus.name, safe='')}:"
    require_base(start)
    write, minted = _TRIPLE_WRITERS[require_writable(file, *_TRIPLE_WRITERS)], 0
    batches = _among(chosen, session.catalogue.batches(found.corpus.file, ["id", "metadata"]))
    with writing(file) as path, path.open("wb") as stream:
        for documents, table in zip(batches, tables, strict=True):
            ids = documents["id"].to_pylist()
            own = list(map(own_iri, ids, documents["metadata"].to_pylist()))
            iris = [iri or minted_iri(name, start) for iri, name in zip(own, ids, strict=True)]
            minted += own.count(None)
            if len(statements := subject_statements(iris, table["results"].combine_chunks())):
                write(statements, prefixes, stream)
    warning = (
        f"For {counted(minted, 'document')} without an IRI, the file uses {start}ID. "
        + with_options("Choose how those names start with {base}.")
    )
    return (warning,) if minted and not base else ()
