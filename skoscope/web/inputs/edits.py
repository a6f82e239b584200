"""The edits of `skoscope.edits` as a request's JSON."""

from dataclasses import MISSING, fields
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from skoscope.model.edits import Edit
from skoscope.web.inputs.parameters import Body, Prose, Text

MAX_EDITS = 10_000

_BOUNDED: dict[object, object] = {
    str: Prose,
    str | None: Text | None,
    tuple[str, ...]: Annotated[tuple[Text, ...], Field(max_length=100)],
    bool: bool,
}
_NOTE: object = Prose | None
"""The text that names a note is as long as the note."""


def _body_of(kind: type[Edit]) -> type[Body]:
    keys: dict[str, Any] = {"edit": (Literal[kind.verb()], ...)}
    for field in fields(kind):
        bounded = _NOTE if field.name.endswith("text") and field.default is None else None
        keys[field.name] = (
            bounded or _BOUNDED[field.type],
            ... if field.default is MISSING else field.default,
        )
    return create_model(f"{kind.__name__}Edit", __base__=Body, __doc__=kind.__doc__, **keys)


_ANY: Any = reduce(or_, map(_body_of, Edit.kinds().values()))

EditList = Annotated[
    list[Annotated[_ANY, Field(discriminator="edit")]],
    Field(min_length=1, max_length=MAX_EDITS, fail_fast=True),
]


def edits_from(bodies: list[Any]) -> list[Edit]:
    return [Edit.from_json(vars(body)) for body in bodies]


class Edits(Body):
    edits: EditList

    def made(self) -> list[Edit]:
        return edits_from(self.edits)
