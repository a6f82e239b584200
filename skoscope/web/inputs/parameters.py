"""What several routes take, each with its bound."""

from typing import Annotated, Any

from fastapi import Depends, Path, Query
from pydantic import BaseModel, ConfigDict, Field, model_validator

from skoscope.service.fit.samples import Selection
from skoscope.web.settings import MAX_PAGE

Text = Annotated[str, Field(max_length=2_000)]
"""A name, a label, a URI or a condition."""

Prose = Annotated[str, Field(max_length=100_000)]
Limit = Annotated[int, Field(ge=1, le=MAX_PAGE)]
Number = Annotated[int, Field(ge=1, le=2**31)]
Seed = Annotated[int, Field(ge=0, le=2**31)]
Finite = Annotated[float, Field(allow_inf_nan=False)]
Texts = Annotated[tuple[Text, ...], Query(max_length=100)]
Name = Annotated[str, Query(max_length=2000, description="A URI, CURIE, notation or label.")]
Language = Annotated[str | None, Query(max_length=50, description="Of the labels to show.")]

Conditions = Annotated[
    tuple[Text, ...],
    Query(max_length=20, description="Conditions on metadata, such as `year=1976..1978`."),
]
SetName = Annotated[Text | None, Query(alias="set", description="An annotation set: CORPUS/SET.")]

_MAX_KEYS = 100


class Body(BaseModel):
    """A request's JSON. A misspelt key is refused, not ignored.

    Each fault takes a kilobyte to describe, so a long list or map must fail fast.
    """

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _few_keys(cls, given: object) -> object:
        if isinstance(given, dict) and len(given) > _MAX_KEYS:
            raise ValueError(f"the keys can only be {', '.join(cls.model_fields)}")
        return given

    def given(self, *but: str) -> dict[str, Any]:
        """The keys as a use case's keywords."""
        return {key: value for key, value in vars(self).items() if key not in but}


async def _set_in_path(corpus: str, name: Annotated[str, Path(alias="set")]) -> str:
    return f"{corpus}/{name}"


SetInPath = Annotated[str, Depends(_set_in_path)]
"""For routes below /corpora/{corpus}/sets/{set}."""


async def _selection(
    annotation_set: SetName = None,
    where: Conditions = (),
    reference: Text | None = None,
    reference_where: Conditions = (),
) -> Selection:
    return Selection(
        annotation_set=annotation_set,
        where=where,
        reference=reference,
        reference_where=reference_where,
    )


Selected = Annotated[Selection, Depends(_selection)]
