"""Adding, listing and removing corpora."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.loaders.files import stem
from skoscope.model.arguments import valid_name
from skoscope.model.document import Document
from skoscope.model.messages import with_options
from skoscope.model.reading import ColumnsError, Reading, ReadingLog
from skoscope.model.reading_summary import reading_summary
from skoscope.model.results import Result
from skoscope.model.wording import listed
from skoscope.service.corpora.corpus_preview import DocumentPreview, preview
from skoscope.service.corpora.document_rows import Digest, DocumentRows, UnknownSubjectsError
from skoscope.service.state.session import Location, Session
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.tables import DOCUMENTS

if TYPE_CHECKING:
    from skoscope.loaders.corpus import Columns
    from skoscope.loaders.frames import Data


@dataclass(frozen=True)
class CorpusAdded(Result):
    name: str
    documents: int
    annotations: int
    """The manual subjects that name a concept."""
    unknown_subjects: int
    unknown: tuple[str, ...]
    """The most frequent of them."""
    warnings: tuple[str, ...]
    summary: tuple[str, ...] = ()
    """How the files were read and what they hold, in plain sentences."""
    readings: tuple[Reading, ...] = ()
    dry_run: bool = False
    complete: bool = True
    """False where a dry run stopped early. The figures are then those of the documents read."""
    first: tuple[DocumentPreview, ...] = ()
    """The first documents, in a dry run."""


@dataclass(frozen=True)
class CorpusInfo(Result):
    name: str
    documents: int
    sets: tuple[str, ...]


def add_corpus(
    session: Session,
    *files: "Location | Data",
    name: str | None = None,
    thesaurus: str | None = None,
    language: str | None = None,
    text_columns: str | Sequence[str] = (),
    id_column: str | None = None,
    subjects_column: str | None = None,
    subjects: bool = True,
    next_free_name: bool = False,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    dry_run: bool = False,
) -> CorpusAdded:
    """Add documents. The subjects that come with them become the annotation set `manual`.

    In place of a file, give a pandas, Polars or Arrow table, or a list of texts or dictionaries.
    Columns that are not named are guessed. `subjects=False` takes the documents alone.
    Adding the same documents again changes nothing. Other documents are refused under a name
    that is taken or, with `next_free_name`, get a number after it.

    `columns` gives the roles of a table's columns by their names, as in `{"Story": "text"}`.
    `dry_run` reads only the first documents, shows some, and stores nothing.
    """
    from skoscope.loaders.corpus import read_corpus
    from skoscope.loaders.frames import path_or_data, source_names

    if not files:
        raise InputError("Name at least one file or folder of documents.")
    sources = list(map(path_or_data, files))
    if name is None:
        name = stem(sources[0]) if isinstance(sources[0], Path) else "documents"
    name = valid_name(name)
    revision = session.revision(thesaurus)
    intake = DocumentRows(session, revision, source_names(sources))
    chosen = named_columns(text_columns, id_column, subjects_column, columns, sheet)
    chosen = replace(chosen, known=intake.known)
    logs: list[ReadingLog] = []
    documents = read_corpus(*sources, columns=chosen, warn=intake.notes.append, logs=logs)
    if not subjects:
        documents = (replace(document, subjects=[]) for document in documents)
    first: tuple[DocumentPreview, ...] = ()
    complete = True
    with showing_columns(logs):
        if dry_run:
            first, complete = preview(intake, revision, documents)
        else:
            named = {
                "texts": chosen.text,
                "id_column": id_column,
                "subjects_column": subjects_column,
                "roles": dict(chosen.roles),
            }
            given = {"language": language, "thesaurus": revision.name, "columns": named}
            name = store_corpus(session, intake, documents, name, given, next_free_name)
    readings = tuple(log.reading() for log in logs)
    outcome = [intake.contents(name, dry_run, complete)]
    if dry_run and name in session.catalogue.corpora():
        fate = "get a number after that name" if next_free_name else "need another name"
        outcome.append(f'A corpus "{name}" exists. If these documents differ, they {fate}.')
    return CorpusAdded(
        name=name,
        documents=intake.documents,
        annotations=intake.subjects - intake.unknown_count,
        unknown_subjects=intake.unknown_count,
        unknown=tuple(subject for subject, _ in intake.unknown.most_common(20)),
        warnings=tuple(intake.warnings()),
        summary=(*reading_summary(readings), *outcome),
        readings=readings,
        dry_run=dry_run,
        complete=complete,
        first=first,
    )


def named_columns(
    texts: str | Sequence[str],
    id_column: str | None,
    subjects_column: str | None,
    roles: Mapping[str, str] | None,
    sheet: str | None = None,
) -> "Columns":
    from skoscope.loaders.corpus import Columns

    texts = (texts,) if isinstance(texts, str) else tuple(texts)
    return Columns(
        texts, id_column, subjects_column, roles=tuple((roles or {}).items()), sheet=sheet
    )


@contextmanager
def showing_columns(logs: list[ReadingLog]) -> Iterator[None]:
    """Where no subject is known, the cause may be a column that was taken for subjects."""
    try:
        yield
    except UnknownSubjectsError as error:
        if table := next((log for log in logs if log.columns), None):
            raise ColumnsError(error.args[0], table.reading()) from None
        raise


def store_corpus(
    session: Session,
    intake: DocumentRows,
    documents: Iterator[Document],
    name: str,
    given: Mapping[str, object],
    next_free_name: bool,
) -> str:
    """The name under which they are."""
    with session.catalogue.written(DOCUMENTS, intake.tables(documents)) as file:
        details = {"digest": intake.digest.hexdigest(), "subjects": intake.subjects, **given}
        existing = session.catalogue.corpora()
        for candidate in chain([name], (f"{name}-{number}" for number in count(2))):
            if candidate not in existing:
                session.catalogue.add_corpus(
                    CorpusEntry(candidate, file, intake.documents, details)
                )
                break
            if _holds(session, existing[candidate], intake):
                session.catalogue.discard(file)
                break
            if not next_free_name:
                raise ConflictError(
                    f'A corpus "{name}" with other documents exists. '
                    + with_options("Choose another name with {name}, or remove it first.")
                    + " To add documents to it, use: corpus append"
                )
    return candidate


def _holds(session: Session, corpus: CorpusEntry, intake: DocumentRows) -> bool:
    """A recorded digest may cover file links, which reading leaves out."""
    if corpus.documents != intake.documents:
        return False
    if corpus.details["digest"] == intake.digest.hexdigest():
        return True
    digest = Digest()
    for table in session.catalogue.batches(corpus.file, DOCUMENTS.names):
        digest.update(table)
    return digest.hexdigest() == intake.digest.hexdigest()


def corpora(session: Session) -> list[CorpusInfo]:
    """The corpora, each with its annotation sets."""
    return [
        CorpusInfo(name, entry.documents, tuple(set_names(session, entry)))
        for name, entry in session.catalogue.corpora().items()
    ]


def remove_corpus(session: Session, name: str) -> None:
    """Remove a corpus and all its annotation sets."""
    session.catalogue.remove_corpus(find_corpus(session, name))


@contextmanager
def undone_on_failure(session: Session) -> Iterator[list[CorpusAdded]]:
    """The corpora that the block adds and puts on the list are removed again if it fails.

    A second try with other options would otherwise add the documents a second time.
    """
    before, added = set(session.catalogue.corpora()), list[CorpusAdded]()
    try:
        yield added
    except Exception:
        for name, entry in session.catalogue.corpora().items():
            if name not in before and any(each.name == name for each in added):
                session.catalogue.remove_corpus(entry)
        raise


def find_corpus(session: Session, name: str) -> CorpusEntry:
    known = session.catalogue.corpora()
    if name not in known:
        remedy = f"There is {listed(list(known), 20)}." if known else "Add one with: corpus add"
        raise NotFoundError(f'No corpus is named "{name}". {remedy}')
    return known[name]


def set_names(session: Session, corpus: CorpusEntry) -> list[str]:
    return ["manual"] * bool(corpus.details["subjects"]) + list(session.catalogue.sets(corpus.name))


def document_ids(session: Session, corpus: CorpusEntry) -> pa.Array:
    return pa.concat_tables(session.catalogue.batches(corpus.file, ["id"]))["id"].combine_chunks()
