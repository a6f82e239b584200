"""Mistakes in a query, and the engines' complaints about them, in plain words."""

import re
from bisect import bisect_right
from itertools import accumulate

from skoscope.cypher.adhoc.allowed import KEYWORDS
from skoscope.cypher.adhoc.tokens import Token, tokens_of
from skoscope.cypher.graph import query_text
from skoscope.errors import InputError
from skoscope.model.query_mistakes import (
    misspelt,
    mistake_at,
    offset_of,
    probably_meant,
    unpaired_bracket,
)

_NAMES = ("word", "quoted")
_SCHEMA = query_text("schema", "ladybug") + query_text("adhoc/schema", "ladybug")
_LADYBUG_SYNTAX = re.compile(r"Parser exception: .*\(line: (\d+), offset: (\d+)\)\n", re.DOTALL)
_NEO4J_PLACE = re.compile(r" \(line (\d+), column (\d+) \(offset: \d+\)\).*", re.DOTALL)
_NEO4J_SYNTAX = ("Invalid input", "Query cannot conclude")
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_JARGON = re.compile(r"^\w+ exception: | Supported inputs are.*", re.DOTALL)
_UNKNOWN = {
    "variable": r"Variable `?(.+?)`? (?:is not in scope|not defined)",
    "label": r"Table (.+) does not exist",
    "property": r"Cannot find property (.+) for ",
    "function": r"(?:Unknown function '|function )([\w.]+)(?:'| does not exist)",
}


def unexpected(query: str, tokens: list[Token], at: int) -> InputError:
    """`tokens` has no spaces. The one `at` this place cannot follow those before it."""
    for place in range(max(at - 1, 0), min(at + 1, len(tokens))):
        if meant := _keyword_meant(tokens, place):
            token = tokens[place]
            return InputError(mistake_at(query, token.start, misspelt(token.text, meant)))
    if found := unpaired_bracket((t.start, t.text) for t in tokens if t.kind == "symbol"):
        return InputError(mistake_at(query, *found))
    if at >= len(tokens):
        why = "The query is not complete. It must end with RETURN and what you want to see."
        return InputError(mistake_at(query, len(query.rstrip()), why))
    why = (
        f'"{tokens[at].text[:80]}" cannot stand here. Check whether a comma, a keyword or '
        "quotation marks are missing before it, or whether there is one too many."
    )
    if [token.text for token in tokens[at : at + 2]] == ["!", "="]:
        why = 'Write "<>" for "is not equal to".'
    return InputError(mistake_at(query, tokens[at].start, why))


def refused(engine: str, query: str, complaint: str) -> InputError:
    """`query` is what the user wrote. The engine's places are in the text that it was given."""
    spelt = tokens_of(query)
    tokens = [token for token in spelt if token.kind != "space"]
    if place := _LADYBUG_SYNTAX.match(complaint):
        return unexpected(query, tokens, _token_at(spelt, int(place[1]), int(place[2]) + 1))
    if complaint.startswith(_NEO4J_SYNTAX) and (place := _NEO4J_PLACE.search(complaint)):
        ends_early = complaint.startswith(("Invalid input ''", "Query cannot conclude"))
        in_utf16 = [token._replace(text=_TWO_UNITS.sub("..", token.text)) for token in spelt]
        at = len(tokens) if ends_early else _token_at(in_utf16, int(place[1]), int(place[2]))
        return unexpected(query, tokens, at)
    for kind, pattern in _UNKNOWN.items():
        name = (found := re.search(pattern, complaint)) and found[1].upper()
        if token := next((t for t in tokens if t.kind in _NAMES and t.name.upper() == name), None):
            why = _unknown(engine, kind, token.name[:80], tokens)
            return InputError(mistake_at(query, token.start, why))
    reason = _NEO4J_PLACE.sub("", _JARGON.sub("", complaint))[:1_000]
    return InputError(f"The query cannot be answered. {engine} says: {reason}")


def _keyword_meant(tokens: list[Token], at: int) -> str | None:
    """A property, a label and a variable that has been met before are no misspelt keywords."""
    token = tokens[at]
    is_name = at > 0 and tokens[at - 1].text.upper() in (".", ":", "(", "[", "AS")
    is_known = token.text.upper() in KEYWORDS or any(t.text == token.text for t in tokens[:at])
    if token.kind != "word" or is_name or is_known:
        return None
    return probably_meant(token.text, KEYWORDS)


def _token_at(spelt: list[Token], line: int, column: int) -> int:
    """Its number among those that are no spaces."""
    offset = offset_of("".join(token.text for token in spelt), line, column)
    before = bisect_right([*accumulate(len(token.text) for token in spelt)], offset)
    return sum(token.kind != "space" for token in spelt[:before])


def _unknown(engine: str, kind: str, name: str, tokens: list[Token]) -> str:
    if kind == "function":
        return f"{engine} has no function {name}."
    if kind == "variable":
        words = {t.name for t in tokens if t.kind in _NAMES and t.name.upper() not in KEYWORDS}
        meant = probably_meant(name, words - {name})
        advice = "Name it in MATCH first, and in each WITH after that. Put a text in quotes."
        return f'The variable "{name}" is not known here. ' + (
            f"Did you mean {meant}?" if meant else advice
        )
    pattern = r"TABLE (\w+)" if kind == "label" else r"(\w+) (?:STRING|BOOLEAN|INT64)"
    known = re.findall(pattern, _SCHEMA)
    if meant := probably_meant(name, known):
        return misspelt(name, meant)
    if kind == "label":
        return f'The graph has no "{name}". It has {", ".join(known)}.'
    return f'There is no property "{name}" here. RETURN the node itself to see its properties.'
