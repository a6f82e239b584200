"""The documents on which a set may not be scored, because its model was trained on them."""

import numpy as np

from skoscope.errors import InputError
from skoscope.model.arrays import Flags
from skoscope.model.wording import counted
from skoscope.service.corpora.annotations import AnnotationSet
from skoscope.service.indexing.models import model_indexer
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.models import Models

REMEDY = "To measure the model, index other documents with it and evaluate those."


class NoUnseenDocumentsError(InputError):
    """No figure can be given that says how the model does on new documents."""


def training_documents(session: Session, revision: Revision, *sets: AnnotationSet) -> Flags:
    """The documents of the sets' one corpus that any of their models was trained on."""
    learnt = np.zeros(sets[0].corpus.documents, np.bool_)
    for each in sets:
        if each.origin.model or (each.stored and "training_column" in each.stored.details):
            learnt |= _learnt(session, revision, each)
    return learnt


def left_out_note(count: int) -> str:
    return (
        f"Left out {counted(count, 'document')} that the model was trained on. "
        "A model remembers their subjects, so they would make it look too good."
    )


def _learnt(session: Session, revision: Revision, made: AnnotationSet) -> Flags:
    """As the set records it, or else as its model recognises them."""
    assert made.stored
    if column := made.stored.details.get("model", made.stored.details).get("training_column"):
        batches = session.catalogue.batches(made.file, [column])
        return np.concatenate([batch[column].to_numpy() for batch in batches])
    return _recognised(session, revision, made)


@derived
def _recognised(session: Session, revision: Revision, made: AnnotationSet) -> Flags:
    assert made.stored
    model = made.stored.details["model"]
    entry = Models(session.database).entries().get(model["name"])
    if not entry or entry.file != model["identity"]:
        raise NoUnseenDocumentsError(
            f'The model "{model["name"]}" that made {made.name} has been removed or replaced, '
            "so its training documents cannot be left out. Index the corpus again."
        )
    indexer = model_indexer(session, revision, entry.name)
    batches = session.catalogue.batches(made.corpus.file, ["text"])
    return np.concatenate([indexer.learnt(batch["text"].to_pylist()) for batch in batches])
