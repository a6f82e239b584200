"""Limits on connections, of which uvicorn has too few."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from skoscope.web.settings import MAX_CONNECTIONS, MAX_HEAD, PATIENCE_SECONDS, SLOWEST

_BUSY = (
    b"HTTP/1.1 503 Service Unavailable\r\n"
    b"retry-after: 1\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"
)


class Connection(HttpToolsProtocol):
    """It ends if it is one too many, sends endless headers, or keeps the service waiting."""

    most, patience = MAX_CONNECTIONS, PATIENCE_SECONDS

    _head = 0
    """Bytes since the last that were part of a body or ended a head."""
    _moved = 0
    """Bytes of a body since the last look."""
    _unsent = 0
    _waited = False
    """Whether it was the client's turn at the last look, and has been since."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._next_look = self.loop.call_later(0, self._look)
        if len(self.connections) > self.most:
            transport.write(_BUSY)
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_look.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._head += len(data)
        super().data_received(data)
        if self._head > MAX_HEAD and not self.transport.is_closing():
            self.send_400_response("The address and the headers are too long.")

    def on_headers_complete(self) -> None:
        self._head, self._waited = 0, False
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head = 0
        self._moved += len(body)
        super().on_body(body)

    def resume_writing(self) -> None:
        self._waited = False
        super().resume_writing()

    def _look(self) -> None:
        unsent, cycle = self.transport.get_write_buffer_size(), self.cycle
        receiving = cycle and cycle.more_body and not self.flow.read_paused
        waiting = bool(not cycle or cycle.response_complete or receiving or unsent)
        slow = self._moved + abs(self._unsent - unsent) < SLOWEST * self.patience
        if waiting and self._waited and slow:
            self.transport.abort()
        else:
            self._moved, self._unsent, self._waited = 0, unsent, waiting
            self._next_look = self.loop.call_later(self.patience, self._look)
