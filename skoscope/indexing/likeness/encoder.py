"""Texts as a sentence-embedding model sees them. Each text is given to the model once."""

import random
import threading
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Protocol

import numpy as np

from skoscope.indexing.likeness.sentence_model import SentenceModel
from skoscope.indexing.likeness.vectors import DenseVectors
from skoscope.model.arrays import Scores
from skoscope.model.progress import Progress, silent
from skoscope.model.texts import tidy

_LONGEST_TEXT = 10_000  # characters; models stop reading well before
_CHARACTERS_AT_ONCE = 40_000  # between two savings, and two reports of progress


class Store(Protocol):
    def read(self, texts: Sequence[str]) -> dict[str, bytes]: ...

    def write(self, vectors: Mapping[str, bytes]) -> None: ...


class Encoder:
    name = "meaning"

    def __init__(self, model: SentenceModel, store: Store) -> None:
        self.model, self._store = model, store
        self._embedding = threading.Lock()

    def vectors(self, texts: Sequence[str], progress: Progress = silent) -> DenseVectors:
        plain = [tidy(text.encode(errors="replace").decode()[:_LONGEST_TEXT]) for text in texts]
        wanted = list(dict.fromkeys(filter(None, plain))) or ["."]  # which tells the width
        found = self._store.read(wanted)
        missing = [text for text in wanted if text not in found]
        if missing:
            found |= self._embedded_in_portions(missing, progress)
        zero = bytes(len(found[wanted[0]]))
        halves = np.frombuffer(b"".join(found.get(text, zero) for text in plain), "<f2")
        return DenseVectors.unit(halves.reshape(len(texts), len(zero) // 2).astype(np.float32))

    def _embedded_in_portions(self, texts: list[str], progress: Progress) -> dict[str, bytes]:
        progress("Loading the embedding model", 0, None)
        with self._embedding:
            self.model.load()
        found: dict[str, bytes] = {}
        progress("Embedding texts", 0, len(texts))
        for portion in _portions(texts):
            found |= self._embedded(portion)
            progress("Embedding texts", len(found), len(texts))
        return found

    def _embedded(self, texts: list[str]) -> dict[str, bytes]:
        with self._embedding:
            found = self._store.read(texts)  # by another thread or process meanwhile
            if missing := [text for text in texts if text not in found]:
                made = dict(zip(missing, _packed(self.model.embed(missing)), strict=True))
                self._store.write(made)
                found |= made
        return found


def _packed(vectors: Scores) -> list[bytes]:
    return [row.tobytes() for row in DenseVectors.unit(vectors).matrix.astype("<f2")]


def _portions(texts: list[str]) -> list[list[str]]:
    """Texts of like length. In any order, so that processes with the same job share the work."""
    texts = sorted(texts, key=len)
    numbers = iter(np.cumsum([len(text) for text in texts]) // _CHARACTERS_AT_ONCE)
    portions = [list(run) for _, run in groupby(texts, lambda _: next(numbers))]
    return random.Random().sample(portions, len(portions))
