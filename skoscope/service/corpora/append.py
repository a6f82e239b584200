"""Adding documents to a corpus, and replacing or removing some by their ids."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import ConflictError, InputError, NotFoundError, ReplacedError
from skoscope.model.messages import with_options
from skoscope.model.reading import Reading, ReadingLog
from skoscope.model.reading_summary import reading_summary
from skoscope.model.results import Result
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.annotations import MANUAL, AnnotationSet, covered_documents
from skoscope.service.corpora.corpora import (
    document_ids,
    find_corpus,
    named_columns,
    showing_columns,
)
from skoscope.service.corpora.corpus_preview import DocumentPreview, first_documents
from skoscope.service.corpora.document_rows import DocumentRows
from skoscope.service.corpora.id_matches import IdMatches, match_ids
from skoscope.service.corpora.set_origins import refresh_command
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.checkpoints import being_indexed
from skoscope.storage.corpus_changes import RowChanges, change_corpus
from skoscope.storage.tables import DOCUMENTS

if TYPE_CHECKING:
    from skoscope.loaders.frames import Data

_ATTEMPTS = 5
_PATIENCE = 0.2  # seconds between two reports of progress


@dataclasses.dataclass(frozen=True)
class CorpusChanged(Result):
    name: str
    documents: int
    """All that the corpus has after the change."""
    added: int
    replaced: int
    removed: int
    unchanged: int
    """Those that the corpus had already, exactly as they came."""
    summary: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
    dry_run: bool = False
    first: tuple[DocumentPreview, ...] = ()
    """The first new or changed documents, in a dry run."""


def append_documents(
    session: Session,
    *files: "Location | Data",
    corpus: str,
    replace: bool = False,
    thesaurus: str | None = None,
    text_columns: str | Sequence[str] = (),
    id_column: str | None = None,
    subjects_column: str | None = None,
    subjects: bool = True,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    dry_run: bool = False,
) -> CorpusChanged:
    """Add documents to a corpus, all or none. The files are read as by `add_corpus`.

    Columns that were named for `add_corpus` keep their roles, unless others are named.
    A document that the corpus has already changes nothing. Another document under an id that is
    taken is refused or, with `replace`, takes the old one's place. `replace` also removes the
    records that the files mark as deleted. Documents without ids are numbered on.
    With `subjects=False`, a replaced document keeps its manual subjects.
    """
    from skoscope.loaders.corpus import read_corpus
    from skoscope.loaders.frames import path_or_data, source_names

    if not files:
        raise InputError("Name at least one file or folder of documents.")
    sources = list(map(path_or_data, files))
    existing = find_corpus(session, corpus)
    revision = _revision(session, existing, thesaurus)
    intake = DocumentRows(session, revision, source_names(sources))
    chosen = named_columns(text_columns, id_column, subjects_column, columns, sheet)
    if earlier := existing.details.get("columns"):
        chosen = dataclasses.replace(chosen, earlier=named_columns(**earlier))
    logs, deleted = list[ReadingLog](), list[str]()
    documents = read_corpus(
        *sources,
        columns=dataclasses.replace(chosen, known=intake.known),
        warn=intake.notes.append,
        logs=logs,
        deleted=deleted,
    )
    if not subjects:
        documents = (dataclasses.replace(document, subjects=[]) for document in documents)
    with showing_columns(logs):
        head = next(documents, None)
        tables = intake.tables(chain([head] if head else [], documents))
        new = pa.concat_tables(list(tables)) if head or not deleted else DOCUMENTS.empty_table()
    readings = tuple(log.reading() for log in logs)

    def attempt(entry: CorpusEntry) -> CorpusChanged:
        found = match_ids(session, entry, new, deleted, replace=replace, subjects=subjects)
        changes = found.changes
        result = _changed(session, entry, changes, found.last_number, found.unchanged, dry_run)
        shown = pa.concat_tables([changes.appended, changes.replacements])
        return dataclasses.replace(
            result,
            summary=(*reading_summary(readings), *result.summary),
            warnings=(*intake.warnings(repeated_ids=False), *_warnings(found), *result.warnings),
            readings=readings,
            first=first_documents(revision, shown) if dry_run else (),
        )

    return _in_turn(session, corpus, attempt, dry_run)


def remove_documents(session: Session, corpus: str, ids: str | Sequence[str]) -> CorpusChanged:
    """Remove documents with their annotations in every set: all, or none if an id is unknown."""
    wanted = pa.array([ids] if isinstance(ids, str) else list(map(str, ids)), pa.string())
    if not len(wanted):
        raise InputError("Name at least one document to remove, by its id.")

    def attempt(entry: CorpusEntry) -> CorpusChanged:
        stored = document_ids(session, entry)
        if unknown := wanted.filter(pc.invert(pc.is_in(wanted, stored))).unique().to_pylist():
            raise NotFoundError(
                f'"{corpus}" has no document with the id {listed(unknown, 3, "or")}, so nothing '
                f'was removed. Its ids look like "{stored[0].as_py()}".'
            )
        changes = RowChanges.removing(np.flatnonzero(pc.is_in(stored, wanted)))
        return _changed(session, entry, changes, entry.details.get("last_number", entry.documents))

    return _in_turn(session, corpus, attempt)


def _revision(session: Session, corpus: CorpusEntry, thesaurus: str | None) -> Revision:
    """By default that of the thesaurus which the corpus was added with."""
    own = corpus.details.get("thesaurus")
    return session.revision(thesaurus or (own if own in session.record.thesauri() else None))


def _in_turn(
    session: Session,
    corpus: str,
    attempt: Callable[[CorpusEntry], CorpusChanged],
    dry_run: bool = False,
) -> CorpusChanged:
    """A change waits for others, and for indexing, whose work it would otherwise throw away.

    It starts again if a set was made meanwhile.
    """
    entry = find_corpus(session, corpus)
    if dry_run:
        return attempt(entry)
    while being_indexed(session.database, find_corpus(session, corpus).file, _PATIENCE):
        session.progress(f"Waiting until {corpus} is indexed", 0, None)
    with session.database.lock(f"change the corpus {corpus}"):
        for _ in range(_ATTEMPTS - 1):
            with suppress(ReplacedError):
                return attempt(find_corpus(session, corpus))
        return attempt(find_corpus(session, corpus))


def _changed(
    session: Session,
    corpus: CorpusEntry,
    changes: RowChanges,
    last_number: int,
    unchanged: int = 0,
    dry_run: bool = False,
) -> CorpusChanged:
    added, replaced, removed = map(len, (changes.appended, changes.replaced, changes.removed))
    if not (total := corpus.documents + added - removed):
        raise ConflictError(
            f'That would leave "{corpus.name}" without documents, so nothing was changed. '
            f"To remove the whole corpus, run: corpus remove {corpus.name}"
        )
    warnings = tuple(_lost_imports(session, corpus, changes))
    if changes and not dry_run:
        details = {"last_number": last_number}
        change_corpus(session.catalogue, corpus, changes, details, session.progress)
    counts = {"added": added, "replaced": replaced, "removed": removed}
    parts = [f"{counted(number, 'document')} {fate}" for fate, number in counts.items() if number]
    summary = [
        f'With {listed(parts)}, "{corpus.name}" {"would have" if dry_run else "has"} '
        f"{counted(total, 'document')}."
        if parts
        else f'Nothing changes in "{corpus.name}".'
    ]
    if unchanged:
        summary.append(f"It has {counted(unchanged, 'document')} of these already.")
    if not dry_run:
        summary += _next_steps(session, corpus.name)
    return CorpusChanged(
        corpus.name,
        total,
        added,
        replaced,
        removed,
        unchanged,
        tuple(summary),
        warnings,
        dry_run=dry_run,
    )


def _next_steps(session: Session, name: str) -> Iterator[str]:
    """After the change is saved, so that no ReplacedError may come from here."""
    corpus = find_corpus(session, name)
    with suppress(ReplacedError):
        for stored in session.catalogue.sets_of(corpus):
            each = AnnotationSet(corpus, stored)
            start = f"To give {counted(stored.uncovered, 'document')} concepts in {each.name}"
            if stored.uncovered and (command := refresh_command(session, each)):
                yield f"{start}, run: {command}"
            elif stored.uncovered and stored.details.get("translated_from") == MANUAL:
                yield f"{start}, translate {name}/{MANUAL} again."


def _lost_imports(session: Session, corpus: CorpusEntry, changes: RowChanges) -> Iterator[str]:
    sets = session.catalogue.sets_of(corpus)
    for stored in (each for each in sets if each.origin.corrected):
        covered = covered_documents(session, AnnotationSet(corpus, stored))
        if count := int(covered[changes.new_text].sum()):
            yield (
                f"The text of {counted(count, 'corrected document')} is new. Their corrections are "
                "kept, and count again when a cataloguer has checked and saved them."
            )
    imported = [each.name for each in sets if each.origin.imported and not each.origin.corrected]
    if imported and len(changes.new_text):
        yield (
            f"The text of {counted(len(changes.new_text), 'document')} is new, so the subjects "
            f"imported for the old text are taken out of {listed(imported)}."
        )


def _warnings(found: IdMatches) -> Iterator[str]:
    if numbers := found.numbered:
        span = f"s {numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else f" {numbers[0]}"
        yield (
            f"There is no id for {counted(len(numbers), 'document')}, so Skoscope gives the "
            f"number{span}. A document without an id never replaces another."
        )
    if bare := found.without_subjects:
        yield (
            f"The new version has no manual subjects for {counted(len(bare), 'document')} that "
            f"had some: {listed(bare, 3)}. "
            + with_options("With {subjects=False}, replaced documents keep their subjects.")
        )
    if kept := found.still_there:
        yield (
            f"The corpus keeps {counted(len(kept), 'document')} that the files mark as deleted: "
            f"{listed(kept, 3)}. " + with_options("To remove them, use {replace}.")
        )
