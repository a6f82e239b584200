"""Adding, listing and removing corpora."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

import pyarrow as pa

from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.loaders.files import stem
from skoscope.model.arguments import valid_name
from skoscope.model.messages import with_options
from skoscope.model.wording import listed
from skoscope.service.corpora.document_rows import Digest, DocumentRows
from skoscope.service.state.session import Location, Session
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.tables import DOCUMENTS


@dataclass(frozen=True)
class CorpusAdded:
    name: str
    documents: int
    annotations: int
    """The manual subjects that name a concept."""
    unknown_subjects: int
    unknown: tuple[str, ...]
    """The most frequent of them."""
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class CorpusInfo:
    name: str
    documents: int
    sets: tuple[str, ...]


def add_corpus(
    session: Session,
    *files: Location,
    name: str | None = None,
    thesaurus: str | None = None,
    language: str | None = None,
    text_columns: str | Sequence[str] = (),
    id_column: str | None = None,
    subjects_column: str | None = None,
    subjects: bool = True,
    next_free_name: bool = False,
) -> CorpusAdded:
    """Add documents. The subjects that come with them become the annotation set `manual`.

    Columns that are not named are guessed. `subjects=False` takes the documents alone.
    Adding the same documents again changes nothing. Other documents are refused under a name
    that is taken or, with `next_free_name`, get a number after it.
    """
    from skoscope.loaders.corpus import Columns, read_corpus

    if not files:
        raise InputError("Name at least one file or folder of documents.")
    paths = [Path(file) for file in files]
    name = valid_name(stem(paths[0]) if name is None else name)
    intake = DocumentRows(
        session, session.revision(thesaurus), listed([str(path) for path in paths])
    )
    texts = (text_columns,) if isinstance(text_columns, str) else tuple(text_columns)
    columns = Columns(texts, id_column, subjects_column)
    documents = read_corpus(*paths, columns=columns, warn=intake.notes.append)
    if not subjects:
        documents = (replace(document, subjects=[]) for document in documents)
    with session.catalogue.written(DOCUMENTS, intake.tables(documents)) as file:
        details = {
            "digest": intake.digest.hexdigest(),
            "subjects": intake.subjects,
            "language": language,
        }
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
                )
    return CorpusAdded(
        name=candidate,
        documents=intake.documents,
        annotations=intake.subjects - intake.unknown_count,
        unknown_subjects=intake.unknown_count,
        unknown=tuple(subject for subject, _ in intake.unknown.most_common(20)),
        warnings=tuple(intake.warnings()),
    )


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
