"""Concepts for one text."""

from collections.abc import Sequence
from dataclasses import dataclass

from skoscope.errors import LimitError
from skoscope.model.annotations import Annotations
from skoscope.model.document import MAX_DOCUMENT
from skoscope.model.thesaurus import Concept
from skoscope.service.indexing.indexers import Annotator, Options, Thesauri, revisions_of
from skoscope.service.indexing.languages import detected_language, open_dictionary
from skoscope.service.session import Session


@dataclass(frozen=True)
class Match:
    """The characters from `start` up to `end` of the original text."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Suggestion(Concept):
    score: float
    matches: tuple[Match, ...]
    """Empty where a model suggests a concept whose labels the text lacks."""


@dataclass(frozen=True)
class Suggestions:
    results: tuple[Suggestion, ...]
    """The best first."""
    language: str
    warnings: tuple[str, ...]


def suggest(
    session: Session,
    text: str,
    *,
    model: str | None = None,
    language: str | None = None,
    thesaurus: Thesauri = None,
    disambiguate: bool = True,
    limit: int = 10,
    threshold: float = 0.0,
) -> Suggestions:
    """The best concepts for a text, by the thesaurus's labels or by a trained `model`."""
    options = Options(model, disambiguate, limit, threshold)
    return suggest_for_each(session, [text], options, language, thesaurus)[0]


def suggest_for_each(
    session: Session,
    texts: Sequence[str],
    options: Options,
    language: str | None,
    thesaurus: Thesauri,
) -> list[Suggestions]:
    """What `suggest` gives for each text. Many short texts take little longer than one."""
    if any(len(text) > MAX_DOCUMENT for text in texts):
        raise LimitError(f"The text has more than {MAX_DOCUMENT:,} characters. Split it.")
    annotator = Annotator(session, revisions_of(session, thesaurus, options.model), options)
    languages = [annotator.required(_language(annotator, text, language)) for text in texts]
    answers = [Suggestions((), code, ("The text is empty.",)) for code in languages]
    if not (places := [place for place, text in enumerate(texts) if text.strip()]):
        return answers
    for code in set(languages):
        open_dictionary(session, code)
    found = annotator.annotate([texts[p] for p in places], [languages[p] for p in places])
    concepts, offsets = found.concepts.values.tolist(), found.concepts.offsets.tolist()
    for place, start, end in zip(places, offsets, offsets[1:], strict=False):
        results = []
        for at in range(start, end):
            concept = annotator.concept(concepts[at], languages[place])
            matches = matches_of(found, at, texts[place])
            results.append(Suggestion(concept.uri, concept.label, score_of(found, at), matches))
        answers[place] = Suggestions(tuple(results), languages[place], ())
    return answers


def _language(annotator: Annotator, text: str, given: str | None) -> str:
    if language := given or (annotator.model and annotator.model.language):
        return language
    for leading in annotator.revisions[0].thesaurus.languages[:1]:
        open_dictionary(annotator.session, leading)
    return detected_language([text], annotator.revisions)


def score_of(annotations: Annotations, place: int) -> float:
    """Without the false digits that a float32 gains as a float."""
    return float(str(annotations.scores[place]))


def matches_of(annotations: Annotations, place: int, text: str) -> tuple[Match, ...]:
    if not (spans := annotations.spans):
        return ()
    own = slice(spans.offsets[place], spans.offsets[place + 1])
    places = zip(spans.starts[own].tolist(), spans.ends[own].tolist(), strict=True)
    return tuple(Match(start, end, text[start:end]) for start, end in places)
