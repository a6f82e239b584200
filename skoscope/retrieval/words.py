"""Full-text ranking, which tantivy does."""

import math
import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import tantivy

from skoscope.model.korean import nouns_in
from skoscope.model.orthography import comparable, elisions, joined_endings, standard
from skoscope.retrieval.postings import Scored

_STEMMERS = {
    "ar": "arabic", "da": "danish", "de": "german", "el": "greek", "en": "english",
    "es": "spanish", "fi": "finnish", "fr": "french", "hu": "hungarian", "it": "italian",
    "nb": "norwegian", "nl": "dutch", "no": "norwegian", "pt": "portuguese", "ro": "romanian",
    "ru": "russian", "sv": "swedish", "ta": "tamil", "tr": "turkish",
}  # fmt: skip
_KATAKANA = r"\p{Katakana}ーｰﾞﾟ"
_WORD = (
    rf"[\p{{Han}}\p{{Hiragana}}]\p{{M}}*|[{_KATAKANA}][{_KATAKANA}\p{{M}}]*"
    rf"|[\p{{L}}\p{{N}}\p{{M}}\x{{ad}}\x{{200c}}--\p{{Han}}\p{{Hiragana}}{_KATAKANA}]+"
)
_KOREAN_WORD = re.compile(r"\b\w*[가-힣]\b")
_LONGEST_WORD = 100  # bytes
_SEARCHED_FOR_MARKS = 100_000  # characters

split = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.regex(_WORD)).build().analyze
"""A text's words as the index sees them. Each Chinese character or hiragana is one."""


def rarity(having: int, documents: int) -> float:
    """BM25's inverse document frequency."""
    return math.log1p((documents - having + 0.5) / (having + 0.5))


def query_words(text: str, language: str) -> list[str]:
    """In small letters, without elided words and the endings that follow an apostrophe."""
    text = standard(text, language)
    if elided := elisions(language):
        text = re.sub(rf"\b\w+{elided.pattern}", " ", text)
    if endings := joined_endings(language):
        text = endings.sub(" ", text)
    return split(text)


def _normalised(text: str, language: str) -> str:
    """Letters as the label indexer compares them. A Korean word is followed by its nouns."""
    text = comparable(standard(text, language), language)
    if language == "ko":
        return _KOREAN_WORD.sub(lambda word: _with_nouns(word[0]), text)
    return text


@lru_cache(100_000)
def _with_nouns(word: str) -> str:
    return " ".join([word, *nouns_in(word)])


def _stems(text: str, language: str) -> list[str]:
    return analyser(language).analyze(_normalised(text, language))


def _stem(word: str, language: str) -> str:
    """Of a Korean word the shortest noun, which all its forms have."""
    stems = _stems(word, language) or [""]
    return stems[-1] if language == "ko" else stems[0]


@cache
def analyser(language: str) -> tantivy.TextAnalyzer:
    """From a normalised text to its stems, without accents."""
    steps = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.regex(_WORD))
    steps = steps.filter(tantivy.Filter.remove_long(_LONGEST_WORD))
    if language in _STEMMERS:
        steps = steps.filter(tantivy.Filter.stemmer(_STEMMERS[language]))
    return steps.filter(tantivy.Filter.ascii_fold()).build()


def places_of(words: Collection[str], text: str, language: str) -> list[tuple[int, int]]:
    """Where the words stand in the text's first part, in any of their forms."""
    if not (stems := {_stem(word, language) for word in split(" ".join(words))} - {""}):
        return []
    found, places, end = split(text[:_SEARCHED_FOR_MARKS]), [], 0
    forms = {form for form in set(found) if not stems.isdisjoint(_stems(form, language))}
    for form in found:
        end = text.index(form, end) + len(form)
        if form in forms:
            places.append((end - len(form), end))
    return places


def write_words(folder: Path, texts: Iterable[str], language: str) -> None:
    fields = tantivy.SchemaBuilder()
    fields.add_text_field("text", tokenizer_name="stems", index_option="freq")
    fields.add_integer_field("number", fast=True)
    index = tantivy.Index(fields.build(), str(folder))
    index.register_tokenizer("stems", analyser(language))
    writer = index.writer()
    for number, text in enumerate(texts):
        document = tantivy.Document()
        document.add_text("text", _normalised(text, language))
        document.add_integer("number", number)
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()


class WordIndex:
    """The words of one corpus."""

    def __init__(self, folder: Path, language: str) -> None:
        index = tantivy.Index.open(str(folder))
        index.config_reader("manual")
        self._schema, self._searcher = index.schema, index.searcher()
        self._language = language

    def having(self, word: str) -> int:
        return self._searcher.doc_freq("text", _stem(word, self._language))

    def frequencies(self, word: str) -> Scored:
        """The documents with any form of one word, and BM25's term frequency in each."""
        searcher = self._searcher
        if not (having := self.having(word)):
            return Scored(np.zeros(0, np.int32), np.zeros(0))
        query = tantivy.Query.term_query(self._schema, "text", _stem(word, self._language), "freq")
        scores, addresses = zip(*searcher.search(query, having, count=False).hits, strict=True)
        documents = np.array(searcher.fast_field_values("number", list(addresses)), np.int32)
        found = Scored(documents, np.array(scores) / rarity(having, searcher.num_docs))
        return found.at(np.argsort(documents))
