"""The analyses by name: what each needs, how it is computed and how its colours read."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from skoscope.errors import InputError
from skoscope.measures.information import corpus_ic, intrinsic_ic
from skoscope.measures.siblings import Siblings, variance_of_children
from skoscope.measures.usage import OVERUSED, UNDERUSED, Usage, surprise
from skoscope.model.arrays import Scores
from skoscope.model.concept_map import Scale
from skoscope.model.messages import Message, Option
from skoscope.model.wording import listed
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision


@dataclass(frozen=True)
class Form:
    """The variants of a value."""

    raw: bool = False
    cumulative: bool = False
    log: bool = False


@dataclass(frozen=True)
class Structural:
    """An analysis of the thesaurus alone."""

    scale: Scale
    values: Callable[[Revision, Form], Scores]
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Empirical:
    """An analysis of annotations."""

    scale: Scale
    values: Callable[[Usage, Form], Scores]
    options: tuple[str, ...]
    sign: int = 0
    """`OVERUSED` or `UNDERUSED` if its list is ordered by deviance, and not by value."""


def _frequency(usage: Usage, form: Form) -> Scores:
    counts = usage.observed if form.cumulative else usage.own
    return np.log1p(counts) if form.log else counts


def _ic(usage: Usage, form: Form) -> Scores:
    return corpus_ic(usage.hierarchy, usage.own, form.raw)


def _surprise(usage: Usage, _: Form) -> Scores:
    return surprise(usage.observed, usage.expected)


def _intrinsic(revision: Revision, form: Form) -> Scores:
    return intrinsic_ic(revision.hierarchy.hyponyms, form.raw)


def _height(revision: Revision, _: Form) -> Scores:
    return revision.hierarchy.height * 1.0


def _variance(name: str, of: Callable[[Revision, Form], Scores]) -> Structural:
    return Structural(
        _ramp(name, "children alike", "children unlike"),
        lambda revision, form: variance_of_children(revision.hierarchy, of(revision, form)),
    )


@derived
def _siblings(revision: Revision) -> Siblings:
    return Siblings.of(revision.hierarchy)


def _deviation(
    name: str, of: Callable[[Revision, Form], Scores], low: str, high: str
) -> Structural:
    def values(revision: Revision, form: Form) -> Scores:
        return _siblings(revision).deviation(of(revision, form), revision.hierarchy.root)

    words = f"{low} than its siblings", "like its siblings", f"{high} than its siblings"
    return Structural(Scale(name, "", True, *words), values)


def _ramp(name: str, low: str, high: str) -> Scale:
    return Scale(name, "", False, low, "", high)


def _counts(name: str, low: str, high: str) -> Scale:
    """A few counts are so large that an even ramp would leave all others white."""
    return replace(_ramp(name, low, high), logarithmic=True)


_AGAINST = "more frequent than expected", "as expected", "rarer than expected"
_COUNTED = ("where", "occurrences")
_COMPARED = (*_COUNTED, "reference", "reference_where")
SURPRISE = Scale("Surprise", "bits", True, *_AGAINST)

KINDS: dict[str, Structural | Empirical] = {
    "overused": Empirical(replace(SURPRISE, side=-1), _surprise, _COMPARED, OVERUSED),
    "underused": Empirical(replace(SURPRISE, side=1), _surprise, _COMPARED, UNDERUSED),
    "surprise": Empirical(SURPRISE, _surprise, _COMPARED),
    "ic-difference": Empirical(
        Scale("IC difference", "", True, *_AGAINST), lambda u, _: u.ic_difference(), _COMPARED
    ),
    "frequency": Empirical(
        _counts("Frequency", "rare", "frequent"), _frequency, (*_COUNTED, "cumulative", "log")
    ),
    "ic": Empirical(_ramp("Information content", "frequent", "rare"), _ic, (*_COUNTED, "raw")),
    "intrinsic-ic": Structural(_ramp("Intrinsic IC", "general", "specific"), _intrinsic, ("raw",)),
    "depth": Structural(_ramp("Depth", "top", "deep"), lambda r, _: r.hierarchy.depth * 1.0),
    "height": Structural(_ramp("Height", "leaf", "many levels below"), _height),
    "hyponyms": Structural(
        _counts("Hyponyms", "leaf", "large branch"), lambda r, _: r.hierarchy.hyponyms * 1.0
    ),
    "ic-variance": _variance("IC variance", _intrinsic),
    "height-variance": _variance("Height variance", _height),
    "ic-deviation": _deviation("IC deviation", _intrinsic, "more general", "more specific"),
    "height-deviation": _deviation("Height deviation", _height, "flatter", "taller"),
}


def find_kind(name: str, options: list[str]) -> Structural | Empirical:
    """The analysis of this name, if it takes all the options that were given."""
    if name not in KINDS:
        raise InputError(
            f'"{name}" is not an analysis. There are {listed(list(KINDS), 20)}. '
            "For figures on a whole set, use the commands suitability and stats."
        )
    for option in options:
        if option not in KINDS[name].options:
            takers = [other for other, kind in KINDS.items() if option in kind.options]
            raise InputError(
                Message(Option(option), f" has no meaning for {name}. ")
                + f"Leave it out, or choose {listed(takers, 20, 'or')}."
            )
    return KINDS[name]
