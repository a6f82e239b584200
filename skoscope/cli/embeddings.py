"""The options of every command that can use an embedding model."""

from typing import Annotated

import typer

EmbeddingsOption = Annotated[
    bool, typer.Option("--embeddings", help="Also compare by meaning, with an embedding model.")
]
EmbeddingModelOption = Annotated[
    str | None,
    typer.Option(
        "--embedding-model",
        metavar="NAME_OR_FOLDER",
        help="Use this model, from the Hugging Face hub or a folder, in place of the default.",
    ),
]


def chosen_embeddings(embeddings: bool, model: str | None) -> bool | str:
    """To name a model is to ask for embeddings."""
    return model or embeddings
