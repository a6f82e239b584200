"""Stopping a query whose answer nobody waits for any more."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from skoscope.errors import InputError, LimitError

_CANCELLED = "The query was cancelled."


class Cancellation:
    """One thread runs the query, and any other may cancel it."""

    def __init__(self) -> None:
        self._cancelled = False
        self._stop: Callable[[], None] | None = None
        self._changing = threading.Lock()

    def cancel(self) -> None:
        with self._changing:
            self._cancelled = True
            if self._stop:
                self._stop()

    @contextmanager
    def stopping(self, stop: Callable[[], None]) -> Iterator[None]:
        """To cancel during the block calls `stop`, and the block then ends in a LimitError."""
        with self._changing:
            if self._cancelled:
                raise InputError(_CANCELLED)
            self._stop = stop
        try:
            yield
        finally:
            with self._changing:
                self._stop = None
                if self._cancelled:
                    raise LimitError(_CANCELLED)


cancellation: ContextVar[Cancellation | None] = ContextVar("cancellation", default=None)
"""That of the request which is being answered."""
