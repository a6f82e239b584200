"""The log: one JSON object a line, on standard error."""

import json
import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from queue import Queue
from typing import Any

_KEPT_LINES = 50_000
_LEVELS = logging.getLevelNamesMapping()

_logger = logging.getLogger("skoscope.web")
_logger.setLevel(logging.INFO)


def log(level: str, event: str, **fields: Any) -> None:
    _logger.log(_LEVELS[level.upper()], event, extra={"fields": fields})


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.name == _logger.name:
            event, fields = record.msg, vars(record)["fields"]
        else:
            event, fields = "message", {"source": record.name, "text": super().format(record)}
        time = f"{datetime.fromtimestamp(record.created, UTC):%Y-%m-%dT%H:%M:%S.%f}Z"
        entry = {"time": time, "level": record.levelname.lower(), "event": event, **fields}
        line = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
        return line.encode(errors="replace").decode()  # it may quote half a surrogate pair


@contextmanager
def writing_the_log() -> Iterator[None]:
    """No request waits for the log's reader. Where that stalls, the oldest lines are lost."""
    lines: Queue[logging.LogRecord] = Queue()
    lines.queue = deque(maxlen=_KEPT_LINES)
    handler, writer = QueueHandler(lines), QueueListener(lines, logging.StreamHandler())
    handler.setFormatter(_JsonFormatter())
    handler.addFilter(lambda r: r.name == _logger.name or r.levelno >= logging.WARNING)
    logging.root.addHandler(handler)
    logging.captureWarnings(True)
    writer.start()
    try:
        yield
    finally:
        logging.captureWarnings(False)
        logging.root.removeHandler(handler)
        writer.stop()
