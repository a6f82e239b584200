"""The hierarchy in a classification's codes, such as 1, 1.1, 1.1.1 or A, 01, 011."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from string import digits

_MOST = 0.9
_MARK = re.compile(r"[\W_]")
_LONGEST = 60


def code_parents(codes: Iterable[str]) -> dict[str, str]:
    """Each code's parent: the longest code with which it begins.

    >>> code_parents(["1", "1.1", "1.10"]), code_parents(["500", "510", "512"])
    ({'1.1': '1', '1.10': '1'}, {'510': '500', '512': '510'})
    >>> code_parents(["A", "01", "01.1", "01.11"])
    {'01': 'A', '01.1': '01', '01.11': '01.1'}
    """
    stems = _stems([code for code in dict.fromkeys(codes) if 0 < len(code) <= _LONGEST])
    counted = _counted(stems)
    starts = {len(_MARK.split(stem, 1)[0]) for stem in stems if not stem.isalpha()}
    fixed_width = len(starts) == 1 and starts != {1}
    parents, section = {}, ""
    for stem, code in stems.items():
        by_part = stem.rstrip(digits) in counted or (not fixed_width and _MARK.search(stem))
        if above := _above(stem, stems, bool(by_part)):
            parents[code] = stems[above]
        elif code.isalpha() and code.isupper():
            section = code
        elif section and code.isdigit():
            parents[code] = section
    return parents


def do_nest(codes: list[str]) -> bool:
    """Whether nearly all codes have a parent, but for those of the top level."""
    parents = code_parents(codes)
    if not any(code[:1] == parent[:1] for code, parent in parents.items()):
        return False
    stems, above = _stems(list(dict.fromkeys(codes))), set(parents.values())
    tops = {stem: code for stem, code in stems.items() if code not in parents}
    width = max(len(stem) for stem, code in tops.items() if code in above)
    orphans = sum(len(stem) > width and not stem.isalpha() for stem in tops)
    enough = len(parents) >= max(len(tops) / 2, 2)
    return enough and len(parents) >= _MOST * (len(parents) + orphans)


def _stems(codes: list[str]) -> dict[str, str]:
    """Codes of one length are filled up with zeros."""
    if len(set(map(len, codes))) == 1 and all(map(str.isdigit, codes)) and not _dense(codes):
        return {code.rstrip("0") or "0": code for code in codes}
    return {code.rstrip("."): code for code in codes}


def _dense(numbers: list[str]) -> bool:
    values = [int(number) for number in numbers if number.isdecimal()]
    return bool(values) and len(values) > 0.8 * (max(values) - min(values) + 1)


def _counted(codes: Iterable[str]) -> set[str]:
    """The beginnings after which a number just counts on, so that 10 follows 9 and not 1."""
    numbers = defaultdict(list)
    for code in codes:
        start = code.rstrip(digits)
        numbers[start].append(code[len(start) :])
    return {
        start
        for start, ends in numbers.items()
        if "9" in ends and "10" in ends and not any(end[:1] == "0" != end for end in ends)
    }


def _above(code: str, codes: Container[str], by_part: bool) -> str:
    for end in range(len(code) - 1, 0, -1):
        if code[:end] in codes and not (by_part and code[end - 1 : end + 1].isdigit()):
            return code[:end]
    return ""
