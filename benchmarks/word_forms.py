"""An audit of one language: a label must match its own inflections, and no unrelated word.

The words are drawn from the lemmatiser's dictionary, which also says which of them are related.
"""

import random
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from skoscope.indexing.label_index import LabelIndex
from skoscope.indexing.lexicon import Lexicon
from skoscope.indexing.matching import Fidelity
from skoscope.indexing.morphology import Morphology
from skoscope.indexing.selection import find_matches
from skoscope.indexing.tokens import tokenise
from skoscope.model.thesaurus import Thesaurus

Pair = tuple[str, str]
"""A label and a text."""


@dataclass(frozen=True)
class Trial:
    count: int
    faults: list[Pair]


def audit(language: str, lemmas: Mapping[str, str], size: int, seed: int = 0) -> dict[str, Trial]:
    draw, morphology = random.Random(seed), Morphology(language)
    forms = list(lemmas)
    drawn = [(lemmas[form], form) for form in draw.sample(forms, min(len(forms), 20 * size))]
    plain = [
        pair
        for pair in drawn
        if all(len(w) > 2 and w.lower() not in morphology.stop_words for w in pair)
        and not any(word.isupper() for word in pair)
    ]
    lengths = np.diff(tokenise([" ".join(pair) for pair in plain], language=language).offsets)
    plain = [pair for pair, words in zip(plain, lengths, strict=True) if words == 2]
    own = [pair for pair in plain if pair[0].lower() != pair[1].lower()][:size]
    labels, texts = list(dict(own)), [form for _, form in plain]

    def readings(word: str) -> set[str]:
        written = word, word.lower(), word.capitalize()
        near = {word, *(lemmas.get(each, each) for each in written)}
        near |= {lemmas.get(each, each) for each in near}
        return set(morphology.speller.keys(each.lower() for each in near))

    found = _matches(language, labels, texts)
    # Words that the dictionary lacks: two of its words joined, the second as short as it has them.
    heads = sorted(own, key=lambda pair: len(pair[0]))
    joined = [
        (first, first + head.lower(), first + form.lower())
        for first, (head, form) in zip(labels, heads, strict=False)
        if len(head) > 3 and not morphology.knows((first + head).lower())
    ]
    parts = [(whole, first) for first, whole, _ in joined]
    trials = {
        "missed inflections": _missed(language, own),
        "unrelated words matched": Trial(
            len(texts), sorted(pair for pair in found if not readings(pair[0]) & readings(pair[1]))
        ),
        "first parts matched": Trial(len(parts), sorted(set(parts) & _pairs(language, parts))),
    }
    if morphology.forms_compounds:
        inflected = [(whole, form) for _, whole, form in joined]
        trials["missed inflections of new compounds"] = _missed(language, inflected)
    return trials


def _missed(language: str, pairs: list[Pair]) -> Trial:
    return Trial(len(pairs), sorted(set(pairs) - _pairs(language, pairs)))


def _pairs(language: str, pairs: list[Pair]) -> set[Pair]:
    return _matches(language, list(dict(pairs)), [text for _, text in pairs])


def _matches(language: str, labels: list[str], texts: list[str]) -> set[Pair]:
    """Those of whole words. Each text stands within a sentence."""
    if not labels:
        return set()
    index = LabelIndex.build(_thesaurus(labels, language), language)
    lexicon = Lexicon(language, index.words, index.patterns.uses(len(index.words)))
    words = lexicon.read([f"1 {text}" for text in texts])
    found = find_matches(words, index.patterns, index.trie, index.bags)
    found = found.take(found.fidelity <= Fidelity.LEMMA)
    return {(labels[c], texts[d]) for c, d in zip(found.concepts, found.documents, strict=True)}


def _thesaurus(labels: list[str], language: str) -> Thesaurus:
    count = len(labels)
    concepts = pa.table({"uri": [f"urn:{n}" for n in range(count)], "assignable": [True] * count})
    rows = {
        "concept": np.arange(count, dtype=np.int32),
        "kind": np.zeros(count, np.int8),
        "text": labels,
        "language": [language] * count,
    }
    numbers, texts = pa.array([], pa.int32()), pa.array([], pa.string())
    none = pa.table(dict.fromkeys(["concept", "target"], numbers))
    rules = pa.table({"concept": numbers, **dict.fromkeys(["kind", "text", "language"], texts)})
    return Thesaurus(concepts, pa.table(rows), *[none] * 7, rules)
