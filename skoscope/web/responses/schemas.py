"""The types that describe results in the OpenAPI document."""

import dataclasses
import types
import typing
from functools import cache, reduce
from operator import or_
from typing import Any

from pydantic import create_model


@cache
def described(kind: Any) -> Any:
    """A type as `plain` renders it: without bulk fields, and with null for an infinite number."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind is float:
        return float | None
    if dataclasses.is_dataclass(origin or kind):
        return _model(origin or kind, arguments)
    if origin in (types.UnionType, typing.Union):
        return reduce(or_, map(described, arguments))
    if origin is tuple and ... not in arguments:  # not all tools can read `prefixItems`
        return described(types.GenericAlias(list, reduce(or_, arguments)))
    if origin in (list, tuple, dict):
        return origin[tuple(map(described, arguments))]
    return kind


def _model(kind: Any, arguments: tuple[Any, ...]) -> Any:
    given = dict(zip(getattr(kind, "__parameters__", ()), arguments, strict=True))
    hints = typing.get_type_hints(kind)
    fields: dict[str, Any] = {}
    for field in dataclasses.fields(kind):
        if field.repr:
            hint = hints[field.name]
            if variables := getattr(hint, "__parameters__", ()) if given else ():
                hint = hint[tuple(given[variable] for variable in variables)]
            fields[field.name] = described(hint), ...
    name = "".join(getattr(each, "__name__", "") for each in (*arguments, kind))
    return create_model(name, __module__=kind.__module__, **fields)
