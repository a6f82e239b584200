"""Where in the thesaurus an indexing goes wrong: by concept and by branch."""

from typing import Unpack

import numpy as np

from skoscope.errors import InputError
from skoscope.measures.agreement import f1, hits, ratio
from skoscope.model.arrays import Indexes, Scores
from skoscope.model.evaluation import ConceptEvaluation
from skoscope.model.messages import with_options
from skoscope.service.evaluation.set_pair import Scoring, SetPair, pair_with_reference
from skoscope.service.state.session import Session


def evaluate_concepts(
    session: Session, annotation_set: str, *, under: str | None = None, **scoring: Unpack[Scoring]
) -> list[ConceptEvaluation]:
    """Each concept that either set uses, or only those of one branch, the costliest first."""
    pair = pair_with_reference(session, annotation_set, **scoring)
    nodes = pair.revision.hierarchy.descendants[_top(pair, under)]
    return _ranked(pair, nodes, _sums(pair)[:, nodes])


def evaluate_branches(
    session: Session, annotation_set: str, *, under: str | None = None, **scoring: Unpack[Scoring]
) -> list[ConceptEvaluation]:
    """The branches right below the root, or below a concept, the costliest first.

    An annotation counts once in every branch that its concept is in.
    """
    pair = pair_with_reference(session, annotation_set, **scoring)
    hierarchy = pair.revision.hierarchy
    nodes = hierarchy.children[_top(pair, under)]
    if not len(nodes):
        raise InputError(
            f'"{under or pair.revision.name}" has no branches below it. '
            + with_options("Name a broader concept with {under}, or evaluate {by} concept.")
        )
    members = hierarchy.descendants.take(nodes)
    sums = np.add.reduceat(_sums(pair)[:, members.values], members.offsets[:-1], axis=1)
    return _ranked(pair, nodes, sums)


def _top(pair: SetPair, under: str | None) -> int:
    return pair.revision.hierarchy.root if under is None else pair.revision.names.find(under)


def _sums(pair: SetPair) -> Scores:
    """For each node: its exact matches, and each side's annotations, credit and stake."""
    nodes, found = len(pair.revision.hierarchy), pair.found.concepts
    sums: list[Scores | Indexes] = [
        np.bincount(found.values[hits(found, pair.wanted.concepts)], minlength=nodes)
    ]
    for side in pair.found, pair.wanted:
        shares = side.shares(side.concepts.values, nodes)
        sums += [np.bincount(side.concepts.values, minlength=nodes), shares.credit, shares.total]
    return np.array(sums, np.float64)


def _ranked(pair: SetPair, nodes: Indexes, sums: Scores) -> list[ConceptEvaluation]:
    right, found, found_credit, found_stake, wanted, wanted_credit, wanted_stake = sums
    precision, recall = ratio(found_credit, found_stake), ratio(wanted_credit, wanted_stake)
    both, lost = f1(precision, recall), found_stake - found_credit + wanted_stake - wanted_credit
    order = np.lexsort((nodes, -lost))
    return [
        ConceptEvaluation(
            **vars(pair.revision.concept(int(nodes[i]), pair.tested.language)),
            found=int(found[i]),
            wanted=int(wanted[i]),
            right=int(right[i]),
            precision=float(precision[i]) if found[i] else None,
            recall=float(recall[i]) if wanted[i] else None,
            f1=float(both[i]),
            lost=float(lost[i]),
        )
        for i in order[(found + wanted)[order] > 0]
    ]
