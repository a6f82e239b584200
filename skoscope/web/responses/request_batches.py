"""Doing together the requests that arrive together, where a batch costs little more than one."""

import asyncio
from collections.abc import Callable, Hashable
from contextvars import Context
from typing import Generic, TypeVar

from anyio import to_thread

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_MOST = 64


class Batches(Generic[Question, Answer]):
    """Nobody waits for company: a batch is whatever came while the one before was under way."""

    def __init__(self) -> None:
        self._waiting: dict[Hashable, list[tuple[Question, asyncio.Future[Answer]]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def answer(
        self, kind: Hashable, question: Question, work: Callable[[list[Question]], list[Answer]]
    ) -> Answer:
        """Questions of one kind must have the same `work`, which runs in a thread."""
        if kind not in self._waiting:
            self._waiting[kind] = []
            task = asyncio.create_task(self._work_off(kind, work), context=Context())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting[kind].append((question, future))
        return await future

    async def _work_off(
        self, kind: Hashable, work: Callable[[list[Question]], list[Answer]]
    ) -> None:
        waiting = self._waiting[kind]
        try:
            while batch := waiting[:_MOST]:
                del waiting[:_MOST]
                outcomes = await to_thread.run_sync(_outcomes, work, [each for each, _ in batch])
                for (_, future), outcome in zip(batch, outcomes, strict=True):
                    if future.cancelled():
                        continue
                    if isinstance(outcome, Exception):
                        future.set_exception(outcome)
                    else:
                        future.set_result(outcome)
        finally:
            del self._waiting[kind]


def _outcomes(
    work: Callable[[list[Question]], list[Answer]], questions: list[Question]
) -> list[Answer | Exception]:
    """One question's failure is not its neighbours'."""
    try:
        return [*work(questions)]
    except Exception as error:
        if len(questions) == 1:
            return [error]
    return [_outcomes(work, [question])[0] for question in questions]
