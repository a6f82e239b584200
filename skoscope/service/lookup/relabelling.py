"""A result with its concepts' labels in another language."""

from bisect import bisect_left
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from skoscope.service.state.revision import Revision

Result = TypeVar("Result")

_NAMING = {"uri": "label", "partner_uri": "partner_label"}


def relabelled(result: Result, revision: Revision, language: str) -> Result:
    """A copy, at any depth. What is no current concept of the revision keeps its label."""
    uris = revision.thesaurus.uris

    def label_of(uri: str) -> str | None:
        node = bisect_left(uris, uri, key=str)
        is_current = node < len(uris) and str(uris[node]) == uri
        return revision.concept(node, language).label if is_current else None

    def copied(value: Any) -> Any:
        if type(value) in (list, tuple):
            return type(value)(map(copied, value))
        if not is_dataclass(value) or isinstance(value, type):
            return value
        parts = {each.name: copied(getattr(value, each.name)) for each in fields(value)}
        for uri, label in _NAMING.items():
            if parts.get(uri) and label in parts:
                parts[label] = label_of(parts[uri]) or parts[label]
        return replace(value, **parts)

    copy: Result = copied(result)
    return copy
