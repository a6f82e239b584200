"""The two ways to find concepts in texts, by labels or by a trained model, behind one interface."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

import pyarrow as pa

from skoscope.errors import ConflictError, InputError
from skoscope.model.annotations import Annotations
from skoscope.model.messages import with_options
from skoscope.model.wording import listed
from skoscope.service.indexing.corrected_models import Learnt, corrected_model
from skoscope.service.indexing.label_indexers import label_indexer
from skoscope.service.indexing.languages import has_labels, open_dictionary, usual_language
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.models import ModelEntry, Models
from skoscope.storage.tables import ANNOTATIONS, annotation_table

TRAINING_COLUMN = pa.field("in_training", pa.bool_())
"""A model's set marks the documents that the model was trained on, as it may outlive the model."""


class Backend(Protocol):
    schema: pa.Schema
    """The columns of a set that it makes."""
    why_unread: str
    """The reason for leaving out a language, up to the language's name."""
    corrections: Learnt
    """The corrections that it has learnt from since it was trained."""

    def annotate(self, revision: Revision, language: str, texts: Sequence[str]) -> Annotations:
        """The concepts of each text, the best first, in a language that it `reads`."""

    def table(self, found: Annotations, uris: pa.Array, texts: Sequence[str]) -> pa.Table:
        """What was found in the texts, as rows of a set."""

    def reads(self, revision: Revision, language: str) -> bool:
        """Whether it can find the revision's concepts in this language."""

    def usual_language(self, corpus: CorpusEntry) -> str:
        """The language to assume for a corpus that states none."""

    def languages(self, texts: Sequence[str], usual: str) -> list[str]:
        """The language of each text, for those that state none."""

    def believes(self, stated: str, text: str) -> bool:
        """Whether a text is taken to be in the language that its record states."""

    def refusal(self, languages: Sequence[str]) -> InputError:
        """The error for languages of which it reads none."""

    def stored_model(self) -> ModelEntry | None:
        """What its results depend on, besides the revisions and the options."""


class LabelBackend:
    """Finds the concepts whose labels a text contains."""

    schema = ANNOTATIONS
    why_unread = "it has no labels in"

    def __init__(self, session: Session, revisions: Sequence[Revision], disambiguate: bool) -> None:
        self._session, self._revisions, self._disambiguate = session, revisions, disambiguate
        self.corrections: Learnt = {}

    def annotate(self, revision: Revision, language: str, texts: Sequence[str]) -> Annotations:
        return label_indexer(self._session, revision, language).annotate(texts, self._disambiguate)

    def table(self, found: Annotations, uris: pa.Array, texts: Sequence[str]) -> pa.Table:
        return annotation_table(found, uris)

    def reads(self, revision: Revision, language: str) -> bool:
        return has_labels(revision, language)

    def usual_language(self, corpus: CorpusEntry) -> str:
        return usual_language(self._session, self._revisions, corpus)

    def languages(self, texts: Sequence[str], usual: str) -> list[str]:
        return [usual] * len(texts)

    def believes(self, stated: str, text: str) -> bool:
        return True

    def refusal(self, languages: Sequence[str]) -> InputError:
        known = dict.fromkeys(code for r in self._revisions for code in r.thesaurus.languages)
        named, owners = _any_of(languages), _any_of([r.name for r in self._revisions])
        remedy = (
            with_options("Set {language} to ") + f"{listed(list(known), 40, 'or')}."
            if known
            else "Give the concepts a skos:prefLabel."
        )
        return InputError(f"There are no labels in the language {named} in {owners}. " + remedy)

    def stored_model(self) -> None:
        return None


class ModelBackend:
    """Applies a trained model, which belongs to one thesaurus."""

    schema = ANNOTATIONS.append(TRAINING_COLUMN)
    why_unread = "the model does not read"

    def __init__(
        self, session: Session, revisions: Sequence[Revision], name: str, sent: Learnt | None = None
    ) -> None:
        """`sent` has the corrections, for a worker whose session cannot read them."""
        if len(revisions) > 1:
            raise InputError(
                "A model belongs to one thesaurus. " + with_options("Give {thesaurus} once.")
            )
        self._session, self._revision, self._name = session, revisions[0], name
        model = corrected_model(session, self._revision, name)
        self.corrections = sent or model.learnt
        self._indexer = model.indexer.corrected(list(sent.values())) if sent else model.indexer

    def annotate(self, revision: Revision, language: str, texts: Sequence[str]) -> Annotations:
        return self._indexer.annotate(texts)

    def table(self, found: Annotations, uris: pa.Array, texts: Sequence[str]) -> pa.Table:
        learnt = self._indexer.learnt(texts)
        return annotation_table(found, uris).append_column(TRAINING_COLUMN, [learnt])

    def reads(self, revision: Revision, language: str) -> bool:
        return language in self._indexer.languages_read

    def usual_language(self, corpus: CorpusEntry) -> str:
        return self._indexer.language

    def languages(self, texts: Sequence[str], usual: str) -> list[str]:
        """One of the model's for each text that it can read, and else the text's own."""
        opening = partial(open_dictionary, self._session)
        return self._indexer.languages(texts, self._revision.thesaurus.languages, opening)

    def believes(self, stated: str, text: str) -> bool:
        from skoscope.indexing.learning.languages import contradicts

        read = self._indexer.languages_read
        return stated in read or not contradicts(text, stated, read)

    def refusal(self, languages: Sequence[str]) -> InputError:
        own, read = self._indexer.language, [f'"{code}"' for code in self._indexer.languages_read]
        return InputError(
            f'The model "{self._name}" reads {listed(read)}, not {_any_of(languages)}. '
            + with_options(
                "Leave out {model} to match the labels, train a model for that language, or "
                "set {language} "
            )
            + f"{own}."
        )

    def stored_model(self) -> ModelEntry:
        for entry in Models(self._session.database).entries().values():
            if entry.file == self._indexer.identity:
                return entry
        raise ConflictError("The model was replaced meanwhile. Index again.")


def _any_of(names: Sequence[str]) -> str:
    return listed([f'"{name}"' for name in names], last="or")
