"""Heavy requests take turns, so that they neither starve quick ones nor exhaust memory."""

from collections.abc import AsyncIterator

from anyio import Semaphore
from fastapi import Depends, HTTPException, Request

from skoscope.web.security.roles import view_of

AT_ONCE = 3
MAX_WAITING = 64

_turns = Semaphore(AT_ONCE)


async def _turn(request: Request) -> AsyncIterator[None]:
    view_of(request)
    await request.body()  # first, or a slow sender would keep the turn
    if _turns.statistics().tasks_waiting >= MAX_WAITING:
        raise HTTPException(429, "The service is busy. Ask again shortly.", {"Retry-After": "2"})
    async with _turns:
        yield


HEAVY = [Depends(_turn, scope="function")]
"""The `dependencies` of a route whose work grows with a corpus or a thesaurus.

Waiting takes no thread, and the turn is over before the answer is sent.
"""
