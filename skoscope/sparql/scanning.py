"""A query's tokens, for its dataset, its depth and better messages. Safety does not rest on it."""

import re
from dataclasses import dataclass

from skoscope.errors import LimitError

MAX_NESTING = 64

_TOKEN = re.compile(
    r"""
    (?P<comment> \#[^\r\n]* )
  | (?P<string> (?P<long>'{3}|"{3}) (?:\\.|[^\\])*? (?P=long)
              | '(?:\\.|[^'\\\r\n])*+' | "(?:\\.|[^"\\\r\n])*+" )
  | (?P<iri> <[^<>"{}|^`\x00-\x20]*+> )
  | (?P<marked> [?$]\w+ | @[a-zA-Z][\w-]* )
  | (?P<name> (?:[^\W\d][\w.-]{0,200}+)? : (?:\.*+(?:[\w:%-]|\\.))*+ )
  | (?P<word> (?i:ask|select|construct|describe) | [^\W\d]+ )
  | (?P<opening> [{(\[] | << )
  | (?P<closing> [})\]] | >> )
    """,
    re.VERBOSE | re.DOTALL,
)
_FORMS = ("SELECT", "ASK", "CONSTRUCT", "DESCRIBE")

Token = re.Match[str]


@dataclass(frozen=True)
class DatasetClauses:
    """The graphs as the query spells them, which only its prologue gives a meaning."""

    prologue: str
    default: list[str]
    named: list[str]


def tokens_of(query: str) -> list[Token]:
    return [token for token in _TOKEN.finditer(query) if token.lastgroup != "comment"]


def words_in(tokens: list[Token]) -> list[str]:
    return [token[0].upper() for token in tokens if token.lastgroup == "word"]


def require_shallow(tokens: list[Token]) -> None:
    """The engine's parser is recursive."""
    depth = 0
    for token in tokens:
        depth += (token.lastgroup == "opening") - (token.lastgroup == "closing")
        if depth > MAX_NESTING:
            raise LimitError(f"A query may nest {MAX_NESTING} brackets deep. Flatten it.")


def undeclared_prefix(tokens: list[Token], predeclared: set[str]) -> str | None:
    known, previous = {*predeclared, "_"}, ""
    for token in tokens:
        if token.lastgroup == "name":
            prefix = token[0].partition(":")[0]
            if previous == "PREFIX":
                known.add(prefix)
            elif prefix not in known:
                return prefix
        previous = token[0].upper()
    return None


def dataset_clauses(tokens: list[Token]) -> DatasetClauses | None:
    """None for a query without FROM."""
    default: list[str] = []
    named: list[str] = []
    into = None
    for token in tokens:
        if (text := token[0].upper()) == "FROM":
            into = default
        elif text == "NAMED" and into is default:
            into = named
        elif into is not None:
            if token.lastgroup in ("iri", "name"):
                into.append(token[0])
            into = None
    form = next((token for token in tokens if token[0].upper() in _FORMS), None)
    if not form or not (default or named):
        return None
    return DatasetClauses(form.string[: form.start()], default, named)
