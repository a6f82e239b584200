"""A thesaurus as a classification."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.model.arrays import Rows, majors, minors, pair_keys
from skoscope.model.classification import Classification
from skoscope.model.thesaurus import Thesaurus, column, language_code
from skoscope.model.wording import listed
from skoscope.service.revision import Revision

CLASSES = ("siblings", "synonyms", "branches", "linked")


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
        labels = labels_in(thesaurus, language)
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
        raise InputError(f'"{classes}" is no kind of class. Choose {listed(CLASSES, last="or")}.')


def labels_in(thesaurus: Thesaurus, language: str | None) -> pa.Table:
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
