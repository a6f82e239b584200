"""What holds for every route, written into the OpenAPI document."""

from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter

from skoscope.web.responses.errors import MEDIA_TYPE, Problem

_DESCRIPTION = (
    "Does a thesaurus fit your documents, where not, what should change, and did it help? "
    "A concept is named by URI, CURIE, notation or label, and an annotation set as CORPUS/SET. "
    "Once the workspace has access tokens, give one under **Authorize**."
)
_PROBLEM = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
_REFUSALS = {
    "400": {
        "description": "Unreadable. In plain text if it is no HTTP, or its address is too long.",
        "content": {**_PROBLEM, "text/plain": {}},
    },
    "4XX": {"description": "Refused. `detail` has the cause and the remedy.", "content": _PROBLEM},
    "5XX": {"description": "The workspace or the graph cannot be used.", "content": _PROBLEM},
}


def complete_document(app: FastAPI) -> None:
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        if app.openapi_schema is None:
            app.openapi_schema = _completed(generate())
        return app.openapi_schema

    app.openapi = openapi  # type: ignore[method-assign]


def _completed(document: dict[str, Any]) -> dict[str, Any]:
    document["info"]["description"] = _DESCRIPTION
    document["security"] = [{"token": []}, {}]
    components = document["components"]
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    components["schemas"]["Problem"] = TypeAdapter(Problem).json_schema()
    for unused in "HTTPValidationError", "ValidationError":
        components["schemas"].pop(unused, None)
    for operations in document["paths"].values():
        for operation in operations.values():
            operation["responses"].pop("422", None)
            operation["responses"] |= _REFUSALS
            _summarise(operation)
    return document


def _summarise(operation: dict[str, Any]) -> None:
    """A docstring's first sentence says more than the function's name, FastAPI's default."""
    named = operation["operationId"].startswith(operation["summary"].lower().replace(" ", "_"))
    if named and (text := operation.pop("description", "")):
        first, _, rest = " ".join(text.split()).partition(". ")
        operation["summary"] = first.removesuffix(".")
        if rest:
            operation["description"] = rest
