"""The language of a new label, by its letters. Dictionaries lack most new compounds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log

_LENGTHS = (2, 3, 4)
_SAMPLED_LABELS = 3_000
_SHARED = 0.1
"""The part of a language's letter sequences that is taken to be like those of all languages."""
_LEAD = 6.0
"""The log odds that the first language starts with."""


class LabelLanguages:
    """Naive Bayes over letter sequences, learnt from the labels that each language has."""

    def __init__(self, labels: Mapping[str, Sequence[str]]) -> None:
        self._shares: dict[str, dict[str, float]] = {}
        for language, texts in labels.items():
            sample = texts[:: len(texts) // _SAMPLED_LABELS + 1]
            counts = Counter(each for text in sample for each in _sequences(text))
            total = counts.total()
            self._shares[language] = {each: count / total for each, count in counts.items()}

    def of(self, label: str) -> str:
        """The first language, unless the label is clearly more like the labels of another."""
        odds = dict.fromkeys(self._shares, 0.0)
        odds[next(iter(odds))] = _LEAD
        for sequence in _sequences(label):
            shares = [known.get(sequence, 0.0) for known in self._shares.values()]
            if overall := sum(shares) / len(shares):
                for language, share in zip(self._shares, shares, strict=True):
                    odds[language] += log((1 - _SHARED) * share + _SHARED * overall)
        return max(odds, key=odds.__getitem__)


def _sequences(text: str) -> list[str]:
    text = f" {text.lower()} "
    return [text[at : at + length] for length in _LENGTHS for at in range(len(text) - length + 1)]
