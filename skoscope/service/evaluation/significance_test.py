"""Is the new indexer better? A paired comparison of two annotation sets."""

from collections.abc import Iterator
from typing import Unpack

import numpy as np

from skoscope.measures.agreement import f1, tallies
from skoscope.measures.bootstrap import FEWEST_DOCUMENTS, interval
from skoscope.measures.ranking import rank_for_total
from skoscope.model.arrays import Scores
from skoscope.model.evaluation import FIGURES, Contest, Difference
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.annotations import AnnotationSet, find_set
from skoscope.service.evaluation.evaluate import observed, resampled
from skoscope.service.evaluation.set_pair import Scoring, SetPair, pair_with_reference, sibling
from skoscope.service.state.session import Session

BETTER, WORSE, UNCLEAR = "better", "worse", "unclear"

_ROUNDING = 1e-9
_UNEQUAL_LENGTHS = 1.25


def evaluate_against(
    session: Session,
    annotation_set: str,
    baseline: str,
    *,
    seed: int = 0,
    **scoring: Unpack[Scoring],
) -> Contest:
    """Whether a set agrees better with the reference than a baseline does, beyond chance.

    Both are scored on the same resamples of the documents. The pooled F1 decides. It depends on how
    many concepts a set gives, so the longer set is first cut to the length of the other.
    """
    tested = find_set(session, annotation_set, scoring.get("thesaurus"))
    other = sibling(session, tested, baseline)
    thesaurus = scoring.get("thesaurus") or tested.thesaurus or other.thesaurus

    def pair(own: AnnotationSet, rival: AnnotationSet, top: int | None) -> SetPair:
        options: Scoring = {**scoring, "thesaurus": thesaurus, "top": top}
        return pair_with_reference(session, own.name, rival, **options)

    top = scoring.get("top")
    whole = pair(tested, other, top), pair(other, tested, top)
    cuts = _cuts(*whole) if scoring.get("threshold") is None else (None, None)
    new = pair(tested, other, cuts[0]) if cuts[0] else whole[0]
    old = pair(other, tested, cuts[1]) if cuts[1] else whole[1]
    # The figures at a fixed rank compare like with like as they are.
    new_tallies = tallies(new.precision, new.recall, whole[0].ranking)
    old_tallies = tallies(old.precision, old.recall, whole[1].ranking)
    after, before = observed(new_tallies), observed(old_tallies)
    ours, theirs = resampled(new_tallies, seed), resampled(old_tallies, seed)
    figures = {
        name: _difference(before[name], after[name], ours[name] - theirs[name] if ours else None)
        for name in FIGURES
    }
    gains = f1(new.precision.each, new.recall.each) - f1(old.precision.each, old.recall.each)
    wins, losses = int(np.sum(gains > _ROUNDING)), int(np.sum(gains < -_ROUNDING))
    return Contest(
        answer=" ".join([*_answer(new, old, figures, wins, losses), *_lengths(new, old, cuts)]),
        verdict=figures["f1"].verdict,
        tested=new.tested.name,
        baseline=old.tested.name,
        measure=new.measure,
        documents=len(gains),
        wins=wins,
        losses=losses,
        ties=len(gains) - wins - losses,
        figures=figures,
        tested_top=cuts[0] or top,
        baseline_top=cuts[1] or top,
        warnings=tuple(dict.fromkeys(new.warnings + old.warnings)),
    )


def _cuts(new: SetPair, old: SetPair) -> tuple[int | None, int | None]:
    """For the longer set, the rank at which it has as nearly as can be the other's concepts.

    Labels give as many concepts as they find, so two sets by labels are compared whole.
    """
    if new.tested.origin.by_labels and old.tested.origin.by_labels:
        return None, None
    shorter, longer = sorted((new, old), key=lambda pair: len(pair.found.credit))
    cut = rank_for_total(longer.found.concepts.lengths, len(shorter.found.credit))
    return (cut, None) if longer is new else (None, cut)


def _difference(before: float, after: float, differences: Scores | None) -> Difference:
    if differences is None:
        return Difference(before, after, after - before, None, UNCLEAR)
    bounds = interval(differences)
    verdict = BETTER if bounds.low > _ROUNDING else WORSE if bounds.high < -_ROUNDING else UNCLEAR
    return Difference(before, after, after - before, bounds, verdict)


def _answer(
    new: SetPair, old: SetPair, figures: dict[str, Difference], wins: int, losses: int
) -> Iterator[str]:
    main, tested, baseline = figures["f1"], new.tested.name, old.tested.name
    if main.interval is None:
        yield f"There are too few documents to tell: it takes at least {FEWEST_DOCUMENTS}."
    elif main.verdict == UNCLEAR:
        yield f"There is no clear difference between {tested} and {baseline}."
    else:
        word = "Yes" if main.verdict == BETTER else "No"
        yield f"{word}: {tested} is {main.verdict} than {baseline}."
    bounds = main.interval
    chance = f" (95% interval {bounds.low:+.3f} to {bounds.high:+.3f})" if bounds else ""
    yield (
        f"The pooled F1 ({new.measure}) of {tested} is {main.tested:.3f} against "
        f"{main.baseline:.3f}, a difference of {main.difference:+.3f}{chance}."
    )
    yield f"Of {counted(len(new.rows), 'document')}, it wins {wins:,} and loses {losses:,}."
    for verdict in BETTER, WORSE:
        others = [FIGURES[name] for name, figure in figures.items() if figure.verdict == verdict]
        if others and verdict != main.verdict:
            yield f"It is {verdict} in {listed(others, len(FIGURES))}."


def _lengths(new: SetPair, old: SetPair, cuts: tuple[int | None, int | None]) -> Iterator[str]:
    lengths = [len(pair.found.credit) / len(pair.rows) for pair in (new, old)]
    means = f"{lengths[0]:.1f} concepts a document against {lengths[1]:.1f}"
    if rank := cuts[0] or cuts[1]:
        longer = (new if cuts[0] else old).tested.name
        yield (
            f"To compare them at the same length, {longer} was cut to each document's best "
            f"{counted(rank, 'concept')}. That leaves {means}."
        )
    elif max(lengths) > _UNEQUAL_LENGTHS * min(lengths):
        yield f"It gives {means}."
