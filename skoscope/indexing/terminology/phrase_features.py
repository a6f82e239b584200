"""What tells a term from any other phrase. No feature knows whether the phrase is a label."""

from bisect import bisect
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from skoscope.indexing.advice.phrases import Phrases
from skoscope.indexing.dictionaries import dictionary, dictionary_code
from skoscope.indexing.morphology import Morphology
from skoscope.indexing.scholarly_words import scholarly_words
from skoscope.indexing.terminology.label_words import NONE, LabelWords
from skoscope.indexing.terminology.logistic import Features
from skoscope.indexing.tokens import Gap
from skoscope.indexing.word_frequencies import word_frequencies
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, majors, owners, pair_keys

_RAREST = 2e-7  # what a word that no list has is taken to be
_OPENING = 15  # words
_TOPICS = 64
_PRIOR = 2.0  # phrases


def counted(phrases: Phrases) -> Features:
    """How often it occurs, and how firmly its words hold together."""
    tokens, each = phrases.tokens, phrases.occurrences
    first = phrases.first_tokens[phrases.offsets[:-1]]
    uses, spread = np.bincount(tokens.lemmas), phrases.documents.lengths
    return {
        "documents": np.log(spread),
        "repeats": np.log(phrases.counts / spread),
        "one word": phrases.words == 1,
        "words": phrases.words,
        "letters": np.log(phrases.shares(each.ends - each.starts)),
        "opening": phrases.shares(each.positions < _OPENING),
        "of first word": np.log(phrases.counts / uses[tokens.lemmas[first]]),
        "of last word": np.log(phrases.counts / uses[tokens.lemmas[first + phrases.words - 1]]),
    }


def neighbours(phrases: Phrases) -> Iterator[tuple[str, Indexes, Flags, Flags]]:
    """For each side and occurrence: the next token, whether it adjoins, and whether by a hyphen."""
    tokens, first = phrases.tokens, phrases.first_tokens
    after = first + phrases.occurrences.words
    gaps, hyphenated = np.append(tokens.gaps, Gap.PARAGRAPH), np.append(tokens.hyphenated, False)
    yield "before", first - 1, gaps[first] == Gap.SPACE, hyphenated[first]
    yield "after", after % len(tokens.gaps), gaps[after] == Gap.SPACE, hyphenated[after]


def bounded(phrases: Phrases) -> Features:
    """Whether it stands by itself, and in how many ways it goes on."""
    tokens, phrase = phrases.tokens, owners(phrases.offsets)
    found, alone = Features(), np.ones(len(phrase), np.bool_)
    for side, rows, adjoins, hyphen in neighbours(phrases):
        goes_on = adjoins & ~tokens.stop[rows]
        alone &= ~goes_on
        keys, counts = np.unique(
            pair_keys(phrase, tokens.lemmas[rows])[goes_on], return_counts=True
        )
        share, usual = counts / phrases.counts[majors(keys)], np.zeros(len(phrases))
        np.maximum.at(usual, majors(keys), share * (counts > 1))
        found |= {
            f"punctuation {side}": phrases.shares(~adjoins),
            f"word {side}": phrases.shares(goes_on),
            f"name {side}": phrases.shares(
                goes_on & (tokens.capitalised & tokens.shows_case)[rows]
            ),
            f"hyphen {side}": phrases.shares(hyphen),
            f"number {side}": phrases.shares(goes_on & ~tokens.content[rows]),
            f"usual word {side}": usual,
            f"entropy {side}": np.bincount(majors(keys), -share * np.log(share), len(phrases)),
        }
    found["alone"] = phrases.shares(alone)
    found["times alone"] = np.log1p(found["alone"] * phrases.counts)
    return found


