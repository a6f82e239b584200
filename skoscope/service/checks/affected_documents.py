"""How many documents each finding touches."""

import numpy as np
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.model.arrays import offsets_of
from skoscope.model.checked import Findings
from skoscope.model.thesaurus import Thesaurus
from skoscope.service.corpora.annotations import AnnotationSet
from skoscope.service.state.concept_names import Names
from skoscope.service.state.session import Session


def by_documents(
    session: Session,
    findings: Findings,
    thesaurus: Thesaurus,
    annotation_set: AnnotationSet,
) -> Findings:
    """The findings with their documents counted, the most first. Replacements are followed."""
    from scipy.sparse import csr_array

    def incidence(lengths: np.ndarray, concepts: np.ndarray) -> csr_array:
        """Rows by concepts, without the unknown ones, which are -1."""
        parts = np.ones(len(concepts), bool), concepts + 1, offsets_of(lengths)
        return csr_array(parts, shape=(len(lengths), len(thesaurus) + 1))[:, 1:]

    resources = findings.resources()
    concerned = incidence(
        pc.list_value_length(resources).to_numpy(),
        pc.index_in(resources.flatten(), thesaurus.uris).fill_null(-1).to_numpy(),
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
    return findings.by_documents(counts)
