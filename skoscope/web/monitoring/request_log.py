"""What logs and counts each request."""

import traceback
from collections.abc import Awaitable
from http import HTTPMethod
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from skoscope.web.monitoring.logs import log
from skoscope.web.monitoring.metrics import Metrics

_METHODS = frozenset(map(str, HTTPMethod))
_MOUNTED = ("/reconcile/", "/rest/v1/")
"""Their routes do not know where they stand, and would pass for the API's."""


def _pattern(scope: Scope) -> str:
    pattern: str = getattr(scope.get("route"), "path", "other")
    path: str = scope["path"]
    if path.startswith(_MOUNTED) and "route" in scope:
        return next(filter(path.startswith, _MOUNTED))[:-1] + pattern
    return pattern


class Observer:
    """It names the route's pattern, so nothing that a caller wrote reaches log or labels."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        start, status, failure = perf_counter(), 500, {}

        def send_noted(message: Message) -> "Awaitable[None]":
            nonlocal status
            status = message.get("status", status)
            return send(message)

        try:
            await self._app(scope, receive, send_noted)
        except Exception:
            failure = {"traceback": traceback.format_exc()}
        seconds, caller = perf_counter() - start, scope.get("caller")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        route = _pattern(scope)
        self._metrics.requests.labels(method, route, status).observe(seconds)
        log(
            "error" if failure or status >= 500 else "info",
            "request",
            method=method,
            route=route,
            status=status,
            ms=int(seconds * 1e5) / 100,
            caller=caller and caller.name,
            **failure,
        )
