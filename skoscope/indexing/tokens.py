"""Texts to tokens, a whole batch at a time.

A token is a run of letters and digits, a run of katakana as in Unicode's word boundaries (UAX #29),
or one character of another script without spaces. The texts are never rewritten, so every offset
holds in the original.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from skoscope.model.arrays import Indexes, offsets_of
from skoscope.model.orthography import APOSTROPHES, elisions, joined_endings

Kinds = NDArray[np.uint8]
FORM_ENCODING = "utf-32-le"


class Gap(IntEnum):
    """What stands before a token, from the weakest separation to the strongest."""

    SPACE = 0
    """Also hyphens, slashes and quotation marks."""
    PAUSE = 1
    """Commas, brackets, dashes and other punctuation within a sentence."""
    SENTENCE = 2
    PARAGRAPH = 3
    """A blank line, or the start of a text."""


# A character is one of the gaps or one of these. Plain numbers keep the arrays one byte wide.
_SPACE, _PAUSE, _SENTENCE, _PARAGRAPH = map(int, Gap)
_MARK, _LETTER, _CAPITAL, _SOLITARY, _KATAKANA, _UNSEEN = range(4, 10)

_UNSPACED = ("CJK", "IDEOGRAPHIC", "HIRAGANA")
_UNSPACED_WITH_MARKS = ("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_LINE_END_HYPHEN = re.compile(r"\n(?:(?<=[-‐\xad]\n)|(?<=[-‐\xad][ \r]\n))[ \t]*([^\W\d_]+)")
_LAST_WORD_REVERSED = re.compile(r"\s?[-‐\xad]([^\W\d_]{1,63}+)(?![^\W\d_])")
_WITHIN_WORDS = {
    "ca": re.compile("[·‧•](?<=[lL].)(?=[lL])"),
    **dict.fromkeys(("be", "uk"), re.compile(f"[{APOSTROPHES}](?<=[А-џ].)(?=[А-џ])")),
}
_LOOK_BACK = 66  # more than _LAST_WORD_REVERSED can match
_MARGIN = "\0" * 3  # around each text, so that looking at a character's neighbours stays inside

_kind_of = np.full(0x110000, _UNSEEN, np.uint8)  # filled as characters turn up


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of text i are those from `offsets[i]` to `offsets[i + 1]`."""

    offsets: Indexes
    starts: Indexes
    """Within the token's own text, as are the ends."""
    ends: Indexes
    gaps: Kinds
    forms: Indexes
    """Each token's place in `distinct_forms`."""
    distinct_forms: list[bytes]
    """As written, in `FORM_ENCODING`."""


def tokenise(
    texts: Sequence[str], rejoins: Callable[[str, str], bool] | None = None, language: str = ""
) -> Tokens:
    """Split texts. `rejoins` says whether the parts around a line-end hyphen are one word.

    The language decides what an apostrophe does. An elided word keeps its own: l', dell'.
    """
    joined = _MARGIN.join(["", *texts, ""])
    text_starts = offsets_of(np.fromiter(map(len, texts), np.int64) + len(_MARGIN)) + len(_MARGIN)
    characters = np.frombuffer(joined.encode(FORM_ENCODING, "surrogatepass"), np.uint32)
    kinds = _classify(joined, characters)
    kinds[text_starts - 1] = _PARAGRAPH
    kinds[[found.start() for found in _BLANK_LINE.finditer(joined)]] = _PARAGRAPH
    _read_full_stops(characters, kinds)
    _drop_possessives(characters, kinds)
    after_elisions = _read_apostrophes(joined, kinds, language)
    if rejoins:
        _mend_line_ends(joined, kinds, rejoins)

    inside = kinds >= _MARK
    solitary = kinds == _SOLITARY
    cut = (inside[:-1] != inside[1:]) | solitary[1:] | (solitary[:-1] & (kinds[1:] != _MARK))
    cut[after_elisions] = True
    if kinds.max() == _KATAKANA:
        cut[_katakana_edges(kinds)] = True
    starts = np.flatnonzero(cut & inside[1:]) + 1
    ends = np.flatnonzero(cut & inside[:-1]) + 1

    gaps = np.zeros(len(starts) + 1, np.uint8)
    punctuation = np.flatnonzero((kinds > _SPACE) & ~inside)
    np.maximum.at(gaps, np.searchsorted(starts, punctuation), kinds[punctuation])

    offsets = np.searchsorted(starts, text_starts)
    shift = np.repeat(text_starts[:-1], np.diff(offsets))
    forms = _forms(characters, starts, ends)
    return Tokens(offsets, starts - shift, ends - shift, gaps[:-1], *forms)


