"""Ranking parents, as learnt by placing the thesaurus's own concepts again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from skoscope.indexing.learning.network import Network, chances
from skoscope.indexing.placement.descriptions import Descriptions
from skoscope.indexing.placement.features import Evidence, gather_evidence
from skoscope.indexing.placement.links import Links
from skoscope.model.arrays import Indexes, Scores
from skoscope.model.progress import Progress

_EXAMPLES = 4_000
_EXAMPLES_WHEN_LARGE = 500
_COMPARISONS = 160_000_000  # in learning, each example is compared with every concept
_FEWEST_EXAMPLES = 50
_FOLDS = 20
_CELLS_AT_ONCE = 1 << 22
_FEWEST_AT_ONCE = 50  # each fold also costs a pass over all links
_SIBLINGS = 3
_GENUS_WEIGHT = 3.0


@dataclass(frozen=True)
class Candidate:
    concept: int
    score: float
    siblings: tuple[int, ...]
    in_label: bool
    """Whether the new concept's label holds this one's."""
    in_definition: bool


class Placer:
    def __init__(self, described: Descriptions, links: Links, network: Network | None) -> None:
        """The network is what `learn` gave for the same descriptions and links."""
        self.described, self.links, self._network = described, links, network

    @property
    def has_learnt(self) -> bool:
        """False if there were too few links. Parents are then ranked by their neighbours' votes."""
        return self._network is not None

    def place(
        self, labels: Sequence[str], definitions: Sequence[str], limit: int
    ) -> list[list[Candidate]]:
        queries = self.described.queries(labels, definitions)
        ranked: list[list[Candidate]] = []
        for rows in self._blocks(len(queries), most=len(queries)):
            evidence = gather_evidence(self.described, self.links, queries.take(rows))
            ranked += self._ranked(evidence, limit)
        return ranked

    def place_again(self, concepts: Indexes) -> Iterator[tuple[Indexes, Evidence]]:
        """The evidence for concepts of the thesaurus, a few at a time, without their parents."""
        return self._folds(np.random.default_rng(0).permutation(concepts), self.links.without)

    def learn(self, progress: Progress) -> Network | None:
        links = self.links
        usable = (links.parents.lengths > 0) & self.described.complete
        if (usable & links.assignable).sum() >= _FEWEST_EXAMPLES:
            usable &= links.assignable
        count = min(max(_COMPARISONS // len(links), _EXAMPLES_WHEN_LARGE), _EXAMPLES)
        examples = np.random.default_rng(0).permutation(np.flatnonzero(usable))[:count]
        if len(examples) < _FEWEST_EXAMPLES:
            return None
        features, wanted, done = [], [], 0
        for fold, evidence in self._folds(examples, links.before):
            progress("Learning from the hierarchy", done, len(examples))
            found = evidence.candidates >= 0
            features.append(evidence.features[found])
            wanted.append(links.are_parents(fold[:, None], evidence.candidates)[found])
            done += len(fold)
        right = np.concatenate(wanted)
        if right.sum() < _FEWEST_EXAMPLES / 2:
            return None
        with threadpool_limits(1):
            return Network.fit(np.concatenate(features), right, units=48, passes=4, decay=20)

    def _folds(
        self, concepts: Indexes, hiding: Callable[[Indexes], Links]
    ) -> Iterator[tuple[Indexes, Evidence]]:
        """The links of a fold are hidden, so that no feature can give a parent away."""
        if not len(concepts):
            return
        queries = self.described.as_queries(concepts)
        for rows in self._blocks(len(concepts), most=len(self.links) // _FOLDS):
            fold = concepts[rows]
            yield fold, gather_evidence(self.described, hiding(fold), queries.take(rows), fold)

    def _blocks(self, count: int, most: int) -> list[Indexes]:
        affordable = max(_CELLS_AT_ONCE // len(self.links), _FEWEST_AT_ONCE)
        size = max(min(most, 500, affordable), 1)
        return [np.arange(at, min(at + size, count)) for at in range(0, count, size)]

    def scores(self, evidence: Evidence) -> Scores:
        """The chance that each candidate is a parent, or -1 where there is no candidate."""
        if self._network:
            logits = self._network.logits(evidence.features)
        else:
            shares = evidence.promise / (evidence.promise.sum(axis=1, keepdims=True) + 0.3)
            logits = np.log(shares + 1e-9) - np.log1p(-shares)
        if not (self._network and self.described.has_definitions):
            logits = logits + _GENUS_WEIGHT * evidence.genus
        return np.where(evidence.candidates >= 0, chances(logits), -1)

    def _ranked(self, evidence: Evidence, limit: int) -> Iterator[list[Candidate]]:
        for query, scores in enumerate(self.scores(evidence)):
            places = np.argsort(-scores, kind="stable")[:limit].tolist()
            yield [self.candidate(evidence, query, n, scores[n]) for n in places if scores[n] >= 0]

    def candidate(self, evidence: Evidence, query: int, place: int, score: float) -> Candidate:
        concept = int(evidence.candidates[query, place])
        return Candidate(
            concept,
            float(score),
            self._siblings(concept, evidence.likeness[query]) if concept >= 0 else (),
            bool(evidence.in_label[query, place]) and concept >= 0,
            bool(evidence.genus[query, place] > 0),
        )

    def _siblings(self, parent: int, likeness: Scores) -> tuple[int, ...]:
        children = self.links.children[parent]
        best = children[np.argsort(-likeness[children], kind="stable")[:_SIBLINGS]]
        return tuple(best[likeness[best] > 0].tolist())
