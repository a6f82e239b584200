"""A model of sentence-transformers, from the Hugging Face hub or from a folder."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from skoscope.errors import InputError, SkoscopeError
from skoscope.model.arrays import Scores
from skoscope.model.extras import require_extra

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_CONFIGURATIONS = ("modules.json", "config.json")
_LIBRARIES = ("huggingface_hub", "sentence_transformers", "transformers")
_TOKENS_AT_ONCE = 1_024  # more would not stay in the processor's cache


class SentenceModel:
    """It is downloaded if need be, but loaded only when a text is to be embedded."""

    def __init__(self, source: str | Path) -> None:
        require_extra("embeddings")
        self.name = str(source)
        folder = os.path.expanduser(source)  # noqa: PTH111 (Path's raises for an unknown user)
        self._on_hub = isinstance(source, str) and not os.path.lexists(folder)
        self.source = self.name if self._on_hub else str(Path(folder).resolve())
        self.fingerprint = self._fingerprint()
        """Differs whenever the model's vectors may."""

    def embed(self, texts: list[str]) -> Scores:
        """Texts with equally many tokens go together, so that no time is spent on padding."""
        model = self._loaded
        mask = model.preprocess(texts).get("attention_mask")
        lengths = np.ones(len(texts), np.int64) if mask is None else mask.sum(1).numpy()
        vectors = np.zeros((len(texts), model.get_embedding_dimension()), np.float32)
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            vectors[rows] = model.encode(
                [texts[row] for row in rows],
                batch_size=max(_TOKENS_AT_ONCE // int(length), 1),
                show_progress_bar=False,
            )
        return vectors

    def load(self) -> None:
        """Find out at once whether the model can be used."""
        _ = self._loaded

    @cached_property
    def _loaded(self) -> Any:
        with self._explained():
            import torch
            from sentence_transformers import SentenceTransformer
            from transformers.utils.logging import disable_progress_bar

            _quieten()
            disable_progress_bar()
            options: dict[str, Any] = {"device": "cpu", "trust_remote_code": False}
            try:
                model = SentenceTransformer(self.source, local_files_only=True, **options)
            except Exception:  # not downloaded yet, or only in part
                if not self._on_hub:
                    raise
                model = SentenceTransformer(self.source, **options)
        if self._fingerprint() != self.fingerprint:
            raise InputError(f"The model {self.name} has just been changed. Try again.")
        quick = torch.cpu.get_capabilities().get("avx512_bf16")
        return model.to(torch.bfloat16 if quick else torch.float32)

    def _fingerprint(self) -> str:
        return self._commit() if self._on_hub else self._files()

    def _commit(self) -> str:
        """That of the copy on this machine. The hub is asked only if there is none."""
        with self._explained():
            from huggingface_hub import hf_hub_download, try_to_load_from_cache
            from huggingface_hub.errors import RemoteEntryNotFoundError

            _quieten()
            copies = (try_to_load_from_cache(self.source, name) for name in _CONFIGURATIONS)
            if not (file := next((copy for copy in copies if isinstance(copy, str)), None)):
                try:
                    file = hf_hub_download(self.source, "modules.json")
                except RemoteEntryNotFoundError:  # a plain transformer
                    file = hf_hub_download(self.source, "config.json")
        return f"{self.source} {Path(file).parent.name}"

    def _files(self) -> str:
        folder = Path(self.source)
        if not any(os.path.isfile(folder / name) for name in _CONFIGURATIONS):  # noqa: PTH113
            raise InputError(
                f"{self.name} is not the folder of an embedding model. "
                "Name the folder that holds the model's modules.json or config.json."
            )
        with self._explained():
            states = {file: file.stat() for file in sorted(folder.rglob("*")) if file.is_file()}
        return repr([(str(f), s.st_size, s.st_mtime_ns, s.st_ctime_ns) for f, s in states.items()])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (SkoscopeError, MemoryError):
            raise
        except Exception as error:  # the libraries have no common kind
            raise InputError(_explanation(self.name, self._on_hub, error)) from error


def _explanation(name: str, on_hub: bool, error: Exception) -> str:
    from huggingface_hub import errors

    unknown = errors.HFValidationError, errors.RepositoryNotFoundError
    status = getattr(getattr(error, "response", None), "status_code", None)
    if on_hub and (isinstance(error, unknown) or status in (401, 403, 404)):
        return (
            f'"{name}" is neither a folder nor an embedding model that the Hugging Face hub '
            f"offers you. Check the spelling. A model's name looks like {DEFAULT_MODEL}."
        )
    if on_hub and isinstance(error, errors.LocalEntryNotFoundError):
        return (
            f'The model "{name}" could not be downloaded from the Hugging Face hub. Check its name '
            "and the connection, or copy the model to a folder on this machine and name that."
        )
    cause = str(error).strip().partition("\n")[0].partition(". ")[0].rstrip(".")
    return (
        f'The model "{name}" cannot be loaded: {cause}. It must be a whole model for '
        "sentence-transformers, and one that needs no program code of its own."
    )


def _quieten() -> None:
    from huggingface_hub.utils import disable_progress_bars

    disable_progress_bars()
    for library in _LIBRARIES:
        logging.getLogger(library).setLevel(logging.CRITICAL)
