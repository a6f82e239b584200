"""Tokens to numbered words. Each distinct form is analysed once, and remembered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import compress, repeat
from typing import cast

import numpy as np

from skoscope.indexing.morphology import Morphology
from skoscope.indexing.spelling import in_capitals, spelling_of
from skoscope.indexing.tokens import FORM_ENCODING, Tokens, tokenise
from skoscope.model.arrays import Flags, Indexes, run_starts

UNKNOWN = 0
"""The number of every word that no label has."""

_CAPITALS, _ORDINARY, _STOP, _LOWER_CASE, _LINK, _CONJUNCTION, _PLACE = (1 << n for n in range(7))
_CAPITALISED = 1 << 7
_COLUMNS = 6
_LEMMA, _SPELLING, _HEAD, _BASE, _STEM, _TRAITS = range(_COLUMNS)
_ENTRY = np.dtype((np.void, 4 * _COLUMNS))
_NEW = np.full(_COLUMNS, -1, np.int32).tobytes()
_REMEMBERED_FORMS = 300_000
_LONGEST_REMEMBERED = 256  # bytes
_SEPARATOR = "\0".encode(FORM_ENCODING)  # no token holds it


class Use(IntEnum):
    """The most that labels make of a word of the vocabulary."""

    NONE = 0
    IN_A_LABEL = 1
    AS_A_LABEL = 2


@dataclass(frozen=True, eq=False)
class Words:
    """What each token is. All but the traits are numbers in one vocabulary."""

    tokens: Tokens
    compounding: bool
    """The language writes compounds as one word."""
    lemmas: Indexes
    spellings: Indexes
    heads: Indexes
    """A compound's last part, where that is a label by itself."""
    bases: Indexes
    """The noun that a word is derived from, where that is a label by itself."""
    stems: Indexes
    traits: Indexes

    @cached_property
    def capitals(self) -> Flags:
        return self._having(_CAPITALS)

    @property
    def ordinary(self) -> Flags:
        """In capitals, yet also a word of the language: WHO and CAP, but not DNA."""
        return self._having(_ORDINARY)

    @cached_property
    def stop(self) -> Flags:
        return self._having(_STOP)

    @property
    def lower_case(self) -> Flags:
        """Has small letters, and is no acronym."""
        return self._having(_LOWER_CASE)

    @property
    def capitalised(self) -> Flags:
        """Begins with a capital."""
        return self._having(_CAPITALISED)

    @property
    def link(self) -> Flags:
        """A preposition or an article, as in "rate of unemployment"."""
        return self._having(_LINK)

    @property
    def conjunction(self) -> Flags:
        return self._having(_CONJUNCTION)

    @property
    def place(self) -> Flags:
        """An adjective whose base is a place."""
        return self._having(_PLACE)

    def _having(self, trait: int) -> Flags:
        return np.asarray(self.traits & trait != 0)


