"""The service layer's messages for a caller who has no command line and sees no server's files."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from skoscope.model.messages import Option, spelled

Result = TypeVar("Result", bound=Any)

_IRREGULAR = {
    Option("annotation_set"): "`set`",
    Option("path"): "`workspace`",
    Option("neo4j"): "--neo4j",  # the operator's to set, and no parameter
}
_PHRASES = {"neither a file nor": "neither an upload nor", "Check the path": "Check the name"}


def worded(message: str, folder: Path | str) -> str:
    """With parameters for options, and without the workspace's `folder` or a temporary one.

    >>> worded("/w/uploads/0f/a.csv has no text.", "/w")
    'a.csv has no text.'
    """
    own, temporary = re.escape(str(folder)), re.escape(tempfile.gettempdir())
    folders = rf"{own}(/uploads/\w+/|/| |(?!\w))|{temporary}/skoscope-\w+/?"
    message = spelled(message, parameter)
    for phrase, plain in _PHRASES.items():
        message = message.replace(phrase, plain)
    return re.sub(folders, "", message)


def with_worded_warnings(result: Result, folder: Path) -> Result:
    return replace(result, warnings=[worded(warning, folder) for warning in result.warnings])


def parameter(option: Option) -> str:
    return _IRREGULAR.get(option) or f"`{option.keyword}{'=false' if option.off else ''}`"
