"""Ordered lists in a merge. They are merged member by member, as their cells have no identity."""

from collections import defaultdict
from typing import NamedTuple

import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, strings
from skoscope.model.statements import Change, Statement, Statements, rows_in, statements_of, without
from skoscope.model.vocabulary import OWL
from skoscope.service.edits.collections import FIRST, NIL, REST, cell_name
from skoscope.service.thesauri.merge.orphans import current_in

_Key = tuple[str, str]
"""The resource that has a list, and by which property."""
_Member = tuple[str, str, str]
"""A statement's object, datatype and language."""


class _List(NamedTuple):
    members: list[_Member]
    statements: frozenset[Statement]


_ABSENT = _List([], frozenset())


class ChangedLists:
    """The lists that either side has changed."""

    def __init__(self, release: Statements, released: Change, local: Change) -> None:
        self._versions: dict[_Key, tuple[_List, ...]] = {}
        """Each as it was, as it is here, and as the release has it."""
        parts = released.added, released.removed, local.added, local.removed
        if not any(len(Lookup(part).links(FIRST, REST)) for part in parts):
            return
        base = released.inverse().applied_to(release)
        self._sides = local.applied_to(base), release
        found = [lists_in(statements) for statements in (base, *self._sides)]
        for key in {key for lists in found for key in lists}:
            old, ours, theirs = (lists.get(key, _ABSENT) for lists in found)
            if old and ours and theirs and not old == ours == theirs:
                self._versions[key] = old, ours, theirs

    def left_out_of(self, change: Change) -> Change:
        rows = {s for lists in self._versions.values() for one in lists for s in one.statements}
        listed = statements_of(list(rows))
        return Change(without(change.added, listed), without(change.removed, listed))

    def merged_into(self, merged: Statements) -> Statements:
        """`merged` has the release's lists, and is given the merged ones in their place."""
        if not self._versions:
            return merged
        current = current_in(Lookup(merged))
        not_here, not_there = (current - current_in(Lookup(side)) for side in self._sides)
        added, removed = list[Statement](), list[Statement]()
        for key, (old, ours, theirs) in self._versions.items():
            # A concept that one side retired, and the merge has kept, keeps its place.
            dropped = {
                member
                for side, kept in ((ours, not_here), (theirs, not_there))
                for member in set(old.members) - set(side.members)
                if member[0] not in kept
            }
            leading, other = (ours, theirs) if theirs.members == old.members else (theirs, ours)
            members = [m for m in _interleaved(leading.members, other.members) if m not in dropped]
            deleted = old is not _ABSENT and any(
                side is _ABSENT and key[0] not in kept
                for side, kept in ((ours, not_here), (theirs, not_there))
            )
            if deleted or members != theirs.members or theirs is _ABSENT:
                removed += theirs.statements
                added += [] if deleted else _written(key, members)
        return Change(statements_of(added), statements_of(removed)).applied_to(merged)


def _interleaved(leading: list[_Member], other: list[_Member]) -> list[_Member]:
    """The leading list, with each further member after the one that it follows in the other."""
    known, following = set(leading), defaultdict[_Member | None, list[_Member]](list)
    last = None
    for member in other:
        if member in known:
            last = member
        else:
            following[last].append(member)
    first = following.pop(None, [])
    return first + [m for member in leading for m in (member, *following.pop(member, ()))]


def lists_in(statements: Statements) -> dict[_Key, _List | None]:
    """The lists of named resources, class expressions aside. None for what is not one list."""
    names = Lookup(statements).links(REST)["subject"].unique()
    in_cell = pc.is_in(statements["subject"], names)
    cells = defaultdict[str, list[Statement]](list)
    for statement in rows_in(statements.filter(in_cell)):
        cells[statement[0]].append(statement)
    heads = statements.filter(pc.is_in(statements["object"], strings([*cells, NIL])))
    found: dict[_Key, _List | None] = {}
    for head in rows_in(heads):
        owner, predicate, _, datatype, _ = head
        if not (datatype or owner in cells or owner.startswith("_:") or predicate.startswith(OWL)):
            found[owner, predicate] = None if (owner, predicate) in found else _read(head, cells)
    return found


def _read(head: Statement, cells: dict[str, list[Statement]]) -> _List | None:
    members, statements, cell = list[_Member](), {head}, head[2]
    while cell != NIL:
        first, rest = ([s for s in cells.get(cell, ()) if s[1] == p] for p in (FIRST, REST))
        if len(first) != 1 or len(rest) != 1 or rest[0] in statements:
            return None
        members.append(first[0][2:])
        statements.update(cells[cell])
        cell = rest[0][2]
    return _List(members, frozenset(statements))


def _written(key: _Key, members: list[_Member]) -> list[Statement]:
    cells = [*(cell_name(*key, str(n), member[0]) for n, member in enumerate(members)), NIL]
    statements = [(*key, cells[0], "", "")]
    for cell, member, following in zip(cells, members, cells[1:], strict=False):
        statements += [(cell, FIRST, *member), (cell, REST, following, "", "")]
    return statements
