"""Routes that return the service layer's results as they are."""

import functools
import inspect
import types
import typing
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

import orjson
from fastapi import APIRouter, Depends, Query, Response
from starlette.types import Receive, Scope, Send

from skoscope.errors import ReplacedError
from skoscope.model.records import shown
from skoscope.service.views import held
from skoscope.web.responses.schemas import described
from skoscope.web.settings import MAX_PAGE

Item = TypeVar("Item")

_OPTIONS = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATACLASS


class Tagged(Response):
    """A response with an ETag, which answers a GET that already has it with 304.

    The tag starts with the revision's number, if one thesaurus was read. `If-Match` needs that.
    """

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] in ("GET", "HEAD") and self.status_code == 200:
            self.raw_headers.append((b"etag", tag := tag_of(self.body)))
            if already_has(scope, tag):
                self.status_code, self.body = 304, b""
                self.raw_headers = [h for h in self.raw_headers if h[0] != b"content-length"]
        await super().__call__(scope, receive, send)


def tag_of(body: bytes | memoryview) -> bytes:
    read = {*(held.get() or {}).values()}
    number = read.pop().entry.number if len(read) == 1 else 0
    return b'"%d-%x-%x"' % (number, len(body), zlib.crc32(body))


def already_has(scope: Scope, tag: bytes) -> bool:
    return tag in b"".join([had for name, had in scope["headers"] if name == b"if-none-match"])


def answer(result: Any, status: int = 200) -> Response:
    if result is None:
        return Response(status_code=204)
    if isinstance(result, Response):
        return result
    return Tagged(orjson.dumps(result, _inside, _OPTIONS), status, None, "application/json")


def _inside(value: Any) -> Any:
    """One level of what orjson leaves to us."""
    if isinstance(value, tuple):
        return list(value)
    return float(value) if isinstance(value, float) else shown(value)


class Router(APIRouter):
    """Its routes return frozen dataclasses, whose annotation becomes the response's schema.

    A route written with `def` runs in a thread, and so does the rendering of its result.
    """

    def add_api_route(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        returned = typing.get_type_hints(endpoint)["return"]
        status = options.get("status_code") or 200
        if returned is types.NoneType:
            options["status_code"] = 204
        elif not (inspect.isclass(returned) and issubclass(returned, Response)):
            options["response_model"] = described(returned)

        async def at_once(**arguments: Any) -> Response:
            return answer(await endpoint(**arguments), status)

        def in_a_thread(**arguments: Any) -> Response:
            try:
                return answer(endpoint(**arguments), status)
            except ReplacedError:
                if (revisions := held.get()) is None:  # a change is never made twice
                    raise
            revisions.clear()  # the new set may be of a newer revision
            return answer(endpoint(**arguments), status)

        rendering = at_once if inspect.iscoroutinefunction(endpoint) else in_a_thread
        super().add_api_route(path, functools.wraps(endpoint)(rendering), **options)


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    offset: int
    total: int | None
    """None where the list is not counted. It then goes on while pages are full."""


@dataclass(frozen=True)
class Window:
    offset: int
    limit: int

    @property
    def end(self) -> int:
        return self.offset + self.limit

    def of(self, items: Sequence[Item], counted: bool = True) -> Page[Item]:
        """A page of all the items, or without `counted` of the first `end` of them."""
        return Page([*items[self.offset : self.end]], self.offset, len(items) if counted else None)


async def _window(
    offset: Annotated[int, Query(ge=0, le=10_000_000)] = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 100,
) -> Window:
    return Window(offset, limit)


Paging = Annotated[Window, Depends(_window)]
