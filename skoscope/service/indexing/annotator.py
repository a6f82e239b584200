"""Indexing texts with any number of thesauri and languages, behind one call."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from skoscope.loaders.formats.languages import named_language
from skoscope.model.annotations import Annotations, Spans
from skoscope.model.arrays import Indexes, Rows, offsets_of
from skoscope.model.thesaurus import Concept
from skoscope.service.corpora.annotations import first_of_their_kind
from skoscope.service.indexing.backends import Backend, LabelBackend, ModelBackend
from skoscope.service.indexing.corrected_models import Learnt
from skoscope.service.indexing.options import IndexingOptions
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.models import Models

Thesauri = str | Sequence[str] | None
"""One name or several. It may be left out where the workspace has only one thesaurus."""


def revisions_of(session: Session, thesauri: Thesauri, model: str | None) -> list[Revision]:
    """Those named, else the one that the model was trained for, else the only one."""
    if model and not thesauri and (trained := Models(session.database).entries().get(model)):
        thesauri = trained.details["info"]["thesaurus"]
    names = [thesauri] if isinstance(thesauri, str) else sorted(set(thesauri or ()))
    return [session.revision(name) for name in names] or [session.revision()]


class Annotator:
    """Numbers the thesauri's concepts one after another, as in `uris`. Threads may share one."""

    def __init__(
        self,
        session: Session,
        revisions: Sequence[Revision],
        options: IndexingOptions,
        corrections: Learnt | None = None,
    ) -> None:
        self.session = session
        self.revisions = revisions
        self.options = options
        self.backend: Backend = (
            LabelBackend(session, revisions, options.disambiguate)
            if options.model is None
            else ModelBackend(session, revisions, options.model, corrections)
        )
        self._firsts = [0, *accumulate(len(revision.thesaurus) for revision in revisions)]

    @cached_property
    def uris(self) -> pa.Array:
        return pa.concat_arrays([revision.thesaurus.uris for revision in self.revisions])

    def concept(self, number: int, language: str) -> Concept:
        place = bisect_right(self._firsts, number) - 1
        return self.revisions[place].concept(number - self._firsts[place], language)

    def can_read(self, language: str) -> bool:
        return any(self.backend.reads(revision, language) for revision in self.revisions)

    def required(self, tag: str) -> str:
        """The code of a language that the user named, if anything can be found in it."""
        if not (code := named_language(tag)) or not self.can_read(code):
            raise self.backend.refusal([code or tag])
        return code

    def annotate(self, texts: Sequence[str], languages: Sequence[str]) -> Annotations:
        """Each text in its own language. A text that nothing can read gets no concept."""
        places: dict[str, list[int]] = {}
        for place, language in enumerate(languages):
            places.setdefault(language, []).append(place)
        annotate = self.backend.annotate
        parts = [
            (np.array(rows), first, annotate(revision, language, [texts[r] for r in rows]))
            for language, rows in places.items()
            for revision, first in zip(self.revisions, self._firsts, strict=False)
            if self.backend.reads(revision, language)
        ]
        if len(parts) == len(places) == len(self.revisions) == 1:
            found = parts[0][2]
        else:
            found = self._merged(parts, len(texts))
        if self.options.threshold:
            found = found.where(found.scores >= self.options.threshold)
        return found.top(self.options.limit) if self.options.limit else found

    @cached_property
    def _same_as(self) -> Indexes:
        """For each concept, the first that has its URI: two thesauri may share some."""
        return np.asarray(pc.index_in(self.uris, self.uris).to_numpy())

    def _merged(self, parts: list[tuple[Indexes, int, Annotations]], count: int) -> Annotations:
        """From each part's documents, first concept and annotations, one ranking a document."""
        found = [part[2] for part in parts]
        spans = [each.spans for each in found if each.spans]
        owners = _joined([rows[each.concepts.owners] for rows, _, each in parts])
        concepts = _joined([each.concepts.values + first for _, first, each in parts])
        scores = _joined([each.scores for each in found]).astype(np.float32)
        order = np.lexsort((-scores, owners))
        merged = Annotations(
            Rows(offsets_of(np.bincount(owners, minlength=count)), self._same_as[concepts[order]]),
            scores[order],
            _joined([each.occurrences for each in found])[order],
            Spans(
                offsets_of(_joined([np.diff(each.offsets) for each in spans])),
                _joined([each.starts for each in spans]),
                _joined([each.ends for each in spans]),
            ).take(order),
        )
        return merged.where(first_of_their_kind(merged.concepts))


def _joined(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    return np.concatenate(arrays or [np.zeros(0, np.int32)])
