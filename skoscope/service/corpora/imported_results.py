"""Matching another tool's results to a corpus's documents and a thesaurus's concepts."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, cycle, repeat

import numpy as np

from skoscope.errors import InputError
from skoscope.loaders.results import Result
from skoscope.model.annotations import Annotations
from skoscope.model.arrays import Rows, offsets_of
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.annotations import first_of_their_kind
from skoscope.service.state.revision import Revision


class MatchedResults:
    """Results in any order, held as four numbers for each annotation."""

    def __init__(self, results: Iterable[Result], ids: list[str], revision: Revision) -> None:
        self._ids, self._revision = ids, revision
        self._documents, self._names, self._scores = array("i"), array("i"), array("f")
        self._occurrences = array("i")
        self._codes: dict[str, int] = defaultdict(count().__next__)
        self.covered = np.zeros(len(ids), bool)
        self.by_hand = True
        """All are a person's, who says nothing about the other documents. A tool found none."""
        self._unnamed = self._named = 0
        self._shared_ids: dict[str, None] = {}
        self.unknown_documents: dict[str, None] = {}
        self._gather(results)
        self._concepts = revision.names.find_all(list(self._codes))
        uses = np.bincount(self._names, minlength=len(self._codes)).tolist()
        self.unknown_concepts = Counter(
            {name: uses[code] for name, code in self._codes.items() if self._concepts[code] < 0}
        )
        self.documents = int(self.covered.sum())

    def annotations(self) -> Annotations:
        """By falling score, ties as given. A repeated concept keeps its highest score."""
        documents, scores = np.asarray(self._documents), np.asarray(self._scores)
        order = np.lexsort((-scores, documents))
        offsets = offsets_of(np.bincount(documents, minlength=len(self._ids)))
        rows = Rows(offsets, self._concepts[np.asarray(self._names)[order]])
        given = Annotations(rows, scores[order], np.asarray(self._occurrences)[order])
        return given.where((rows.values >= 0) & first_of_their_kind(rows))

    def require_usable(self, origin: str, corpus: str) -> None:
        if self._unnamed and (self._named or self._unnamed != len(self._ids)):
            raise InputError(
                f"{origin} has {counted(self._unnamed, 'result')} without an id, and "
                f'"{corpus}" has {counted(len(self._ids), "document")}. Give each result a '
                '"document_id", or give one for every document, in the order of the corpus.'
            )
        if self.unknown_documents and not self.documents:
            raise InputError(
                f'No document of {origin} is in "{corpus}": its ids are '
                f"{listed(list(self.unknown_documents), 3)}, and the corpus's are "
                f"{listed(self._ids, 3)}. Is this the right corpus?"
            )
        if not self._names:
            raise InputError(f"{origin} has no concept. Check that it holds the tool's results.")
        if len(self.unknown_concepts) == len(self._codes):
            raise InputError(
                f'No concept of {origin} is in "{self._revision.name}": it has '
                f"{listed(list(self._codes), 3)}. Is this the right thesaurus?"
            )

    def warnings(self) -> Iterator[str]:
        if not self.by_hand and np.all(np.asarray(self._scores) == 1):
            yield 'No "score" tells the concepts apart, so they are ranked in the order given.'
        if unknown := list(self.unknown_documents):
            documents = counted(len(unknown), "document")
            yield f"Left out {documents} that the corpus does not have: {listed(unknown, 3)}"
        if self.unknown_concepts:
            annotations = counted(self.unknown_concepts.total(), "annotation")
            examples = listed([name for name, _ in self.unknown_concepts.most_common()], 3)
            yield f"Left out {annotations} that no one current concept stands for: {examples}"
        if absent := [self._ids[row] for row in np.flatnonzero(~self.covered).tolist()]:
            documents = counted(len(absent), "document")
            yield f"There is no result for {documents} of the corpus: {listed(absent, 3)}"
        if self._unnamed:
            yield "The results have no ids, so they were matched to the documents by their order."
        elif shared := list(self._shared_ids):
            yield f"Documents that share an id got its results in turn: {listed(shared, 3)}"

    def _gather(self, results: Iterable[Result]) -> None:
        last = {name: row for row, name in enumerate(self._ids)}
        earlier = defaultdict(list)
        for row, name in enumerate(self._ids):
            if last[name] != row:
                earlier[name].append(row)
        turns = {name: cycle([*rows, last[name]]) for name, rows in earlier.items()}
        for document, concepts, scores, occurrences, by_hand in results:
            self.by_hand &= by_hand
            self._named += document is not None
            if document is None:
                row = self._unnamed % len(self._ids)  # a surplus is refused later
                self._unnamed += 1
            elif document in turns:
                row, self._shared_ids[document] = next(turns[document]), None
            elif document in last:
                row = last[document]
            else:
                self.unknown_documents[document] = None
                continue
            self.covered[row] = True
            self._documents.extend(repeat(row, len(concepts)))
            self._names.extend(map(self._codes.__getitem__, concepts))
            self._scores.extend(scores)
            self._occurrences.extend(occurrences)
