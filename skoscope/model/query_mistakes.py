"""Saying where a query has a mistake, and what was probably meant. For Cypher and SPARQL alike."""

from collections.abc import Iterable

from rapidfuzz.distance import OSA

_CLOSING = {"(": ")", "[": "]", "{": "}"}


def mistake_at(query: str, offset: int, explanation: str) -> str:
    r"""
    >>> mistake_at("MATCH (c)\n  RETRUN c", 12, "It is misspelt.")
    'The query has a mistake at line 2, column 3. It is misspelt.'
    """
    line, column = query.count("\n", 0, offset) + 1, offset - query.rfind("\n", 0, offset)
    return f"The query has a mistake at line {line}, column {column}. {explanation}"


def offset_of(query: str, line: int, column: int) -> int:
    """Both count from 1."""
    return sum(len(text) + 1 for text in query.split("\n")[: line - 1]) + column - 1


def probably_meant(word: str, known: Iterable[str]) -> str | None:
    """The known word that is one slip of the fingers away, or two for a long word.

    >>> probably_meant("retrun", ["MATCH", "RETURN"]), probably_meant("c", ["AS"])
    ('RETURN', None)
    """
    slips = 0 if len(word) < 3 else 1 if len(word) < 7 else 2
    scored = ((OSA.distance(word.upper(), each.upper()), -len(each), each) for each in known)
    distance, _, nearest = min(scored, default=(slips + 1, 0, ""))
    return nearest if distance <= slips and nearest != word else None


def misspelt(word: str, meant: str) -> str:
    return f'"{word}" seems to be misspelt. Did you mean {meant}?'


def unpaired_bracket(symbols: Iterable[tuple[int, str]]) -> tuple[int, str] | None:
    """Given symbols with their offsets: the place of a bracket without a partner, and why."""
    opened: list[tuple[int, str]] = []
    for offset, symbol in symbols:
        if symbol in _CLOSING:
            opened.append((offset, symbol))
        elif symbol in _CLOSING.values():
            if all(_CLOSING[each] != symbol for _, each in opened):
                return offset, f'This "{symbol}" has no opening bracket.'
            if _CLOSING[opened[-1][1]] != symbol:
                break
            opened.pop()
    if not opened:
        return None
    offset, symbol = opened[-1]
    return offset, f'This "{symbol}" is not closed. Add a "{_CLOSING[symbol]}".'
