"""Lets a query through only if it is known to do nothing but read the graph.

A word that is not an allowed keyword can only be a name. A name is never followed by another
operand, as the first word of a clause is, and before a bracket it must be an allowed function.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from skoscope.cypher.adhoc.allowed import FUNCTIONS, KEYWORDS, OPENINGS, OTHER_CLAUSES, STATEMENTS
from skoscope.cypher.adhoc.mistakes import unexpected
from skoscope.cypher.adhoc.tokens import Token, tokens_of
from skoscope.errors import InputError
from skoscope.model.query_mistakes import misspelt, mistake_at, probably_meant
from skoscope.model.wording import listed

_EDGE = Token("symbol", "")
_NAMES = ("word", "quoted")


@dataclass(frozen=True)
class GuardedQuery:
    text: str
    """What the engine is given, in place of what the user wrote."""
    parameters: dict[str, Any]
    """Those that it uses."""
    names: frozenset[str]
    written: str
    """What the user wrote, for the places of mistakes."""


def guarded(query: str, parameters: Mapping[str, Any]) -> GuardedQuery:
    spelt = tokens_of(query := query.removeprefix("\ufeff"))
    while spelt and (spelt[-1].kind == "space" or spelt[-1].text == ";"):
        spelt.pop()
    tokens = [token for token in spelt if token.kind != "space"]
    _require_reading(query, tokens)
    used = {token.name for token in tokens if token.kind == "parameter"}
    if missing := sorted(used - parameters.keys()):
        raise InputError(f"Give a value for {listed([f'${name}' for name in missing])}.")
    return GuardedQuery(
        "".join(token.text for token in spelt),
        {name: parameters[name] for name in used},
        frozenset(token.name for token in tokens if token.kind in _NAMES),
        query,
    )


def _require_reading(query: str, tokens: list[Token]) -> None:
    if not tokens:
        raise InputError("The query is empty. Try: MATCH (c:Concept) RETURN c.label LIMIT 10")
    if any(token.text == ";" for token in tokens):
        raise InputError("Only one statement is allowed. Send each by itself.")
    if _keyword(tokens[0]) not in OPENINGS:
        raise _opening_refusal(query, tokens[0])
    tokens = [_EDGE, *tokens, _EDGE]
    for at, token in enumerate(tokens):
        if token.kind not in _NAMES:
            continue
        before, after = tokens[at - 1], tokens[at + 1]
        is_property = before.text == "." and tokens[at - 2].text != "."
        is_key_or_label = ":" in (before.text, after.text)
        keyword = None if is_property else _keyword(token)
        if keyword == "CALL" and not is_key_or_label:
            _require_subquery(tokens, at + 1)
        elif keyword:
            continue
        elif token.text.upper() in OTHER_CLAUSES and not (is_property or is_key_or_label):
            raise _refusal(token.text, " As a variable's name, it needs `backticks`.")
        elif after.text == "(":
            _require_function(query, tokens, at)
        elif after.kind != "symbol" and not _keyword(after):
            for word in token.text, after.text:
                if word.upper() in STATEMENTS and not (word == token.text and is_property):
                    raise _refusal(word)
            raise unexpected(query, tokens[1:-1], at)


def _opening_refusal(query: str, token: Token) -> InputError:
    if token.text.upper() in STATEMENTS:
        return _refusal(token.text)
    if meant := probably_meant(token.text, OPENINGS):
        why = misspelt(token.text, meant)
    else:
        why = f'A query cannot begin with "{token.text[:80]}". Begin with MATCH, UNWIND or RETURN.'
    return InputError(mistake_at(query, token.start, why))


def _keyword(token: Token) -> str | None:
    word = token.text.upper()
    return word if token.text.isascii() and word in KEYWORDS else None


def _require_subquery(tokens: list[Token], at: int) -> None:
    """`CALL {` and `CALL (a, b) {` are subqueries. Any other call is a procedure's."""
    if tokens[at].text == "(":
        at += 1
        while tokens[at].kind in _NAMES or tokens[at].text in (",", "*"):
            at += 1
        at += tokens[at].text == ")"
    if tokens[at].text != "{":
        raise _refusal("CALL of a procedure or a setting")


def _require_function(query: str, tokens: list[Token], at: int) -> None:
    start = at
    while tokens[start - 1].text == "." and tokens[start - 2].kind in _NAMES:
        start -= 2
    name = "".join(token.name for token in tokens[start : at + 1])
    if not (name.isascii() and name.upper() in FUNCTIONS):
        why = (
            f"The function {name[:80]} is not among those known to be safe. "
            "Check its spelling, or use a standard function."
        )
        if meant := probably_meant(name, FUNCTIONS | KEYWORDS):
            why = misspelt(name, meant)
        raise InputError(mistake_at(query, tokens[start].start, why))


def _refusal(words: str, hint: str = "") -> InputError:
    return InputError(
        f'"{words[:80]}" is not allowed: a query may only read, with MATCH, OPTIONAL MATCH, '
        f"UNWIND, WITH, RETURN, UNION and subqueries.{hint}"
    )
