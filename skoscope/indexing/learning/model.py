"""The trained model, and the indexer that applies it."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Self

import numpy as np

from skoscope.indexing.foreign import LanguageCheck
from skoscope.indexing.learning.adjustment import Judgement
from skoscope.indexing.learning.candidates import shortlist
from skoscope.indexing.learning.corrections import (
    Amendment,
    CorrectedDocuments,
    Correction,
    overruled,
)
from skoscope.indexing.learning.features import context, evidence
from skoscope.indexing.learning.glossary import Glossary
from skoscope.indexing.learning.inquiry import Inquiry
from skoscope.indexing.learning.linear import RECIPES
from skoscope.indexing.learning.memory import Memory
from skoscope.indexing.learning.network import Network, chances
from skoscope.indexing.learning.recognition import Recogniser
from skoscope.indexing.learning.sparse import Sparse, find, products_at
from skoscope.indexing.learning.terms import bag
from skoscope.indexing.learning.text_batch import Reader, TextBatch
from skoscope.model.annotations import Annotations, Spans
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, offsets_of

FORMAT = 5
"""To be raised whenever the stored arrays or the features change their meaning."""

READABLE_FORMATS = (4, FORMAT)

BATCH = 500
_FINALISTS = 32
_SUGGESTIONS = 20
_TELLING_WORDS, _SHARE_OF_DOCUMENTS = 3, 0.05
"""A model has learnt a second language if so many of its stop words are each this common."""


@dataclass(frozen=True, eq=False)
class Model:
    memory: Memory
    classifiers: tuple[Sparse, ...]
    """For each of the recipes, each term's weight for each concept."""
    screen: Network
    """Judges each shortlisted concept on its own."""
    judges: tuple[Network, ...]
    """Judge the best of them again, in the light of the others. Their mean counts."""
    glossary: Glossary | None
    """None in format 4."""

    def classified(self, inquiry: Inquiry, concepts: Indexes) -> list[Scores]:
        """Each classifier's scores for a table of concepts."""
        return [
            products_at(inquiry.vectors(recipe.shares), weights, len(inquiry.profiles), concepts)
            for recipe, weights in zip(RECIPES, self.classifiers, strict=True)
        ]

    def judged(self, inquiry: Inquiry, concepts: Indexes, classified: list[Scores]) -> Judgement:
        features = evidence(inquiry, concepts, classified)
        places, features = finalists(inquiry, self.screen, concepts, features)
        logits = np.mean([judge.logits(features) for judge in self.judges], axis=0)
        return Judgement(places, logits, features, self.judges[0])

    def renumbered(self, numbers: Indexes, concepts: int) -> Self:
        """For a revision in which concept c is `numbers[c]`, or is gone where that is negative."""
        return replace(
            self,
            memory=self.memory.renumbered(numbers, concepts),
            classifiers=tuple(weights.renumbered(numbers) for weights in self.classifiers),
        )


