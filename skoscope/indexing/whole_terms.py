"""Telling a term from a fragment, an address, a citation or boilerplate, by the text around it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from skoscope.indexing.morphology import stop_words
from skoscope.indexing.word_frequencies import word_frequencies

REACH = 80
"""The characters on either side of an occurrence that are looked at."""

_MOSTLY = 0.6
_MOST_ADDED = 3  # words
_STANDS_ALONE = 0.3  # the least share of a term's occurrences that no other content word follows
_ALWAYS = 0.9
_ENOUGH = 8  # occurrences
_ABBREVIATION = 4  # the most characters
_LIGATURES = ("ff", "fi", "fl", "ffi")
_NEXT = re.compile(r"[-‐\s]{1,2}([^\W_]+)")
_ADDRESS = re.compile(r"://|@|www\.|[=_\\]|\w\.[a-z]{2,4}\b|\d{4}|\d[./:]\d")
_IDENTIFIER = re.compile(r"\W{0,3}\d[\d\s./-]{3}")
_CITED = re.compile(r",? (?:et al|[A-Z]\.)|(?:,? (?:and |& )?[A-Z][\w-]+){0,2},? ?\(?(?:19|20)\d\d")
_NUMBER = re.compile(r"\d+")
_LATIN = re.compile(r"\s(?:ni|xe|da|ed)\b", re.IGNORECASE)  # backwards: in, ex, ad, de
_ATTACHED = re.compile(r"[-‐'’]\w|\s+[-‐]\w")
_ADVERB = re.compile(r"(?:al|ed|ive|ous|nt|ful|gh|ate)ly$")
_PARTICIPLE = re.compile(r"[a-z]{3}[^e]ed$")
_ADJECTIVE = re.compile(r"[a-z]{4}(?:ous|able|ible|tical|gical)$")
_BEFORE_A_NOUN = re.compile(
    r"(?:^|[:(]|\b(?:the|an?|of|in|on|for|with|by|from|its|their))\s*$", re.IGNORECASE
)


@dataclass(frozen=True)
class Occurrence:
    document_id: str
    text: str
    """The whole document."""
    start: int
    end: int

    @property
    def wording(self) -> str:
        return " ".join(self.text[self.start : self.end].split())

    @property
    def before(self) -> str:
        """Backwards from the start."""
        return self.text[max(0, self.start - REACH) : self.start][::-1]

    @property
    def after(self) -> str:
        return self.text[self.end : self.end + REACH]


def whole_term(occurrences: Sequence[Occurrence], language: str) -> list[Occurrence]:
    """The occurrences with the words that mostly go with them. Empty if they are not a term."""
    stop = stop_words(language)
    longer = _with_preposition(occurrences) or list(occurrences)
    for _ in range(_MOST_ADDED + 1):
        found = [each for each in longer if not _is_reference(each)]
        if len(found) < _MOSTLY * len(longer) or _is_boilerplate(found):
            return []
        longer = _extended(found, stop, forwards=True) or _extended(found, stop, forwards=False)
        if not longer:
            is_term = _stands_alone(found, stop) and (language != "en" or _is_english_noun(found))
            return found if is_term and not _lacks_a_ligature(found[0].wording, language) else []
    return []


def usual_wording(occurrences: Sequence[Occurrence]) -> str:
    """The least inflected of the common wordings, without capitals if the texts can do without."""
    spelt = Counter(each.wording for each in occurrences)
    common = [text for text, count in spelt.most_common() if 4 * count >= max(spelt.values())]
    usual = min(common, key=len)
    return usual.lower() if usual.lower() in spelt and not usual.isupper() else usual


def _is_reference(each: Occurrence) -> bool:
    """Part of an address or an identifier, the caption of a number, or a cited author."""
    before, after = (re.split(r"\s", side, maxsplit=1)[0] for side in (each.before, each.after))
    if _ADDRESS.search(before[::-1] + each.wording + after):
        return True
    capital = each.wording[:1].isupper()
    return capital and bool(_IDENTIFIER.match(each.after) or _CITED.match(each.after))


def _is_boilerplate(occurrences: Sequence[Occurrence]) -> bool:
    """Mostly, the five words before it or the five after it come again elsewhere."""

    def repeated(side: Callable[[Occurrence], str]) -> list[bool]:
        runs = [tuple(_NUMBER.sub("", side(each)).split()[:5]) for each in occurrences]
        counts = Counter(runs)
        return [len(run) == 5 and counts[run] > 1 for run in runs]

    sides = repeated(lambda each: each.before), repeated(lambda each: each.after)
    return 2 * sum(map(any, zip(*sides, strict=True))) > len(occurrences)


def _neighbour(side: str, stop: frozenset[str], forwards: bool) -> re.Match[str] | None:
    """The content word that directly adjoins."""
    word = _NEXT.match(side)
    return word if word and word[1][:: 1 if forwards else -1].lower() not in stop else None


def _extended(found: list[Occurrence], stop: frozenset[str], forwards: bool) -> list[Occurrence]:
    words = [_neighbour(each.after if forwards else each.before, stop, forwards) for each in found]
    # The first letters stand for a word in all its inflections.
    keys = [word and word[1][:: 1 if forwards else -1].lower()[:4] for word in words]
    usual = Counter(filter(None, keys)).most_common(1)
    if not usual or usual[0][1] < max(2, _MOSTLY * len(found)):
        return []
    return [
        replace(each, end=each.end + word.end())
        if forwards
        else replace(each, start=each.start - word.end())
        for each, word, key in zip(found, words, keys, strict=True)
        if word and key == usual[0][0]
    ]


def _with_preposition(found: Sequence[Occurrence]) -> list[Occurrence]:
    """As in "in vitro", where the word hardly occurs without it."""
    led = [replace(each, start=each.start - 3) for each in found if _LATIN.match(each.before)]
    return (
        led
        if len(found) >= _ENOUGH and len(led) >= _ALWAYS * len(found) and found[0].wording.islower()
        else []
    )


def _stands_alone(found: list[Occurrence], stop: frozenset[str]) -> bool:
    """An adjective is nearly always followed by its noun, and a part of a word by the rest."""
    attached = sum(bool(_ATTACHED.match(each.before)) for each in found)
    followed = sum(bool(_neighbour(each.after, stop, True)) for each in found)
    shortened = sum(each.after[:1] == "." and each.wording[-1].islower() for each in found)
    return (
        2 * attached < len(found)
        and len(found) - followed >= _STANDS_ALONE * len(found)
        and not (
            len(found) >= _ENOUGH
            and shortened >= _ALWAYS * len(found)
            and len(found[0].wording) <= _ABBREVIATION
        )
    )


def _lacks_a_ligature(wording: str, language: str) -> bool:
    """Text from a PDF may have "signi cant" for "significant"."""
    pairs = pairwise(wording.lower().split())
    mended = [first + letters + second for first, second in pairs for letters in _LIGATURES]
    return bool(word_frequencies(mended, language).any())


def _is_english_noun(found: list[Occurrence]) -> bool:
    """By its ending, and for a single word by what stands before it."""
    *others, last = usual_wording(found).split()
    participles = sum(bool(_PARTICIPLE.search(each.wording)) for each in found)
    if any(map(_ADVERB.search, [*others, last])) or 4 * participles >= len(found):
        return False
    if others or not last.islower():
        return True
    led = sum(bool(_BEFORE_A_NOUN.search(each.before[::-1])) for each in found)
    return not _ADJECTIVE.search(last) and (len(found) < 3 or 5 * led >= len(found))