class Lexicon:
    """Reads texts with the vocabulary of a thesaurus's labels. Threads may share one."""

    def __init__(self, language: str, numbers: dict[str, int], uses: Indexes) -> None:
        """`uses` holds the `Use` of each of the numbered words."""
        self._morphology = Morphology(language)
        self.numbers = numbers
        self._uses = uses.astype(np.uint8).tobytes()
        self._entries: dict[bytes, bytes] = {}

    def inherit(self, earlier: "Lexicon") -> None:
        """Remember the forms that an earlier lexicon analysed, where the results are the same.

        A word that lost a use affects the forms that name it. One that gained may affect any.
        """
        now, before = (np.frombuffer(each._uses, np.uint8) for each in (self, earlier))
        if self._uses == earlier._uses:
            self._entries = earlier._entries
        elif len(now) == len(before) and (now <= before).all():
            entries = earlier._entries.copy()
            table = np.frombuffer(b"".join(entries.values()), np.int32).reshape(-1, _COLUMNS)
            affected = np.count_nonzero((now < before)[table[:, :_TRAITS]], axis=1)
            for form in list(compress(entries, affected.tolist())):
                del entries[form]
            self._entries = entries

    def read(self, texts: Sequence[str]) -> Words:
        tokens = tokenise(texts, self._rejoins, self._morphology.language)
        if len(self._entries) > _REMEMBERED_FORMS:
            self._entries = {}
        forms, remembered = tokens.distinct_forms, self._entries
        entries = list(map(remembered.get, forms, repeat(_NEW)))
        table = np.frombuffer(bytearray().join(entries), np.int32).reshape(-1, _COLUMNS)
        if len(missing := np.flatnonzero(table[:, _TRAITS] < 0)):
            new = list(map(forms.__getitem__, missing.tolist()))
            analysed = self._analyse(_SEPARATOR.join(new).decode(FORM_ENCODING).split("\0"))
            table[missing] = analysed
            rows = cast(list[bytes], analysed.view(_ENTRY).ravel().tolist())
            short = [len(form) <= _LONGEST_REMEMBERED for form in new]
            remembered.update(compress(zip(new, rows, strict=True), short))
        columns = (column.take(tokens.forms) for column in table.T)
        return Words(tokens, self._morphology.forms_compounds, *columns)

    def _analyse(self, forms: list[str]) -> Indexes:
        """A row for each form, in the order of the fields of `Words`."""
        morphology = self._morphology
        rows: dict[str, int] = {}
        spellings = morphology.speller.spellings(forms, self._in_labels)
        chosen = [rows.setdefault(spelling, len(rows)) for spelling in spellings]
        table = self._analyse_spellings(list(rows))[chosen]
        table[:, _TRAITS] |= [
            _LOWER_CASE
            if form.islower()
            else _LOWER_CASE | _CAPITALISED
            if form.isalpha() and form[1:].islower()
            else self._case(form, spelling) | _CAPITALISED * form[:1].isupper()
            for form, spelling in zip(forms, spellings, strict=True)
        ]
        places = morphology.places
        adjectives = [r for r, s in enumerate(spellings) if s in places and forms[r][0].isupper()]
        named = morphology.lemmas([places[spellings[row]] for row in adjectives])
        table[adjectives, _BASE] = [self._first_label([place]) for place in named]
        table[adjectives, _STEM] = self._numbered(morphology.stems(named))
        table[adjectives, _TRAITS] |= _PLACE
        return table

    def _analyse_spellings(self, spellings: list[str]) -> Indexes:
        """Step by step for all of them, which keeps one dictionary at a time in the cache."""
        morphology = self._morphology
        table = np.full((len(spellings), _COLUMNS), UNKNOWN, np.int32)
        lemmas = morphology.lemmas(spellings)
        table[:, _LEMMA] = self._numbered(lemmas)
        table[:, _SPELLING] = self._numbered(morphology.speller.keys(spellings))
        table[:, _STEM] = self._numbered(morphology.stems(lemmas))
        rows, heads = morphology.heads(lemmas)
        numbers = np.array(self._labels(heads), np.int32)
        rows, numbers = rows[numbers != UNKNOWN], numbers[numbers != UNKNOWN]
        longest = run_starts(rows)
        table[rows[longest], _HEAD] = numbers[longest]
        for row, nouns in morphology.bases(lemmas):
            table[row, _BASE] = self._first_label(nouns)
        for row in [row for row, word in enumerate(spellings) if word in morphology.stop_words]:
            link, conjunction = (
                spellings[row] in morphology.links,
                spellings[row] in morphology.conjunctions,
            )
            table[row, _TRAITS] = _STOP | _LINK * link | _CONJUNCTION * conjunction
        return table

    def _case(self, form: str, spelling: str) -> int:
        if form.isdigit():
            return 0
        if in_capitals(form):
            return _CAPITALS | _ORDINARY * self._morphology.knows(spelling)
        return _LOWER_CASE * (form != form.upper())

    def _numbered(self, words: Iterable[str]) -> list[int]:
        return list(map(self.numbers.get, words, repeat(UNKNOWN)))

    def _labels(self, lemmas: Iterable[str]) -> list[int]:
        """The numbers of those that are labels by themselves, and UNKNOWN for the others."""
        uses, label = self._uses, int(Use.AS_A_LABEL)
        return [n if uses[n] == label else UNKNOWN for n in self._numbered(lemmas)]

    def _first_label(self, lemmas: Iterable[str]) -> int:
        return next(filter(None, self._labels(lemmas)), UNKNOWN)

    def _rejoins(self, head: str, tail: str) -> bool:
        """Across a line's end, "in-come" is one word and "cost-benefit" is two."""
        first, second = (spelling_of(part, self._morphology.language) for part in (head, tail))
        if self._knows(first + second):
            return True
        if self._morphology.forms_compounds and second not in self._morphology.stop_words:
            return True
        return not (self._knows(first) and self._knows(second))

    def _knows(self, spelling: str) -> bool:
        morphology = self._morphology
        return self._in_labels(morphology.speller.key(spelling)) or morphology.knows(spelling)

    def _in_labels(self, key: str) -> bool:
        return self._uses[self.numbers.get(key, UNKNOWN)] != Use.NONE


class LabelLexicon(Lexicon):
    """Reads labels, and adds their words to a copy of the vocabulary."""

    def __init__(self, language: str, numbers: dict[str, int]) -> None:
        super().__init__(language, numbers.copy() or {"<unknown>": UNKNOWN}, np.zeros(0, np.uint8))

    def _numbered(self, words: Iterable[str]) -> list[int]:
        return [self.numbers.setdefault(word, len(self.numbers)) for word in words]

    def _labels(self, lemmas: Iterable[str]) -> list[int]:
        return [UNKNOWN for _ in lemmas]

    def _in_labels(self, key: str) -> bool:
        return False
