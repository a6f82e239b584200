"""Which language each document is read in."""

import re
from collections import Counter
from collections.abc import Sequence

import orjson
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.formats.languages import named_language
from skoscope.service.state.cache import derived
from skoscope.service.state.locks import Locks
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.cache import Parts
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.user_cache import user_cache

_WITHOUT_TAGS = ("en", "de", "fr", "es", "it", "nl", "pt", "fi", "sv")
"""The languages to choose from where no label of a thesaurus has a tag."""

_DICTIONARIES = "dictionaries"  # the folder in a cache
_TITLE = 200  # characters
_WORD = re.compile(r"[^\W\d_]{2,}")
_opening = Locks()


def stated_languages(metadata: pa.ChunkedArray) -> list[str]:
    """Each document's language according to its metadata, or ""."""
    if not pc.any(pc.match_substring(metadata, '"language"')).as_py():
        return [""] * len(metadata)
    records = map(orjson.loads, metadata.to_pylist())
    return [named_language(str(record.get("language") or "")) for record in records]


def open_dictionary(session: Session, language: str) -> None:
    """Take the lemmatiser's dictionary from a cache, which is far quicker than reading it.

    That is the user's cache, or the workspace's where the user has none.
    """
    from skoscope.indexing import dictionaries

    code = dictionaries.dictionary_code(language)

    def read() -> Parts:
        lemmas = dictionaries.dictionary(code)
        return dictionaries.PackedDictionary.of(lemmas, code).arrays if lemmas else {}

    with _opening[code]:
        if code in dictionaries.packed:
            return
        if shared := user_cache(dictionaries.packing_version()):
            arrays = shared.read(_DICTIONARIES, code)
            if not arrays and (arrays := read()):
                shared.write(_DICTIONARIES, code, arrays)
        else:
            arrays = session.disk_cache.parts(_DICTIONARIES, code, read) if session.lasting else {}
        if arrays:
            dictionaries.packed[code] = dictionaries.PackedDictionary(arrays)


def detected_language(texts: Sequence[str], revisions: Sequence[Revision]) -> str:
    """A title in words of the leading language is spared the loading of other dictionaries."""
    from skoscope.indexing.language import detect_language
    from skoscope.indexing.morphology import Morphology

    tagged = dict.fromkeys(code for r in revisions for code in r.thesaurus.languages)
    candidates = list(tagged) or _WITHOUT_TAGS
    if sum(map(len, texts)) <= _TITLE:
        words = _WORD.findall(" ".join(texts).lower())
        if all(map(Morphology(candidates[0]).knows, words)):
            return candidates[0]
    return detect_language(texts, candidates)


def usual_language(session: Session, revisions: Sequence[Revision], corpus: CorpusEntry) -> str:
    """For the documents that state no language, judged by the corpus's first batch."""
    sample = next(session.catalogue.batches(corpus.file, ["text", "metadata"]))
    stated = stated_languages(sample["metadata"])
    if all(stated):
        return Counter(stated).most_common(1)[0][0]
    silent = sample["text"].filter([not code for code in stated])
    return detected_language(silent.to_pylist(), revisions)


def has_labels(revision: Revision, language: str) -> bool:
    """A label without a tag counts in every language."""
    tags = _tags(revision)
    return language in tags or "" in tags


@derived
def _tags(revision: Revision) -> set[str]:
    return set(revision.thesaurus.labels["language"].unique().to_pylist())
