"""What passes between the pool and a worker: a head in JSON, and a body of bytes."""

import struct
from typing import IO, Any

import orjson
import pyarrow as pa

Message = tuple[dict[str, Any], bytes]

_SIZES = struct.Struct("<QQ")


def send(stream: IO[bytes], head: bytes, body: bytes | pa.Buffer = b"") -> None:
    stream.writelines((_SIZES.pack(len(head), len(body)), head, body))
    stream.flush()


def receive(stream: IO[bytes]) -> Message:
    head, body = _SIZES.unpack(_exactly(stream, _SIZES.size))
    return orjson.loads(_exactly(stream, head)), _exactly(stream, body)


def packed(table: pa.Table) -> pa.Buffer:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return sink.getvalue()


def unpacked(body: bytes) -> pa.Table:
    return pa.ipc.open_stream(body).read_all()


def _exactly(stream: IO[bytes], size: int) -> bytes:
    if len(read := stream.read(size)) < size:
        raise EOFError
    return read
