"""The abbreviations that texts introduce in brackets: "growth hormone (GH)"."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from skoscope.indexing.advice.matched_corpus import MatchedCorpus
from skoscope.indexing.advice.phrases import is_literal, quoted
from skoscope.indexing.morphology import stop_words
from skoscope.indexing.terminology.label_words import NONE, LabelWords, significant
from skoscope.indexing.wordings import NO_LABEL, Variant
from skoscope.model.arrays import Indexes, owners, pair_keys

_LONGEST = 8  # characters
_SHORTEST_INITIALISM = 3
_MOSTLY = 0.8
_READ = 80  # characters before a bracket
_OTHER = NONE, NONE  # a meaning that is neither a label nor a recurring phrase


@dataclass(frozen=True)
class Abbreviation:
    text: str
    long: str
    concept: int
    """Whose label it stands for, or NONE."""
    phrase: int
    """What it stands for where that is no label, or NONE."""
    introductions: int
    """In so many documents."""


def abbreviations(corpus: MatchedCorpus) -> dict[int, Abbreviation]:
    """By their own phrase. Those that stand for different things in the texts are left out."""
    phrases, matches = corpus.phrases, corpus.matches
    labels = matches.take(is_literal(matches) & (matches.variants & Variant.UNQUALIFIED == 0))
    labels = labels.take(labels.labels != NO_LABEL)
    each, phrase_of = phrases.occurrences, owners(phrases.offsets)
    opened = phrases.tokens.gaps[phrases.first_tokens] > 0
    rows = np.flatnonzero(opened & ~phrases.labelled & (each.ends - each.starts <= _LONGEST))
    documents = each.documents[rows]
    bracketed = quoted(corpus.texts, documents, each.starts[rows] - 1, each.ends[rows] + 1)
    places = pair_keys(documents, each.starts[rows] - len(" (")).tolist()
    short = {
        place: (int(phrase_of[row]), text[1:-1])
        for place, row, text in zip(places, rows.tolist(), bracketed, strict=True)
        if text[:1] + text[-1:] == "()" and sum(map(str.isupper, text)) > 1
    }

    def before(documents: Indexes, ends: Indexes) -> Indexes:
        return np.flatnonzero(np.isin(pair_keys(documents, ends), list(short)))

    stop, meant = stop_words(corpus.language), dict[int, tuple[int, int]]()
    written: dict[tuple[int, tuple[int, int]], str] = {}
    for found, is_label in (each, False), (labels, True):
        long = before(found.documents, found.ends)
        texts = quoted(corpus.texts, found.documents[long], found.starts[long], found.ends[long])
        places = pair_keys(found.documents[long], found.ends[long]).tolist()
        for place, row, text in zip(places, long.tolist(), texts, strict=True):
            if abbreviates(short[place][1], text, stop):
                meant[place] = (
                    (int(labels.concepts[row]), NONE) if is_label else (NONE, int(phrase_of[row]))
                )
                written[short[place][0], meant[place]] = text

    for place in short.keys() - meant.keys():
        document, end = divmod(place, 1 << 32)
        if _is_spelt_out(short[place][1], corpus.texts[document][max(0, end - _READ) : end], stop):
            meant[place] = _OTHER

    meanings = defaultdict[int, Counter[tuple[int, int]]](Counter)
    spellings = defaultdict[int, Counter[str]](Counter)
    for _, phrase, text, meaning in sorted({(p >> 32, *short[p], m) for p, m in meant.items()}):
        meanings[phrase][meaning] += 1
        spellings[phrase][text] += 1
    introduced = {}
    for phrase, counts in meanings.items():
        meaning, count = counts.most_common(1)[0]
        if meaning != _OTHER and count >= _MOSTLY * counts.total():
            text = spellings[phrase].most_common(1)[0][0]
            introduced[phrase] = Abbreviation(text, written[phrase, meaning], *meaning, count)
    return introduced


def _is_spelt_out(short: str, before: str, stop: frozenset[str]) -> bool:
    words = before.split()
    return any(abbreviates(short, " ".join(words[start:]), stop) for start in range(len(words)))


def initialisms(words: LabelWords, phrases: Indexes) -> tuple[Indexes, Indexes]:
    """The places of the phrases in capitals that are a label's initials, each with its concept."""
    tokens, initials = words.tokens.take(significant(words.tokens)), [""] * len(words.texts)
    for label, start in zip(tokens.documents.tolist(), tokens.starts.tolist(), strict=True):
        initials[label] += words.texts[label][start].lower()
    concepts = defaultdict[str, set[int]](set)
    for text, letters, concept in zip(words.texts, initials, words.concepts.tolist(), strict=True):
        if len(letters) >= _SHORTEST_INITIALISM and ", " not in text:
            concepts[letters].add(concept)
    found = words.corpus.phrases
    in_capitals = found.mostly(found.tokens.capitals[found.first_tokens]) & (found.words == 1)
    pairs = [
        (place, concept)
        for place in np.flatnonzero(in_capitals[phrases]).tolist()
        for concept in sorted(concepts[found.wording(phrases[place]).lower()])
    ]
    places, named = np.array(pairs, np.int64).reshape(-1, 2).T
    return places, named


def abbreviates(short: str, long: str, stop: frozenset[str] = frozenset()) -> bool:
    """Its letters are the words' initials, with perhaps more of each word's own letters.

    >>> [abbreviates(s, "thyroid stimulating hormone") for s in ("TSH", "ThSH", "TH", "TSHR")]
    [True, True, False, True]
    """
    letters = re.sub(r"[\W_]|(?<=[A-Z])s$", "", short).casefold()
    rest = {letters}
    for word in re.findall(r"[^\W_]+", long.casefold()):
        taken = {text[1:] for text in rest if text[:1] == word[0]}
        for letter in word[1:]:
            taken |= {text[1:] for text in taken if text[:1] == letter}
        rest = taken | rest if word in stop else taken
    return "" in rest and len(long) > 2 * len(letters)
