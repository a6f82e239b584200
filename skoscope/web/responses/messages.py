"""The service layer's messages for a caller who has no command line and sees no server's files."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

Result = TypeVar("Result", bound=Any)

_QUOTED_OR_OPTION = re.compile(r'"[^"]*"|(?<![\w-])--(?!neo4j)([a-z][a-z-]*)')
_PARAMETERS = {
    "category": "categories",
    "concept": "concepts",
    "slice": "slices",
    "text-column": "text_columns",
    "no-subjects": "subjects=false",
    "no-disambiguation": "disambiguate=false",
}
_PHRASES = {"neither a file nor": "neither an upload nor", "Check the path": "Check the name"}


def worded(message: str, folder: Path | str) -> str:
    """With parameters for options, and without the workspace's `folder` or a temporary one.

    >>> worded("/w/uploads/0f/a.csv has no text. Name it with --id-column.", "/w")
    'a.csv has no text. Name it with `id_column`.'
    """
    own, temporary = re.escape(str(folder)), re.escape(tempfile.gettempdir())
    folders = rf"{own}(/uploads/\w+/|/| |(?!\w))|{temporary}/skoscope-\w+/?"
    for phrase, plain in _PHRASES.items():
        message = message.replace(phrase, plain)
    return _QUOTED_OR_OPTION.sub(_parameter, re.sub(folders, "", message))


def with_worded_warnings(result: Result, folder: Path) -> Result:
    return replace(result, warnings=[worded(warning, folder) for warning in result.warnings])


def _parameter(found: re.Match[str]) -> str:
    if (option := found[1]) is None:
        return found[0]
    return f"`{_PARAMETERS.get(option, option.replace('-', '_'))}`"
