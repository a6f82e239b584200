"""One side of a comparison, from the name that the user gives it."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError, NotFoundError
from skoscope.loaders.classes import read_classification
from skoscope.model.arrays import Indexes
from skoscope.model.classification import Classification
from skoscope.model.texts import folded
from skoscope.model.thesaurus import LabelKind, column
from skoscope.service.clustering.stored import stored_clustering
from skoscope.service.comparison.thesaurus_classes import classification_of, labels_in
from skoscope.service.names import UNKNOWN
from skoscope.service.revision import Revision
from skoscope.service.session import Location, Session
from skoscope.service.thesauri.arguments import revision_named

Source = Location | Classification


@dataclass(frozen=True, eq=False)
class Side:
    name: str
    classification: Classification
    kind: str
    revision: Revision | None = None
    language: str | None = None
    warnings: list[str] = field(default_factory=list)
    captions: pa.Array | None = None
    """What to show for the terms, where they are URIs."""

    def __post_init__(self) -> None:
        if not len(self.terms):
            language = f' in the language "{self.language}"' if self.kind == "synonyms" else ""
            raise InputError(
                f"{self.name} has no terms{language if self.language else ''}, so there is nothing "
                "to compare. Name a side that has some."
            )

    @classmethod
    def of_revision(
        cls, name: str, revision: Revision, classes: str = "siblings", language: str | None = None
    ) -> Self:
        classification = classification_of(revision, classes, language)
        captions = None if classes == "synonyms" else revision.captions(language)
        return cls(name, classification, classes, revision, language, captions=captions)

    @property
    def terms(self) -> pa.Array:
        return self.classification.terms

    @property
    def concepts(self) -> Revision | None:
        """The thesaurus, if its concepts are the terms."""
        return None if self.kind == "synonyms" else self.revision

    @property
    def labels(self) -> pa.Array:
        return self.terms if self.captions is None else self.captions

    def wordings(self, preferred: bool = False) -> tuple[pa.Array, Indexes]:
        """The texts that stand for the terms, and the term of each."""
        if not self.concepts:
            return self.labels, np.arange(len(self.terms))
        labels = labels_in(self.concepts.thesaurus, self.language)
        if preferred:
            labels = labels.filter(column(labels, "kind") == LabelKind.PREFERRED)
        return labels["text"].combine_chunks(), column(labels, "concept")

    def find(self, names: pa.Array) -> Indexes:
        """The term of each name, or a negative number."""
        if self.concepts:
            return self.concepts.names.find_all(names)
        found = pc.index_in(names, self.terms)
        if found.null_count:
            found = pc.coalesce(found, pc.index_in(folded(names), folded(self.labels)))
        return np.asarray(found.fill_null(UNKNOWN))


def classification_named(session: Session, name: Source, classes: str) -> Classification:
    """A file of classes or pairs, a stored clustering, or a thesaurus as `classes` divides it."""
    return side_named(session, name, classes, None).classification


def side_named(session: Session, source: Source, classes: str, language: str | None) -> Side:
    """A name in the workspace goes before a file of that name."""
    if isinstance(source, Classification):
        return _plain("a classification", source, [])
    path = session.file(source)
    name = path.name if path and not session.text_names_files else str(source)
    if not (isinstance(source, str) and name in session.record.thesauri()):
        if isinstance(source, str) and (stored := stored_clustering(session, name)):
            return replace(_plain(name, stored, []), captions=_captions(session, stored, language))
        if path and path.is_file() and (read := read_classification(path)):
            return _plain(name, *read)
    warnings: list[str] = []
    try:
        revision = revision_named(session, source, warnings.append)
    except NotFoundError:
        if "@" in name:
            raise
        raise NotFoundError(
            f'"{name}" is neither a file nor a thesaurus or clustering in the workspace. '
            "Check the path, or write NAME or NAME@REVISION."
        ) from None
    side = Side.of_revision(name, revision, classes, language)
    return replace(side, warnings=warnings + side.warnings)


def _captions(session: Session, stored: Classification, language: str | None) -> pa.Array | None:
    """The labels of a clustering of concepts, from the first thesaurus that has any of them."""
    for revision in map(session.revision, session.record.thesauri()):
        concepts = pc.index_in(stored.terms, revision.thesaurus.uris)
        if concepts.null_count < len(concepts):
            labels, retired = revision.captions(language), revision.thesaurus.deprecated
            former = retired["label"].combine_chunks().cast(labels.type)
            former = former.take(pc.index_in(stored.terms, retired["uri"].combine_chunks()))
            return pc.coalesce(labels.take(concepts), former, stored.terms.cast(labels.type))
    return None


def _plain(name: str, classification: Classification, warnings: list[str]) -> Side:
    kind = "network" if classification.network else "classes"
    return Side(name, classification, kind, warnings=warnings)
