"""Damage to a sound file, of the kinds that reach deep into a parser."""

import re

_PIECES = re.compile(rb"\w+|\s|[^\w\s]")
_NUMBERS = (
    *(b"0", b"-1", b"1.5", b"1e999", b"nan", b"inf", b"4294967296", b"9" * 30, b"9" * 5_000),
    *(each.encode() for each in "²٣½"),
)
_JSON = b"null", b"true", b"[]", b"{}", b'""', b"7", b"1e400", b"[[]]", b"[null]", b'{"uri":1}'
_MARKS = (
    *(
        bytes([mark])
        for mark in b"\0\t\n\r\x0b\x1b\x1d\x1e\x1f\x85\xff \"'\\,;:|.=<>[]{}()!@#%&*-/"
    ),
    *(each.encode() for each in ("\ufeff", "\u2028", "\u0301", "İ", "ß", "😀", "\uffff")),
    *(b"\\ud800", b"\\u0000", b"&#0;", b"&#xD800;", b"\xed\xa0\x80", b"_:", b"..", b"http://["),
)
_JSON_VALUE = re.compile(rb'(?<=[:\[,] )(?:"[^"]*"|[\d.]+|\[[^\[\]]*\]|\{[^{}]*\})|(?<=\[)"[^"]*"')
_ELEMENT = re.compile(rb"<(\w+)[^>]*>(.*?)</\1>", re.DOTALL)


def mutated(chance, content):
    for _ in range(chance.choice([1, 1, 2, 3, 6])):
        content = chance.choice(_MUTATIONS)(chance, content or b" ")
    return content


def _replaced(chance, content, spans, new):
    start, end = chance.choice(list(spans) or [(0, 0)])
    return content[:start] + new + content[end:]


def _piece(chance, content):
    pieces = list(_PIECES.finditer(content))
    new = chance.choice(chance.choice([[b""], _NUMBERS, _MARKS, [p[0] for p in pieces]]))
    return _replaced(chance, content, (p.span() for p in pieces), new)


def _insertion(chance, content):
    at = chance.randrange(len(content) + 1)
    new = chance.choice(_MARKS) * chance.choice([1, 1, 1, 2, 3_000])
    return content[:at] + new + content[at:]


def _byte(chance, content):
    """The length stays, which formats with offsets need."""
    at = chance.randrange(len(content))
    return (
        content[:at]
        + bytes([chance.choice([*b"0019 a", chance.randrange(256)])])
        + content[at + 1 :]
    )


def _line(chance, content):
    lines = content.splitlines(keepends=True)
    line = lines.pop(chance.randrange(len(lines)))
    for _ in range(chance.randrange(3)):
        lines.insert(chance.randrange(len(lines) + 1), line)
    return b"".join(lines)


def _cut(chance, content):
    start = chance.randrange(len(content))
    return content[:start] + content[start + chance.choice([3, 20, len(content)]) :]


def _value(chance, content):
    """A JSON value or an XML element changes, and the file stays well-formed."""
    if content.startswith(b"<"):
        starts = (tag.start() for tag in re.finditer(rb"<\w", content))
        elements = filter(None, (_ELEMENT.match(content, start) for start in starts))
        spans = (element.span(chance.choice([0, 2])) for element in elements)
        return _replaced(chance, content, spans, chance.choice([b"", b"", b" ", *_NUMBERS[:4]]))
    if spans := [value.span() for value in _JSON_VALUE.finditer(content)]:
        return _replaced(chance, content, spans, chance.choice(_JSON))
    return _piece(chance, content)


_MUTATIONS = _piece, _piece, _piece, _insertion, _byte, _line, _cut, _value, _value
