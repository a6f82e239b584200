"""The workspace's documents, by the concepts that people have given them."""

import numpy as np
import pyarrow.compute as pc

from skoscope.model.arrays import Rows, pair_keys
from skoscope.model.thesaurus import Thesaurus
from skoscope.service.corpora.annotations import AnnotationSet
from skoscope.service.state.session import Session


def documents_by_concept(session: Session, *thesauri: Thesaurus) -> list[Rows]:
    """For each thesaurus. The documents of all corpora are numbered through.

    Only manual and imported subjects count, and only by their URIs. What was found by a label
    would merely repeat that the labels agree.
    """
    keys = [[np.zeros(0, np.int64)] for _ in thesauri]
    before = 0
    for corpus in session.catalogue.corpora().values():
        stored = [s for s in session.catalogue.sets(corpus.name).values() if s.origin.imported]
        end = before
        for entry in [None] * bool(corpus.details["subjects"]) + stored:
            end = before
            for batch in session.catalogue.batches(AnnotationSet(corpus, entry).file, ["subjects"]):
                lists = batch["subjects"].combine_chunks()
                documents = pc.list_parent_indices(lists).to_numpy() + end
                for found, thesaurus in zip(keys, thesauri, strict=True):
                    concepts = pc.index_in(lists.flatten(), thesaurus.uris).fill_null(-1).to_numpy()
                    found.append(pair_keys(concepts, documents)[concepts >= 0])
                end += len(batch)
        before = end
    return [Rows.from_keys(np.concatenate(k), len(t)) for k, t in zip(keys, thesauri, strict=True)]
