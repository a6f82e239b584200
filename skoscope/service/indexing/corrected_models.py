"""A model together with the corrections that count for its thesaurus, whoever saved them."""

import hashlib
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import ReplacedError
from skoscope.service.corpora.document_texts import texts_at
from skoscope.service.indexing.models import model_indexer
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import SetEntry
from skoscope.storage.corrections import CorrectionLog, Entry
from skoscope.storage.models import Models

if TYPE_CHECKING:
    from skoscope.indexing.learning.corrections import Correction
    from skoscope.indexing.learning.model import ModelIndexer

Learnt = Mapping[int, "Correction"]
"""Corrections by their ids in the log."""

_ATTEMPTS = 10


@dataclass(frozen=True, eq=False)
class CorrectedModel:
    indexer: "ModelIndexer"
    files: tuple[str, ...] = ()
    """Those of the corrected sets that it has read."""
    learnt: Learnt = field(default_factory=dict)
    skipped: frozenset[int] = frozenset()
    """The corrections that the model was trained on."""


@dataclass
class _Latest:
    model: CorrectedModel
    lock: threading.Lock = field(default_factory=threading.Lock)


def corrected_model(session: Session, revision: Revision, name: str) -> CorrectedModel:
    """Only the corrections that are new to this process are read."""
    trained, log = model_indexer(session, revision, name), CorrectionLog(session.database)
    if not (sets := log.sets(revision.name)):
        return CorrectedModel(trained)
    latest = _latest(revision, name, version=trained.identity, trained=trained)
    if (model := latest.model).files == _files(sets):
        return model
    with latest.lock:
        for _ in range(_ATTEMPTS - 1):
            with suppress(ReplacedError):  # somebody has saved meanwhile
                latest.model = _caught_up(session, revision, name, latest.model)
                return latest.model
        return _caught_up(session, revision, name, latest.model)


def digest_of(learnt: Learnt) -> str:
    """Tells one state of the corrections from another."""
    return hashlib.sha256(np.array(sorted(learnt), "<i8").tobytes()).hexdigest()[:16]


@derived
def _latest(revision: Revision, name: str, *, version: str, trained: "ModelIndexer") -> _Latest:
    return _Latest(CorrectedModel(trained))


def _files(sets: Mapping[str, SetEntry]) -> tuple[str, ...]:
    return tuple(stored.file for stored in sets.values())


def _caught_up(
    session: Session, revision: Revision, name: str, old: CorrectedModel
) -> CorrectedModel:
    from skoscope.indexing.learning.corrections import Correction

    log, model = CorrectionLog(session.database), Models(session.database).entries().get(name)
    if _files(sets := log.sets(revision.name)) == old.files:
        return old
    in_training = model.details.get("corrections", {}) if model else {}
    counting, skipped, new = set[int](), set(old.skipped), dict[int, Correction]()
    for stored in sets.values():
        ids = log.counting(stored)
        rows = dict(zip(ids[ids > 0].tolist(), np.flatnonzero(ids).tolist(), strict=True))
        counting |= rows.keys()
        entries = log.numbered(rows.keys() - old.learnt.keys() - skipped)
        last = in_training.get(stored.corpus, 0)
        skipped |= {entry.id for entry in entries if entry.id <= last and entry.subjects}
        by_row = {rows[entry.id]: entry for entry in entries if entry.id not in skipped}
        new |= _corrections(session, revision, stored, by_row)
    withdrawn = [
        Correction(each.key, "", ()) for n, each in old.learnt.items() if n not in counting
    ]
    return CorrectedModel(
        old.indexer.corrected([*withdrawn, *new.values()]),
        _files(sets),
        {n: each for n, each in old.learnt.items() if n in counting} | new,
        frozenset(skipped),
    )


def _corrections(
    session: Session, revision: Revision, stored: SetEntry, by_row: Mapping[int, Entry]
) -> Iterator[tuple[int, "Correction"]]:
    """A subject passes on to its replacement. A rejection does not: that may well be right."""
    from skoscope.indexing.learning.corrections import Correction

    if not by_row:
        return
    named = list({uri for entry in by_row.values() for uri in entry.subjects + entry.rejected})
    uris = pa.array(named, pa.string())
    concepts = dict(zip(named, revision.names.find_all(uris).tolist(), strict=True))
    current = set(uris.filter(pc.is_in(uris, revision.thesaurus.uris)).to_pylist())
    batches = session.catalogue.numbered(stored.corpus_file)
    for row, text in texts_at(batches, np.array(list(by_row))):
        entry = by_row[row]
        subjects = tuple(concepts[uri] for uri in entry.subjects if concepts[uri] >= 0)
        rejected = tuple(concepts[uri] for uri in entry.rejected if uri in current)
        yield entry.id, Correction(f"{entry.corpus}/{entry.document}", text, subjects, rejected)
