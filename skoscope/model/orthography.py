"""How languages are written: their letters, apostrophes and particles. No dictionary is needed."""

import re
import unicodedata
from functools import cache

APOSTROPHES = "'’ʼ"

_DOTLESS_I = frozenset({"az", "crh", "gag", "tr"})
_ARABIC_MARKS = "".join(map(chr, [0x640, *range(0x64B, 0x660), 0x670]))  # tatweel and vowel signs
_HEBREW_MARKS = "".join(c for c in map(chr, range(0x591, 0x5C8)) if unicodedata.combining(c))
_STRESS = "\u0300\u0301"
_PERSIAN = {"ك": "ک", "ي": "ی", "ى": "ی", "ۀ": "ه"} | dict.fromkeys(_ARABIC_MARKS, "")
_LIGATURES = {"œ": "oe", "æ": "ae"}
_STANDARD_LETTERS = {
    "ar": {"ک": "ك", "ی": "ي", "ٱ": "ا"} | dict.fromkeys(_ARABIC_MARKS, ""),
    "be": dict.fromkeys(_STRESS, ""),
    "bg": dict.fromkeys(_STRESS, ""),
    "en": _LIGATURES,
    "fa": _PERSIAN,
    "he": dict.fromkeys(_HEBREW_MARKS, ""),
    "la": _LIGATURES,
    "ro": {"ş": "ș", "ţ": "ț"},
    "ru": dict.fromkeys(_STRESS, ""),
    "uk": dict.fromkeys(_STRESS, ""),
    "ur": _PERSIAN,
}
"""Letters that are typed for others, and marks that are no part of a word's spelling."""

_OPTIONAL_LETTERS = {
    "ar": {"أ": "ا", "إ": "ا", "آ": "ا", "ى": "ي", "ة": "ه"},
    "be": {"ё": "е"},
    "fa": {"أ": "ا", "إ": "ا", "ة": "ه"},
    "fr": _LIGATURES,
    "ru": {"ё": "е"},
}
"""Letters that dictionaries have, and the plainer ones that many writers use for them."""

_ELIDED = {
    "ca": ("d l", "m n s t"),
    "co": ("d l", "c m n s t un"),
    "fr": ("d l", "c j m n s t qu jusqu lorsqu puisqu quoiqu quelqu"),
    "ga": ("", "b d m"),
    "it": (
        "d l all dall dell nell sull",
        "c m n s t v un gl agl dagl degl negl sugl coll pell quest quell nessun senz anch com dov",
    ),
    "lb": ("d", ""),
    "mt": ("", "b f m t x"),
    "oc": ("d l", "m n s t qu"),
    "rm": ("d l da", "ch in m n s t"),
}
"""Words that lose their vowel to an apostrophe: articles and prepositions, then the others."""

_ENDINGS = {
    "ca": "l ls m n ns s t",
    "cy": "ch i m n r u w",
    **dict.fromkeys(_DOTLESS_I, r"[^\W\d_]+"),
}
"""What is joined to a word's end by an apostrophe, as in "Ankara'da"."""

_ANY_DIGIT = re.compile(r"[^\D0-9]")
_INVISIBLE = dict.fromkeys("\xad\u200d\u2060\ufe0e\ufe0f", "")
_LONG_KATAKANA_END = re.compile(r"(?<=[ァ-ヺー]{3})ー(?![ァ-ヺー])")


def standard(text: str, language: str = "") -> str:
    """In small letters, and in one form where Unicode or the language's keyboards have several.

    >>> standard("IRMAK", "tr"), standard("İzmir", "en"), standard("ﾃﾞｰﾀ"), standard("۱۴۰۰")
    ('ırmak', 'izmir', 'データ', '1400')
    """
    if text.isascii() and language not in _DOTLESS_I:
        return text.lower()
    text = unicodedata.normalize("NFKC", text)
    if language in _DOTLESS_I:
        text = text.replace("I", "ı")
    text = text.replace("İ", "i").lower()
    letters, replacements = _standard_letters(language)
    text = letters.sub(lambda found: replacements[found[0]], text)
    return _ANY_DIGIT.sub(lambda found: str(int(found[0])), text)


@cache
def _letters_of(language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    replacements = _INVISIBLE | {"’": "'", "ʼ": "'"} | _STANDARD_LETTERS.get(language, {})
    return re.compile(f"[{''.join(replacements)}]"), replacements


def _standard_letters(language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    return _letters_of(language if language in _STANDARD_LETTERS else "")


def optional_letters(language: str) -> dict[str, str]:
    return _OPTIONAL_LETTERS.get(language, {})


def comparable(text: str, language: str) -> str:
    """A standard text without the differences that writers of the language are free to make.

    >>> comparable("straße", "de"), comparable("œuvre", "fr"), comparable("サーバー", "ja")
    ('strasse', 'oeuvre', 'サーバ')
    """
    if text.isascii():
        return text
    for letter, plain in optional_letters(language).items():
        text = text.replace(letter, plain)
    if "ー" in text:
        text = _LONG_KATAKANA_END.sub("", text)
    return text.casefold().replace("\u200c", "")


def elided_words(language: str, links_only: bool = False) -> list[str]:
    """With their apostrophe. The links are the articles and prepositions among them."""
    links, others = _ELIDED.get(language, ("", ""))
    return [word + "'" for word in links.split() + ([] if links_only else others.split())]


def elisions(language: str) -> re.Pattern[str] | None:
    """Finds the apostrophe that ends an elided word."""
    if language not in _ELIDED:
        return None
    words = "|".join(rf"(?<=\b{word[:-1]}.)" for word in elided_words(language))
    return re.compile(rf"[{APOSTROPHES}](?i:{words})(?=\w)")


def joined_endings(language: str) -> re.Pattern[str] | None:
    """Finds an apostrophe with the ending that it joins to a word."""
    if language not in _ENDINGS:
        return None
    return re.compile(rf"[{APOSTROPHES}](?<=\w.)(?i:{_ENDINGS[language].replace(' ', '|')})\b")
