"""The words that a thesaurus's synonyms exchange, as "renal" and "kidney" in many labels."""

import numpy as np

from skoscope.indexing.terminology.label_words import NONE, LabelWords, significant
from skoscope.model.arrays import Counts, Indexes, Rows, majors, minors, pair_keys, run_starts

_LARGEST_GROUP = 8  # words that take one place in a concept's labels


def substitutions(words: LabelWords, phrases: Indexes) -> tuple[Indexes, Indexes, Counts]:
    """The labels that phrases become when one word is exchanged.

    Gives places among the phrases, concepts, and how many other concepts exchange those words.
    """
    exchanges, concepts = _exchanges(words)
    distinct, numbers, support = np.unique(exchanges, return_inverse=True, return_counts=True)
    by_word = Rows.from_pairs(majors(distinct), np.arange(len(distinct)), len(words.vocabulary))
    tokens = words.phrase_tokens.take(phrases)
    options = by_word.take(words.corpus.phrases.tokens.lemmas[tokens.values])
    places, chosen = tokens.owners[options.owners], distinct[options.values]
    change = words.word_codes[minors(chosen)] - words.word_codes[majors(chosen)]
    labels = words.label_with(words.phrase_keys[phrases[places]] + change)
    found = words.concepts[labels]
    own = np.isin(pair_keys(options.values, found), pair_keys(numbers, concepts))
    others = support[options.values] - own
    kept = (labels != NONE) & (others > 0)
    return places[kept], found[kept], others[kept]


def _exchanges(words: LabelWords) -> tuple[Indexes, Indexes]:
    """Each pair of lemmas with each concept that has two labels which differ in just them."""
    tokens = words.tokens.take(significant(words.tokens))
    concepts = words.concepts[tokens.documents]
    rest = words.keys[tokens.documents] - words.word_codes[tokens.lemmas]
    order = np.lexsort((tokens.lemmas, rest, concepts))
    concepts, lemmas = concepts[order], tokens.lemmas[order]
    opens = run_starts(concepts) | run_starts(rest[order])
    once = opens | run_starts(lemmas)
    groups = Rows(np.append(np.flatnonzero(opens[once]), once.sum()), lemmas[once])
    first = np.flatnonzero(groups.lengths[groups.owners] <= _LARGEST_GROUP)
    second = groups.take(groups.owners[first])
    first = first[second.owners]
    differ = groups.values[first] != second.values
    keys = pair_keys(groups.values[first], second.values)[differ]
    concepts = concepts[once][first][differ]
    order = np.lexsort((concepts, keys))
    order = order[run_starts(keys[order]) | run_starts(concepts[order])]
    return keys[order], concepts[order]
