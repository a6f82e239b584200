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
from skoscope.indexing.word_frequencies import word_frequencies
from skoscope.model.arrays import Flags, Indexes, Scores

_READ = 40  # occurrences
_WORD = re.compile(r"(?<!\w['’])\b[^\W_]+")
_AS_A_RULE = 0.75
_ENDINGS = 12, 9, 7, 5, 4, 3  # letters
_ENOUGH = 3  # labels
_COUNTABLE = 0.2  # of a noun's occurrences are plural
_SPECIES = re.compile(r"[A-Z](?:[a-z]+|\.) ([a-z]+)")  # Saimiri sciureus
_LETTERS = 2  # in "et al"
_CITATION = re.compile(r"\b(?:19|20)\d\d[a-z]?\)?[.:]\s+[A-Z]|\bpp?\.|\b[A-Z]\.,|\d:\s?\d+-\d")
_GERMAN_PAIR = re.compile(r"(\w{3,})(e[mnrs]?) (\w+)")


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
        if self._corpus.language in CAPITALISED_NOUNS and len(cased) > 1 and cased[-1].islower():
            cased[-1] = cased[-1].capitalize()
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
        stop, species = self._inflection.morphology.stop_words, _SPECIES.fullmatch(plain)
        if species and not word_frequencies([species[1]], self._corpus.language).any():
            return plain

        def cased(word: re.Match[str]) -> str:
            large = (every_word and word[0] not in stop) or (first_word and not word.start())
            return (
                word[0].capitalize()
                if large and word[0].islower() and word[0][0].isalpha()
                else word[0]
            )

        return _WORD.sub(cased, plain)

    def is_whole(self, phrase: int) -> bool:
        """A noun phrase, and no fragment, address, identifier or boilerplate."""
        each = self._phrases.occurrences.take(self._sample(phrase))
        spans = zip(each.documents.tolist(), each.starts.tolist(), each.ends.tolist(), strict=True)
        read = [Occurrence("", self._corpus.texts[row], start, end) for row, start, end in spans]
        whole = whole_term(read, self._corpus.language)
        cited = sum(bool(_CITATION.search(each.before[::-1] + each.after)) for each in read)
        if not whole or whole[0] not in read or 2 * cited > len(read):
            return False
        words = _WORD.findall(read[0].wording)
        cut_off = len(words[-1]) == 1 and read[0].after[:1] in ("'", "’") if words else True
        is_name = read[0].wording.isupper() or max(map(len, words), default=0) > _LETTERS
        return (
            is_name and not cut_off and "+" not in read[0].wording and self._is_uninflected(phrase)
        )

    def _is_uninflected(self, phrase: int) -> bool:
        """In a language with cases, the texts or the dictionary must give it in its base form."""
        if not self._inflection.has_cases:
            return True
        words = _WORD.findall(self.plain(phrase).lower())
        head = words[self._head]
        if any(map(self._inflection.is_participle, words[:-1])):
            return False
        return self._inflection.is_nominative(head, self._phrases.vocabulary)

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
            elif word[1:] == word[1:].lower() and len(word) > 1 and word.isalpha():
                word = word.capitalize() if large >= _AS_A_RULE else word.lower()
            cased.append(word)
        return cased

    @cached_property
    def _capitalised(self) -> Scores:
        """For each lemma, the share of its uses with a capital of its own, or 1 if none tells."""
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
        is_english = self._corpus.language == "en"
        usual = max(heads, key=lambda head: (not (is_english and head.endswith("ed")), heads[head]))
        singular = inflection.singular(usual, heads)
        plural = inflection.plural(singular, heads)
        if is_name:
            head = singular if inflection.has_cases else usual
        else:
            head = plural if plural and self._takes_plural(singular, plural, heads) else singular
        text = by_head[usual] if is_english else by_head.get(head, by_head[usual])
        words = _WORD.findall(text)
        if self._corpus.language == "de" and (pair := _GERMAN_PAIR.fullmatch(text)):
            attested = (found[2] for each in spellings if (found := _GERMAN_PAIR.fullmatch(each)))
            nominative = next((each for each in attested if each in ("e", "er", "es")), None)
            if self._inflection.is_adjective(pair[1]):
                ending = self._adjective_endings.choice(head, 3) or nominative or "e"
                return f"{pair[1]}{ending} {head}"
        if not words or words[self._head] == head:
            return text
        if " " in text and not is_english:  # its other words must agree
            return by_head.get(singular) or by_head.get(plural or "") or text
        words[self._head] = head
        return _reworded(text, words)

    def _takes_plural(self, singular: str, plural: str, heads: Counter[str]) -> bool:
        share = heads[plural] / heads.total()
        if self._inflection.has_cases:
            choice = self._numbers.choice(singular, 7)
            if not choice and share >= _COUNTABLE / 2:  # the other cases have plurals too
                return self._prefers_plural
            return (choice or self._numbers.choice(singular, 3)) == "plural"
        if choice := self._numbers.choice(singular, 7):
            return share > 0 if choice == "plural" else share > _AS_A_RULE and not heads[singular]
        return share >= _COUNTABLE if self._prefers_plural else not heads[singular]

    @cached_property
    def _preferred_heads(self) -> list[tuple[int, str, str]]:
        """The row, the spelling and the lemma of each preferred label's main word."""
        words = self.words
        rows = words.heads[words.preferred & (words.heads != NONE)]
        if not self._capitals[2]:  # names follow no convention
            rows = rows[~words.tokens.capitalised[rows]]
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
            plural = word if many else inflection.regular_plural(word)
            singular = lemma if many else word
            as_one, as_many = (uses[numbers.get(each, 0)] for each in (singular, plural))
            if as_many > _COUNTABLE * (as_one + as_many):
                votes[many] += 1
        return votes[True] > votes[False]

    @cached_property
    def _adjective_endings(self) -> Precedents:
        """German adjectives show their noun's gender."""
        pairs = (_GERMAN_PAIR.fullmatch(text.lower()) for text in self.words.texts)
        return Precedents(
            (pair[3], pair[2]) for pair in pairs if pair and pair[2] in ("e", "er", "es")
        )

    @cached_property
    def _capitals(self) -> tuple[bool, bool, bool]:
        """Whether labels have capitals throughout, in every word, and in the first."""
        tokens = self.words.tokens
        counted = self.words.preferred[tokens.documents] & tokens.content & ~tokens.hyphenated
        first = tokens.positions == 0

        def as_a_rule(flags: Flags) -> bool:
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
