"""What spreadsheet programs do to a cell that nobody has touched."""

import re

ERROR_VALUES = {"#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"}

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_LIKE_A_DATE = re.compile(r"\d{1,4}([./-])\d{1,4}(\1\d{1,4})?", re.ASCII)
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d{1,2}([./])\d{1,2}\1\d{4}|\d\d/\d\d/\d\d"
    r"|\d{1,2}[. -]+[^\W\d]{3,4}\.?|[^\W\d]{3,4}[. -]+\d\d"
)
_DIGITS = 15  # that a spreadsheet keeps of a number


def is_autocorrection(exported: str, found: str) -> bool:
    """Whether one text is the other after it was taken for a number, a date or a truth value, or
    was saved in a code page that lacks some of its letters.

    >>> pairs = ("01.10", "1,1"), ("3-12", "12-Mar"), ("Łódź", "?ód?"), ("1.10", "1.11")
    >>> [is_autocorrection(*pair) for pair in pairs]
    [True, True, True, False]
    """
    if found in ("TRUE", "FALSE"):
        return exported.upper() == found
    if _NUMBER.fullmatch(exported) and _NUMBER.fullmatch(found):
        return _is_shortened(exported, found)
    if _LIKE_A_DATE.fullmatch(exported) and _DATE.fullmatch(found):
        old, new = ({int(n) % 100 for n in re.findall(r"\d+", text)} for text in (exported, found))
        return new <= old if re.search(r"[^\W\d]", found) else old <= new
    return (
        "?" in found
        and len(exported) == len(found)
        and all(
            a == b or (b == "?" and not a.isascii()) for a, b in zip(exported, found, strict=True)
        )
    )


def _is_shortened(exported: str, found: str) -> bool:
    """Zeros that somebody has added, as in 007 for 7, are meant."""
    old, new = (float(text.replace(",", ".")) for text in (exported, found))
    if "e" in found.lower():
        digits = len(re.sub(r"\D", "", found.lower().partition("e")[0]))
        return f"{old:.{digits - 1}e}" == f"{new:.{digits - 1}e}"
    padded = len(found) > len(exported) and "e" not in exported.lower()
    return not padded and f"{old:.{_DIGITS}g}" == f"{new:.{_DIGITS}g}"
