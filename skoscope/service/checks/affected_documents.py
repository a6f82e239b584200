"""How many documents each finding touches."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.lookup import strings
from skoscope.model.arrays import offsets_of
from skoscope.model.checks import CheckFinding
from skoscope.model.thesaurus import Thesaurus
from skoscope.service.corpora.annotations import AnnotationSet
from skoscope.service.state.concept_names import Names
from skoscope.service.state.session import Session


def by_documents(
    session: Session,
    findings: Sequence[CheckFinding],
    thesaurus: Thesaurus,
    annotation_set: AnnotationSet,
) -> list[CheckFinding]:
    """The findings with their documents counted, the most first. Replacements are followed."""
    from scipy.sparse import csr_array

    def incidence(lengths: np.ndarray, concepts: np.ndarray) -> csr_array:
        """Rows by concepts, without the unknown ones, which are -1."""
        parts = np.ones(len(concepts), bool), concepts + 1, offsets_of(lengths)
        return csr_array(parts, shape=(len(lengths), len(thesaurus) + 1))[:, 1:]

    uris = strings([uri for finding in findings for uri in finding.resources])
    concerned = incidence(
        np.array([len(finding.resources) for finding in findings], int),
        pc.index_in(uris, thesaurus.uris).fill_null(-1).to_numpy(),
    )
    names, counts, known = Names(thesaurus, {}), np.zeros(len(findings), int), 0
    for batch in session.catalogue.batches(annotation_set.file, ["subjects"]):
        subjects = pc.list_flatten(batch["subjects"]).combine_chunks().dictionary_encode()
        assigned = incidence(
            pc.list_value_length(batch["subjects"]).to_numpy(),
            names.find_all(subjects.dictionary)[subjects.indices.to_numpy()],
        )
        counts += np.diff((concerned @ assigned.T).tocsr().indptr)
        known += assigned.nnz
    if not known:
        raise InputError(
            f"No subject in {annotation_set.name} is a concept of this thesaurus. "
            "Name a corpus that is indexed with it."
        )
    order = np.argsort(-counts, kind="stable").tolist()
    return [replace(findings[row], documents=int(counts[row])) for row in order]
