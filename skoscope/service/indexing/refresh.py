"""Bringing a set up to date, by indexing only the documents that the changes can affect."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pyarrow as pa

from skoscope.model.arrays import Flags
from skoscope.service.indexing.annotator import Annotator
from skoscope.service.indexing.batches import Order
from skoscope.storage.catalogue import CorpusEntry, SetEntry
from skoscope.storage.tables import ANNOTATIONS, annotation_table

if TYPE_CHECKING:
    from skoscope.service.indexing.affected_documents import PreparedCorpus


@dataclass(frozen=True, eq=False)
class Refresh:
    annotator: Annotator
    stale: SetEntry
    prepared: "PreparedCorpus"
    affected: Flags

    @classmethod
    def of(
        cls, annotator: Annotator, corpus: CorpusEntry, name: str, order: Order, recipe: Any
    ) -> Self | None:
        """None unless the set was made in the same way, by labels, from earlier revisions."""
        session = annotator.session
        stale = session.catalogue.sets(corpus.name).get(name)
        if order.model or not stale or not _differs_in_revisions(stale.details, recipe):
            return None
        from skoscope.service.indexing.affected_documents import fits_in_memory, prepared_corpus
        from skoscope.service.state.successor import tried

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
            earlier = tried(revision, since.inverse())
            affected |= prepared.affected(session, revision, earlier)
        return cls(annotator, stale, prepared, affected)

    def tables(self) -> Iterator[pa.Table]:
        """The set's batches, with a column for each document's language."""
        annotator, languages, first = self.annotator, self.prepared.languages, 0
        for table in annotator.session.catalogue.batches(self.stale.file, ANNOTATIONS.names):
            size = len(table)
            if len(rows := np.flatnonzero(self.affected[first : first + size])):
                texts, codes = self.prepared.texts(first + rows), languages.take(first + rows)
                new = annotation_table(annotator.annotate(texts, codes.to_pylist()), annotator.uris)
                chosen = np.arange(size)
                chosen[rows] = size + np.arange(len(rows))
                table = pa.concat_tables([table.cast(ANNOTATIONS), new]).take(chosen)
            yield table.append_column("language", languages[first : first + size])
            first += size


def _differs_in_revisions(made: dict[str, Any], recipe: dict[str, Any]) -> bool:
    names = [[used["name"] for used in each["thesauri"]] for each in (made, recipe)]
    differing = [key for key in recipe if made.get(key) != recipe[key]]
    return differing == ["thesauri"] and names[0] == names[1]
