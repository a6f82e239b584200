"""Adding, listing and removing annotation sets."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import ConflictError, InputError
from skoscope.loaders.frames import IN_MEMORY, Data, path_or_data, source_names
from skoscope.loaders.results import Result as ResultRow
from skoscope.loaders.results import read_results
from skoscope.model.annotations import Annotations
from skoscope.model.arguments import valid_name
from skoscope.model.arrays import Flags
from skoscope.model.messages import with_options
from skoscope.model.origin import Origin
from skoscope.model.results import Result
from skoscope.model.wording import listed
from skoscope.service.corpora.annotations import (
    AnnotationSet,
    find_set,
    require_not_manual,
)
from skoscope.service.corpora.corpora import document_ids, find_corpus, set_names
from skoscope.service.corpora.imported_results import MatchedResults
from skoscope.service.corpora.set_origins import refresh_command
from skoscope.service.state.session import Location, Session
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.tables import ANNOTATIONS, COVERED, annotation_table

_LISTED = 20
_PROGRESS_STEP = 1_000


@dataclass(frozen=True)
class AnnotationsAdded(Result):
    name: str
    documents: int
    """Those of the corpus that have a result, even an empty one."""
    annotations: int
    unknown_documents: int
    unknown_concepts: int
    """Annotations whose concept is unknown or ambiguous."""
    unknown_ids: tuple[str, ...]
    """The first of the unknown documents."""
    unknown: tuple[str, ...]
    """The most frequent of the unknown concepts."""
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class AnnotationSetInfo(Result):
    name: str
    origin: str
    """Its thesauri and method, in words."""
    documents: int
    """Those with at least one annotation."""
    annotations: int
    source: str | None
    """The files that another tool's results came from."""
    out_of_date: bool
    """The thesaurus or the documents have changed since the indexer made it."""
    refresh_with: str | None
    """The command that brings it up to date."""


def add_annotations(
    session: Session,
    *files: Location | Data,
    name: str,
    replace: bool = False,
    thesaurus: str | None = None,
) -> AnnotationsAdded:
    """Keep another tool's results as the set `CORPUS/SET`, matched to the documents by id.

    A folder of `.key` or `.tsv` files holds a person's subjects, one file for each document.
    In place of a file, give a pandas, Polars or Arrow table, or a list.
    """
    if not files:
        raise InputError("Name at least one file or folder of results.")
    corpus, set_name = _parts(session, name)
    require_not_manual(set_name)
    revision, paths = session.revision(thesaurus), list(map(path_or_data, files))
    source = listed([path.name if isinstance(path, Path) else IN_MEMORY for path in paths])
    origin = Origin((revision.name,), imported=True, files=source)
    session.catalogue.require_replaceable(corpus.name, set_name, origin)
    if not replace and set_name in set_names(session, corpus):
        raise ConflictError(
            f"{name} exists. "
            + with_options("Choose another name, or overwrite it with {replace}.")
        )
    ids = document_ids(session, corpus).to_pylist()
    matched = MatchedResults(_results(session, paths), ids, revision)
    matched.require_usable(source_names(paths), corpus.name)
    annotations = matched.annotations()
    details = {
        "thesaurus": revision.name,
        "revision": revision.entry.number,
        "language": corpus.details["language"],
        "source": source,
    }
    tables = _tables(session, corpus, annotations, revision.thesaurus.uris)
    schema = ANNOTATIONS
    if matched.by_hand and (uncovered := corpus.documents - matched.documents):
        details["uncovered"], schema = uncovered, schema.append(COVERED)
        tables = _marked(tables, matched.covered)
    with session.catalogue.written(schema, tables) as file:
        session.catalogue.put_set(corpus, set_name, file, details)
    return AnnotationsAdded(
        name=name,
        documents=matched.documents,
        annotations=len(annotations.scores),
        unknown_documents=len(matched.unknown_documents),
        unknown_concepts=matched.unknown_concepts.total(),
        unknown_ids=tuple(matched.unknown_documents)[:_LISTED],
        unknown=tuple(concept for concept, _ in matched.unknown_concepts.most_common(_LISTED)),
        warnings=tuple(matched.warnings()),
    )


def annotation_sets(session: Session, corpus: str | None = None) -> list[AnnotationSetInfo]:
    """The annotation sets of one corpus, or of all."""
    corpora = [find_corpus(session, corpus)] if corpus else session.catalogue.corpora().values()
    names = [f"{entry.name}/{name}" for entry in corpora for name in set_names(session, entry)]
    return [_info(session, find_set(session, name)) for name in names]


def remove_annotations(session: Session, name: str) -> None:
    """Remove the set `CORPUS/SET`. The manual set goes only with its corpus."""
    corpus, _ = _parts(session, name)
    stored = find_set(session, name).stored
    if stored is None:
        raise ConflictError(
            f"To remove the manual set, remove its documents too: corpus remove {corpus.name}"
        )
    session.catalogue.remove_set(stored)


def _parts(session: Session, name: str) -> tuple[CorpusEntry, str]:
    corpus, _, set_name = name.partition("/")
    if not set_name:
        raise InputError(f'"{name}" does not name a corpus and a set. Write it as CORPUS/SET.')
    return find_corpus(session, corpus), valid_name(set_name)


def _results(session: Session, paths: list[Path | Data]) -> Iterator[ResultRow]:
    for done, result in enumerate(chain.from_iterable([read_results(path) for path in paths])):
        if done % _PROGRESS_STEP == 0:
            session.progress("Reading results", done, None)
        yield result


def _tables(
    session: Session, corpus: CorpusEntry, annotations: Annotations, uris: pa.Array
) -> Iterator[pa.Table]:
    """A set is stored in its corpus's batches, so that the two can be read side by side."""
    start = 0
    for batch in session.catalogue.batches(corpus.file, ["id"]):
        yield annotation_table(annotations.take(np.arange(start, start + len(batch))), uris)
        start += len(batch)


def _marked(tables: Iterator[pa.Table], covered: Flags) -> Iterator[pa.Table]:
    start = 0
    for table in tables:
        yield table.append_column(COVERED, [covered[start : start + len(table)]])
        start += len(table)


def _info(session: Session, annotation_set: AnnotationSet) -> AnnotationSetInfo:
    batches = session.catalogue.batches(annotation_set.file, ["subjects"])
    lengths = np.concatenate([pc.list_value_length(b["subjects"]).to_numpy() for b in batches])
    source = annotation_set.stored.details.get("source") if annotation_set.stored else None
    command = refresh_command(session, annotation_set)
    return AnnotationSetInfo(
        annotation_set.name,
        str(annotation_set.origin),
        int(np.sum(lengths > 0)),
        int(lengths.sum()),
        source,
        bool(command),
        command,
    )
