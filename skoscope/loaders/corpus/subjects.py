"""A document's subjects, however a cell or a JSON value lists them."""

import re
from collections.abc import Collection
from typing import Any

LABEL_PARTS = 3
"""The most into which a separator cuts a label."""

_URI = re.compile(r"<[^<>\s]+>|\b\w+://[^<>\s]+?(?=,?(?:\s|$|<)|,\w+://)")
_BRACKETED = re.compile(r"\[(\w+://[^\s\[\]]+)\]|\((\w+://\S+?)\)(?=,?(?:\s|$))")
_PIECE = re.compile(r"(?:<[^<>\s]+>|[^;|\n\t])+")
_CURIES = re.compile(r"\w+:[^\s,]+(?:[\s,]+\w+:[^\s,]+)+")
_QUOTED_ITEM = re.compile(r""""([^"]*)"|'([^']*)'""")


def subjects_of(value: Any) -> list[str]:
    """From a cell, or a list of names or of objects with a `uri` or a `label`. Else TypeError."""
    if isinstance(value, str):
        return split_subjects(value)
    if value is None:
        return []
    if not isinstance(value, list):
        raise TypeError
    try:
        names = [s if isinstance(s, str) else s.get("uri") or s["label"] for s in value]
    except (AttributeError, KeyError):
        raise TypeError from None
    "".join(names)  # fails unless all are text
    return names


def split_subjects(cell: str) -> list[str]:
    """Labels may hold commas and spaces, so those separate only URIs.

    >>> split_subjects("Anemia, Sickle Cell; <urn:a> <urn:b> | ex:c, ex:d")
    ['Anemia, Sickle Cell', '<urn:a>', '<urn:b>', 'ex:c', 'ex:d']
    """
    if cell[:1] == "<" and cell[-1] == ">":  # Annif's form, which is most of what is read
        words = cell.split(" ")
        if cell.count("<") == len(words) == cell.count("> <") + 1:
            return words
    elif cell.startswith(('["', "['", "[]")) and cell.endswith("]"):  # a list as pandas saves it
        return [double or single for double, single in _QUOTED_ITEM.findall(cell)]
    subjects: list[str] = []
    for piece in filter(None, map(str.strip, _PIECE.findall(cell))):
        if "://" in piece and (bracketed := _BRACKETED.findall(piece)):  # Label [uri]
            subjects += ["".join(uri) for uri in bracketed]
        elif _CURIES.fullmatch(piece) and "://" not in piece:
            subjects += piece.replace(",", " ").split()
        else:
            subjects += _URI.findall(piece) or [piece]
    return subjects


def divided(names: list[str], separator: str, labels: Collection[str]) -> list[str]:
    """At an unusual separator, but not within URIs, or within labels that are known to hold it.

    >>> divided(["Bread, Anemia, Sickle Cell, Salt"], ",", {"Anemia, Sickle Cell"})
    ['Bread', 'Anemia, Sickle Cell', 'Salt']
    """
    subjects = []
    for name in names:
        parts, start = [name] if is_uri(name) else name.split(separator), 0
        while start < len(parts):
            ends = range(min(start + LABEL_PARTS, len(parts)), start + 1, -1) if labels else ()
            whole = (end for end in ends if separator.join(parts[start:end]).strip() in labels)
            end = next(whole, start + 1)
            subjects.append(separator.join(parts[start:end]).strip())
            start = end
    return list(filter(None, subjects))


def subject_on_line(line: str) -> list[str]:
    """A line of a subject file: a URI and its label, a URI, or a label."""
    first = line.strip().split("\t")[0]
    return _URI.findall(first) or [first] * bool(first)


def is_uri(subject: str) -> bool:
    return bool(re.fullmatch(r"<?(?:\w+://|urn:)[^<>\s]+>?", subject))
