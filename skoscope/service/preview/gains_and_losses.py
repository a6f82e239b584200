"""The concepts that documents gain and lose between two revisions."""

from collections.abc import Iterator

import numpy as np

from skoscope.measures.agreement import hits
from skoscope.model.arrays import Flags, Indexes, Rows
from skoscope.model.effect import Assignment, ConceptEffect, DocumentEffect
from skoscope.service.indexing.affected_documents import PreparedCorpus, renumbering
from skoscope.service.indexing.evidence import passage
from skoscope.service.preview.corpus_figures import IndexedCorpus


class Surplus:
    """What one revision assigns to the affected documents and the other does not."""

    def __init__(
        self, own: IndexedCorpus, other: IndexedCorpus, affected: Flags, language: str
    ) -> None:
        self._own, self._language, rows = own, language, np.flatnonzero(affected)
        found = own.concepts.take(rows)
        numbers = renumbering(own.revision, other.revision)[found.values]
        surplus = ~hits(Rows(found.offsets, numbers), other.concepts.take(rows))
        self.documents: Indexes = rows[found.owners[surplus]]
        """The document of each annotation."""
        self._concepts = found.values[surplus]
        self._manual = hits(found, own.manual.take(rows))[surplus]

    def by_concept(self) -> dict[tuple[str, str], tuple[int, int]]:
        """For each URI and label, its documents and those that have it as a manual subject."""
        concepts, each = np.unique(self._concepts, return_inverse=True)
        counts = (np.bincount(some, minlength=len(concepts)) for some in (each, each[self._manual]))
        named = self._own.revision.thesaurus.uris, self._own.revision.captions(self._language)
        names = zip(*(column.take(concepts).to_pylist() for column in named), strict=True)
        return dict(zip(names, zip(*(c.tolist() for c in counts), strict=True), strict=True))

    def assignments(
        self, prepared: PreparedCorpus, rows: Indexes
    ) -> Iterator[tuple[Assignment, ...]]:
        """Those of each of some documents, with the passage of the first match."""
        own = self._own
        found = own.annotations(np.isin(np.arange(len(prepared)), rows))
        spans = found.spans
        assert spans

        def assignment(row: int, text: str, place: int) -> Assignment:
            concept = int(self._concepts[place])
            rank = found.concepts[row].tolist().index(concept)
            first = spans.offsets[found.concepts.offsets[row] + rank]
            start, end = spans.starts[first], spans.ends[first]
            return Assignment(
                **vars(own.revision.concept(concept, self._language)),
                manual=bool(self._manual[place]) if len(own.manual[row]) else None,
                passage=passage(prepared.ids[row].as_py(), text, start, end),
            )

        for row, text in zip(rows.tolist(), prepared.texts(rows), strict=True):
            places = range(*np.searchsorted(self.documents, [row, row + 1]))
            yield tuple(assignment(row, text, place) for place in places)


def concept_effects(gains: Surplus, losses: Surplus, judged: bool) -> list[ConceptEffect]:
    gained, lost = gains.by_concept(), losses.by_concept()
    labels = dict([*lost, *gained])
    ups, downs = ({uri: n for (uri, _), n in side.items()} for side in (gained, lost))
    effects = []
    for uri, label in labels.items():
        (up, up_manual), (down, down_manual) = ups.get(uri, (0, 0)), downs.get(uri, (0, 0))
        manual = (up_manual, down_manual) if judged else (None, None)
        effects.append(ConceptEffect(uri, label, up, down, *manual))
    return sorted(effects, key=lambda effect: (-effect.gained - effect.lost, effect.uri))


def document_effects(
    prepared: PreparedCorpus, gains: Surplus, losses: Surplus, rows: Indexes
) -> Iterator[DocumentEffect]:
    sides = (side.assignments(prepared, rows) for side in (gains, losses))
    return map(DocumentEffect, prepared.ids.take(rows).to_pylist(), *sides)
