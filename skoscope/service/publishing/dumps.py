"""Whole thesauri in RDF, written once for each revision and kept packed."""

import gzip
import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, cast

import numpy as np

from skoscope.service.exporting.thesaurus import RDF_WRITERS, published
from skoscope.service.revision import Revision
from skoscope.service.session import Session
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


def dump(session: Session, revision: Revision, syntax: str) -> Dump:
    name, token = f"dump {syntax}", revision.entry.token

    def fetched() -> Dump:
        if not (parts := session.cache.read(token, name)):
            session.cache.write(token, name, parts := _written(session, revision, syntax))
        return Dump(parts["packed"].tobytes(), int(parts["size"]))

    return revision.derived(name, fetched)


def _written(session: Session, revision: Revision, syntax: str) -> Parts:
    packed, entry = io.BytesIO(), revision.entry
    with gzip.GzipFile("", "wb", 4, packed, mtime=0) as stream:
        RDF_WRITERS[syntax](published(session, entry), entry.prefixes, cast(IO[bytes], stream))
        size = stream.tell()
    return {"packed": np.frombuffer(packed.getbuffer(), np.uint8), "size": np.array(size)}
