"""A query as concepts and words, from a text, a list of concepts or a document."""

import re
import unicodedata
from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc

from skoscope.errors import AmbiguousError, InputError, LimitError, NotFoundError
from skoscope.loaders.formats.languages import named_language
from skoscope.model.annotations import Annotations
from skoscope.model.arrays import Rows
from skoscope.model.messages import with_options
from skoscope.model.thesaurus import Concept, column
from skoscope.model.wording import listed
from skoscope.service.indexing.annotator import Annotator
from skoscope.service.indexing.label_indexers import label_indexer
from skoscope.service.indexing.languages import detected_language, has_labels
from skoscope.service.indexing.options import IndexingOptions
from skoscope.service.search.collection import Collection
from skoscope.service.search.options import WORDS, SearchOptions
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision

MAX_QUERY = 100_000
"""Characters."""

_CLITIC = re.compile(r"['\u2019]s\b|\b[dl]['\u2019]", re.IGNORECASE)  # moon's, l'eau


@dataclass
class Query:
    language: str
    concepts: dict[int, tuple[int, float]] = field(default_factory=dict)
    """Each one's occurrences and score."""
    words: list[str] = field(default_factory=list)
    """Those that match no concept, without stop words."""
    example: int | None = None
    """The document that others are to be like, if it is in the collection."""


def read_query(collection: Collection, text: str, options: SearchOptions) -> Query:
    if len(text) > MAX_QUERY:
        raise LimitError(f"The query has more than {MAX_QUERY:,} characters. Shorten it.")
    text = unicodedata.normalize("NFC", text.encode(errors="replace").decode()).strip()
    if not (text or options.concepts or options.like is not None):
        raise InputError(
            "The query is empty. " + with_options("Give some words, {concepts} or {like}.")
        )
    query = _from_text(collection, text, options)
    names = options.concepts
    for name in [names] if isinstance(names, str | Concept) else names:
        query.concepts.setdefault(collection.revision.names.find(name), (1, 1.0))
    if options.like is not None:
        _add_example(collection, query, str(options.like))
    return query


def words_of(text: str, language: str) -> list[str]:
    """The distinct words in lower case, without stop words."""
    from skoscope.indexing.morphology import stop_words
    from skoscope.retrieval.words import query_words

    stop = stop_words(language)
    words = query_words(_CLITIC.sub(" ", text), language)
    return [word for word in dict.fromkeys(words) if word not in stop]


def _from_text(collection: Collection, text: str, options: SearchOptions) -> Query:
    """In the corpus's language, unless another leaves less of the text without a concept."""
    session, revision = collection.session, collection.revision
    language = named_language(options.language or "") or collection.languages[0]
    if options.match == WORDS:
        return Query(language, words=words_of(text, language))
    if options.language:
        Annotator(session, [revision], IndexingOptions()).required(options.language)
    if not text:
        return Query(language)
    if query := _as_label(revision, text, language, only=bool(options.language)):
        return query
    query = _indexed(collection, text, language)
    if options.language or not query.words:
        return query
    if (detected := detected_language([text], [revision])) == language:
        return query
    other = _indexed(collection, text, detected)
    better = other.concepts and len("".join(other.words)) < len("".join(query.words))
    return other if better else query


def _as_label(revision: Revision, text: str, language: str, only: bool) -> Query | None:
    """A text that is a whole label needs no indexer. Of homonyms, the best kind of label counts."""
    numbers, rows, concepts, kinds, languages = _whole_labels(revision)
    if (number := numbers.get(" ".join(text.lower().split()))) is None:
        return None
    found = [
        ((languages[row] not in (language, ""), kinds[row]), row) for row in rows[number].tolist()
    ]
    best, first = min(found)
    if only and best[0]:
        return None
    senses = {concepts[row]: (1, 1.0) for rank, row in found if rank == best}
    return Query(languages[first] or language, senses)


@derived
def _whole_labels(
    revision: Revision,
) -> tuple[dict[str, int], Rows, list[int], list[int], list[str]]:
    labels = revision.thesaurus.labels
    coded = pc.utf8_lower(labels["text"].combine_chunks()).dictionary_encode()
    texts = coded.dictionary.to_pylist()
    rows = Rows.from_pairs(coded.indices.to_numpy(), np.arange(len(labels)), len(texts))
    concepts, kinds = (column(labels, name).tolist() for name in ("concept", "kind"))
    numbers = dict(zip(texts, range(len(texts)), strict=True))
    return numbers, rows, concepts, kinds, labels["language"].to_pylist()


def _indexed(collection: Collection, text: str, language: str) -> Query:
    if not has_labels(collection.revision, language):
        return Query(language, words=words_of(text, language))
    found = label_indexer(collection.session, collection.revision, language).annotate([text])
    rest = list(text)
    if found.spans:
        for start, end in zip(found.spans.starts.tolist(), found.spans.ends.tolist(), strict=True):
            rest[start:end] = " " * (end - start)
    concepts = {concept: (count, 1.0) for concept, (count, _) in _concepts_of(found).items()}
    return Query(language, concepts, words_of("".join(rest), language))


def _concepts_of(found: Annotations) -> dict[int, tuple[int, float]]:
    values = zip(found.occurrences.tolist(), found.scores.tolist(), strict=True)
    return dict(zip(found.concepts.values.tolist(), values, strict=True))


def _add_example(collection: Collection, query: Query, name: str) -> None:
    source, corpus = collection, name.partition("/")[0]
    found = _documents_named(collection, name)
    others = collection.session.catalogue.corpora().keys() - {s.corpus.name for s in source.sets}
    if not found and corpus in others:
        source = collection.of_corpus(corpus)
        found = _documents_named(source, name)
    if not found:
        example = source.tables[0]["id"][0].as_py()
        raise NotFoundError(f'There is no document "{name}". Name one by its id, like "{example}".')
    if len(found) > 1:
        full = [f"{source.sets[source.place(number)[0]].corpus.name}/{name}" for number in found]
        raise AmbiguousError(f'Several corpora have "{name}". Write {listed(full, last="or")}.')
    query.concepts = _concepts_of(source.annotations.take(np.array(found))) | query.concepts
    query.example = found[0] if source is collection else None


def _documents_named(collection: Collection, name: str) -> list[int]:
    found = []
    for each, table, first in zip(
        collection.sets, collection.tables, collection.firsts, strict=False
    ):
        spellings = dict.fromkeys([name, name.removeprefix(f"{each.corpus.name}/")])
        rows = (pc.index(table["id"], spelling).as_py() for spelling in spellings)
        found += [first + row for row in rows if row >= 0][:1]
    return found
