"""The edits that mend a flaw, where the statements leave little doubt about them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from skoscope.model import edits
from skoscope.model.edits import Edit
from skoscope.model.texts import tidy

_KINDS = {"prefLabel": "preferred", "altLabel": "alternative", "hiddenLabel": "hidden"}


class Fix(NamedTuple):
    words: str
    edits: Sequence[Edit]


def remove_roles(uri: str, text: str, tag: str, roles: Sequence[str]) -> Fix:
    """The most visible role stays."""
    kept, *others = (kind for role, kind in _KINDS.items() if role in roles)
    removals = [edits.RemoveLabel(uri, text, tag, kind) for kind in others]
    return Fix(f'Keep "{text}" only as {kept} label', removals)


def keep_preferred(uri: str, text: str, tag: str) -> Fix:
    rename = edits.Rename(uri, text, tag, allow_duplicate=True)
    return Fix(f'Keep "{text}" as preferred label, and make the others alternative', [rename])


def remove_empty(uri: str, role: str, tag: str) -> Fix | None:
    if role not in ("altLabel", "hiddenLabel"):
        return None
    return Fix("Remove the empty label", [edits.RemoveLabel(uri, "", tag, _KINDS[role])])


def retype(uri: str, role: str, text: str, tag: str, unprintable: set[str]) -> Fix | None:
    """None where a character stands for a lost or unknown letter, which only a person can give."""
    if re.search("[\ufffd\x80-\x9f\ue000-\uf8ff]", text):
        return None
    if not (clean := tidy("".join(c for c in text if c.isspace() or c not in unprintable))):
        return None
    kind = _KINDS[role]
    both = edits.RemoveLabel(uri, text, tag, kind), edits.AddLabel(uri, clean, tag, kind, True)
    return Fix(f'Write it as "{clean}"', both)


def remove_link(uri: str, relation: str, other: str) -> Fix | None:
    if relation == "broader":
        return Fix("Remove the direct broader link", [edits.RemoveParent(uri, other)])
    if relation == "narrower":
        return remove_link(other, "broader", uri)
    if relation == "related":
        return Fix("Remove the related link", [edits.RemoveRelated(uri, other)])
    if relation.endswith("Match"):
        return Fix("Remove the mapping", [edits.RemoveMapping(uri, other)])
    return None


def keep_exact_match(uri: str, other: str, stated: bool) -> Fix:
    again = [edits.AddMapping(uri, other)] * stated
    return Fix("Keep only the exact match", [edits.RemoveMapping(uri, other), *again])


def add_parent(uri: str, parent: str) -> Fix:
    return Fix("State it as a broader link", [edits.AddParent(uri, parent)])


def unmark_top(uri: str) -> Fix:
    return Fix("Take it off the top concepts", [edits.MarkTop(uri, lift=True)])


def mark_tops(scheme: str, uris: Sequence[str]) -> Fix | None:
    marks = [edits.MarkTop(uri, scheme) for uri in uris]
    return Fix("Make its concepts without a parent its top concepts", marks) if marks else None
