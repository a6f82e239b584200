"""One side of a comparison: a file of classes, a stored clustering, or a thesaurus in classes."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError, NotFoundError
from skoscope.loaders.classes import read_classification
from skoscope.model.arrays import Indexes, Rows, majors, minors, pair_keys
from skoscope.model.classification import Classification
from skoscope.model.texts import folded
from skoscope.model.thesaurus import LabelKind, Thesaurus, column, language_code
from skoscope.model.wording import listed
from skoscope.service.clusters.stored_clusterings import stored_clustering
from skoscope.service.state.concept_names import UNKNOWN
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.file_or_name import revision_named

Source = Location | Classification
CLASSES = ("siblings", "synonyms", "branches", "linked")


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
        labels = _labels_in(self.concepts.thesaurus, self.language)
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


def classification_of(
    revision: Revision, classes: str = "siblings", language: str | None = None
) -> Classification:
    """The terms are the concepts' URIs, in the thesaurus's order, except for "synonyms".

    siblings: the children of one concept. Concepts without a parent are not siblings.
    branches: a top concept, or a child of the only one, with all below it.
    linked: the network of broader and related links.
    synonyms: the labels of one concept, in `language` or else in all. Class i is concept i.
    """
    require_classes(classes)
    thesaurus, hierarchy = revision.thesaurus, revision.hierarchy
    if classes == "synonyms":
        labels = _labels_in(thesaurus, language)
        coded = labels["text"].combine_chunks().dictionary_encode()
        rows = Rows.from_pairs(column(labels, "concept"), coded.indices.to_numpy(), len(thesaurus))
        return Classification(coded.dictionary, rows)
    if classes == "linked":
        return Classification(thesaurus.uris, _links(thesaurus), network=True)
    if classes == "branches":
        tops = hierarchy.children[hierarchy.root]
        return Classification(thesaurus.uris, hierarchy.descendants.take(tops))
    parents = np.flatnonzero(hierarchy.children.lengths[: hierarchy.concepts])
    return Classification(thesaurus.uris, hierarchy.children.take(parents))


def require_classes(classes: str) -> None:
    if classes not in CLASSES:
        raise InputError(
            f'"{classes}" is not a kind of class. Choose {listed(CLASSES, last="or")}.'
        )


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


def _labels_in(thesaurus: Thesaurus, language: str | None) -> pa.Table:
    """Labels without a language belong to every one."""
    labels = thesaurus.labels
    if not language:
        return labels
    return labels.filter(pc.is_in(labels["language"], pa.array([language_code(language), ""])))


def _links(thesaurus: Thesaurus) -> Rows:
    ends = [
        np.column_stack([column(links, "concept"), column(links, "target")])
        for links in (thesaurus.broader, thesaurus.cycle_edges, thesaurus.related)
    ]
    keys = np.unique(pair_keys(*np.sort(np.concatenate(ends)).T))
    pairs = np.column_stack([majors(keys), minors(keys)])
    return Rows(np.arange(0, pairs.size + 1, 2), pairs.ravel())
