"""Language tags, from the codes that libraries use and the names that people write."""

import re
from functools import lru_cache

from skoscope.model.language_tags import language_code

_LANGUAGES = """
ar ara arabic; bg bul bulgarian; ca cat catalan; cs cze ces czech; cy wel cym welsh;
da dan danish; de ger deu german deutsch; el gre ell greek; en eng english;
es spa spanish español; et est estonian; eu baq eus basque; fa per fas persian;
fi fin finnish suomi; fr fre fra french français; ga gle irish; he heb hebrew; hi hin hindi;
hr hrv croatian; hu hun hungarian; is ice isl icelandic; it ita italian italiano; ja jpn japanese;
ko kor korean; la lat latin; lt lit lithuanian; lv lav latvian; nb nob;
nl dut nld dutch nederlands; nn nno; no nor norwegian; pl pol polish; pt por portuguese;
ro rum ron romanian; ru rus russian; se sme; sk slo slk slovak; sl slv slovenian; sr srp serbian;
sv swe swedish svenska; th tha thai; tr tur turkish; uk ukr ukrainian; vi vie vietnamese;
zh chi zho chinese
"""

TAGS = {name: names[0] for names in map(str.split, _LANGUAGES.split(";")) for name in names}
_NAME = re.compile(r"[^\W\d_]{2,}")
_SAY_NOTHING = ("und", "mul", "mis", "zxx", "unknown", "other")


def language_tag(code: str) -> str:
    """
    >>> language_tag("ger"), language_tag("smn"), language_tag("|||")
    ('de', 'smn', '')
    """
    code = code.strip().lower()
    is_code = code.isascii() and code.isalpha() and len(code) < 4
    return TAGS.get(code) or (language_code(code) if is_code else "")


@lru_cache(1024)
def named_language(text: str) -> str:
    """The first language that a tag or a field names, as labels have it, or "" if it names none.

    >>> [named_language(tag) for tag in ("en_GB", "German", "fin; swe", "und")]
    ['en', 'de', 'fi', '']
    """
    first = next(iter(_NAME.findall(text.lower())), "")
    return "" if first in _SAY_NOTHING else language_tag(first) or first
