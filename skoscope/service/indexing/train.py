"""Training a model on documents with subjects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import ConflictError, InputError
from skoscope.loaders.formats.languages import TAGS, named_language
from skoscope.model.arguments import valid_name
from skoscope.model.messages import with_options
from skoscope.model.thesaurus import column
from skoscope.model.wording import counted, listed
from skoscope.service.indexing.languages import has_labels, open_dictionary
from skoscope.service.indexing.models import ModelInfo, keep_model, reader
from skoscope.service.indexing.training_set import TrainingSet
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.models import Models

FEWEST_DOCUMENTS = 20
_FEW_DOCUMENTS = 200
_ENOUGH_LABELS = 0.9


@dataclass(frozen=True)
class Trained(ModelInfo):
    warnings: tuple[str, ...]


def train(
    session: Session,
    corpus: str | Sequence[str],
    *,
    name: str,
    language: str | None = None,
    thesaurus: str | None = None,
    replace: bool = False,
) -> Trained:
    """Learn from the subjects of one or more corpora, and keep the result as the model `name`.

    Each is `CORPUS` for its manual subjects, or else its corrections, or `CORPUS/SET`.
    Where several sets give a document subjects, the set named last counts. The model reads all
    the languages that the documents are in. With `language`, it reads every text in that one.
    """
    from skoscope.indexing.learning.fitting import fit
    from skoscope.indexing.learning.migration import WordList
    from skoscope.indexing.learning.model import BATCH
    from skoscope.indexing.learning.profiles import allowed_concepts
    from skoscope.indexing.learning.terms import ListingReader

    names = [corpus] if isinstance(corpus, str) else list(corpus)
    revision, name = session.revision(thesaurus), valid_name(name)
    documents = TrainingSet(session, revision, names, allowed_concepts(revision.thesaurus))
    _require_free(session, name, replace)
    _require_enough(revision, names, count := len(documents.subjects))
    languages = [_known(revision, language)] if language else documents.languages()
    session.progress("Preparing the labels", 0, None)
    for code in languages:
        open_dictionary(session, code)
    terms = {code: ListingReader(code) for code in languages}
    borrowed = _borrowed_labels(revision, languages)
    texts, readings = reader(session, revision, terms, borrowed), []
    for batch in documents.texts(BATCH):
        readings.append(texts.read(batch))
    profiles, words = texts.profiles, [WordList.of(each.words()) for each in terms.values()]
    del texts, terms
    model = fit(readings, documents.subjects, profiles, session.progress)
    info = ModelInfo(
        name=name,
        thesaurus=revision.name,
        revision=revision.entry.number,
        corpus=", ".join(dict.fromkeys(names)),
        language=languages[0],
        languages=tuple(languages),
        documents=count,
        concepts=len(np.unique(documents.subjects.values)),
    )
    session.progress("Writing the model", 0, None)
    _require_free(session, name, replace)
    keep_model(session, revision, model, words, borrowed, info, documents.corrections)
    return Trained(**vars(info), warnings=tuple(_warnings(documents)))


def _require_free(session: Session, name: str, replace: bool) -> None:
    if not replace and name in Models(session.database).entries():
        raise ConflictError(
            f'A model "{name}" exists. '
            + with_options("Choose another name, or overwrite it with {replace}.")
        )


def _require_enough(revision: Revision, names: list[str], documents: int) -> None:
    if documents < FEWEST_DOCUMENTS:
        owners = listed([f'"{name}"' for name in names]) + (" have" if names[1:] else " has")
        raise InputError(
            f"{owners} {counted(documents, 'document')} with a text and a subject from "
            f'"{revision.name}", and training needs {FEWEST_DOCUMENTS}. '
            "Add more, or index without a model."
        )


def _known(revision: Revision, tag: str) -> str:
    code = named_language(tag) or tag
    if code not in TAGS and not has_labels(revision, code):
        raise InputError(
            f'The language "{tag}" is unknown. '
            + with_options("Set {language} to a code such as en, or leave it out.")
        )
    return code


def _borrowed_labels(revision: Revision, languages: list[str]) -> dict[str, str]:
    """The thesaurus's leading language, for each language in which many concepts have no label."""
    labels, leading = revision.thesaurus.labels, revision.thesaurus.languages[:1]

    def named(code: str) -> int:
        own = np.array(pc.is_in(labels["language"], pa.array([code, ""])))
        return len(np.unique(column(labels, "concept")[own]))

    return {
        code: other
        for code in languages
        for other in leading
        if named(code) < _ENOUGH_LABELS * named(other)
    }


def _warnings(documents: TrainingSet) -> Iterator[str]:
    if bare := documents.bare:
        yield f"Left out {counted(bare, 'document')} without a text or without a usable subject."
    if repeated := documents.repeated:
        yield (
            f"Left out {counted(repeated, 'document')} whose text is also in a corpus "
            "that is named later."
        )
    if (count := len(documents.subjects)) < _FEW_DOCUMENTS:
        yield (
            f"{count} documents are few, so the scores are rough. "
            "Evaluate the model on other documents before you rely on it."
        )
