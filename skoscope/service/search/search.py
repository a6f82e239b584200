"""Searching documents by concept."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from skoscope.model.messages import with_options
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.set_origins import stale_warnings
from skoscope.service.search.expansion import QUERY
from skoscope.service.search.filters import BranchCount, branch_counts
from skoscope.service.search.hits import Hit, hit
from skoscope.service.search.options import WORDS, SearchOptions
from skoscope.service.search.scores import Found, find
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import SetEntry

_EXPANSIONS_LISTED = 50


@dataclass(frozen=True)
class QueryConcept(Concept):
    weight: float
    via: str
    """query, narrower, related, similar or classmate."""


@dataclass(frozen=True)
class SearchResult(Result, table="results"):
    results: tuple[Hit, ...]
    """One page, the best first."""
    total: int
    offset: int
    concepts: tuple[QueryConcept, ...]
    """The query's own, and then the heaviest of those that it was expanded to."""
    expansions: int
    """The number of concepts that it was expanded to."""
    unmatched_words: tuple[str, ...]
    """The query's words that match no concept, and were looked for in the text."""
    language: str
    """The one that the query was read in."""
    annotation_sets: tuple[str, ...]
    branches: tuple[BranchCount, ...]
    warnings: tuple[str, ...]
    by_words_alone: int = 0
    """Of the `total`, those that have none of the concepts, and only match a word."""


class Ranked(NamedTuple):
    document_id: str
    score: float
    corpus: str


def search(
    session: Session,
    query: str = "",
    *,
    limit: int = 10,
    offset: int = 0,
    counts: bool = False,
    **options: Any,
) -> SearchResult:
    """The best documents for a text, for `concepts`, or `like` a document.

    The options are the fields of `SearchOptions`. `counts` adds the number of documents found in
    each top branch of the thesaurus, or in each child of `branch`.
    """
    found = find(session, query, SearchOptions(**options))
    by_words = found.options.match == WORDS
    return SearchResult(
        results=tuple(hit(found, *each) for each in found.page(limit, offset)),
        total=len(found.scored.documents),
        offset=offset,
        concepts=_concepts(found),
        expansions=len(found.terms.concepts) - len(found.query.concepts),
        unmatched_words=tuple(found.query.words),
        language=found.query.language,
        annotation_sets=() if by_words else tuple(each.name for each in found.collection.sets),
        branches=_branches(found) if counts else (),
        warnings=tuple(_warnings(found, offset)),
        by_words_alone=_by_words_alone(found),
    )


def rank(
    session: Session, query: str = "", *, limit: int = 10, offset: int = 0, **options: Any
) -> list[Ranked]:
    """What `search` finds, as ids and scores alone."""
    found = find(session, query, SearchOptions(**options))
    collection, ranked = found.collection, []
    for document, score in found.page(limit, offset):
        corpus = collection.sets[collection.place(document)[0]].corpus
        ranked.append(Ranked(collection.ids[document].as_py(), score, corpus.name))
    return ranked


def _concepts(found: Found) -> tuple[QueryConcept, ...]:
    revision, terms = found.collection.revision, found.terms.concepts
    ordered = sorted(terms, key=lambda c: (terms[c].via != QUERY, -terms[c].weight, c))
    return tuple(
        QueryConcept(**vars(revision.concept(c, found.query.language)), **terms[c]._asdict())
        for c in ordered[: len(found.query.concepts) + _EXPANSIONS_LISTED]
    )


def _by_words_alone(found: Found) -> int:
    if not found.by_words:
        return 0
    has_concept = np.zeros(len(found.collection), bool)
    has_concept[found.by_concepts.documents] = True
    return int(np.count_nonzero(~has_concept[found.scored.documents]))


def _branches(found: Found) -> tuple[BranchCount, ...]:
    revision, branch = found.collection.revision, found.options.branch
    parent = revision.hierarchy.root if branch is None else revision.names.find(branch)
    return branch_counts(found.collection, found.scored.documents, parent, found.query.language)


def _warnings(found: Found, offset: int) -> Iterator[str]:
    query, total = found.query, len(found.scored.documents)
    if not (query.concepts or query.words):
        yield (
            "The query has no concept, and no word but stop words. Add a more specific word."
            if found.options.like is None
            else "That document has no concept. Choose another, or another annotation set."
        )
    if found.unfiltered and not total:
        yield f"The filters leave none of {counted(found.unfiltered, 'document')}. Loosen them."
    if 0 < total <= offset:
        yield f"The offset is past the last of {counted(total, 'document')}."
    collection = found.collection
    if query.concepts and not total and not len(collection.annotations.scores):
        yield (
            f'There is no concept of "{collection.revision.name}" in '
            f"{listed([each.name for each in collection.sets])}. "
            + with_options("Name another set with {annotation_set}.")
        )
    outdated = [each for each in collection.sets if _is_outdated(found, each.stored)]
    yield from stale_warnings(collection.session, *outdated)


def _is_outdated(found: Found, stored: SetEntry | None) -> bool:
    entry = found.collection.revision.entry
    used = stored.details.get("thesauri", ()) if stored and found.query.concepts else ()
    if stored and used and stored.uncovered:
        return True
    return any(each["name"] == entry.thesaurus and each["token"] != entry.token for each in used)