def spelt(words: LabelWords) -> Features:
    """Its capitals and inflections, and how rare its words are in the language at large."""
    phrases, language = words.corpus.phrases, words.corpus.language
    tokens, first = phrases.tokens, phrases.first_tokens
    last, rows = first + phrases.occurrences.words - 1, words.phrase_tokens
    starts, ends = rows.offsets[:-1], rows.offsets[1:] - 1
    vocabulary = words.vocabulary[: len(phrases.vocabulary)]
    general = word_frequencies(vocabulary, language)
    rarity = -np.log(np.maximum(general[tokens.spellings], general[tokens.lemmas]) + _RAREST)
    keyness = rarity + np.log(np.bincount(tokens.lemmas)[tokens.lemmas] / len(rarity))
    morphology, lemmas = Morphology(language), tokens.lemmas[rows.values]
    stock = set(morphology.lemmas(scholarly_words(language)))
    distinct, places = np.unique(lemmas, return_inverse=True)
    known = np.array([morphology.knows(vocabulary[lemma]) for lemma in distinct.tolist()])[places]
    entries = dictionary(dictionary_code(language))
    small = np.array([entries.get(vocabulary[n], "").islower() for n in distinct.tolist()])[places]
    scholarly = np.array([word in stock for word in vocabulary])[lemmas]
    forms = Rows.from_keys(pair_keys(tokens.lemmas, tokens.spellings), len(vocabulary))
    in_all_forms = np.bincount(forms.owners, general[forms.values], len(vocabulary))
    found = {
        "general frequency": np.log(in_all_forms[lemmas[ends]] + _RAREST),
        "rarest": np.maximum.reduceat(rarity[rows.values], starts),
        "commonest": np.minimum.reduceat(rarity[rows.values], starts),
        "stop words": np.add.reduceat(tokens.stop[rows.values], starts, dtype=float),
        "scholarly": np.logical_or.reduceat(scholarly, starts),
        "all scholarly": np.logical_and.reduceat(scholarly, starts),
        "common word": small[ends],
        "in dictionary": np.logical_and.reduceat(known, starts),
        "hyphen within": phrases.shares(tokens.hyphenated[last] & (last > first)),
    }
    for which, token, word in ("first", first, starts), ("last", last, ends):
        shown = tokens.shows_case[token]
        large = phrases.shares(shown & tokens.capitalised[token])
        found |= {
            f"{which} rarity": rarity[rows.values[word]],
            f"{which} keyness": keyness[rows.values[word]],
            f"{which} capitalised": large / (phrases.shares(shown) + 0.01),
            f"{which} capitals": phrases.shares(tokens.capitals[token]),
            f"{which} inflected": phrases.shares(tokens.spellings[token] != tokens.lemmas[token]),
            f"{which} letters": np.log(phrases.shares((tokens.ends - tokens.starts)[token])),
        }
    return found


def in_labels(words: LabelWords) -> Features:
    """What the labels of other concepts make of its words."""
    rows, own = words.phrase_tokens, words.phrase_concepts
    lemmas = words.corpus.phrases.tokens.lemmas[rows.values]
    starts, ends = rows.offsets[:-1], rows.offsets[1:] - 1
    every, heads = np.arange(len(words.tokens.lemmas)), words.heads[words.heads != NONE]
    anywhere = np.log1p(words.others_with(every, lemmas, own[rows.owners]))
    as_head = np.log1p(words.others_with(heads, lemmas, own[rows.owners]))
    found, several = {"least in labels": np.minimum.reduceat(anywhere, starts)}, ends > starts
    found["labels ending in it"] = as_head[ends]
    if Morphology(words.corpus.language).forms_compounds:
        found["labels ending in it"] = np.log1p(_compounds_with(words, lemmas[ends]))
    for which, word in ("first", starts), ("last", ends):
        code = words.codes(rows.values[word])
        found |= {f"{which} in labels": anywhere[word], f"{which} as head": as_head[word]}
        for name, keys in ("is", code), ("dropped is", words.phrase_keys - code):
            concepts = np.append(words.concepts, NONE)[words.label_with(keys)]
            found[f"{which} {name} label"] = several & (concepts != NONE) & (concepts != own)
    return found


