"""Two thesauri in; mappings with their evidence out."""

from collections import defaultdict
from collections.abc import Callable
from typing import get_args

import numpy as np

from skoscope.indexing.alignment.explanations import Explainer
from skoscope.indexing.alignment.matcher import gather_evidence, judge
from skoscope.indexing.alignment.relations import Chooser
from skoscope.indexing.alignment.sides import Pairs, Sides
from skoscope.indexing.alignment.standing import Standing
from skoscope.indexing.alignment.weights import WITH_EMBEDDINGS, WITHOUT_EMBEDDINGS
from skoscope.indexing.learning.network import chances
from skoscope.indexing.likeness import Encoder
from skoscope.model.alignment import ProposedMapping, Relation, RunnerUp
from skoscope.model.arrays import Scores
from skoscope.model.progress import Progress
from skoscope.model.thesaurus import Concept

_DECIDED = 40.0  # a logit that outweighs all evidence
_RUNNERS_UP = 3
_FAINTEST = 0.01  # the chance that a runner-up would have without its rivals


def propose_mappings(
    sides: Sides,
    standing: Standing,
    named: Callable[[int], Concept],
    least: float,
    encoder: Encoder | None,
    progress: Progress,
) -> list[ProposedMapping]:
    """By relation, and then by falling score. A pair that is settled gets none."""
    same = Pairs.listed(list(standing.same))
    evidence = gather_evidence(sides, same, encoder, progress)
    pairs = evidence.compared.pairs
    known = np.isin(pairs.keys, same.keys)
    excluded = np.isin(pairs.keys, Pairs.listed(list(standing.closed)).keys)
    excluded |= np.isin(pairs.first, same.first) | np.isin(pairs.second, same.second)

    progress("Choosing mappings", 0, None)
    weights = WITH_EMBEDDINGS if encoder else WITHOUT_EMBEDDINGS
    judgement = judge(evidence, weights, np.where(known, _DECIDED, -_DECIDED * excluded))
    chosen = Chooser(evidence, judgement, known, standing).choose(least)
    chosen.sort(key=lambda each: (get_args(Relation).index(each.relation), -round(each.score, 3)))

    partners = dict(sorted(standing.same))
    partners |= {each.first: each.second for each in chosen if each.relation == "exactMatch"}
    explainer = Explainer(evidence, judgement, partners, lambda concept: named(concept).label)
    rivals = _rivals(pairs, judgement.chances * ~known, judgement.logits)
    return [
        ProposedMapping(
            named(each.first),
            named(each.second),
            each.relation,
            round(each.score, 3),
            explainer.sentences(each),
            tuple(
                RunnerUp(named(other), round(score, 3))
                for other, score in rivals[each.first]
                if other != each.second
            )[:_RUNNERS_UP],
        )
        for each in chosen
    ]


def _rivals(pairs: Pairs, scores: Scores, logits: Scores) -> dict[int, list[tuple[int, float]]]:
    """The best candidates of each concept of the first thesaurus, with their chances."""
    places = np.flatnonzero((chances(logits) >= _FAINTEST) & (scores > 0))
    places = places[np.argsort(-scores[places], kind="stable")]
    found: dict[int, list[tuple[int, float]]] = defaultdict(list)
    columns = (each[places].tolist() for each in (pairs.first, pairs.second, scores))
    for one, other, score in zip(*columns, strict=True):
        if len(found[one]) <= _RUNNERS_UP:
            found[one].append((other, score))
    return found
