"""The log: one JSON object a line, on standard error."""

import logging
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

import orjson

_SECONDS_BETWEEN_WRITES = 0.2
_OPTIONS = orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z

unwritten: deque[dict[str, Any]] = deque(maxlen=50_000)
"""No request waits for the log's reader. Where that stalls, the oldest lines are lost."""


def log(level: str, event: str, **fields: Any) -> None:
    unwritten.append({"time": datetime.now(UTC), "level": level, "event": event, **fields})


class _Libraries(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log(record.levelname.lower(), "message", source=record.name, text=self.format(record))


@contextmanager
def writing_the_log() -> Iterator[None]:
    stop, handler = threading.Event(), _Libraries(logging.WARNING)

    def write_now_and_then() -> None:
        while not stop.wait(_SECONDS_BETWEEN_WRITES):
            _write()
        _write()

    writer = threading.Thread(target=write_now_and_then, name="log")
    logging.root.addHandler(handler)
    logging.captureWarnings(True)
    writer.start()
    try:
        yield
    finally:
        logging.captureWarnings(False)
        logging.root.removeHandler(handler)
        stop.set()
        writer.join()


def _write() -> None:
    if lines := [_line(unwritten.popleft()) for _ in range(len(unwritten))]:
        with suppress(OSError):
            sys.stderr.buffer.write(b"".join(lines))
            sys.stderr.buffer.flush()


def _line(entry: dict[str, Any]) -> bytes:
    try:
        return orjson.dumps(entry, option=_OPTIONS)
    except orjson.JSONEncodeError:  # a traceback may quote half a surrogate pair
        texts = {
            name: str(value).encode(errors="replace").decode() for name, value in entry.items()
        }
        return orjson.dumps(texts, option=_OPTIONS)
