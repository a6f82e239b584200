"""The plain text of a BibTeX value."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

_LETTER = r"(?:\\[ij]\b ?|[^\W\d_])"
_ACCENT = rf"""\\[`'^"~=.] ?(?:\{{{_LETTER}\}}|{_LETTER})"""
_NAMED_ACCENT = rf"\\[bcdHkruv](?: ?\{{{_LETTER}\}}| {_LETTER})"
_MARKUP = re.compile(rf"({_ACCENT}|{_NAMED_ACCENT})|\\[a-zA-Z]{{1,30}} ?|\\.|[{{}}~]|---?|``|''")
_FORMULA = re.compile(r"(?<!\\)\$([^$]{1,200})(?<![\\ ])\$")
_LEVEL = re.compile(r"(?<!\\)[_^]")
_OWN = {
    **dict.fromkeys(["{", "}", r"\-", r"\cite", r"\today"], ""),
    **dict.fromkeys(["~", "\\", "\\\\", r"\par"], " "),
    r"\%": "%",
    "--": "–",
    "---": "—",
    "``": "“",
    "''": "”",
    r"\textgreater": ">",
    r"\textless": "<",
    r"\TeX": "TeX",
    r"\LaTeX": "LaTeX",
}


def plain_text(latex: str) -> str:
    r"""Each command is converted by itself, as exports leave `%` and `&` unescaped.

    >>> plain_text(r'{K}{\"a}se \& \emph{caf\'{e}}: 5% or 6\% of Stra\ss e')
    'Käse & café: 5% or 6% of Straße'
    >>> plain_text(r"$\alpha$-rays and CO$_{2}$ for $5 or \$6")
    'α-rays and CO2 for $5 or $6'
    """
    text = " ".join(latex.split())
    if "$" in text:
        text = _FORMULA.sub(lambda found: _LEVEL.sub("", found[1]), text)
    text = _MARKUP.sub(lambda found: _converted(found[0].rstrip(), bool(found[1])), text)
    return unicodedata.normalize("NFC", text).strip()


@lru_cache(4096)
def _converted(markup: str, is_accent: bool) -> str:
    """A command that takes arguments is dropped, and their text stays."""
    if markup in _OWN:
        return _OWN[markup]
    if is_accent:
        return str(_converter().latex_to_text(markup))
    command = _converter().latex_context.get_macro_spec(markup[1:])
    symbol = command and command.simplify_repl
    return symbol if isinstance(symbol, str) and "%" not in symbol else ""


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
