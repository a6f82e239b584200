"""The fields that mean the same in every corpus: `title`, `link` and `language`."""

import re
from functools import lru_cache
from typing import Any

from skoscope.loaders.corpus.headings import TITLE
from skoscope.loaders.tables import column_key
from skoscope.model.language_tags import language_code

_ALIASES = {
    "title": TITLE,
    "link": ("link", "url", "dc.identifier.uri"),
    "language": ("language", "lang", "dc.language", "dc.language.iso", "sprache", "langue"),
}
_DOI = re.compile(r"10\.\d+/\S+")


def with_usual_names(metadata: dict[str, Any]) -> dict[str, Any]:
    """
    >>> with_usual_names({"Lang": "ger", "DOI": "10.1/x"})
    {'language': 'de', 'DOI': '10.1/x', 'link': 'https://doi.org/10.1/x'}
    """
    names, doi = _names(tuple(metadata))
    if names:
        metadata = dict(zip(names, metadata.values(), strict=True))
    if isinstance(language := metadata.get("language"), str):
        metadata["language"] = _short_code(language)
    if doi and (found := _DOI.search(str(metadata[doi]))):
        metadata["link"] = f"https://doi.org/{found[0]}"
    return metadata


@lru_cache(1024)
def _names(given: tuple[str, ...]) -> tuple[list[str] | None, str | None]:
    """The new names if any changes, and the field with a DOI if that has to serve as the link."""
    by_key = {column_key(name): name for name in given}
    renamed = {}
    for usual, aliases in _ALIASES.items():
        found = [by_key[key] for key in map(column_key, aliases) if key in by_key]
        if found and usual not in given:
            renamed[found[0]] = usual
    names = [renamed.get(name, name) for name in given]
    return names if renamed else None, None if "link" in names else by_key.get("doi")


def _short_code(language: str) -> str:
    code = language_code(language) if re.fullmatch("[A-Za-z]{3}", language) else ""
    return code if len(code) == 2 else language
