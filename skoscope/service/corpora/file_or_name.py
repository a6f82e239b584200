"""The documents that an argument names: a file, or a corpus in the workspace."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from skoscope.errors import NotFoundError
from skoscope.loaders.files import stem
from skoscope.model.reading import ReadingLog
from skoscope.service.corpora.document_rows import DocumentRows
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.tables import DOCUMENTS

if TYPE_CHECKING:
    from skoscope.loaders.corpus import Columns


def stored_corpus(session: Session, argument: Location) -> CorpusEntry | None:
    """None for a file. A name in the workspace goes before a file of that name."""
    if isinstance(argument, str) and (entry := session.catalogue.corpora().get(argument)):
        return entry
    if not session.file(argument):
        raise NotFoundError(
            f'"{argument}" is neither a file nor a corpus in the workspace. Check the path.'
        )
    return None


@contextmanager
def temporary_corpus(
    session: Session,
    revision: Revision,
    file: Path,
    columns: "Columns",
    warn: Callable[[str], object],
    logs: list[ReadingLog],
) -> Iterator[tuple[Session, CorpusEntry]]:
    """A file's documents without their subjects, and the temporary workspace that holds them."""
    from skoscope.loaders.corpus import read_corpus

    with Session(progress=session.progress) as temporary:
        with temporary.database.writing():
            pass  # creates the record, without which a table would pass for a damaged workspace
        intake = DocumentRows(temporary, revision, str(file))
        columns = replace(columns, known=intake.known)
        documents = read_corpus(file, columns=columns, warn=intake.notes.append, logs=logs)
        tables = intake.tables(replace(document, subjects=[]) for document in documents)
        with temporary.catalogue.written(DOCUMENTS, tables) as stored:
            details = {"digest": intake.digest.hexdigest(), "subjects": 0, "language": None}
            entry = CorpusEntry(stem(file), stored, intake.documents, details)
            temporary.catalogue.add_corpus(entry)
        for warning in intake.warnings():
            warn(warning)
        yield temporary, entry
