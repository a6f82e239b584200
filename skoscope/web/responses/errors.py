"""Errors as problem details (RFC 9457)."""

from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from skoscope import errors
from skoscope.web.responses.messages import worded

MEDIA_TYPE = "application/problem+json"

_STATUSES: dict[type[errors.SkoscopeError], int] = {
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.ReplacedError: 409,
    errors.BusyError: 429,
    errors.WorkspaceError: 503,
    errors.GraphError: 503,
}


@dataclass(frozen=True)
class Problem:
    title: str
    status: int
    detail: str
    """The cause and the remedy, in words that can be shown to a user."""


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    text = detail.encode(errors="replace").decode()  # it may quote half a surrogate pair
    body = orjson.dumps(Problem(HTTPStatus(status).phrase, status, text))
    return Response(body, status, headers, MEDIA_TYPE)


def status_of(error: errors.SkoscopeError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)


def faults_in(error: RequestValidationError | ValidationError) -> str:
    """The first few, each after its place in the request."""
    places = [(".".join(map(str, each["loc"]))[:200], each["msg"]) for each in error.errors()[:5]]
    return " ".join(f"{place}: {fault}." if place else f"{fault}." for place, fault in places)


def explain_errors(app: FastAPI, folder: str) -> None:
    """`folder` is the workspace's, which callers have no business to know."""

    @app.exception_handler(errors.SkoscopeError)
    async def ours(_: Request, error: errors.SkoscopeError) -> Response:
        return problem(status_of(error), worded(str(error), folder))

    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        return problem(error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        return problem(422, faults_in(error))

    @app.exception_handler(ClientDisconnect)
    async def cut_short(_: Request, error: ClientDisconnect) -> Response:
        return problem(400, "The request was cut short. Send it again.")

    @app.exception_handler(Exception)
    async def unforeseen(_: Request, error: Exception) -> Response:
        return problem(500, "Skoscope failed on this request. Its log has the details.")
