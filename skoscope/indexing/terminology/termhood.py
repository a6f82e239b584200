"""How much each phrase looks like a term, learnt from the phrases that are labels already."""

import numpy as np

from skoscope.indexing.terminology import phrase_features
from skoscope.indexing.terminology.label_words import LabelWords
from skoscope.indexing.terminology.logistic import BIAS, Features, logits
from skoscope.model.arrays import Flags, Scores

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


def specific_examples(words: LabelWords) -> Flags:
    """What a thesaurus lacks is like its narrowest concepts, and not like "Economy"."""
    return np.asarray(
        words.examples & (words.corpus.hierarchy.hyponyms[words.phrase_concepts] == 0)
    )


def termhood(words: LabelWords, topics: Scores) -> Scores:
    """For each phrase, the log odds that one like it is a label."""
    phrases, wanted = words.corpus.phrases, specific_examples(words)
    features = (
        phrase_features.counted(phrases)
        | phrase_features.bounded(phrases)
        | phrase_features.spelt(words)
        | phrase_features.in_labels(words)
        | phrase_features.topical(phrases, topics)
        | phrase_features.records(words, words.examples | words.unlabelled, words.examples)
    )
    single = features["one word"] - 0.5
    apart: Features = {f"{name}, if one word": single * each for name, each in features.items()}
    return logits(features | apart, wanted | words.unlabelled, wanted, _PRIOR, _PRECISION)
