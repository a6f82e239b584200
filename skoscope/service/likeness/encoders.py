"""Which embedding model a use case gets."""

import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from skoscope.errors import InputError
from skoscope.model.messages import with_options
from skoscope.service.state.session import Session

if TYPE_CHECKING:
    from skoscope.indexing.likeness import Encoder

Embeddings = bool | str | Path
"""False for none, True for the default model, or a model's name on the hub, or its folder."""

_MODELS_KEPT = 2

_encoders: dict[str, "Encoder"] = {}
_choosing = threading.Lock()


def encoder_for(session: Session, embeddings: Embeddings) -> "Encoder | None":
    """In a service, the model is the one that it was started with."""
    if embeddings is False:
        return None
    if session.text_names_files:
        return load_encoder(embeddings)
    if embeddings is not True:
        raise InputError(with_options("{embeddings} can only be true or false here."))
    if session.embedding_model is None:
        raise InputError(
            "This service has no embedding model. Ask again without embeddings, or have the "
            "service started with: skoscope serve --embeddings"
        )
    return load_encoder(session.embedding_model)


def load_encoder(embeddings: Embeddings) -> "Encoder":
    """The same object for the same model, so that a process loads it once."""
    from skoscope.indexing.likeness import Encoder
    from skoscope.indexing.likeness.sentence_model import DEFAULT_MODEL, SentenceModel
    from skoscope.storage.embeddings import EmbeddingStore

    if embeddings is True:
        embeddings = os.environ.get("SKOSCOPE_EMBEDDING_MODEL", "").strip() or DEFAULT_MODEL
    if not isinstance(embeddings, str | Path) or not embeddings:
        raise InputError(
            with_options("{embeddings} takes True, False, a model's name or a model's folder.")
        )
    model = SentenceModel(embeddings)
    with _choosing:
        key = model.fingerprint
        encoder = _encoders[key] = _encoders.pop(key, Encoder(model, EmbeddingStore(key)))
        for oldest in list(_encoders)[:-_MODELS_KEPT]:
            del _encoders[oldest]
    return encoder
