"""The one way in which a user's text reaches the engine: as a query, and without SERVICE.

The engine's own parser decides whether "service" is the keyword, or part of a label, name or
comment. It first gets the query with those letters replaced by others, wherever they stand.
That leaves labels, names and comments well formed, and turns the keyword into a syntax error.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import product
from typing import Any

from pyoxigraph import QueryBoolean, QuerySolutions, QueryTriples, Store

from skoscope.errors import InputError
from skoscope.sparql.mistakes import explanation
from skoscope.sparql.scanning import tokens_of, undeclared_prefix, words_in

Outcome = QuerySolutions | QueryBoolean | QueryTriples

_SERVICE = re.compile("(?<=s)ervic(?=e)", re.IGNORECASE | re.ASCII)
_STAND_INS = "jkpqvwxyz"
"""Nine letters make more words of five than a query has room for."""

_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY", "WITH"}


def evaluated(store: Store, query: str, prefixes: Mapping[str, str], **dataset: Any) -> Outcome:
    """The outcome is lazy: read it within `explained`."""
    try:
        if _SERVICE.search(query):
            _parse_disguised(query, prefixes)
        return store.query(query, prefixes=dict(prefixes), **dataset)
    except SyntaxError as error:
        raise InputError(_refusal(query, prefixes, str(error))) from None


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, OSError, ValueError) as error:
        raise InputError(f"The query cannot be answered. {error}.") from None


def _parse_disguised(query: str, prefixes: Mapping[str, str]) -> None:
    """The stand-in is new to the query, so that no two names become one."""
    taken = {*re.findall(f"s([{_STAND_INS}]{{5}})e", " ".join([query, *prefixes]).lower())}
    words = map("".join, product(_STAND_INS, repeat=5))
    stand_in = next(word for word in words if word not in taken)

    def in_same_case(found: re.Match[str]) -> str:
        pairs = zip(found[0], stand_in, strict=True)
        return "".join(new.upper() if old.isupper() else new for old, new in pairs)

    disguised = {_SERVICE.sub(in_same_case, name): iri for name, iri in prefixes.items()}
    Store().query(_SERVICE.sub(in_same_case, query), prefixes=disguised)


def _refusal(query: str, prefixes: Mapping[str, str], error: str) -> str:
    tokens = tokens_of(query)
    words = words_in(tokens)
    if "SERVICE" in words:
        return "SERVICE is not allowed: a query reads this workspace alone. Load that data here."
    if not _UPDATES.isdisjoint(words):
        return "SPARQL only reads here. Use SELECT, ASK, CONSTRUCT or DESCRIBE, or make an edit."
    if (prefix := undeclared_prefix(tokens, {*prefixes})) is not None:
        return f'The prefix "{prefix}:" is not known. Declare it with PREFIX {prefix}: <...>'
    return explanation(query, tokens, error)
