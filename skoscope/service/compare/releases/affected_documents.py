"""The indexed documents that a release affects."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa

from skoscope.errors import InputError, NotFoundError
from skoscope.loaders.corpus import read_corpus
from skoscope.model.arrays import Counts, Flags, Rows, offsets_of
from skoscope.model.release_changes import Affected, Dropped, Fate, Impact, Narrowed, ToReview
from skoscope.service.corpora.annotations import find_set, first_of_their_kind, read_batches
from skoscope.service.corpora.corpora import find_corpus, set_names
from skoscope.service.corpora.document_rows import DocumentRows
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session
from skoscope.service.thesauri.releases.release_pair import Releases

Batch = tuple[pa.ChunkedArray, Rows]
"""Some documents' ids, and their subjects as concepts of the first release."""


@dataclass
class AffectedDocuments:
    impact: list[Impact] = field(default_factory=list)
    affected: list[Affected] = field(default_factory=list)
    to_review: list[ToReview] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def sets_named(session: Session, corpus: Location) -> list[str] | Path:
    """The set `CORPUS/SET`, all the sets of a corpus, or else a file of documents."""
    if isinstance(corpus, str) and corpus.partition("/")[0] in session.catalogue.corpora():
        if "/" not in corpus:
            if names := set_names(session, find_corpus(session, corpus)):
                return [f"{corpus}/{name}" for name in names]
            raise NotFoundError(f'"{corpus}" has no subjects. Give it some with: index {corpus}')
        if not session.file(corpus):
            return [find_set(session, corpus).name]
    if not session.file(corpus):
        raise NotFoundError(
            f'"{corpus}" is neither a file nor a corpus in the workspace. Check the path.'
        )
    return Path(corpus)


def consequences(
    session: Session,
    sets: list[str] | Path,
    releases: Releases,
    dropped: dict[int, Dropped],
    narrowed: dict[int, Narrowed],
) -> AffectedDocuments:
    found, before = AffectedDocuments(), releases.before.revision
    if isinstance(sets, Path):
        sources = {sets.name: _read(session, before, sets, found.warnings)}
    else:
        sources = {name: _stored(session, before, name, found.warnings) for name in sets}
    for name, batches in sources.items():
        _survey(name, batches, releases, dropped, narrowed, found)
    return found


def _survey(
    name: str,
    batches: Iterable[Batch],
    releases: Releases,
    dropped: dict[int, Dropped],
    narrowed: dict[int, Narrowed],
    found: AffectedDocuments,
) -> None:
    concepts = np.arange(len(releases.later))
    is_dropped, is_moved = np.isin(concepts, list(dropped)), np.isin(concepts, releases.moved)
    is_narrowed = np.isin(concepts, list(narrowed))
    totals = np.zeros(5, np.int64)
    for ids, subjects in batches:
        hit = is_dropped[subjects.values]
        lost, shifted = _count(subjects, hit), _count(subjects, is_moved[subjects.values])
        bare = (lost > 0) & (lost == subjects.lengths)
        doubtful = is_narrowed[subjects.values]
        counts = np.count_nonzero([lost, bare, shifted, _count(subjects, doubtful)], axis=1)
        totals += np.array([len(subjects), *counts])
        found.to_review += (
            ToReview(**vars(narrowed[concept]), set=name, document_id=document)
            for document, concept in _flagged(ids, subjects, doubtful)
        )
        for document, concept in _flagged(ids, subjects, hit):
            row = dropped[concept]
            found.affected.append(
                Affected(**vars(row), change=_fate(releases, row), set=name, document_id=document)
            )
    found.impact.append(Impact(name, *totals.tolist()))


def _flagged(ids: pa.ChunkedArray, subjects: Rows, flagged: Flags) -> Iterator[tuple[str, int]]:
    documents = ids.take(subjects.owners[flagged]).to_pylist()
    return zip(documents, subjects.values[flagged].tolist(), strict=True)


def _count(subjects: Rows, flagged: Flags) -> Counts:
    return np.bincount(subjects.owners[flagged], minlength=len(subjects))


def _fate(releases: Releases, row: Dropped) -> Fate:
    if row.basis == "renamed":
        return "renamed"
    return "deprecated" if row.uri in releases.after.revision.names.deprecated else "removed"


def _stored(session: Session, before: Revision, name: str, warnings: list[str]) -> Iterator[Batch]:
    annotation_set, known = find_set(session, name), 0
    tables = session.catalogue.batches(annotation_set.corpus.file, ["id"])
    for table, batch in zip(tables, read_batches(session, before, annotation_set), strict=True):
        known += len(batch.scores)
        yield table["id"], batch.concepts
    if not known:
        warnings.append(
            f"No subject in {name} is a concept of the first release, so none is affected. "
            "Check that it was indexed with this thesaurus."
        )


def _read(session: Session, before: Revision, path: Path, warnings: list[str]) -> Iterator[Batch]:
    intake = DocumentRows(session, before, str(path))
    for table in intake.tables(read_corpus(path, warn=intake.notes.append)):
        lists = table["subjects"].combine_chunks()
        offsets = offsets_of(lists.value_lengths().to_numpy())
        rows = Rows(offsets, before.names.find_all(lists.flatten()))
        kept = (rows.values >= 0) & first_of_their_kind(rows)
        yield table["id"], Rows.from_pairs(rows.owners[kept], rows.values[kept], len(rows))
    if not intake.subjects:
        raise InputError(
            f"The documents of {path} have no subjects. Add them with `corpus add`, index them "
            "with the first release, and name that corpus."
        )
    warnings += intake.warnings()
