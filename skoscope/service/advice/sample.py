"""The documents that advice is drawn from."""

from dataclasses import dataclass

import numpy as np

from skoscope.errors import InputError
from skoscope.model.arrays import Indexes, Rows
from skoscope.model.messages import with_options
from skoscope.model.wording import counted
from skoscope.service.corpora.annotations import MANUAL, AnnotationSet, read_set
from skoscope.service.corpora.corpora import set_names
from skoscope.service.indexing.annotator import Annotator
from skoscope.service.indexing.languages import stated_languages, usual_language
from skoscope.service.indexing.options import IndexingOptions
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry

MOST_CHARACTERS = 30_000_000
FEWEST_WITH_SUBJECTS = 20


@dataclass(frozen=True, eq=False)
class Sample:
    language: str
    ids: list[str]
    texts: list[str]
    subjects: Rows
    """Either every document has some, or none has."""

    @property
    def has_subjects(self) -> bool:
        return len(self.subjects.values) > 0

    def take(self, rows: Indexes) -> "Sample":
        ids, texts = ([values[row] for row in rows.tolist()] for values in (self.ids, self.texts))
        return Sample(self.language, ids, texts, self.subjects.take(rows))


def read_sample(
    session: Session, revision: Revision, corpus: CorpusEntry, language: str | None
) -> tuple[Sample, list[str]]:
    """The documents in one language, with warnings about those that are left out."""
    given = language or corpus.details["language"]
    language = Annotator(session, [revision], IndexingOptions()).required(
        given or usual_language(session, [revision], corpus)
    )
    lengths, readable = list[int](), list[bool]()
    for table in session.catalogue.batches(corpus.file, ["text", "metadata"]):
        lengths += map(len, table["text"].to_pylist())
        stated = stated_languages(table["metadata"])
        readable += [bool(given) or code in ("", language) for code in stated]
    rows, warnings = np.flatnonzero(readable), []
    if others := len(readable) - len(rows):
        warnings.append(f'Left out for not being in "{language}": {counted(others, "document")}.')

    subjects = Rows(np.zeros(len(lengths) + 1, np.int64), np.zeros(0, np.int32))
    if MANUAL in set_names(session, corpus):
        manual = read_set(session, revision, AnnotationSet(corpus, None)).concepts
        if len(indexed := rows[manual.lengths[rows] > 0]) >= FEWEST_WITH_SUBJECTS:
            if bare := len(rows) - len(indexed):
                warnings.append(f"Left out for having no subjects: {counted(bare, 'document')}.")
            subjects, rows = manual, indexed

    sizes = np.array(lengths)
    if sizes[rows].sum() > MOST_CHARACTERS:
        rows = np.random.default_rng(0).permutation(rows[sizes[rows] <= MOST_CHARACTERS])
        rows = np.sort(rows[sizes[rows].cumsum() <= MOST_CHARACTERS])
        warnings.append(
            f"Advice reads up to {MOST_CHARACTERS:,} characters, so it is drawn from a sample of "
            f"{counted(len(rows), 'document')}."
        )
    if not len(rows):
        raise InputError(
            f'"{corpus.name}" has no document in "{language}" of up to {MOST_CHARACTERS:,} '
            "characters. " + with_options("Set {language}, or add shorter documents.")
        )
    return Sample(language, *_read(session, corpus, rows), subjects.take(rows)), warnings


def _read(session: Session, corpus: CorpusEntry, rows: Indexes) -> tuple[list[str], list[str]]:
    ids, texts, first = [], [], 0
    for table in session.catalogue.batches(corpus.file, ["id", "text"]):
        start, end = np.searchsorted(rows, [first, first + len(table)])
        chosen = table.take(rows[start:end] - first)
        ids += chosen["id"].to_pylist()
        texts += chosen["text"].to_pylist()
        first += len(table)
    return ids, texts
