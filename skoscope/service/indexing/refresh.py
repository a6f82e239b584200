"""Bringing a set up to date, by indexing only the documents that are new or may be affected."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa

from skoscope.errors import WorkspaceError
from skoscope.model.arrays import Flags
from skoscope.service.corpora.annotations import AnnotationSet, covered_documents
from skoscope.service.indexing.annotator import Annotator
from skoscope.service.indexing.batches import LANGUAGE_COLUMN, Order, Work
from skoscope.storage.catalogue import CorpusEntry, SetEntry
from skoscope.storage.tables import replaced_rows


@dataclass(frozen=True, eq=False)
class Refresh:
    annotator: Annotator
    order: Order
    stale: SetEntry
    schema: pa.Schema
    affected: Flags

    @classmethod
    def of(
        cls, annotator: Annotator, corpus: CorpusEntry, name: str, order: Order, recipe: Any
    ) -> Self | None:
        """None unless the set was made in the same way, or by labels from earlier revisions."""
        session, schema = annotator.session, annotator.backend.schema.append(LANGUAGE_COLUMN)
        if not (stale := session.catalogue.sets(corpus.name).get(name)):
            return None
        source = AnnotationSet(corpus, stale)
        affected: Flags | None = None
        if all(stale.details.get(key) == recipe[key] for key in recipe):
            affected = np.zeros(corpus.documents, np.bool_)
        elif not order.model and _differs_in_revisions(stale.details, recipe):
            affected = _affected_by_edits(annotator, corpus, stale, order)
        if affected is None:
            return None
        try:
            session.catalogue.numbered(stale.file)
            new = ~covered_documents(session, source)
        except WorkspaceError:  # indexing again is how a damaged set is repaired
            return None
        return cls(annotator, order, stale, schema, affected | new)

    def tables(self, indexed: Callable[[int], pa.Table]) -> Iterator[pa.Table]:
        """The set's batches. `indexed` gives the affected rows of a batch, by its number.

        A damaged batch is indexed whole, and then counts as affected.
        """
        session, first = self.annotator.session, 0
        stored = session.catalogue.numbered(self.stale.file)
        whole = Work(self.annotator, self.order, session.path)
        for number, length in enumerate(whole.batches.lengths):
            affected = self.affected[first : first + length]
            try:
                table = stored.read(number, self.schema.names).cast(self.schema)
            except WorkspaceError:
                table, affected[:] = whole.annotated(number), True
            else:
                if len(rows := np.flatnonzero(affected)):
                    table = replaced_rows(table, rows, indexed(number).cast(self.schema))
            yield table
            first += length


def _affected_by_edits(
    annotator: Annotator, corpus: CorpusEntry, stale: SetEntry, order: Order
) -> Flags | None:
    from skoscope.service.indexing.affected_documents import fits_in_memory, prepared_corpus
    from skoscope.service.state.successor import tried

    session = annotator.session
    if not fits_in_memory(session, corpus):
        return None
    session.progress("Finding the affected documents", 0, None)
    prepared = prepared_corpus(session, corpus, order.language, order.for_all)
    affected = np.zeros(len(prepared), np.bool_)
    for used, revision in zip(stale.details["thesauri"], annotator.revisions, strict=True):
        # Trying the reverse of the changes is far quicker than opening the earlier revision.
        since = session.record.since(revision.name, used["revision"])
        if session.entry(revision.name) != revision.entry:  # edited again meanwhile
            return None
        affected |= prepared.affected(session, revision, tried(revision, since.inverse()))
    return affected


def _differs_in_revisions(made: dict[str, Any], recipe: dict[str, Any]) -> bool:
    names = [[used["name"] for used in each["thesauri"]] for each in (made, recipe)]
    differing = [key for key in recipe if made.get(key) != recipe[key]]
    return differing == ["thesauri"] and names[0] == names[1]
