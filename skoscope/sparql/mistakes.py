"""The parser's complaints about a query, in plain words."""

import re

from skoscope.model.query_mistakes import (
    misspelt,
    mistake_at,
    offset_of,
    probably_meant,
    unpaired_bracket,
)
from skoscope.sparql.scanning import Token

_WORDS = """
    a base prefix version select construct describe ask distinct reduced as from named where group
    by having order asc desc limit offset values undef optional graph silent bind minus union filter
    lateral not in exists true false count sum min max avg sample group_concat separator str lang
    langMatches langDir datatype bound iri uri bnode rand abs ceil floor round concat substr strlen
    replace ucase lcase encode_for_uri contains strStarts strEnds strBefore strAfter year month day
    hours minutes seconds timezone tz now adjust uuid strUuid md5 sha1 sha256 sha384 sha512 coalesce
    if strLang strLangDir strDt sameTerm isIri isUri isBlank isLiteral isNumeric regex triple
    subject predicate object isTriple hasLang hasLangDir
"""
_KEYWORDS = frozenset(_WORDS.upper().split())
_WHOLE_WORD = re.compile(r"(?<!\w)\w+")
_PLACE = re.compile(r"error at (\d+):(\d+): expected (.*)", re.DOTALL)
_RULE = re.compile(r"(?:^|, )([A-Z][a-zA-Z]* [a-zA-Z *]{12,}|IRI parsing failed)")
_RULES = {
    "IRI parsing failed": "An address in <…> must be complete, as in <http://example.org/a>.",
    "The SELECT contains a variable that is unbound": (
        "With GROUP BY or a function such as COUNT, each other variable after SELECT must be "
        "named after GROUP BY."
    ),
}


def explanation(query: str, tokens: list[Token], complaint: str) -> str:
    if found := _unknown_word(query, tokens) or unpaired_bracket((t.start(), t[0]) for t in tokens):
        return mistake_at(query, *found)
    if not (place := _PLACE.match(complaint)):
        return f"The query is not valid SPARQL. {complaint}."
    offset = min(offset_of(query, int(place[1]), int(place[2])), len(query.rstrip()))
    if rule := _RULE.search(place[3].removeprefix("one of ")):
        return mistake_at(query, offset, _RULES.get(rule[1].strip(), f"{rule[1]}."))
    return mistake_at(
        query,
        offset,
        "Something is missing or wrong here, or just before. Each pattern needs a subject, a "
        "property and a value, and a full stop before the next pattern.",
    )


def _unknown_word(query: str, tokens: list[Token]) -> tuple[int, str] | None:
    for token in tokens:
        whole = token.lastgroup == "word" and _WHOLE_WORD.match(query, token.start())
        if not whole or (word := whole[0][:80]).upper() in _KEYWORDS:
            continue
        if query[: token.start()].endswith(("'", '"')):
            return token.start() - 1, "This text has no closing quotation mark."
        if meant := probably_meant(word, _KEYWORDS):
            return token.start(), misspelt(word, meant)
        return token.start(), (
            f'SPARQL has no word "{word}". A variable begins with "?", a property has a prefix '
            'such as "skos:", and a text needs quotation marks.'
        )
    return None
