"""Broader links that do not fit the rest of the thesaurus.

A concept is either far from where its words put it, or one level too high: beside the concept
that its label names.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from skoscope.indexing.learning.network import chances
from skoscope.indexing.likeness import Vectors, concept_texts, views_of
from skoscope.indexing.placement.descriptions import blended
from skoscope.indexing.placement.features import Evidence
from skoscope.indexing.placement.links import Links
from skoscope.indexing.placement.phrases import Mention
from skoscope.indexing.placement.placer import Candidate, Placer
from skoscope.measures.similarity import Similarity
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, gather, pair_keys
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.progress import Progress, silent
from skoscope.model.thesaurus import Thesaurus, column

_SUSPECTS = 4_000
_LIKELY_PARENTS = 12
_WEIGHTS = {
    "the better parent's score": 3.9,
    "closeness to the likely parents": -5.3,
    "closeness to the nearest neighbour": -1.6,
    "the best sibling's likeness": -3.5,
    "closeness to a related concept": -2.2,
    "the better parent's closeness to a related concept": 0.8,
    "the concept has related concepts": -0.3,
    "closeness to another parent": -5.2,
    "the concept has another parent": -1.9,
    "the link's fit": -3.1,
    "the fit of the concept's best link": 1.0,
    "the siblings' fit": 1.9,
    "the parent's specificity": 2.3,
}
"""A logistic regression that tells leaves that were moved at random from true links."""
_BIAS = -6.3
_SURE_DOUBT, _SURE_PARENT, _SURE_OF_LOWER_PARENT = 0.92, 0.92, 0.9


@dataclass(frozen=True)
class Misfit:
    concept: int
    parent: int
    better: Candidate
    score: float
    too_high: bool = False

    @property
    def is_sure(self) -> bool:
        """Below these bounds lie the homonyms and idioms that well-kept thesauri have."""
        return self.too_high or (self.score >= _SURE_DOUBT and self.better.score >= _SURE_PARENT)


def misfits(
    placer: Placer, thesaurus: Thesaurus, hierarchy: Hierarchy, progress: Progress = silent
) -> list[Misfit]:
    """One for each concept that is in doubt, the most doubtful first."""
    inspection = _Inspection(placer, thesaurus, hierarchy)
    found = [*inspection.too_high(), *inspection.far_off(progress)]
    worst: dict[int, Misfit] = {}
    for each in sorted(found, key=lambda each: (-each.score, each.concept)):
        worst.setdefault(each.concept, each)
    return list(worst.values())


class _Inspection:
    def __init__(self, placer: Placer, thesaurus: Thesaurus, hierarchy: Hierarchy) -> None:
        self._placer, self._links = placer, placer.links
        self._closeness = Similarity(hierarchy, "resnik").pairs
        self._subsumers = np.sort(hierarchy.subsumers.keys)
        pairs = column(thesaurus.related, "concept"), column(thesaurus.related, "target")
        self._related = Rows.from_pairs(*pairs, len(thesaurus))
        views = [(each.concepts, each.weight) for each in placer.described.comparisons]
        if len(thesaurus.languages) > 1:  # a homonym seldom is one in two languages
            labels = concept_texts(thesaurus, None)
            letters = views_of(labels.texts, "")[1]
            views.append((blended(letters.vectors(labels.texts), labels.groups), 1.0))
        self._fit = _fit(views, self._links)
        parents = self._links.parents
        self._best_fit = np.full(len(parents), -np.inf)
        np.maximum.at(self._best_fit, parents.owners, self._fit)
        others = np.bincount(parents.values, self._fit)[parents.values] - self._fit
        self._siblings_fit = others / (self._links.children.lengths[parents.values] + 1)

    def far_off(self, progress: Progress) -> Iterator[Misfit]:
        """Only the concepts that are least like their parents and siblings are placed again."""
        owners = self._links.parents.owners
        rising = owners[np.argsort(self._fit + self._best_fit[owners], kind="stable")]
        suspects = np.array(list(dict.fromkeys(rising.tolist())))
        suspects = self._checkable(suspects)[:_SUSPECTS]
        done = 0
        for fold, evidence in self._placer.place_again(suspects):
            progress("Checking broader links", done, len(suspects))
            done += len(fold)
            yield from self._doubts(fold, evidence)

    def _checkable(self, concepts: Indexes) -> Indexes:
        """Categories are left alone: their names do not say what they are a kind of."""
        return concepts[(self._placer.described.complete & self._links.assignable)[concepts]]

    def _doubts(self, fold: Indexes, evidence: Evidence) -> Iterator[Misfit]:
        links = self._links
        offsets, link = gather(links.parents.offsets, fold)
        query = Rows(offsets, link).owners
        concept, parent = fold[query], links.parents.values[link]
        scores = np.maximum(self._placer.scores(evidence), 0)
        scores[self._is_under(evidence.candidates, fold[:, None])] = 0
        scores, candidates = scores[query], np.maximum(evidence.candidates, 0)[query]

        new = scores * ~links.are_parents(concept[:, None], candidates)
        same_kind = links.assignable[candidates] == links.assignable[parent, None]
        choice = (new * np.where(same_kind, 1, 0.3)).argmax(axis=1)
        better, chance = (each[np.arange(len(link)), choice] for each in (candidates, new))

        likely = np.argsort(-scores, axis=1)[:, :_LIKELY_PARENTS]
        shares = np.take_along_axis(scores, likely, 1)
        expected = shares * self._close(np.take_along_axis(candidates, likely, 1), parent)
        near = evidence.neighbours.rows[query]
        outside = (near >= 0) & ~self._is_under(near, concept[:, None])
        family = [
            evidence.likeness[row, np.append(links.children[node], node)].max()
            for row, node in zip(query, parent, strict=True)
        ]
        related, others = self._related.take(concept), links.parents.take(concept)
        others = others.where(others.values != parent[others.owners])
        features = np.column_stack([
            chance,
            expected.sum(axis=1) / (shares.sum(axis=1) + 1e-6),
            (self._close(np.maximum(near, 0), parent) * outside).max(axis=1),
            family / (evidence.neighbours.scores[query, 0] + 1e-3),
            self._closest(related, parent),
            self._closest(related, better),
            related.lengths > 0,
            self._closest(others, parent),
            others.lengths > 0,
            self._fit[link],
            self._best_fit[concept],
            self._siblings_fit[link],
            self._closeness(parent, parent),
        ])  # fmt: skip
        doubts = chances(features @ np.array([*_WEIGHTS.values()]) + _BIAS)
        for row in np.flatnonzero(chance > 0).tolist():
            candidate = self._placer.candidate(evidence, query[row], choice[row], chance[row])
            yield Misfit(int(concept[row]), int(parent[row]), candidate, float(doubts[row]))

    def too_high(self) -> Iterator[Misfit]:
        links, described = self._links, self._placer.described
        concepts = self._checkable(np.flatnonzero(links.parents.lengths))
        named = described.reader.mentions([described.phrases[n] for n in concepts])
        at_an_end = named[Mention.BEGINS] + named[Mention.ENDS] >= 1
        rows, heads = (at_an_end > (named[Mention.SHARE] >= 1)).nonzero()  # no mere namesakes
        shared = links.up[concepts[rows]].multiply(links.up[heads]) @ links.assignable
        beside = concepts[np.unique(rows[(shared > 0) & (concepts[rows] != heads)])]
        for fold, evidence in self._placer.place_again(beside[:_SUSPECTS]):
            scores = self._placer.scores(evidence)
            for query, place in enumerate(scores.argmax(axis=1).tolist()):
                better = self._placer.candidate(evidence, query, place, scores[query, place])
                concept = int(fold[query])
                if not (better.in_label and self._may_go_under(concept, better.concept)):
                    continue
                for parent in np.intersect1d(links.parents[concept], links.parents[better.concept]):
                    stays = scores[query][evidence.candidates[query] == parent].sum()
                    score = float(better.score * (1 - stays))
                    if links.assignable[parent] and score >= _SURE_OF_LOWER_PARENT:
                        yield Misfit(concept, int(parent), better, score, too_high=True)

    def _may_go_under(self, concept: int, other: int) -> bool:
        """Not where the editors have linked the two already, in whichever way."""
        pair = np.array([concept, other])
        return not (self._is_under(pair, pair[::-1]).any() or other in self._related[concept])

    def _is_under(self, concepts: Indexes, others: Indexes) -> Flags:
        keys = pair_keys(concepts, others)
        places = np.searchsorted(self._subsumers, keys) % len(self._subsumers)
        return np.asarray(self._subsumers[places] == keys)

    def _close(self, rows: Indexes, parents: Indexes) -> Scores:
        return self._closeness(rows.ravel(), parents.repeat(rows.shape[1])).reshape(rows.shape)

    def _closest(self, rows: Rows, parents: Indexes) -> Scores:
        best = np.zeros(len(rows))
        np.maximum.at(best, rows.owners, self._closeness(rows.values, parents[rows.owners]))
        return best


def _fit(views: list[tuple[Vectors, float]], links: Links) -> Scores:
    """For each link, how like its parent or its siblings the child is, in standard deviations."""
    children, parents = links.parents.owners, links.parents.values
    with_parent, with_siblings = np.zeros((2, len(children)))
    for vectors, weight in views:
        sums = type(vectors)(links.up.T.tocsr() @ vectors.matrix)
        own = (vectors.matrix * vectors.matrix).sum(axis=1)[children]
        product = vectors.paired(children, sums, parents)
        square = (sums.matrix * sums.matrix).sum(axis=1)[parents] - 2 * product + own
        with_parent += weight * vectors.paired(children, vectors, parents)
        with_siblings += weight * (product - own) / np.sqrt(np.maximum(square, 1e-3))
    fit = np.maximum(with_parent, with_siblings)
    return np.asarray((fit - fit.mean()) / (fit.std() + 1e-6))
