"""A small thesaurus matched with some model-written texts."""

from skoscope.indexing.advice.matched_corpus import MatchedCorpus
from skoscope.indexing.label_indexer import LabelIndexer
from tests.indexing.labelled import flat_thesaurus


def matched(concepts, texts, language="en"):
    thesaurus, hierarchy = flat_thesaurus(concepts, language)
    return MatchedCorpus.of(thesaurus, LabelIndexer.build(thesaurus, hierarchy, language), texts)


def phrase_at(corpus, words):
    """The phrase that some text has in just these words."""
    for phrase in range(len(corpus.phrases)):
        places = corpus.places_of_phrase(phrase)
        for document, start, end in zip(places.documents, places.starts, places.ends, strict=True):
            if corpus.texts[document][start:end] == words:
                return phrase
    raise LookupError(words)
