"""Records that replace or delete earlier ones, as in update files and repeated harvests."""

import pickle
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from skoscope.model.document import Document
from skoscope.model.reading import ReadingLog


class Version(NamedTuple):
    key: str
    """The same in all versions of a record."""
    document: Document | None
    """None if the record is deleted."""
    log: ReadingLog
    time: int = 0
    """Of versions with the same time, the one that is read last is the latest."""
    replaces: bool = True
    """Whether it takes the place of earlier versions."""
    id: str = ""
    """Its id as a document, where that is not the key."""


Entry = Document | Version


def latest(entries: Iterable[Entry], deleted: list[str] | None = None) -> Iterator[Document]:
    """The documents in their order, without those that are replaced or deleted.

    `deleted` gets the ids of the records whose latest version is a deletion.
    """
    entries = iter(entries)
    for entry in entries:
        if isinstance(entry, Version):
            yield from _surviving(chain([entry], entries), [] if deleted is None else deleted)
        else:
            yield entry


def _surviving(entries: Iterable[Entry], deleted: list[str]) -> Iterator[Document]:
    """The last entry may replace the first, so all wait in a temporary file until it is read."""
    versions, count = array("q"), 0
    logs: dict[ReadingLog, int] = {}
    with tempfile.TemporaryFile() as waiting:
        for entry in entries:
            count += 1
            if isinstance(entry, Document):
                pickle.dump((None, "", "", entry), waiting)
                continue
            versions.extend((hash(entry.key), entry.time, entry.replaces))
            source = logs.setdefault(entry.log, len(logs))
            pickle.dump((source, entry.key, entry.id, entry.document), waiting)
        waiting.seek(0)
        stands, sources = iter(_standing(versions)), list(logs)
        for _ in range(count):
            source, key, name, document = pickle.load(waiting)
            is_current = source is None or next(stands)
            if document is None:
                sources[source].leave_out("record", "marked as deleted", key)
                deleted += [name or key] * bool(is_current)
            elif is_current:
                yield document
            else:
                sources[source].leave_out("record", "replaced or deleted by a later one", key)


def _standing(versions: "array[int]") -> Iterable[bool]:
    """For each key, time and flag, whether no later version with that key replaces it."""
    keys, times, replaces = np.asarray(versions).reshape(-1, 3).T
    order = np.lexsort((times, keys))[::-1]
    keys, replaces = keys[order], replaces[order]
    replacing_before = np.cumsum(replaces) - replaces
    starts = np.append(True, keys[1:] != keys[:-1])
    stands = np.empty(len(order), bool)
    stands[order] = replacing_before == replacing_before[starts][np.cumsum(starts) - 1]
    return stands
