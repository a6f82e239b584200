"""Whole thesauri in RDF, written once for each revision and kept packed."""

import gzip
import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, cast

import numpy as np

from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.service.thesauri.export import RDF_WRITERS, published
from skoscope.storage.cache import Parts

_PIECE = 1 << 18


@dataclass(frozen=True)
class Dump:
    packed: bytes
    """In gzip's format."""
    size: int
    """When unpacked."""

    @property
    def checksum(self) -> str:
        """The CRC-32 of the text, with which gzip ends."""
        return self.packed[-8:-4].hex()

    def pieces(self, packed: bool) -> Iterator[bytes]:
        source = io.BytesIO(self.packed)
        stream = source if packed else gzip.GzipFile(fileobj=source)
        while piece := stream.read(_PIECE):
            yield piece


@derived
def dump(session: Session, revision: Revision, syntax: str) -> Dump:
    """The cache keeps the last release and the last draft that were asked for."""
    released = revision.entry.number in session.record.releases(revision.name).values()
    name = f"{'release' if released else 'draft'} dump {syntax}"
    entry, parts = session.disk_cache.last(revision.name, name) or (None, {})
    if entry != revision.entry:
        parts = _written(session, revision, syntax)
        session.disk_cache.replace(revision.entry, name, parts)
    return Dump(parts["packed"].tobytes(), int(parts["size"]))


def _written(session: Session, revision: Revision, syntax: str) -> Parts:
    packed, entry = io.BytesIO(), revision.entry
    with gzip.GzipFile("", "wb", 4, packed, mtime=0) as stream:
        RDF_WRITERS[syntax](published(session, entry), entry.prefixes, cast(IO[bytes], stream))
        size = stream.tell()
    return {"packed": np.frombuffer(packed.getbuffer(), np.uint8), "size": np.array(size)}
