"""A batch of reconciliation queries, and its results."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, FailFast, Field, TypeAdapter

from skoscope.errors import InputError, LimitError
from skoscope.model.limits import MAX_LABEL_LENGTH
from skoscope.model.vocabulary import SKOS
from skoscope.service.lookup.reconciliation import Candidate, Condition, Question, reconcile_each
from skoscope.service.lookup.schemes_and_groups import CONCEPT
from skoscope.web.inputs.parameters import Text
from skoscope.web.protocols.reconciliation.entities import Endpoint, Json

MAX_QUERIES = 10_000
MAX_CANDIDATES = 100_000
"""In one batch, whose queries share them evenly."""
MAX_LIMIT = 100
MAX_VALUES = 50_000
"""Of the types and properties in one batch."""


def _as_list(given: object) -> object:
    """OpenRefine sends null for a blank cell."""
    items = given if isinstance(given, list) else [given]
    values = [str(item) if isinstance(item, int | float) else item for item in items]
    return [v for v in values if (v.get("id") if isinstance(v, dict) else v) not in (None, "")]


class Entity(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str


Values = Annotated[list[str | Entity], Field(fail_fast=True), BeforeValidator(_as_list)]
"""A cell may hold anything. The batch is bounded as a whole, so that no one cell fails it."""


class Property(BaseModel):
    pid: Text
    v: Values


class Asked(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    query: str | None = None
    type: Values | None = None
    type_strict: Literal["any", "should", "all"] = "any"
    limit: Annotated[int, Field(ge=0)] | None = None
    properties: Annotated[tuple[Property, ...], Field(max_length=20)] = ()


def _few(batch: object) -> object:
    if isinstance(batch, dict) and len(batch) > MAX_QUERIES:
        raise LimitError(f"The batch has over {MAX_QUERIES:,} queries. Split it.")
    return batch


_BATCH: TypeAdapter[dict[str, Asked]] = TypeAdapter(
    Annotated[dict[str, Asked], FailFast(), BeforeValidator(_few)]
)


def results(endpoint: Endpoint, queries: str) -> Json:
    batch = _BATCH.validate_json(queries)
    lists = (v for asked in batch.values() for v in (asked.type, *(p.v for p in asked.properties)))
    if sum(len(values or ()) for values in lists) > MAX_VALUES:
        raise LimitError(f"The batch has over {MAX_VALUES:,} types and property values. Split it.")
    most = min(MAX_LIMIT, MAX_CANDIDATES // max(len(batch), 1))
    questions = [_question(endpoint, asked, most) for asked in batch.values()]
    found = reconcile_each(endpoint.workspace, endpoint.revision, questions, endpoint.language)
    return {
        key: {"result": [_candidate(endpoint, candidate) for candidate in each.candidates]}
        for key, each in zip(batch, found, strict=True)
    }


def _question(endpoint: Endpoint, asked: Asked, most: int) -> Question:
    if asked.query is None and not asked.properties:
        raise InputError("A query has neither `query` nor `properties`. Give one of them.")
    known = [_condition(endpoint, given) for given in asked.properties if given.v]
    if len(text := asked.query or "") > MAX_LABEL_LENGTH:
        return Question("", 1)
    branches = _branches(endpoint, asked) if asked.type and (known or text.strip()) else []
    return Question(text, min(asked.limit or 3, most), (*known, *branches))


def _condition(endpoint: Endpoint, given: Property) -> Condition:
    values = (endpoint.uri_of(v.id) if isinstance(v, Entity) else v for v in given.v)
    return Condition(given.pid.removeprefix(SKOS), tuple(values))


def _branches(endpoint: Endpoint, asked: Asked) -> list[Condition]:
    ids = (given.id if isinstance(given, Entity) else given for given in asked.type or ())
    types = [endpoint.revision.names.uri(endpoint.uri_of(id)) for id in ids]
    branches = [uri for uri in types if uri not in (CONCEPT, "skos:Concept")]
    if unknown := [uri for uri in branches if not endpoint.index.identified(uri)]:
        raise InputError(f'No type is named "{unknown[0]}". Give a concept\'s URI, or {CONCEPT}.')
    if asked.type_strict == "all":
        return [Condition("within", (uri,)) for uri in branches]
    return [Condition("within", tuple(branches))] if branches == types else []


def _candidate(endpoint: Endpoint, candidate: Candidate) -> Json:
    features = [{"id": candidate.kind, "value": True}]
    decision = {"score": candidate.score, "match": candidate.match, "features": features}
    return endpoint.entity(candidate.uri) | decision
