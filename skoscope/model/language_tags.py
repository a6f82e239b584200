"""Language tags (BCP 47): which language one names, and which of several is closest to it."""

import re
from functools import lru_cache

_WITHDRAWN = ("in", "iw", "ji", "jw", "mo")
_SHORTEST = {"fil": "tl", "mo": "ro"}  # where Unicode's aliases stop short of the usual code
_REGIONAL = re.compile("[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})+")
_UNRELATED = 1_000


@lru_cache(1024)
def language_code(tag: str) -> str:
    """The language without region or script, in two letters if it has such a code.

    >>> language_code("EN-GB"), language_code("de_DE"), language_code("ger"), language_code("smn")
    ('en', 'de', 'de', 'smn')
    """
    code = re.split("[-_]", tag.lower())[0]
    if len(code) != 3 and code not in _WITHDRAWN:
        return code
    from langcodes.data_dicts import LANGUAGE_REPLACEMENTS

    alias: str = LANGUAGE_REPLACEMENTS.get(code, code)
    alias = _SHORTEST.get(alias, alias)
    return alias if len(alias) == 2 else code


def is_regional(tag: str | None) -> bool:
    """True for a tag with a region or a script."""
    return bool(tag and _REGIONAL.fullmatch(tag))


def covers(wanted: str, tag: str) -> bool:
    """A language by itself covers all its tags. With a region or a script it covers only that tag.

    >>> covers("en", "eng"), covers("eng", "en-GB"), covers("en-US", "en-GB")
    (True, True, False)
    """
    if is_regional(wanted):
        return wanted.lower() == tag.lower()
    return language_code(wanted) == language_code(tag)


def by_closeness(wanted: str, tags: list[str]) -> list[str]:
    """Tags of the wanted one's language, in the order of Unicode's language matching (UTS #35).

    A language by itself prefers the tags that have no region or script either.

    >>> by_closeness("zh-TW", ["zh-Hans", "zh-Hant"]), by_closeness("en", ["en-GB", "eng"])
    (['zh-Hant', 'zh-Hans'], ['eng', 'en-GB'])
    """
    if len(tags) < 2 or not is_regional(wanted):
        return sorted(tags, key=is_regional)
    return sorted(tags, key=lambda tag: (tag.lower() != wanted.lower(), _distance(wanted, tag)))


@lru_cache(1024)
def _distance(wanted: str, tag: str) -> int:
    from langcodes import tag_distance

    try:
        return int(tag_distance(wanted, tag))
    except ValueError:
        return _UNRELATED
