"""Concepts for one text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, overload

from skoscope.errors import LimitError
from skoscope.model.annotations import Annotations
from skoscope.model.document import MAX_DOCUMENT
from skoscope.model.language_tags import is_regional
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.service.indexing.annotator import Annotator, Thesauri, revisions_of
from skoscope.service.indexing.languages import detected_language, open_dictionary
from skoscope.service.indexing.options import IndexingOptions
from skoscope.service.state.session import Session

if TYPE_CHECKING:
    from skoscope.loaders.frames import Data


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
class Suggestions(Result, table="results"):
    results: tuple[Suggestion, ...]
    """The best first."""
    language: str
    warnings: tuple[str, ...]


@overload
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
) -> Suggestions: ...


@overload
def suggest(
    session: Session,
    text: "Data",
    *,
    model: str | None = None,
    language: str | None = None,
    thesaurus: Thesauri = None,
    disambiguate: bool = True,
    limit: int = 10,
    threshold: float = 0.0,
) -> list[Suggestions]: ...


def suggest(
    session: Session,
    text: "str | Data",
    *,
    model: str | None = None,
    language: str | None = None,
    thesaurus: Thesauri = None,
    disambiguate: bool = True,
    limit: int = 10,
    threshold: float = 0.0,
) -> Suggestions | list[Suggestions]:
    """The best concepts for a text, by the thesaurus's labels or by a trained `model`.

    A text that turns out to be in a language that the model does not read is given to the labels.
    A list of texts, or a pandas, Polars or Arrow table, gives a list with one answer for each row.
    """
    options = IndexingOptions(model, disambiguate, limit, threshold)
    if isinstance(text, str):
        return suggest_for_each(session, [text], options, language, thesaurus)[0]
    from skoscope.loaders.corpus.parquet import frame_texts

    texts = frame_texts(text)
    return suggest_for_each(session, texts, options, language, thesaurus) if texts else []


def suggest_for_each(
    session: Session,
    texts: Sequence[str],
    options: IndexingOptions,
    language: str | None,
    thesaurus: Thesauri,
) -> list[Suggestions]:
    """What `suggest` gives for each text. Many short texts take little longer than one."""
    if any(len(text) > MAX_DOCUMENT for text in texts):
        raise LimitError(f"The text has more than {MAX_DOCUMENT:,} characters. Split it.")
    annotator = Annotator(session, revisions_of(session, thesaurus, options.model), options)
    if options.model and not language:
        return _by_model_or_labels(annotator, texts)
    languages = [annotator.required(language or _detected(annotator, text)) for text in texts]
    return _suggested(annotator, texts, languages, language if is_regional(language) else None)


def _by_model_or_labels(model: Annotator, texts: Sequence[str]) -> list[Suggestions]:
    """A text that neither can read is refused by itself, as the others may be other callers'."""
    from skoscope.indexing.foreign import UNDETERMINED

    labels = Annotator(model.session, model.revisions, replace(model.options, model=None))
    languages, answers = model.backend.languages(texts, UNDETERMINED), dict[int, Suggestions]()
    for code in set(languages):
        places = [place for place, each in enumerate(languages) if each == code]
        own, codes = [texts[place] for place in places], [code] * len(places)
        named = "another language" if code == UNDETERMINED else f'the language "{code}"'
        cause = f'The text is in {named}, which the model "{model.options.model}" does not read.'
        if model.can_read(code):
            found = _suggested(model, own, codes)
        elif labels.can_read(code):
            note = f"{cause} These concepts were found by the thesaurus's labels instead."
            found = [replace(each, warnings=(note,)) for each in _suggested(labels, own, codes)]
        else:
            note = f"{cause} The thesaurus has no labels in it either, so nothing is suggested."
            found = [Suggestions((), code, (note,))] * len(places)
        answers.update(zip(places, found, strict=True))
    return [answers[place] for place in range(len(texts))]


def _suggested(
    annotator: Annotator, texts: Sequence[str], languages: Sequence[str], tag: str | None = None
) -> list[Suggestions]:
    """A `tag` with a region or a script chooses the labels to show."""
    answers = [Suggestions((), code, ("The text is empty.",)) for code in languages]
    if not (places := [place for place, text in enumerate(texts) if text.strip()]):
        return answers
    for code in set(languages):
        open_dictionary(annotator.session, code)
    found = annotator.annotate([texts[p] for p in places], [languages[p] for p in places])
    concepts, offsets = found.concepts.values.tolist(), found.concepts.offsets.tolist()
    for place, start, end in zip(places, offsets, offsets[1:], strict=False):
        results = []
        for at in range(start, end):
            concept = annotator.concept(concepts[at], tag or languages[place])
            matches = matches_of(found, at, texts[place])
            results.append(Suggestion(concept.uri, concept.label, score_of(found, at), matches))
        answers[place] = Suggestions(tuple(results), languages[place], ())
    return answers


def _detected(annotator: Annotator, text: str) -> str:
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
