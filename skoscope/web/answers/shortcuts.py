"""Answering the commonest requests on the event loop, where all that they need is in memory.

A thread and FastAPI's solving of dependencies take many times as long as such an answer. Only
successes are answered here: any other request goes on to the same route in the usual way.
"""

import inspect
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

import orjson
from fastapi.routing import APIRoute
from pydantic import ValidationError, create_model
from starlette.types import ASGIApp, Receive, Scope, Send

from skoscope.errors import SkoscopeError
from skoscope.service.sharing import NotAtHandError, hurried
from skoscope.web.answers.routing import already_has, tag_of

_PATH = re.compile(r"/api/v1/thesauri/([^/]+)/([a-z]+)")
_BODY_HEADERS = {b"content-length", b"transfer-encoding"}
_JSON = b"content-type", b"application/json"


class Shortcut:
    """For a route that takes `workspace: Seen`, `thesaurus` and single values from the query.

    Its result may have no field that is hidden from `repr`.
    """

    def __init__(self, route: APIRoute) -> None:
        self.route = route
        self._endpoint = inspect.unwrap(route.endpoint)
        _, _, *asked = inspect.signature(self._endpoint).parameters.values()
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default)
            for each in asked
        }
        self._validated = create_model(route.name, **fields).__pydantic_validator__.validate_python

    def body(self, scope: Scope, thesaurus: str) -> bytes | None:
        hurrying = hurried.set(scope["workspace_state"])
        try:
            arguments = vars(self._validated(_query(scope["query_string"])))
            return orjson.dumps(self._endpoint(scope["caller"].view, thesaurus, **arguments))
        except (NotAtHandError, ValidationError, SkoscopeError):
            return None
        finally:
            hurried.reset(hurrying)


class Shortcuts:
    def __init__(self, app: ASGIApp, routes: Iterable[APIRoute]) -> None:
        self._app = app
        self._by_end = {route.path.rpartition("/")[2]: Shortcut(route) for route in routes}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = _PATH.fullmatch(scope["path"]) if scope.get("method") == "GET" else None
        shortcut = self._by_end.get(path[2]) if path else None
        if not (path and shortcut and _is_plain(scope) and (body := shortcut.body(scope, path[1]))):
            await self._app(scope, receive, send)
            return
        scope["route"], tag = shortcut.route, tag_of(body)
        status, headers = 200, [_JSON, (b"etag", tag), (b"content-length", b"%d" % len(body))]
        if already_has(scope, tag):
            status, headers, body = 304, headers[:-1], b""
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})


def _query(encoded: bytes) -> dict[str, str]:
    """As `parse_qsl` reads it, which takes longer over one URI than the answer does."""
    text = encoded.decode("latin-1").replace("+", " ").replace("%3A", ":").replace("%2F", "/")
    pairs = [pair.partition("=") for pair in text.split("&")]
    if "%" in text:
        return {unquote(name): unquote(value) for name, _, value in pairs}
    return {name: value for name, _, value in pairs}


def _is_plain(scope: Scope) -> bool:
    return scope["caller"].view is not None and _BODY_HEADERS.isdisjoint(dict(scope["headers"]))
