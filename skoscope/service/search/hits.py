"""A document that was found, with what earned its score."""

from dataclasses import dataclass
from typing import Any

import orjson

from skoscope.model.thesaurus import Concept
from skoscope.retrieval.passages import Excerpt, excerpt
from skoscope.service.corpora.metadata import link_of, title_of
from skoscope.service.search.query import words_of
from skoscope.service.search.scores import Found


@dataclass(frozen=True)
class EarningConcept(Concept):
    score: float
    """Its part of the document's score."""
    via: str
    """query, narrower, related, similar or classmate."""


@dataclass(frozen=True)
class EarningWord:
    text: str
    score: float


@dataclass(frozen=True)
class Hit:
    document_id: str
    score: float
    corpus: str
    title: str
    link: str | None
    passage: Excerpt
    concepts: tuple[EarningConcept, ...]
    words: tuple[EarningWord, ...]
    metadata: dict[str, Any]


def hit(found: Found, document: int, score: float) -> Hit:
    collection = found.collection
    part, row = collection.place(document)
    name, text, record = (column[row].as_py() for column in collection.tables[part].columns)
    metadata = orjson.loads(record)
    places = _places(found, document)
    words = _earning_words(found, document)
    marks = _marks(found, places, words, text, collection.languages[part])
    return Hit(
        document_id=name,
        score=score,
        corpus=collection.sets[part].corpus.name,
        title=title_of(metadata, text) or name,
        link=link_of(metadata, name),
        passage=excerpt(text, marks),
        concepts=_earning_concepts(found, document, list(places)),
        words=words,
        metadata=metadata,
    )


def _places(found: Found, document: int) -> dict[int, list[tuple[int, int]]]:
    """The query's concepts that the document has, and where it has them."""
    if not found.terms.concepts:
        return {}
    annotations, places = found.collection.annotations, {}
    rows, spans = annotations.concepts, annotations.spans
    for number, concept in enumerate(rows[document].tolist(), int(rows.offsets[document])):
        if spans and concept in found.terms.concepts:
            own = slice(*spans.offsets[number : number + 2].tolist())
            starts, ends = spans.starts[own].tolist(), spans.ends[own].tolist()
            places[concept] = list(zip(starts, ends, strict=True))
    return places


def _marks(
    found: Found,
    places: dict[int, list[tuple[int, int]]],
    words: tuple[EarningWord, ...],
    text: str,
    language: str,
) -> list[tuple[int, int]]:
    """A concept that has no place in the text, such as a manual one, marks its label's words.

    Words that expansion added are marked only where no concept is.
    """
    marks = [place for each in places.values() for place in each]
    revision = found.collection.revision
    wanted = [word.text for word in words if not marks or word.text in found.query.words]
    for concept in (concept for concept, each in places.items() if not each):
        wanted += words_of(revision.concept(concept, language).label, language)
    if wanted:
        from skoscope.retrieval.words import places_of

        marks += places_of(wanted, text, language)
    return marks


def _earning_concepts(
    found: Found, document: int, concepts: list[int]
) -> tuple[EarningConcept, ...]:
    """The score is shared out by the concepts' parts in the scalar product."""
    if not concepts:
        return ()
    collection, terms = found.collection, found.terms.concepts
    postings = collection.postings(*found.options.weighting)
    parts = {c: terms[c].weight * (postings.row(c).of(document) or 0) for c in concepts}
    factor = (found.by_concepts.of(document) or 0) / (sum(parts.values()) or 1)
    return tuple(
        EarningConcept(
            **vars(collection.revision.concept(concept, found.query.language)),
            score=parts[concept] * factor,
            via=terms[concept].via,
        )
        for concept in sorted(parts, key=lambda concept: -parts[concept])
    )


def _earning_words(found: Found, document: int) -> tuple[EarningWord, ...]:
    words = [
        EarningWord(word, score)
        for word, scored in found.by_words.items()
        if (score := scored.of(document)) is not None
    ]
    return tuple(sorted(words, key=lambda word: -word.score))
