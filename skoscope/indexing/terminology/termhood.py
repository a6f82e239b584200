"""How much each phrase looks like a term, and how much like the subject of a document."""

import numpy as np

from skoscope.indexing.noun_table import CAPITALISED_NOUNS
from skoscope.indexing.terminology import phrase_features
from skoscope.indexing.terminology.label_words import LabelWords
from skoscope.indexing.terminology.logistic import BIAS, Features, logits
from skoscope.model.arrays import Scores

_PRECISION = 10.0
_PRIOR = {
    BIAS: -4.5,
    "documents": 0.5,
    "alone": 1.5,
    "word after": -1.0,
    "usual word before": -2.0,
    "usual word after": -2.0,
    "hyphen before": -2.0,
    "hyphen after": -1.0,
    "stop words": -2.0,
    "scholarly": -2.0,
    "rarest": 0.2,
    "of first word": 0.2,
    "topical": 1.5,
}
"""What holds for any thesaurus. It decides where the corpus has few labels to learn from."""
_TYPICAL_LABEL, _ITS_WEIGHT = -1.0, 10  # the log odds that the prior expects; examples

_CEILING = 2.5  # to be more like a label than labels are means little

_ABOUTNESS = {
    "repeats": 0.45,
    "opening": 0.3,
    "letters": 0.15,
    "rarest": 0.12,
    "commonest": 0.1,
    "last keyness": 0.08,
    "topical": 0.08,
    "alone": 0.08,
    "word before": -0.1,
    "word after": -0.08,
}
"""For each standard deviation, the log odds that cataloguers assign a label that a text has."""
_FARTHEST = 2.0  # standard deviations
_ABOUT = 0.5
_EVERYDAY = 1.5e-6  # of all running words
_PER_FREQUENCY, _PER_LABEL = 0.5, 0.5
_DOUBTFUL_NAME, _STOCK_PHRASE, _UNFOCUSED = 2.5, 2.0, 0.8
_THIN = 9.0  # divided by a phrase's documents


def features_of(words: LabelWords, topics: Scores) -> Features:
    phrases = words.corpus.phrases
    return (
        phrase_features.counted(phrases)
        | phrase_features.bounded(phrases)
        | phrase_features.spelt(words)
        | phrase_features.in_labels(words)
        | phrase_features.topical(phrases, topics)
        | phrase_features.records(words, words.examples | words.unlabelled, words.examples)
    )


def termhood(words: LabelWords, features: Features) -> Scores:
    """The log odds that a phrase like this one is a label, less those of a typical label.

    The examples are the narrowest concepts: a thesaurus seldom lacks one like "Economy".
    """
    wanted = words.examples & (words.corpus.hierarchy.hyponyms[words.phrase_concepts] == 0)
    single = features["one word"] - 0.5
    apart: Features = {f"{name}, if one word": single * each for name, each in features.items()}
    found = logits(features | apart, wanted | words.unlabelled, wanted, _PRIOR, _PRECISION)
    found -= np.median(np.append(found[wanted], [_TYPICAL_LABEL] * _ITS_WEIGHT))
    return np.asarray(-np.logaddexp(-found, -_CEILING))


def warrant(words: LabelWords, features: Features) -> Scores:
    """What to add to a term's log odds: do enough documents treat it as a subject of its own?"""
    usual = words.examples if words.examples.sum() >= _ITS_WEIGHT else words.unlabelled
    found = -_THIN / words.corpus.phrases.documents.lengths - _vagueness(words, features)
    for name, weight in _ABOUTNESS.items():
        values = features[name] - features[name][usual].mean()
        found += (
            _ABOUT * weight * np.clip(values / (values[usual].std() + 0.05), -_FARTHEST, _FARTHEST)
        )
    return np.asarray(found)


def _vagueness(words: LabelWords, features: Features) -> Scores:
    """One word is too vague if it is everyday, heads many labels or goes with any topic: "Areas".

    A name may be common, but not be a surname, an adjective, or an ordinary word with a capital.
    """
    everyday = np.maximum(features["general frequency"] - np.log(_EVERYDAY), 0)
    vague = _PER_FREQUENCY * everyday + _PER_LABEL * features["labels ending in it"]
    focus = np.sort(features["topical"][words.examples])
    if len(focus) >= _ITS_WEIGHT:
        vague += _UNFOCUSED * (0.5 - np.searchsorted(focus, features["topical"]) / len(focus))
    if words.corpus.language not in CAPITALISED_NOUNS:
        is_name = (features["last capitalised"] > 0.8) & (features["last capitals"] < 0.5)
        is_part = np.maximum(features["name before"], features["word after"]) > 0.5
        vague = np.where(is_name, _DOUBTFUL_NAME * (is_part | features["common word"]), vague)
    return np.asarray(vague * features["one word"] + _STOCK_PHRASE * features["all scholarly"])
