"""How common words are in a language at large, according to the wordfreq package."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from skoscope.model.arrays import Scores

_LIST = "small"  # the words down to one in a million, which it has for all its languages
_SHARED_LISTS = {"bs": "sh", "hr": "sh", "sr": "sh", "nn": "nb", "no": "nb", "tl": "fil"}


def has_frequencies(language: str) -> bool:
    return _SHARED_LISTS.get(language, language) in _languages()


def word_frequencies(words: Sequence[str], language: str) -> Scores:
    """Each word's share of all running words. It is 0 for one that no list has."""
    from langcodes import Language
    from wordfreq import get_frequency_dict
    from wordfreq.preprocess import preprocess_text

    if not has_frequencies(language):  # wordfreq would take a neighbour's: Spanish for Basque
        return np.zeros(len(words))
    listed = get_frequency_dict(_SHARED_LISTS.get(language, language), _LIST)
    tag = Language.get(language)
    keys = (word if word.isascii() else preprocess_text(word, tag) for word in words)
    return np.fromiter((listed.get(key, 0.0) for key in keys), np.float64, len(words))


@cache
def _languages() -> frozenset[str]:
    from wordfreq import available_languages

    return frozenset(available_languages(_LIST))
