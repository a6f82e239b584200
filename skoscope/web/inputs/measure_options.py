"""The options of a similarity measure, in a query and in a body."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, create_model

from skoscope.model.measure_options import DEFAULTS, OPTIONS
from skoscope.web.inputs.parameters import Body, Text

BOUNDED: dict[str, Any] = {
    name: Text if kind is str else Annotated[kind, Field(**option.bounds)]
    for name, (kind, option) in OPTIONS.items()
}

if TYPE_CHECKING:
    Measuring = Body
else:
    _fields = {name: (kind, DEFAULTS[name]) for name, kind in BOUNDED.items()}
    _fields["ic"] = Text, Field(DEFAULTS["ic"], description="Or an annotation set, as CORPUS/SET.")
    Measuring = create_model("Measuring", __base__=Body, **_fields)
