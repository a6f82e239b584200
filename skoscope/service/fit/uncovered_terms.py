"""The distinctive terms that no label matches, without fragments, addresses and boilerplate."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from skoscope.indexing.whole_terms import Occurrence, usual_wording, whole_term
from skoscope.measures.gaps import burstiness, companions, concentration
from skoscope.measures.ranking import highest
from skoscope.model.arrays import Flags, Indexes, Rows, pair_keys
from skoscope.model.gaps import UncoveredTerm
from skoscope.model.terms import DistinctiveTerms
from skoscope.service.indexing.evidence import passage

_CANDIDATES = 600
_CANDIDATES_OF_A_PART = 30
_OCCURRENCES_READ = 40
_PASSAGES = 2
_TYPICAL = 3  # terms
_MOSTLY_UNCOVERED = 0.8
_FEWEST_DOCUMENTS = 3
_TELLING = 12  # documents; fewer cannot show which terms go together
_DWELT_ON = 3  # burstiness


class UncoveredTerms:
    def __init__(
        self, terms: DistinctiveTerms, covered: Flags, read: Callable[[int], tuple[str, str]]
    ) -> None:
        """`read` gives a document's id and text."""
        self._terms, self._read = terms, read
        count, rows = len(terms.wordings), np.flatnonzero(~covered)
        self._occurrences = Rows.from_pairs(terms.terms[rows], rows, count)
        self._of_documents = Rows.from_pairs(
            terms.documents[rows], terms.terms[rows], terms.corpus_size
        )
        every = np.bincount(terms.terms, minlength=count)
        self._open = self._occurrences.lengths >= _MOSTLY_UNCOVERED * np.maximum(every, 1)
        self._concentration = concentration(np.bincount(terms.documents))
        self._judged: dict[int, UncoveredTerm | None] = {}

    @cached_property
    def _distinct(self) -> Rows:
        """Each document's terms, covered or not."""
        terms = self._terms
        return Rows.from_keys(pair_keys(terms.documents, terms.terms), terms.corpus_size)

    def commonest(self, limit: int) -> tuple[UncoveredTerm, ...]:
        """By their number of documents, in which a rare word or a phrase counts for more."""
        spread = self._terms.spread
        fewest = min(_FEWEST_DOCUMENTS, (len(self._terms.measured) + 1) // 2)
        weight = np.sqrt(spread * self._occurrences.lengths) * self._terms.weights ** (2 / 3)
        candidates = highest(weight, self._open & (spread >= fewest), _CANDIDATES)
        return tuple(islice(self._whole(filter(self._is_topical, candidates.tolist())), limit))

    def typical_of(self, documents: Indexes) -> tuple[str, ...]:
        """Those that weigh most in these documents, and are rare in the others."""
        found, counts = np.unique(self._of_documents.take(documents).values, return_counts=True)
        weight = self._terms.weights[found] * counts * counts / self._occurrences.lengths[found]
        candidates = found[highest(weight, self._open[found], _CANDIDATES_OF_A_PART)]
        return tuple(term.wording for term in islice(self._whole(candidates.tolist()), _TYPICAL))

    def _whole(self, candidates: Iterable[int]) -> Iterator[UncoveredTerm]:
        """None holds an earlier one, or is part of it."""
        seen: list[str] = []
        for candidate in candidates:
            if candidate not in self._judged:
                self._judged[candidate] = self._term(candidate)
            if term := self._judged[candidate]:
                words = " " + term.wording.casefold().replace("-", " ")
                if not any(words in other or other in words for other in seen):
                    seen.append(words)
                    yield term

    def _is_topical(self, candidate: int) -> bool:
        """Stock phrases, such as "previous studies", are spread thinly over all topics."""
        terms, rows = self._terms, self._occurrences[candidate]
        documents, counts = np.unique(terms.documents[rows], return_counts=True)
        if len(documents) < _TELLING or burstiness(counts, self._concentration) >= _DWELT_ON:
            return True
        own = set(terms.wordings[candidate].casefold().split())
        return any(
            own.isdisjoint(terms.wordings[other].casefold().split())
            for other in companions(documents, self._distinct, terms.spread).tolist()
        )

    def _term(self, candidate: int) -> UncoveredTerm | None:
        """A sample of its occurrences decides, and only then are all of them read."""
        terms, rows = self._terms, self._occurrences[candidate]
        whole: list[Occurrence] = []
        for step in dict.fromkeys([-(-len(rows) // _OCCURRENCES_READ), 1]):
            columns = (
                a[rows[::step]].tolist() for a in (terms.documents, terms.starts, terms.ends)
            )
            read = [
                Occurrence(*self._read(row), *span) for row, *span in zip(*columns, strict=True)
            ]
            if not (whole := whole_term(read, terms.languages[candidate])):
                return None
        wording, by_document = usual_wording(whole), dict[str, Occurrence]()
        for each in sorted(whole, key=lambda each: each.wording != wording):
            by_document.setdefault(each.document_id, each)
        quoted = islice(by_document.values(), _PASSAGES)
        passages = (passage(each.document_id, each.text, each.start, each.end) for each in quoted)
        return UncoveredTerm(wording, len(by_document), len(whole), tuple(passages))
