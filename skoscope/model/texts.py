"""The forms in which users' texts are stored and compared."""

import unicodedata
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc


def tidy(text: str) -> str:
    """With composed accents and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def folded(texts: pa.Array) -> pa.Array:
    """Texts without their case, accents and repeated spaces."""
    plain = pc.string_is_ascii(texts)
    others = pc.utf8_normalize(texts.filter(pc.invert(plain)), "NFKD")
    others = pc.replace_substring(pc.replace_substring_regex(others, r"\p{Mn}", ""), "ß", "ss")
    lower = pc.utf8_lower(pc.replace_with_mask(texts, pc.invert(plain), others))
    return pc.binary_join(pc.utf8_split_whitespace(lower), " ")


def folded_list(given: Sequence[str]) -> list[str]:
    """The same for a list. Arrow takes longer to begin than a few in ASCII take without it."""
    others = [text.encode(errors="replace") for text in given if not text.isascii()]
    rest = iter(folded(pa.array(others, pa.string())).to_pylist() if others else ())
    return [" ".join((text.lower() if text.isascii() else next(rest)).split()) for text in given]
