"""Training a model on a corpus's manual subjects."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from skoscope.errors import ConflictError, InputError
from skoscope.loaders.formats.languages import named_language
from skoscope.model.arguments import valid_name
from skoscope.model.arrays import Flags
from skoscope.model.messages import with_options
from skoscope.model.wording import counted
from skoscope.service.corpora.annotations import MANUAL, find_set, read_set
from skoscope.service.corpora.corpora import find_corpus
from skoscope.service.indexing.languages import stated_languages, usual_language
from skoscope.service.indexing.models import ModelInfo, keep_model, reader
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.models import Models

FEWEST_DOCUMENTS = 20
_FEW_DOCUMENTS = 200


@dataclass(frozen=True)
class Trained(ModelInfo):
    warnings: tuple[str, ...]


def train(
    session: Session,
    corpus: str,
    *,
    name: str,
    language: str | None = None,
    thesaurus: str | None = None,
    replace: bool = False,
) -> Trained:
    """Learn from a corpus's manual subjects, and keep the result as the model `name`.

    A model reads one language. `language` overrides what the documents state.
    """
    from skoscope.indexing.learning.fitting import fit

    entry, revision, name = (
        find_corpus(session, corpus),
        session.revision(thesaurus),
        valid_name(name),
    )
    _require_free(session, name, replace)
    manual = read_set(session, revision, find_set(session, f"{corpus}/{MANUAL}"))
    language, in_language = _language(session, revision, entry, language)
    session.progress("Preparing the labels", 0, None)
    texts = reader(session, revision, language)
    subjects = manual.where(texts.profiles.allowed[manual.concepts.values]).concepts
    usable = in_language & (subjects.lengths > 0)
    readings, words = [], {}
    for batch in _batches(session, entry, usable):
        readings.append(texts.read(batch))
        words.update(texts.terms.words(batch))
    documents = int(usable.sum())
    if documents < FEWEST_DOCUMENTS:
        raise InputError(
            f'"{corpus}" has {counted(documents, "document")} in "{language}" with a text and a '
            f'subject from "{revision.name}", and training needs {FEWEST_DOCUMENTS}. '
            "Add more, or index without a model."
        )
    subjects = subjects.take(np.flatnonzero(usable))
    model = fit(readings, subjects, texts.profiles, session.progress)
    concepts = len(np.unique(subjects.values))
    info = ModelInfo(
        name, revision.name, revision.entry.number, corpus, language, documents, concepts
    )
    session.progress("Writing the model", 0, None)
    _require_free(session, name, replace)
    keep_model(session, revision, model, words, info)
    return Trained(**vars(info), warnings=tuple(_warnings(in_language, usable, language)))


def _require_free(session: Session, name: str, replace: bool) -> None:
    if not replace and name in Models(session.database).entries():
        raise ConflictError(
            f'A model "{name}" exists. '
            + with_options("Choose another name, or overwrite it with {replace}.")
        )


def _language(
    session: Session, revision: Revision, corpus: CorpusEntry, given: str | None
) -> tuple[str, Flags]:
    """The language given, or else that of most documents; and which documents are in it."""
    if tag := given or corpus.details["language"]:
        return named_language(tag) or tag, np.ones(corpus.documents, np.bool_)
    usual = usual_language(session, [revision], corpus)
    tables = session.catalogue.batches(corpus.file, ["metadata"])
    codes = [code or usual for table in tables for code in stated_languages(table["metadata"])]
    language = Counter(codes).most_common(1)[0][0]
    return language, np.array(codes) == language


def _batches(session: Session, corpus: CorpusEntry, usable: Flags) -> Iterator[list[str]]:
    """The texts of the usable documents. Those that are blank lose their flag."""
    from skoscope.indexing.learning.model import BATCH

    start = 0
    for table in session.catalogue.batches(corpus.file, ["text"]):
        session.progress("Reading the documents", start, corpus.documents)
        flags = usable[start : start + len(table)]
        flags &= [bool(text.strip()) for text in table["text"].to_pylist()]
        texts = table["text"].filter(flags).to_pylist()
        yield from (texts[first : first + BATCH] for first in range(0, len(texts), BATCH))
        start += len(table)


def _warnings(in_language: Flags, usable: Flags, language: str) -> Iterator[str]:
    if foreign := int((~in_language).sum()):
        yield (
            f'Left out {counted(foreign, "document")} in other languages than "{language}". '
            + with_options("Set {language} to use them all.")
        )
    if bare := int((in_language & ~usable).sum()):
        yield f"Left out {counted(bare, 'document')} without a text or without a usable subject."
    if usable.sum() < _FEW_DOCUMENTS:
        yield (
            f"{usable.sum()} documents are few, so the scores are rough. "
            "Evaluate the model on other documents before you rely on it."
        )
