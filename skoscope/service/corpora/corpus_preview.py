"""The first documents of a corpus, as they would be stored."""

from collections.abc import Iterator
from dataclasses import dataclass

import orjson
import pyarrow as pa

from skoscope.model.document import OR_ELSE, Document
from skoscope.model.reading import shortened
from skoscope.service.corpora.document_rows import DocumentRows
from skoscope.service.state.revision import Revision

_READ_DOCUMENTS = 1_000
_READ_CHARACTERS = 2_000_000
_SHOWN = 5
_TEXT_LENGTH = 240


@dataclass(frozen=True)
class DocumentPreview:
    id: str
    text: str
    """Its beginning."""
    characters: int
    subjects: tuple[str, ...]
    """The labels of the concepts that they name."""
    unknown_subjects: tuple[str, ...]
    metadata: dict[str, str]


def preview(
    intake: DocumentRows, revision: Revision, documents: Iterator[Document]
) -> tuple[tuple[DocumentPreview, ...], bool]:
    """Reads a sample into `intake`. Gives its first documents, and whether the sample was all."""
    sample, size, complete = list[Document](), 0, True
    for document in documents:
        if len(sample) >= _READ_DOCUMENTS or (size >= _READ_CHARACTERS and len(sample) >= _SHOWN):
            complete = False
            break
        sample.append(document)
        size += len(document.text)
    return first_documents(revision, pa.concat_tables(list(intake.tables(sample)))), complete


def first_documents(revision: Revision, table: pa.Table) -> tuple[DocumentPreview, ...]:
    return tuple(_shown(revision, **row) for row in table[:_SHOWN].to_pylist())


def _shown(
    revision: Revision, id: str, text: str, subjects: list[str], metadata: str
) -> DocumentPreview:
    concepts = revision.names.find_all(pa.array(subjects, pa.string()))
    unknown = (subject for subject, node in zip(subjects, concepts, strict=True) if node < 0)
    return DocumentPreview(
        id,
        shortened(text, _TEXT_LENGTH),
        len(text),
        tuple(revision.captions().take(concepts[concepts >= 0]).to_pylist()),
        tuple(subject.rpartition(OR_ELSE)[2] for subject in unknown),
        {name: shortened(str(value)) for name, value in orjson.loads(metadata).items()},
    )