class ModelIndexer:
    """Threads may share one, and a text's result does not depend on the rest of its batch."""

    def __init__(self, model: Model, reader: Reader, identity: str, guessing: bool) -> None:
        """`guessing` says that the reader may not arrive at every stem that the model has."""
        self.languages_read = tuple(language.code for language in reader.languages)
        self.language = self.languages_read[0]
        self.identity = identity
        self._model = model
        self._reader = reader
        self._recogniser = cache(partial(Recogniser, model.memory, guessing))
        self._amendment: Amendment | None = None
        self._checks = {code: LanguageCheck(code) for code in self.languages_read}
        self._unlisted: dict[str, bool] = {}

    def annotate(self, texts: Sequence[str]) -> Annotations:
        """Each text's likeliest concepts, scored by their chance. A text without words has none."""
        starts = range(0, max(len(texts), 1), BATCH)
        return _joined([self._annotate(texts[start : start + BATCH]) for start in starts])

    def learnt(self, texts: Sequence[str]) -> Flags:
        """For each text, whether it is one of the training documents or the corrected ones."""
        starts = range(0, max(len(texts), 1), BATCH)
        return np.concatenate([self._learnt(texts[s : s + BATCH]) for s in starts])

    def corrected(self, corrections: Sequence[Correction]) -> Self:
        """An indexer that has learnt from these too. This one stays as it is."""
        if not corrections:
            return self
        parts = [self._amendment.documents] if self._amendment else []
        for start in range(0, len(corrections), BATCH):
            parts.append(self._corrected_documents(corrections[start : start + BATCH]))
        documents, indexer = CorrectedDocuments.latest(parts), copy(self)
        indexer._amendment = Amendment(self._model.memory, documents) if documents.keys else None
        return indexer

    @property
    def corrections(self) -> int:
        """How many corrected documents it holds."""
        return len(self._amendment.documents.keys) if self._amendment else 0

    def languages(
        self, texts: Sequence[str], likely: Sequence[str], prepare: Callable[[str], None]
    ) -> list[str]:
        """Each text's language, which may be none of those that it reads."""
        found = [""] * len(texts)
        for language, places, own in self._reader.by_language(texts):
            detected = self._checks[language.code].languages(own, likely, prepare)
            for place, code in zip(places.tolist(), detected, strict=True):
                known = code in self.languages_read or self._has_learnt(code)
                found[place] = language.code if known else code
        return found

    def _has_learnt(self, language: str) -> bool:
        """Whether many training documents were in this language, but were read as the first."""
        if language not in self._unlisted:
            space, terms = self._model.memory.space, self._reader.languages[0].terms
            words = self._checks[self.language].telling_words(language)
            places = find(space.terms, np.unique(terms.read([" ".join(words)])[0][1]))
            shares = 1 / np.expm1(space.rarities[places[places >= 0]])
            self._unlisted[language] = int(np.sum(shares >= _SHARE_OF_DOCUMENTS)) >= _TELLING_WORDS
        return self._unlisted[language]

    def _corrected_documents(self, corrections: Sequence[Correction]) -> CorrectedDocuments:
        batch = self._reader.read([each.text for each in corrections])
        inquiry = Inquiry(batch, self._model.memory, self._reader.profiles, self._model.glossary)
        concepts = shortlist(inquiry)
        classified = self._model.classified(inquiry, concepts)
        judgement = self._model.judged(inquiry, concepts, classified)
        return CorrectedDocuments.of(corrections, inquiry, concepts, classified, judgement)

    def _learnt(self, texts: Sequence[str]) -> Flags:
        terms = self._reader.terms(texts)
        learnt = self._recogniser().learnt(terms, len(texts))
        if self._amendment:
            learnt |= self._amendment.has(bag(terms[:1], len(texts)))
        return learnt

    def _annotate(self, texts: Sequence[str]) -> Annotations:
        model, profiles, batch = self._model, self._reader.profiles, self._reader.read(texts)
        inquiry = trained = Inquiry(batch, model.memory, profiles, model.glossary)
        if self._amendment:
            inquiry = replace(trained, memory=self._amendment.memory)
        concepts = shortlist(inquiry)
        classified, verdicts = model.classified(trained, concepts), np.zeros(concepts.shape, "f")
        if self._amendment:
            changes, verdicts = self._amendment.influence(inquiry, concepts)
            classified = [a + b for a, b in zip(classified, changes, strict=True)]
        judgement = model.judged(inquiry, concepts, classified)
        logits = self._amendment.logits(judgement) if self._amendment else judgement.logits
        rows, scores = np.arange(len(concepts))[:, None], np.zeros(concepts.shape, np.float32)
        scores[rows, judgement.places] = chances(logits)
        scores = overruled(scores, verdicts) * profiles.allowed[concepts]
        scores[batch.terms.lengths == 0] = 0
        best = np.argsort(-scores, axis=1, kind="stable")[:, :_SUGGESTIONS]
        return _annotations(batch, concepts[rows, best], scores[rows, best])


def finalists(
    inquiry: Inquiry, screen: Network, concepts: Indexes, features: Scores
) -> tuple[Indexes, Scores]:
    """The places of the concepts that pass the screen, with the features that the judge takes."""
    logits = np.where(inquiry.profiles.allowed[concepts], screen.logits(features), -30)
    places = np.argsort(-logits, axis=1, kind="stable")[:, :_FINALISTS]
    best = np.arange(len(concepts))[:, None], places
    company = context(inquiry, concepts[best], chances(logits[best]))
    return places, np.dstack([features[best], logits[best], company])


def _annotations(batch: TextBatch, concepts: Indexes, scores: Scores) -> Annotations:
    found, spans = Sparse.of_table(concepts, scores), batch.spans
    mentions = batch.mentions.places(concepts)[scores != 0]
    with_an_empty_one = replace(spans, offsets=np.append(spans.offsets, spans.offsets[-1]))
    spans = with_an_empty_one.take(mentions % len(spans.offsets))
    occurrences = np.maximum(np.diff(spans.offsets), 1).astype(np.int32)
    return Annotations(Rows(found.offsets, found.columns), found.values, occurrences, spans)


def _joined(parts: list[Annotations]) -> Annotations:
    spans = [part.spans for part in parts if part.spans]
    return Annotations(
        Rows(
            offsets_of(np.concatenate([part.concepts.lengths for part in parts])),
            np.concatenate([part.concepts.values for part in parts]),
        ),
        np.concatenate([part.scores for part in parts]),
        np.concatenate([part.occurrences for part in parts]),
        Spans(
            offsets_of(np.concatenate([np.diff(part.offsets) for part in spans])),
            np.concatenate([part.starts for part in spans]),
            np.concatenate([part.ends for part in spans]),
        ),
    )
