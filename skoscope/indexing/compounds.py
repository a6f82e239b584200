"""Where the compounds of a language divide: a modifier, and a head that says what the thing is."""

from collections.abc import Iterable

import numpy as np

from skoscope.indexing.keys import ranges
from skoscope.indexing.word_set import Letters, WordSet
from skoscope.model.arrays import Flags, Indexes

# The endings that make one word of another, and that a dictionary also has as words of their own.
_SUFFIXES = {
    "da": "else ende hed inde ing isk lig ling ning skab dom bar som ere eri isme tion",
    "de": """schaft heit keit ismus ismen lein chen innen ende enden ender isch ling lich bar sam
        haft tum nis ion ionen tion sion ung ungen iker ieren ierung tät ist isten ent enten ant
        anten ern ens ere eren erer ste sten ster ten ter tes ner nen ger gen ler los""",
    "et": "line lane mine lik kond mata tus dus nik ist ism",
    "fi": "lainen läinen llinen minen mainen mäinen inen ismi isti kaan kään kin han hän ton tön",
    "hu": "ság ség atlan etlen talan telen izmus ista ként ban ben nak nek val vel hoz ért",
    "is": "legur lega skapur ingur andi ari leiki semi inn inni inum unum anna",
    "lb": "schaft heet keet ismus chen ioun ung",
    "nb": "else ende het inne ing isk lig ling ning skap dom bar som ene ere eri isme sjon",
    "nl": "schap heid ster ling lijk baar zaam loos achtig isme ing ingen tje atie eren ende",
    "nn": "else ande heit inne ing isk leg ling ning skap dom bar sam ane ene eri isme sjon",
    "sv": "ande ende else het inna ing isk lig ling ning skap dom bar sam are eri ism erna arna",
}
COMPOUNDING = frozenset(_SUFFIXES)
# A modifier's ending in a compound, and on its own: Arbeit-s-markt, or ihmi-s-kunta from ihminen.
_LINKS = (("s", ""), ("e", ""), ("es", ""), ("n", ""), ("en", ""))
_OTHER_LINKS = {"fi": (("s", "nen"),), "et": (("s", "ne"),), "hu": ()}
_SHORTEST_MODIFIER = 3
LONGEST_WORD = 64


class Splitter:
    """Takes case-folded words."""

    def __init__(self, code: str, words: WordSet, stop_words: Iterable[str]) -> None:
        self._words = words
        self._links = _OTHER_LINKS.get(code, _LINKS)
        self._no_modifiers = WordSet.of(stop_words)
        self._no_heads = WordSet.of([*stop_words, *_SUFFIXES[code].split()])

    def cuts(self, words: list[str], shortest_head: int) -> tuple[Indexes, Indexes, Flags]:
        """Every place where the rest of a word is a word, in order, so the longest head first.

        For each: the word's number, the place in it, and whether the start is a word too.
        """
        letters = Letters([word if len(word) <= LONGEST_WORD else "" for word in words])
        first = letters.starts + _SHORTEST_MODIFIER
        rows, cuts = ranges(first, np.maximum(first, letters.ends - shortest_head + 1))
        heads = self._among(letters.hashes(cuts, letters.ends[rows]), self._no_heads)
        rows, cuts = rows[heads], cuts[heads]
        starts = letters.starts[rows]
        known = np.zeros(len(rows), np.bool_)
        known[self._among(letters.hashes(starts, cuts), self._no_modifiers)] = True
        for link, ending in self._links:
            long = cuts - starts - len(link) + len(ending) >= _SHORTEST_MODIFIER
            at = np.flatnonzero(~known & long & letters.preceded_by(cuts, link))
            alone = letters.hashes(starts[at], cuts[at] - len(link), ending)
            known[at[self._among(alone, self._no_modifiers)]] = True
        return rows, cuts - starts, known

    def _among(self, hashes: Indexes, excepted: WordSet) -> Indexes:
        found = np.flatnonzero(self._words.has(hashes))
        return found[~excepted.has(hashes[found])]
