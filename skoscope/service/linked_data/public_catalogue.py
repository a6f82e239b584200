"""Corpora and annotation sets as the public may know them."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import kept_offsets, offsets_of
from skoscope.service.linked_data.uri_owners import are_concepts, loaded
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import Catalogue, CorpusEntry, SetEntry


class PublicCatalogue(Catalogue):
    """Without texts that programs have sent, and the sets and subjects that are not public."""

    def __init__(self, view: Session) -> None:
        super().__init__(view.database)
        self._view = view

    def corpora(self) -> dict[str, CorpusEntry]:
        return {name: entry for name, entry in super().corpora().items() if not entry.sent}

    def sets(self, corpus: str) -> dict[str, SetEntry]:
        if corpus not in self.corpora():
            return {}
        public = set(self._view.record.thesauri())
        return {name: s for name, s in super().sets(corpus).items() if _thesauri(s) <= public}

    def batches(
        self, file: str, columns: list[str], encoded: list[str] | None = None
    ) -> Iterator[pa.Table]:
        """Subjects that are read as text are sifted. Encoded ones are only ever looked up."""
        tables = super().batches(file, columns, encoded)
        return map(self._sifted, tables) if "subjects" in columns and not encoded else tables

    def _sifted(self, table: pa.Table) -> pa.Table:
        lists = table["subjects"].combine_chunks()
        subjects = lists.flatten()
        public = are_concepts(self._view, subjects)
        for revision in loaded(self._view):
            public |= revision.names.find_all(subjects) >= 0
        offsets = kept_offsets(offsets_of(pc.list_value_length(lists).to_numpy()), public)
        kept = pa.ListArray.from_arrays(offsets.astype(np.int32), subjects.filter(public))
        at = table.schema.get_field_index("subjects")
        return table.set_column(at, table.field(at), kept.cast(lists.type))


def _thesauri(entry: SetEntry) -> set[str]:
    """Those that the indexer used, or that another tool's results were matched with."""
    names = [used["name"] for used in entry.details.get("thesauri", ())]
    return {name for name in (*names, entry.details.get("thesaurus")) if name}
