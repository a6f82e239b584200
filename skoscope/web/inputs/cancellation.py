"""A query ends when its caller hangs up."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import Depends, Request

from skoscope.sandbox.cancellation import Cancellation, cancellation

_GRACE = 0.3
"""Seconds in which a quick query may still end, as a new engine takes longer to fill."""


async def _cancellable(request: Request) -> AsyncIterator[None]:
    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        await asyncio.sleep(_GRACE)
        own.cancel()

    await request.body()
    before = cancellation.set(own := Cancellation())
    watching = asyncio.create_task(watch())
    try:
        yield
    finally:
        watching.cancel()
        cancellation.reset(before)


CANCELLABLE = [Depends(_cancellable, scope="function")]
"""The `dependencies` of a route that runs a caller's query."""
