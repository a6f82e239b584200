"""The process in which an engine answers queries, one after another."""

import os
import pkgutil
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

import orjson

from skoscope.errors import LimitError, SkoscopeError
from skoscope.model.querying import MAX_ANSWER_BYTES, out_of_memory, too_large
from skoscope.sandbox import confinement
from skoscope.sandbox.messages import Message, receive, send, unpacked

Answer = Callable[[dict[str, Any]], Message]

_GRACE = 5.0


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    start, _ = receive(requests)
    engine = pkgutil.resolve_name(start["engine"])
    answer = engine({name: unpacked(receive(requests)[1]) for name in start["tables"]})
    confinement.confine()
    send(replies, b"{}")
    while True:
        asked, _ = receive(requests)
        confinement.end_after(asked["seconds"] + _GRACE)
        reply = _reply(answer, asked["request"])
        confinement.end_after(0)
        send(replies, *reply)
        del reply


def _reply(answer: Answer, request: dict[str, Any]) -> tuple[bytes, bytes]:
    try:
        head, body = answer(request)
        encoded = orjson.dumps({"answer": head})
        if len(encoded) + len(body) > MAX_ANSWER_BYTES:
            raise too_large()
    except MemoryError:
        return _failure(out_of_memory())
    except SkoscopeError as error:
        return _failure(error)
    return encoded, body


def _failure(error: SkoscopeError) -> tuple[bytes, bytes]:
    return orjson.dumps({"error": str(error), "limit": isinstance(error, LimitError)}), b""


if __name__ == "__main__":
    confinement.end_with_parent(int(sys.argv[1]))
    with suppress(EOFError), os.fdopen(os.dup(1), "wb") as channel:
        os.dup2(2, 1)  # whatever an engine prints must not be taken for a reply
        serve(sys.stdin.buffer, channel)
