"""A request may ask for embeddings. Only whoever starts the service chooses the model."""

from typing import Annotated

from pydantic import Field

EmbeddingsFlag = Annotated[
    bool, Field(description="Also compare by meaning. `/me` says whether the service can.")
]
