"""The keywords of a reference, as reference managers and databases write them."""

import re
from collections.abc import Iterable

from skoscope.loaders.corpus.subjects import split_subjects
from skoscope.model.document import OR_ELSE

_MESH_MARK = re.compile(r"^\*|/\*|/$|/[a-z]{2} \[")
_MOST_PARTS_OF_A_LABEL = 3


def keywords(values: list[str]) -> list[str]:
    """Commas separate keywords only if nothing else does, and if the whole is not a label.

    >>> keywords(["Bread; Anemia, Sickle Cell"])
    ['Bread', 'Anemia, Sickle Cell']
    >>> [name.split(OR_ELSE) for name in keywords(["Bread, Salt"])]
    [['Bread, Salt', 'Bread'], ['Bread, Salt', 'Salt']]
    >>> keywords(["*Bread/ec [Economics]", "Bread/*history", "Salt/analysis"])
    ['Bread', 'Salt']
    """
    names = [name for value in values for name in split_subjects(value)]
    if len(names) == 1 and "," in names[0] and "://" not in names[0]:
        whole, parts = names[0], [part.strip() for part in names[0].split(",") if part.strip()]
        if len(parts) <= _MOST_PARTS_OF_A_LABEL:
            return [alternatives([*_headings([whole]), part]) for part in _headings(parts)]
        names = parts
    return _headings(names)


def alternatives(names: Iterable[str]) -> str:
    """One subject by several names. The first that the thesaurus knows is used."""
    return OR_ELSE.join(dict.fromkeys(filter(None, names)))


def _headings(names: list[str]) -> list[str]:
    """A record from MEDLINE or Embase stars its main headings, and adds qualifiers."""
    if any(map(_MESH_MARK.search, names)):
        names = [name.partition("/")[0].strip("* ") for name in names]
    return list(dict.fromkeys(filter(None, names)))
