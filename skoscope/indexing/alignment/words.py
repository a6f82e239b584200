"""Names as sets of stems, so that inflection, word order and joining words do not count."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.indexing.compounds import LONGEST_WORD
from skoscope.indexing.english import americanised
from skoscope.indexing.keys import hashed, row_sums
from skoscope.indexing.morphology import joining_words, snowball_stemmer
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, majors, minors, pair_keys
from skoscope.model.texts import folded_list

_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBERS = {
    word: str(number)
    for words in (_ROMAN, _ORDINALS)
    for number, word in enumerate(words.split(), 1)
}
_SPACING = (
    (r"'s\b", ""),
    (r"(\pN)(?:st|nd|rd|th)\b", r"\1"),
    (r"(\pL)(\pN)", r"\1 \2"),
    (r"(\pN)(\pL)", r"\1 \2"),
    (r"([\pL\pN])([+#]+)( |$)", r"\1 \2 "),  # C++ is not C
    (r"[+#]+([\pL\pN])| [+] ", r" \1"),
    (r"\p{Han}", r" \0 "),
    (r"[^\pL\pN\pM+#]+", " "),
)
_ENDING = re.compile(r"(?<=\w{3})(?:ies|sses|ss|ae|um|en|[aeiouy]?[sx]?)$")
_LIKE_A_NUMBER = re.compile(r"\d+|[a-z]|[+#]+")


@dataclass(frozen=True, eq=False)
class Words:
    stems: list[str]
    rows: Rows
    """For each text, its distinct stems."""
    spellings: Indexes
    """Equal for texts that differ only in case, accents, spaces and punctuation. -1 if empty."""
    forms: Indexes
    """Equal for texts that differ only in order and inflection. Stems also join derived words."""

    @cached_property
    def keys(self) -> Indexes:
        """Equal for texts with the same stems."""
        return row_sums(self.rows.offsets, hashed(self.rows.values))

    @cached_property
    def numbers(self) -> Flags:
        """Stems such as 12 or the B of "vitamin B", for which no other can stand."""
        return np.array([bool(_LIKE_A_NUMBER.fullmatch(stem)) for stem in self.stems], bool)

    def rarity(self, count: int) -> Scores:
        """Each stem's inverse frequency among the first texts."""
        having = np.bincount(self.rows.values[: self.rows.offsets[count]], None, len(self.stems))
        return np.asarray(1 + np.log((1 + count) / (1 + having)), np.float32)


def words_of(texts: list[str], languages: Indexes, codes: list[str]) -> Words:
    """`languages` gives each text's place in `codes`."""
    spaced = pa.array(folded_list(texts), pa.string())
    for pattern, replacement in _SPACING:
        spaced = pc.replace_substring_regex(spaced, pattern, replacement)
    split = pc.split_pattern(pc.utf8_trim_whitespace(spaced), " ")
    coded = split.flatten().dictionary_encode()
    tokens = Rows(split.offsets.to_numpy(), coded.indices.to_numpy())
    kinds, places = np.unique(pair_keys(languages[tokens.owners], tokens.values), False, True)
    stems: list[str] = []
    joining: list[bool] = []
    uninflected: list[str] = []
    for number, code in enumerate(codes):
        words = coded.dictionary.take(minors(kinds[majors(kinds) == number])).to_pylist()
        joiners = set(folded_list(joining_words(code))) - {"a"}
        joining += [word in joiners for word in words]
        words = [_NUMBERS.get(word, word[:LONGEST_WORD]) for word in words]
        words = _in_one_spelling(words) if code == "en" else words
        stemmer = snowball_stemmer(code)
        stems += stemmer.stemWords(words) if stemmer else words
        uninflected += [_ENDING.sub("", word, 1) for word in words]
    distinct = pa.array(stems, pa.string()).dictionary_encode()
    kept = ~np.array(joining, bool)[places]
    last = tokens.offsets[1:] - 1
    letters = pc.utf8_length(coded.dictionary).to_numpy()[tokens.values[last]]
    kept[last] |= (letters == 1) | (tokens.lengths == 1)  # as in "vitamina E"
    kept &= np.array(list(map(bool, stems)), bool)[places]
    keys = pair_keys(tokens.owners, distinct.indices.to_numpy()[places])[kept]
    rows = Rows.from_keys(keys, len(texts))
    joined = pc.replace_substring_regex(spaced, r"(\pN) (\pN)", r"\1.\2")
    spellings = pc.replace_substring(joined, " ", "").dictionary_encode().indices.to_numpy()
    roots = pa.array(uninflected, pa.string()).dictionary_encode().indices.to_numpy()
    forms = row_sums(tokens.offsets, hashed(roots[places]) * kept)
    spellings = np.where(rows.lengths, spellings, -1)
    return Words(distinct.dictionary.to_pylist(), rows, spellings, forms)


def _in_one_spelling(words: list[str]) -> list[str]:
    """British plurals too, but for "analyses", which is not the verb."""
    plural = [word.endswith("s") and not word.endswith("ses") for word in words]
    singulars = americanised([w[: len(w) - s] for w, s in zip(words, plural, strict=True)])
    return [word + "s" * s for word, s in zip(singulars, plural, strict=True)]
