"""The plain text of a BibTeX value."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

_LETTER = r"(?:\\[ij]\b ?|[^\W\d_])"
_MARKUP = re.compile(
    rf"""\\[`'^"~=.] ?(?:\{{{_LETTER}\}}|{_LETTER})"""
    rf"|\\[bcdHkruv](?: ?\{{{_LETTER}\}}| {_LETTER})"
    r"|\\[a-zA-Z]{1,30} ?|\\.|[{}~]|\$(?![\d ])|---?|``|''"
)


def plain_text(latex: str) -> str:
    r"""Each command is converted by itself, as exports leave `%` and `&` unescaped.

    >>> plain_text(r'{K}{\"a}se \& \emph{caf\'{e}}: 5% of Stra\ss e')
    'Käse & café: 5% of Straße'
    """
    text = _MARKUP.sub(lambda found: _converted(found[0]), " ".join(latex.split()))
    return unicodedata.normalize("NFC", text).strip()


@lru_cache(4096)
def _converted(markup: str) -> str:
    if markup in ("{", "}", "$"):
        return ""
    if markup in ("~", "\\\\", "\\par", "\\par "):
        return " "
    try:
        return str(
            _converter().latex_to_text(markup.rstrip() + "{}" if markup[1:].strip() else " ")
        )
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):  # it needs arguments
        return " "


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    commands = get_default_latex_context_db()
    commands.add_context_category("links", prepend=True, macros=[MacroTextSpec("url", "")])
    return LatexNodes2Text(commands)
