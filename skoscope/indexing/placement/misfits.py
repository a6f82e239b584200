"""Broader links that do not fit the rest of the thesaurus."""

from dataclasses import dataclass

import numpy as np

from skoscope.indexing.placement.placer import Candidate, Placer
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.thesaurus import Thesaurus


@dataclass(frozen=True)
class Misfit:
    concept: int
    parent: int
    better: Candidate
    score: float


def misfits(placer: Placer, thesaurus: Thesaurus, hierarchy: Hierarchy) -> list[Misfit]:
    """The most doubtful first."""
    parents, vectors = thesaurus.parents, placer.described.vectors
    fit = sum(each.paired(parents.owners, each, parents.values) for each in vectors)
    concepts = np.unique(parents.owners[np.argsort(fit)[:500]])
    found = []
    for concept, ranked in zip(concepts.tolist(), placer.place_again(concepts, 48), strict=True):
        own = parents[concept].tolist()
        if ranked and not any(each.concept in own for each in ranked):
            if concept not in hierarchy.subsumers[ranked[0].concept]:
                found.append(Misfit(concept, own[0], ranked[0], ranked[0].score))
    return sorted(found, key=lambda each: -each.score)
