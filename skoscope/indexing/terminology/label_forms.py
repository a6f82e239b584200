"""A phrase in the form that a thesaurus gives its labels: in their number and their capitals."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from skoscope.indexing.advice.matched_corpus import MatchedCorpus
from skoscope.indexing.advice.phrases import quoted
from skoscope.indexing.noun_table import CAPITALISED_NOUNS
from skoscope.indexing.terminology.inflection import Inflection
from skoscope.indexing.terminology.label_words import NONE, LabelWords
from skoscope.indexing.whole_terms import Occurrence, whole_term
from skoscope.model.arrays import Indexes

_READ = 40  # occurrences
_WORD = re.compile(r"(?<!\w['’])\b[^\W_]+")
_AS_A_RULE = 0.75
_ENDINGS = 12, 9, 7, 5, 4, 3  # letters
_ENOUGH = 3  # labels
_COUNTABLE = 0.2  # of a noun's occurrences are plural
_GERMAN_ADJECTIVE = re.compile(r"(?<=\w{3})e[mnrs]?$")


class Precedents:
    """What the labels do whose main word is the same, or else ends in the same way."""

    def __init__(self, cases: Iterable[tuple[str, str]]) -> None:
        self._choices = defaultdict[str, Counter[str]](Counter)
        for (word, choice), count in Counter(cases).items():
            for key in {f" {word}"[-length:] for length in (99, *_ENDINGS)}:
                self._choices[key][choice] += count

    def choice(self, word: str, shortest: int) -> str | None:
        for length in (99, *(each for each in _ENDINGS if each >= shortest)):
            choices = self._choices.get(f" {word}"[-length:])
            if choices and choices.total() >= (2 if length > len(word) else _ENOUGH):
                return choices.most_common(1)[0][0]
        return None


class LabelForms:
    def __init__(self, corpus: MatchedCorpus) -> None:
        self._corpus, self._phrases = corpus, corpus.phrases
        self.words = LabelWords(corpus)
        self._inflection = Inflection(corpus.language)
        self._head = 0 if self.words.head_first else -1

    def wording(self, phrase: int) -> str:
        """As a label of this thesaurus. Acronyms and names stay as the texts have them."""
        return self.in_capitals(self.plain(phrase))

    def plain(self, phrase: int) -> str:
        """In the thesaurus's number, with only the capitals that it has within a sentence."""
        rows = self._sample(phrase)
        spellings = self._spellings(rows)
        usual = Counter(spellings).most_common(1)[0][0]
        found = _WORD.findall(usual)
        if len(found) != self._phrases.words[phrase]:
            return usual
        cased = self._with_own_capitals(found, rows, spellings)
        head = cased[self._head]
        if not head.isalpha() or head[1:] != head[1:].lower():
            return _reworded(usual, cased)
        is_name = head[0].isupper() and self._corpus.language not in CAPITALISED_NOUNS
        form = self._in_number(Counter(text.lower() for text in spellings), is_name)
        words = _WORD.findall(form)
        if len(words) != len(cased):
            return _reworded(usual, cased)
        return _reworded(form, list(map(_cased_like, words, cased)))

    def in_capitals(self, plain: str) -> str:
        every_letter, every_word, first_word = self._capitals
        if every_letter:
            return plain.upper()
        stop = self._inflection.morphology.stop_words

        def cased(word: re.Match[str]) -> str:
            large = (every_word and word[0] not in stop) or (first_word and not word.start())
            return word[0].capitalize() if large and word[0].islower() else word[0]

        return _WORD.sub(cased, plain)

    def is_whole(self, phrase: int) -> bool:
        """A noun phrase, and no fragment, address, identifier or boilerplate."""
        each = self._phrases.occurrences.take(self._sample(phrase))
        spans = zip(each.documents.tolist(), each.starts.tolist(), each.ends.tolist(), strict=True)
        read = [Occurrence("", self._corpus.texts[row], start, end) for row, start, end in spans]
        whole = whole_term(read, self._corpus.language)
        return bool(whole) and whole[0] in read

    def _sample(self, phrase: int) -> Indexes:
        rows = self._phrases.rows(phrase)
        return rows[:: -(-len(rows) // _READ)]

    def _spellings(self, rows: Indexes) -> list[str]:
        each = self._phrases.occurrences
        spellings = quoted(
            self._corpus.texts, each.documents[rows], each.starts[rows], each.ends[rows]
        )
        words = each.words[rows[0]]
        return [text for text in spellings if len(_WORD.findall(text)) == words] or spellings

    def _with_own_capitals(
        self, words: list[str], rows: Indexes, spellings: list[str]
    ) -> list[str]:
        tokens, firsts, cased = self._phrases.tokens, self._phrases.first_tokens[rows], []
        for place, word in enumerate(words):
            at = firsts + place
            shown = tokens.capitalised[at][tokens.shows_case[at]]
            large = shown.mean() if len(shown) > 1 else self._capitalised[tokens.lemmas[at[0]]]
            if word.isupper() and len(word) > 1 and large < _AS_A_RULE:
                word = word.lower()
            elif word[1:] == word[1:].lower() and len(word) > 1:
                word = word.capitalize() if large >= _AS_A_RULE else word.lower()
            cased.append(word)
        return cased

    @cached_property
    def _capitalised(self) -> np.ndarray:
        """For each lemma, the share of its uses with a capital of its own. It is 1 if none tells."""
        tokens = self._phrases.tokens
        shown = np.bincount(tokens.lemmas, tokens.shows_case)
        large = np.bincount(tokens.lemmas, tokens.shows_case & tokens.capitalised)
        return np.asarray((large + 0.01) / (shown + 0.01))

    def _in_number(self, spellings: Counter[str], is_name: bool) -> str:
        """Takes and gives small letters."""
        inflection, heads = self._inflection, Counter[str]()
        by_head = dict[str, str]()
        for text, count in spellings.most_common():
            head = (_WORD.findall(text) or [text])[self._head]
            heads[head] += count
            by_head.setdefault(head, text)
        usual = heads.most_common(1)[0][0]
        singular = inflection.singular(usual, heads)
        plural = inflection.plural(singular, heads)
        if is_name:
            head = singular if inflection.has_cases else usual
        else:
            head = plural if plural and self._takes_plural(singular, plural, heads) else singular
        text = by_head.get(head, by_head[usual])
        words = _WORD.findall(text)
        if self._corpus.language == "de" and len(words) == 2:
            ending = self._adjective_endings.choice(head, 3)
            if ending and inflection.is_adjective(words[0]):
                return _reworded(text, [_GERMAN_ADJECTIVE.sub(ending, words[0]), head])
        if head in by_head or not words:
            return text
        if len(words) > 1 and self._corpus.language != "en":  # its other words must agree
            return by_head.get(singular) or by_head.get(plural or "") or text
        words[self._head] = head
        return _reworded(text, words)

    def _takes_plural(self, singular: str, plural: str, heads: Counter[str]) -> bool:
        share = heads[plural] / heads.total()
        if self._inflection.has_cases:
            return self._numbers.choice(singular, 3) == "plural"
        if choice := self._numbers.choice(singular, 7):
            return choice == "plural" and share > 0
        return share >= _COUNTABLE if self._prefers_plural else not heads[singular]

    @cached_property
    def _preferred_heads(self) -> list[tuple[int, str, str]]:
        """The row, the spelling and the lemma of each preferred label's main word."""
        words = self.words
        rows = words.heads[words.preferred & (words.heads != NONE)]
        tokens = words.tokens.take(rows)
        spelt = [
            t.lower() for t in quoted(words.texts, tokens.documents, tokens.starts, tokens.ends)
        ]
        distinct = list(set(spelt))
        lemmas = dict(zip(distinct, self._inflection.lemmas(distinct), strict=True))
        return [(row, word, lemmas[word]) for row, word in zip(rows.tolist(), spelt, strict=True)]

    @cached_property
    def _numbers(self) -> Precedents:
        is_plural = self._inflection.is_plural
        return Precedents(
            (lemma, "plural") if is_plural(word, lemma) else (word, "singular")
            for _, word, lemma in self._preferred_heads
        )

    @cached_property
    def _prefers_plural(self) -> bool:
        """Whether most labels are plural whose main word is one that the corpus often has so."""
        tokens = self._phrases.tokens
        uses = np.bincount(tokens.spellings, minlength=len(self.words.vocabulary))
        numbers, inflection, votes = self._phrases.vocabulary, self._inflection, Counter[bool]()
        for _, word, lemma in self._preferred_heads:
            many = inflection.is_plural(word, lemma)
            plural = word if many else f"{word}s"
            singular = lemma if many else word
            as_one, as_many = (uses[numbers.get(each, 0)] for each in (singular, plural))
            if as_many > _COUNTABLE * (as_one + as_many):
                votes[many] += 1
        return votes[True] > votes[False]

    @cached_property
    def _adjective_endings(self) -> Precedents:
        """German adjectives show their noun's gender."""
        pairs = (
            self.words.texts[row].lower().split() for row in np.flatnonzero(self.words.preferred)
        )
        return Precedents(
            (words[1], ending[0])
            for words in pairs
            if len(words) == 2 and (ending := _GERMAN_ADJECTIVE.search(words[0]))
            if self._inflection.is_adjective(words[0])
        )

    @cached_property
    def _capitals(self) -> tuple[bool, bool, bool]:
        """Whether labels have capitals throughout, in every word, and in the first."""
        tokens = self.words.tokens
        counted = self.words.preferred[tokens.documents] & tokens.content & ~tokens.hyphenated
        first = tokens.positions == 0

        def as_a_rule(flags: np.ndarray) -> bool:
            return bool(flags.sum() > _AS_A_RULE * len(flags))

        return (
            as_a_rule(tokens.capitals[counted]),
            as_a_rule(tokens.capitalised[counted & ~first])
            and self._corpus.language not in CAPITALISED_NOUNS,
            as_a_rule(tokens.capitalised[counted & first]),
        )


def _reworded(text: str, words: list[str]) -> str:
    """With other words between the same spaces and hyphens."""
    new = iter(words)
    return _WORD.sub(lambda _: next(new), text)


def _cased_like(word: str, model: str) -> str:
    if word == model.lower():
        return model
    return word.capitalize() if model[0].isupper() else word
