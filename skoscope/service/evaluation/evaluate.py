"""Evaluating one annotation set against another, for a corpus or for groups of its documents."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Unpack

import numpy as np

from skoscope.errors import LimitError
from skoscope.measures.agreement import figures
from skoscope.measures.bootstrap import FEWEST_DOCUMENTS, interval, resampled_sums
from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Scores
from skoscope.model.evaluation import AtRank, Evaluation, GroupEvaluation
from skoscope.model.messages import with_options
from skoscope.service.corpora.metadata import metadata_values
from skoscope.service.evaluation.set_pair import Scoring, pair_with_reference
from skoscope.service.state.session import Session

RANKS = 1, 3, 5, 10
MAX_GROUPS = 100_000


def evaluate(
    session: Session,
    annotation_set: str,
    *,
    at: Sequence[int] | None = None,
    seed: int = 0,
    **scoring: Unpack[Scoring],
) -> Evaluation:
    """Precision and recall against a reference set, by default the corpus's manual one.

    `at` are the ranks for the exact figures at k, and `seed` fixes the bootstrap. The scoring
    options are `reference`, `measure`, `ic`, `variant`, `top`, `threshold`, `where` and
    `thesaurus`.
    """
    at = at or RANKS
    require_at_least(1, "at", *at)
    pair = pair_with_reference(session, annotation_set, **scoring)
    return Evaluation(
        pair.measure,
        len(pair.rows),
        pair.documents - len(pair.rows) - pair.training_documents - pair.not_covered,
        **observed(pair.tallies),
        per_document=pair.per_document,
        variant=pair.variant,
        intervals={name: interval(all_) for name, all_ in resampled(pair.tallies, seed).items()},
        at={k: AtRank(*(float(each.mean()) for each in pair.ranking.at(k))) for k in sorted(at)},
        warnings=pair.warnings,
        training_documents=pair.training_documents,
        origin=str(pair.tested.origin),
        not_covered=pair.not_covered,
    )


def evaluate_groups(
    session: Session, annotation_set: str, field: str, *, seed: int = 0, **scoring: Unpack[Scoring]
) -> list[GroupEvaluation]:
    """The figures for each value of a metadata field, the largest group first.

    A document with a list of values is in each one's group. Those with none are the group None.
    """
    pair = pair_with_reference(session, annotation_set, **scoring)
    values = metadata_values(session, pair.tested.corpus, field)
    groups: dict[str | None, list[int]] = defaultdict(list)
    for position, row in enumerate(pair.rows.tolist()):
        given = values[row] if isinstance(values[row], list) else [values[row]]
        for value in {str(value) for value in given if value not in (None, "")} or [None]:
            groups[value].append(position)
    if len(groups) > MAX_GROUPS:
        raise LimitError(
            f'"{field}" has {len(groups):,} values, and the limit is {MAX_GROUPS:,} groups. '
            + with_options("Choose a coarser field, or evaluate {by} document.")
        )
    order = sorted(groups, key=lambda value: (-len(groups[value]), value is None, value))
    return [_group(value, pair.tallies[:, groups[value]], seed) for value in order]


def observed(tallies: Scores) -> dict[str, float]:
    return {name: float(value) for name, value in figures(np.sum(tallies, axis=1)).items()}


def resampled(tallies: Scores, seed: int) -> dict[str, Scores]:
    """Each figure in every resample; or nothing, where there are too few documents."""
    require_at_least(0, "seed", seed)
    return figures(resampled_sums(tallies, seed)) if tallies.shape[1] >= FEWEST_DOCUMENTS else {}


def _group(value: str | None, tallies: Scores, seed: int) -> GroupEvaluation:
    seen, chance = observed(tallies), resampled(tallies, seed)
    bounds = interval(chance["f1"]) if chance else None
    return GroupEvaluation(
        value,
        tallies.shape[1],
        f1_low=bounds.low if bounds else None,
        f1_high=bounds.high if bounds else None,
        **{name: figure for name, figure in seen.items() if not name.startswith("mean_")},
    )