def _compounds_with(words: LabelWords, lemmas: Indexes) -> Indexes:
    """For each lemma, how many longer main words of labels end in it."""
    heads = np.unique(words.tokens.lemmas[words.heads[words.heads != NONE]])
    backwards = sorted(words.vocabulary[head][::-1] for head in heads.tolist())
    ends = [words.vocabulary[lemma][::-1] for lemma in lemmas.tolist()]
    return np.array(
        [bisect(backwards, end + "\U0010ffff") - bisect(backwards, end) for end in ends]
    )


def records(words: LabelWords, known: Flags, wanted: Flags) -> Features:
    """How often the other known phrases with its words, endings or neighbours are wanted."""
    phrases, rows = words.corpus.phrases, words.phrase_tokens
    tokens, every = phrases.tokens, np.arange(len(phrases))
    base, several = (wanted.sum() + 1) / (known.sum() + 2), phrases.words > 1

    def record(phrase: Indexes, values: Indexes) -> Scores:
        """Values count apart for single words and for longer phrases."""
        values = 2 * values.astype(np.int64) + several[phrase]
        good, seen = (np.bincount(values, f[phrase])[values] - f[phrase] for f in (wanted, known))
        return np.asarray(np.log((good + _PRIOR) / (seen * base + _PRIOR)))

    endings = {
        length: np.unique([word[-length:] for word in words.vocabulary], return_inverse=True)[1]
        for length in (2, 3, 5)
    }
    found = Features()
    for which, word in ("first", rows.offsets[:-1]), ("last", rows.offsets[1:] - 1):
        lemmas, spellings = (each[rows.values[word]] for each in (tokens.lemmas, tokens.spellings))
        found[f"{which} word's record"] = record(every, lemmas)
        found[f"{which} inflection's record"] = record(every, endings[2][spellings])
        for length, ending in endings.items():
            found[f"{which} {length} letters' record"] = record(every, ending[lemmas])
    for side, next_rows, adjoins, _ in neighbours(phrases):
        keys = pair_keys(owners(phrases.offsets), tokens.spellings[next_rows] * adjoins)
        met = Rows.from_keys(keys, len(phrases))
        found[f"record {side}"] = np.bincount(met.owners, record(met.owners, met.values)) / (
            met.lengths + 1
        )
    return found


def document_topics(phrases: Phrases) -> Scores:
    """A unit vector for each document, by latent semantic analysis of its recurring words."""
    tokens, count = phrases.tokens, len(phrases.texts)
    rows = Rows.from_keys(pair_keys(tokens.documents, tokens.lemmas)[tokens.content], count)
    spread = np.bincount(rows.values, minlength=1)
    weights = (np.log(count / np.maximum(spread, 1)) * (spread > 1))[rows.values]
    weights /= np.sqrt(np.bincount(rows.owners, weights**2) + 1e-9)[rows.owners]
    matrix = csr_array((weights.astype("f"), rows.values, rows.offsets), (count, len(spread)))
    topics = np.random.default_rng(0).normal(size=(count, min(_TOPICS, count))).astype("f")
    for _ in range(3):
        topics = np.linalg.qr(matrix @ (matrix.T @ topics))[0]
    return unit(topics - topics.mean(axis=0))


def topic_sums(documents: Rows, topics: Scores) -> Scores:
    ones = np.ones(len(documents.values), np.float32)
    matrix = csr_array((ones, documents.values, documents.offsets), (len(documents), len(topics)))
    return np.asarray(matrix @ topics)


def topical(phrases: Phrases, topics: Scores) -> Features:
    """The mean likeness of two of its documents."""
    spread = phrases.documents.lengths
    squares = np.square(topic_sums(phrases.documents, topics)).sum(axis=1)
    return {"topical": (squares - spread) / (spread * (spread - 1.0))}


def unit(vectors: Scores) -> Scores:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))
