"""The values in a cell of a thesaurus table."""

import re
from collections.abc import Callable, Iterator

from skoscope.model.texts import tidy

NOTHING = {"-", "–", "—", "0", "-1", "null", "none", "n/a", "na", "nan", "root", "top", "\\n"}
"""What people write where there is no parent."""
RETIRED = {"deprecated", "obsolete", "retired", "withdrawn", "superseded", "veraltet", "obsolète"}
YES = {"true", "yes", "y", "1", "x", "ja", "oui", "wahr", "vrai", "sí", "si", *RETIRED}
NO = {"false", "no", "n", "0", "nein", "non", "falsch", "faux"}
TYPES = {"concept", "collection", "orderedcollection", "conceptscheme", "thesaurusarray"}

_SEPARATORS = re.compile(r"[\r\n|;]")
_MARKS = re.compile(r"[|;]|##|(?:, ?| )(?=<?https?://)")
_ONE_URI = re.compile(r"<?https?://(?:(?![;,]<?https?://|##)[^\s|])+")


def labels_in(cell: str) -> list[str]:
    return list(map(tidy, _SEPARATORS.split(cell.replace("##", "|"))))


def references_in(cell: str, known: Callable[[str], object]) -> Iterator[str]:
    """A mark separates references only where the text with the mark is not one itself."""
    for text in lines_in(cell):
        if known(text) or _ONE_URI.fullmatch(text):
            yield text
        elif (parts := _stripped(text.split(","))) and all(map(known, parts)):
            yield from parts
        else:
            yield from _stripped(_MARKS.split(text))


def type_in(cell: str) -> str:
    """
    >>> type_in("skos:Collection"), type_in("Concept Scheme")
    ('collection', 'conceptscheme')
    """
    return re.split("[:#/]", cell)[-1].lower().replace(" ", "").rstrip(">")


def lines_in(cell: str) -> list[str]:
    return _stripped(cell.split("\n")) if "\n" in cell else [cell]


def _stripped(texts: list[str]) -> list[str]:
    return list(filter(None, map(str.strip, texts)))