def _forms(characters: Indexes, starts: Indexes, ends: Indexes) -> tuple[Indexes, list[bytes]]:
    """Arrow reads the tokens where they are, with what lies between them as null values."""
    edges = np.zeros(2 * len(starts) + 1, np.int64)
    edges[1::2], edges[2::2] = starts, ends
    edges *= characters.itemsize
    every_other = np.full(len(edges) // 8 + 1, 0b10101010, np.uint8)
    buffers = [pa.py_buffer(array) for array in (every_other, edges, characters)]
    forms = pa.Array.from_buffers(pa.large_binary(), len(edges) - 1, buffers).dictionary_encode()
    numbers = np.frombuffer(forms.indices.buffers()[1], np.int32, len(forms))
    return numbers[1::2].astype(np.intp), forms.dictionary.to_pylist()


def _classify(text: str, characters: Indexes) -> Kinds:
    kinds = np.frombuffer(bytearray(text, "ascii", "replace").translate(_ASCII_KINDS), np.uint8)
    others = np.flatnonzero(kinds == _UNSEEN)
    codes = characters[others]
    for code in np.flatnonzero(np.bincount(codes[_kind_of.take(codes) == _UNSEEN])).tolist():
        _kind_of[code] = _kind(chr(code))
    kinds[others] = _kind_of.take(codes)
    return kinds


def _kind(character: str) -> int:
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if character in "+#&":  # they tell C++, C# and R&D from C and R D
        return _SOLITARY
    if category[0] == "L" and name.startswith(("KATAKANA", "HALFWIDTH KATAKANA")):
        return _KATAKANA
    if category[0] in "LM" and name.startswith(_UNSPACED + _UNSPACED_WITH_MARKS):
        return _SOLITARY
    if category[0] == "M" or character in "\xad\u200c\u200d\u2060":
        return _MARK
    if category[0] == "L" or category == "Nd" or character in "₀₁₂₃₄₅₆₇₈₉":
        return _CAPITAL if character.isupper() else _LETTER
    if character in "\f\u2029":
        return _PARAGRAPH
    if character in ".!?…。．！？؟।։":
        return _SENTENCE
    if character.isspace() or category in ("Pi", "Pf", "Cf") or character in "-‐‑–−/_'\"„་":
        return _SPACE
    return _PAUSE


# The question mark stands in for every character beyond ASCII.
_ASCII_KINDS = bytes(_UNSEEN if code == ord("?") else _kind(chr(code)) for code in range(256))


def _read_full_stops(characters: Indexes, kinds: Kinds) -> None:
    """Tell the full stops of "U.K.", "E. coli" and "2.5" from those that end a sentence."""
    stops = np.flatnonzero(characters == ord("."))
    before, after = kinds[stops - 1], kinds[stops + 1]
    kinds[stops[(before >= _MARK) & (after == _LETTER)]] = _PAUSE
    initials = stops[(before == _CAPITAL) & (kinds[stops - 2] < _MARK)]
    inner = initials[(kinds[initials + 1] == _CAPITAL) & (kinds[initials + 2] < _MARK)]
    kinds[initials[(kinds[initials + 1] == _LETTER) | (kinds[initials + 2] == _LETTER)]] = _SPACE
    kinds[inner[characters[inner + 2] == ord(".")] + 2] = _SPACE
    kinds[inner] = _MARK


def _drop_possessives(characters: Indexes, kinds: Kinds) -> None:
    """Read "Crohn's disease" as "Crohn disease"."""
    after = np.flatnonzero((characters == ord("'")) | (characters == ord("’"))) + 1
    is_s = (characters[after] == ord("s")) | (characters[after] == ord("S"))
    kinds[after[is_s & (kinds[after - 2] >= _MARK) & (kinds[after + 1] < _MARK)]] = _SPACE


def _read_apostrophes(text: str, kinds: Kinds, language: str) -> list[int]:
    """Gives the places of those that end an elided word."""
    if within := _WITHIN_WORDS.get(language):
        kinds[[found.start() for found in within.finditer(text)]] = _MARK
    if endings := joined_endings(language):
        for found in endings.finditer(text):
            kinds[found.start() : found.end()] = _SPACE
    elided = elisions(language)
    places = [found.start() for found in elided.finditer(text)] if elided else []
    places = [place for place in places if kinds[place - 1] >= _MARK]
    kinds[places] = _MARK
    return places


def _katakana_edges(kinds: Kinds) -> Indexes:
    """The last places before katakana begin or end. A mark belongs to the letter before it."""
    letters = np.flatnonzero(kinds != _MARK)
    katakana = kinds[letters] == _KATAKANA
    return np.asarray(letters[1:][katakana[1:] != katakana[:-1]] - 1)


def _mend_line_ends(text: str, kinds: Kinds, rejoins: Callable[[str, str], bool]) -> None:
    for tail in _LINE_END_HYPHEN.finditer(text):
        line_end = tail.start()
        head = _LAST_WORD_REVERSED.match(text[max(line_end - _LOOK_BACK, 0) : line_end][::-1])
        if head and rejoins(head[1][::-1], tail[1]):
            kinds[line_end - head.start(1) : tail.start(1)] = _MARK
