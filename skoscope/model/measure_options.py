"""The options of a similarity measure, from which Python, commands and routes take theirs."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Annotated, Any, TypedDict, TypeVar, get_args

IcSource = str | PathLike[str] | Mapping[str, float]
"""The word "intrinsic", an annotation set, a table of counts, or counts by concept."""

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class Option:
    default: Any
    help: str
    metavar: str | None = None
    bounds: Mapping[str, Any] = field(default_factory=dict)
    """For requests, in pydantic's words."""


class MeasureOptions(TypedDict, total=False):
    """What every question of similarity takes."""

    measure: Annotated[
        str,
        Option(
            "lin", "lin, resnik, jiang-conrath, wu-palmer, path, leacock-chodorow or exact.", "NAME"
        ),
    ]
    ic: Annotated[
        IcSource,
        Option(
            "intrinsic",
            "Information content: intrinsic, or from a set CORPUS/SET or a table of counts.",
            "SOURCE",
        ),
    ]
    raw: Annotated[bool, Option(False, "The measure as published, not in 0 to 1.")]
    smoothing: Annotated[
        float,
        Option(
            1, "For IC from counts: added to every concept's count.", bounds={"ge": 0, "le": 1e9}
        ),
    ]
    total: Annotated[
        float | None,
        Option(
            None,
            "For IC from counts: N, if it is not the sum of the counts.",
            bounds={"gt": 0, "le": 1e18},
        ),
    ]
    alpha: Annotated[
        float,
        Option(1, "For IC from counts: normalise by ln(alpha × N).", bounds={"ge": 1, "le": 100}),
    ]
    occurrences: Annotated[
        bool, Option(False, "For IC from counts: count occurrences, not documents.")
    ]
    thesaurus: str | None


OPTIONS: dict[str, tuple[Any, Option]] = {
    name: (str if name == "ic" else get_args(hint)[0], get_args(hint)[1])
    for name, hint in MeasureOptions.__annotations__.items()
    if hasattr(hint, "__metadata__")
}
"""Each with its type outside Python, where a source of IC can only be named."""

DEFAULTS = {name: option.default for name, (_, option) in OPTIONS.items()}


def taking(annotations: Mapping[str, Any]) -> Callable[[Function], Function]:
    """Show Typer or FastAPI a function's `**options` as these, where its signature has `*`."""

    def spell_out(function: Function) -> Function:
        signature, keyword = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
        *own, rest = signature.parameters.values()
        added = [
            inspect.Parameter(name, keyword, default=DEFAULTS[name], annotation=annotation)
            for name, annotation in annotations.items()
        ]
        in_order = sorted([*added, *own], key=lambda parameter: parameter.kind)
        vars(function)["__signature__"] = signature.replace(parameters=in_order)
        del function.__annotations__[rest.name]
        function.__annotations__.update(annotations)
        return function

    return spell_out
