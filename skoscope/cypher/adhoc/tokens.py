"""A query as tokens, each spelt in the one way that both engines read alike.

The engines disagree on escapes and on where comments end: Neo4j, for one, replaces Unicode escapes
before it looks for quotes. So neither is given a comment, or any escape but a doubled backslash
and an escaped quote.
"""

import re
from typing import Literal, NamedTuple, cast

from skoscope.errors import InputError
from skoscope.model.query_mistakes import mistake_at

Kind = Literal["space", "string", "quoted", "parameter", "number", "word", "symbol"]

_TOKEN = re.compile(
    r"""
      (?P<space> \s+ | //[^\r\n]* | /\*.*?\*/ )
    | (?P<string> '(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+" )
    | (?P<quoted> (?:`[^`\\]*`)++ )
    | (?P<parameter> \$(?: [^\W\d]\w* | [0-9]++(?!\w) | `\w+`(?!`) ) )
    | (?P<number> [0-9]++ (?:[eE][-+]?[0-9]++)? (?!\w) )
    | (?P<word> [^\W\d]\w* )
    | (?P<symbol> (?!/\*) [-+*/%^=<>~!&|.,:;()\[\]{}] )
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)", re.DOTALL)
_ESCAPED = dict(zip("\\'\"`bfnrt", "\\'\"`\b\f\n\r\t", strict=True))
_NOT_TEXT = re.compile("[\0\ud800-\udfff\ufffe\uffff]")


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int = 0
    """Its offset in what the user wrote."""

    @property
    def name(self) -> str:
        return self.text.strip("$`")


def tokens_of(query: str) -> list[Token]:
    _require_text(query)
    tokens, position = [], 0
    while position < len(query):
        if not (found := _TOKEN.match(query, position)):
            raise InputError(mistake_at(query, position, _unreadable(query[position:][:20])))
        kind, text, position = cast(Kind, found.lastgroup), found[0], found.end()
        if kind == "space":  # of the same shape, so that an engine's errors point to the place
            text = re.sub(r"[^\n]", " ", text)
        tokens.append(Token(kind, _respelt(text) if kind == "string" else text, found.start()))
    return tokens


def _unreadable(rest: str) -> str:
    if rest[0] in "'\"":
        return "This text has no closing quotation mark."
    if rest[0] == "`":
        return "This name has no closing `, or it has a backslash."
    if rest.startswith("/*"):
        return "This comment has no closing */."
    if rest[0] in "‘’“”„«»":
        return "Write straight quotation marks, as in 'text'."
    if rest[0] == "?":
        return "A variable has no question mark in Cypher. If this is SPARQL, run it as SPARQL."
    return f'"{rest.split()[0]}" cannot be read as Cypher.'


def _respelt(literal: str) -> str:
    quote = literal[0]
    try:
        halves = _ESCAPE.sub(_unescaped, literal[1:-1]).encode("utf-16", "surrogatepass")
        value = halves.decode("utf-16")
    except ValueError:
        raise InputError(f"An escape in {literal[:40]} stands for no character.") from None
    _require_text(value)
    return quote + value.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote


def _unescaped(escape: re.Match[str]) -> str:
    """An unknown escape keeps its backslash, as regular expressions need."""
    if len(code := escape[1]) > 1:
        return chr(min(int(code[1:], 16), 0x110000))
    return _ESCAPED.get(code, escape[0])


def _require_text(text: str) -> None:
    if found := _NOT_TEXT.search(text):
        raise InputError(f"The query holds U+{ord(found[0]):04X}, which is not text. Remove it.")
