"""The indexers that a run needs, for any number of thesauri and languages, behind one call."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from skoscope.errors import InputError
from skoscope.loaders.formats.languages import TAGS, named_language
from skoscope.model.annotations import Annotations, Spans
from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Indexes, Rows, offsets_of
from skoscope.model.thesaurus import Concept
from skoscope.model.wording import listed
from skoscope.service.corpora.annotations import first_of_their_kind
from skoscope.service.indexing.languages import has_labels, open_dictionary
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.models import Models

if TYPE_CHECKING:
    from skoscope.indexing.label_indexer import LabelIndexer

Thesauri = str | Sequence[str] | None
"""One name or several. It may be left out where the workspace has only one thesaurus."""


@dataclass(frozen=True)
class Options:
    model: str | None = None
    disambiguate: bool = True
    limit: int | None = None
    threshold: float = 0.0

    def __post_init__(self) -> None:
        require_at_least(1, "limit", self.limit)
        if not 0 <= self.threshold <= 1:
            raise InputError(f"The threshold is {self.threshold}. Choose one from 0 to 1.")
        if self.model is not None and not self.disambiguate:
            raise InputError(
                "A model weighs homonyms itself. Leave out --no-disambiguation, or --model."
            )


def label_indexer(session: Session, revision: Revision, language: str) -> "LabelIndexer":
    def make() -> "LabelIndexer":
        indexer = _updated(session, revision, language) or _built(session, revision, language)
        if _worth_keeping(revision, language):
            revision.inherited["indexer", language] = revision.entry.number, indexer
        return indexer

    return revision.derived(("indexer", language), make)


def _worth_keeping(revision: Revision, language: str) -> bool:
    """Labels without a tag are read in any language that a caller makes up."""
    return language in TAGS or language in revision.thesaurus.languages


def _updated(session: Session, revision: Revision, language: str) -> "LabelIndexer | None":
    """From an earlier revision's indexer, unless much has changed since."""
    from skoscope.indexing.label_indexer import LabelIndexer

    if (base := revision.tried_on) and has_labels(base, language):
        number, indexer = base.entry.number, label_indexer(session, base, language)
    elif inherited := revision.inherited.get(("indexer", language)):
        number, indexer = inherited
    elif not base and (kept := session.disk_cache.last(revision.name, f"labels {language}")):
        number = kept[0].number
        indexer = LabelIndexer.from_arrays(kept[1], revision.hierarchy, language)
    else:
        return None
    changed = np.flatnonzero(revision.edited > number)
    if number > revision.entry.number or len(changed) > len(revision.edited) // 2:
        return None
    if number == revision.entry.number:
        return indexer
    return indexer.updated(revision.thesaurus, revision.hierarchy, changed.tolist())


def _built(session: Session, revision: Revision, language: str) -> "LabelIndexer":
    from skoscope.indexing.label_indexer import LabelIndexer

    indexer = LabelIndexer.build(revision.thesaurus, revision.hierarchy, language)
    if session.lasting and not revision.tried_on and _worth_keeping(revision, language):
        session.disk_cache.replace(revision.entry, f"labels {language}", indexer.arrays())
    return indexer


def revisions_of(session: Session, thesauri: Thesauri, model: str | None) -> list[Revision]:
    """Those named, else the one that the model was trained for, else the only one."""
    if model and not thesauri and (trained := Models(session.database).entries().get(model)):
        thesauri = trained.details["info"]["thesaurus"]
    names = [thesauri] if isinstance(thesauri, str) else sorted(set(thesauri or ()))
    return [session.revision(name) for name in names] or [session.revision()]


class Annotator:
    """Numbers the thesauri's concepts one after another, as in `uris`. Threads may share one."""

    def __init__(self, session: Session, revisions: Sequence[Revision], options: Options) -> None:
        self.session = session
        self.revisions = revisions
        self.options = options
        self.model = None
        if options.model is not None:
            from skoscope.service.indexing.models import model_indexer

            if len(revisions) > 1:
                raise InputError("A model belongs to one thesaurus. Give --thesaurus once.")
            self.model = model_indexer(session, revisions[0], options.model)
        self._firsts = [0, *accumulate(len(revision.thesaurus) for revision in revisions)]

    @cached_property
    def uris(self) -> pa.Array:
        return pa.concat_arrays([revision.thesaurus.uris for revision in self.revisions])

    def concept(self, number: int, language: str) -> Concept:
        place = bisect_right(self._firsts, number) - 1
        return self.revisions[place].concept(number - self._firsts[place], language)

    def reads(self, revision: Revision, language: str) -> bool:
        return language == self.model.language if self.model else has_labels(revision, language)

    def languages_for_model(self, texts: Sequence[str]) -> list[str]:
        """The model's language for each text that it can read, and else the text's own."""
        assert self.model
        opening = partial(open_dictionary, self.session)
        return self.model.languages(texts, self.revisions[0].thesaurus.languages, opening)

    def can_read(self, language: str) -> bool:
        return any(self.reads(revision, language) for revision in self.revisions)

    def required(self, tag: str) -> str:
        """The code of a language that the user named, if anything can be found in it."""
        if not (code := named_language(tag)) or not self.can_read(code):
            raise self.refusal([code or tag])
        return code

    def refusal(self, languages: Sequence[str]) -> InputError:
        named = listed([f'"{language}"' for language in languages], last="or")
        if self.model:
            return InputError(
                f'The model "{self.options.model}" reads "{self.model.language}", not {named}. '
                "Leave out --model to match the labels, train a model for that language, or set "
                f"--language {self.model.language}."
            )
        known = dict.fromkeys(code for r in self.revisions for code in r.thesaurus.languages)
        owners = listed([f'"{revision.name}"' for revision in self.revisions], last="or")
        remedy = (
            f"Set --language to {listed(list(known), 40, 'or')}."
            if known
            else "Give the concepts a skos:prefLabel."
        )
        return InputError(f"There are no labels in the language {named} in {owners}. {remedy}")

    def annotate(self, texts: Sequence[str], languages: Sequence[str]) -> Annotations:
        """Each text in its own language. A text that nothing can read gets no concept."""
        places: dict[str, list[int]] = {}
        for place, language in enumerate(languages):
            places.setdefault(language, []).append(place)
        parts = [
            (np.array(rows), first, self._indexer(revision, language)([texts[r] for r in rows]))
            for language, rows in places.items()
            for revision, first in zip(self.revisions, self._firsts, strict=False)
            if self.reads(revision, language)
        ]
        if len(parts) == len(places) == len(self.revisions) == 1:
            found = parts[0][2]
        else:
            found = self._merged(parts, len(texts))
        if self.options.threshold:
            found = found.where(found.scores >= self.options.threshold)
        return found.top(self.options.limit) if self.options.limit else found

    def _indexer(self, revision: Revision, language: str) -> Callable[[list[str]], Annotations]:
        if self.model:
            return self.model.annotate
        indexer = label_indexer(self.session, revision, language)
        return partial(indexer.annotate, disambiguate=self.options.disambiguate)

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
