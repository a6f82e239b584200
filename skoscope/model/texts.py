"""The forms in which users' texts are stored and compared."""

import unicodedata
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

# In kana, Thai and the scripts of India a mark makes another letter, so theirs are not among these.
_ACCENTS = (
    "[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670"  # Hebrew and Arabic
    "\xad\u200c\u200d\ufe00-\ufe0f]"  # invisible
)
_PLAIN_LETTERS = {
    "ß": "ss", "œ": "oe", "æ": "ae", "ı": "i", "ς": "σ", "’": "'", "ʼ": "'",
    "ك": "ک", "ي": "ی", "ى": "ی", "ة": "ه", "ٱ": "ا",
}  # fmt: skip


def tidy(text: str) -> str:
    """With composed accents and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def in_plain_letters(texts: pa.Array) -> pa.Array:
    """In small letters, with one for all that are typed for each other in some language."""
    texts = pc.utf8_lower(texts)
    for letter, replacement in _PLAIN_LETTERS.items():
        texts = pc.replace_substring(texts, letter, replacement)
    return texts


def folded(texts: pa.Array) -> pa.Array:
    """Texts without their case, accents, variants of letters and repeated spaces."""
    plain = pc.string_is_ascii(texts)
    others = pc.utf8_normalize(texts.filter(pc.invert(plain)), "NFKD")
    others = in_plain_letters(pc.replace_substring_regex(others, _ACCENTS, ""))
    lower = pc.utf8_lower(pc.replace_with_mask(texts, pc.invert(plain), others))
    return pc.binary_join(pc.utf8_split_whitespace(lower), " ")


def folded_list(given: Sequence[str]) -> list[str]:
    """The same for a list. Arrow takes longer to begin than a few in ASCII take without it."""
    others = [text.encode(errors="replace") for text in given if not text.isascii()]
    rest = iter(folded(pa.array(others, pa.string())).to_pylist() if others else ())
    return [" ".join((text.lower() if text.isascii() else next(rest)).split()) for text in given]
