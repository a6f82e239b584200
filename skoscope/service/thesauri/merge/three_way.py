"""The three-way merge of a new release with the workspace's own edits.

Both sides are changes to the release loaded before. Most simply add up. They conflict where both
gave one thing different values, or where one retired a resource that the other went on using.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import ConflictError, InputError
from skoscope.model.equivalents import retires, standard_term
from skoscope.model.messages import with_options
from skoscope.model.statements import Change, Statement, Statements, rows_in, statements_of
from skoscope.model.vocabulary import DCT, LOCAL, RDF, SKOS, local_name
from skoscope.model.wording import counted
from skoscope.service.thesauri.merge.orphans import adopted

Side = Literal["local", "release"]
Step = tuple[Statement, bool]
"""A statement, and whether it was added or else removed."""

_SINGLE_VALUED = {SKOS + "prefLabel", "http://www.w3.org/2008/05/skos-xl#literalForm"}
_LISTED = 50


@dataclass(frozen=True)
class MergeConflict:
    uri: str
    about: str
    local: tuple[str, ...]
    """That side's changes, each starting with + or -."""
    release: tuple[str, ...]

    def describe(self) -> str:
        return (
            f"  <{self.uri}>, {self.about}\n    here: {'; '.join(self.local[:5])}"
            f"\n    release: {'; '.join(self.release[:5])}"
        )


class MergeError(ConflictError):
    def __init__(self, conflicts: list[MergeConflict]) -> None:
        self.conflicts = conflicts
        lines = [f"\n{conflict.describe()}" for conflict in conflicts[:_LISTED]]
        super().__init__(
            f"The release and your edits have {counted(len(conflicts), 'conflict')}, so "
            f"nothing was loaded.{''.join(lines)}\n"
            + with_options("Settle them with {prefer} local or {prefer} release.")
        )


def merge(
    release: Statements, released: Change, local: Change, prefer: Side | None
) -> tuple[Statements, list[MergeConflict]]:
    """The release with the local changes kept, and the conflicts that `prefer` settled."""
    if prefer not in (None, "local", "release"):
        raise InputError(f'"{prefer}" is not a side. Prefer "local" or "release".')
    ours = _steps(local)
    touched = pa.array({uri for statement, _ in ours for uri in _resources(statement)}, pa.string())
    theirs = _steps(Change(_about(released.added, touched), _about(released.removed, touched)))
    conflicts, dropped = [], set[Step]()
    for uri, about, here, there in _clashes(ours, theirs):
        if about == "modified":  # the later date is right, whoever wrote it
            later = max(_values(here), default="") >= max(_values(there), default="")
            dropped |= there - here if later else here - there
        else:
            conflicts.append(
                MergeConflict(uri, about, _described(uri, here), _described(uri, there))
            )
            dropped |= there - here if prefer == "local" else here - there
    if conflicts and prefer is None:
        raise MergeError(conflicts)
    steps = (ours - dropped) | {(statement, not added) for statement, added in theirs & dropped}
    tables = (statements_of([s for s, added in steps if added == side]) for side in (True, False))
    disputed = {statement for statement, _ in dropped}
    removed = [statement for statement, added in (ours | theirs) - dropped if not added]
    return adopted(Change(*tables).applied_to(release), disputed, removed), conflicts


def _clashes(ours: set[Step], theirs: set[Step]) -> Iterator[tuple[str, str, set[Step], set[Step]]]:
    by_resource = defaultdict[str, list[set[Step]]](lambda: [set(), set()])
    by_slot = defaultdict[tuple[str, str, str], list[set[Step]]](lambda: [set(), set()])
    for side, steps in enumerate((ours, theirs)):
        for step in (step for step in steps if not step[0][1].startswith(LOCAL)):
            by_slot[_slot(step[0])][side].add(step)
            for uri in _resources(step[0]):
                by_resource[uri][side].add(step)

    settled = set()
    for uri, (here, there) in sorted(by_resource.items()):
        if about := _whole_resource(uri, here, there):
            settled |= here | there
            yield uri, about, here, there
    for (uri, predicate, language), (here, there) in sorted(by_slot.items()):
        replaced = predicate != SKOS + "member" and any(not added for _, added in here & there)
        differ = _values(here - there) or _values(there - here)
        single = predicate in _SINGLE_VALUED or predicate == DCT + "modified"
        both_set = _values(here) and _values(there)
        if differ and (replaced or (single and both_set)) and not (here | there) <= settled:
            yield uri, local_name(predicate) + f"@{language}" * bool(language), here, there


def _whole_resource(uri: str, here: set[Step], there: set[Step]) -> str | None:
    if _retires(uri, here) and not _retires(uri, there) and _values(there - here):
        return "retired here and changed in the release"
    if _retires(uri, there) and not _retires(uri, here) and _values(here - there):
        return "changed here and retired in the release"
    if all(_typed(uri, steps, added=True) for steps in (here, there)) and here - there:
        return "created on both sides"
    return None


def _retires(uri: str, steps: set[Step]) -> bool:
    """Whether the steps delete the resource or deprecate it."""
    deprecates = any(s[0] == uri and retires(s[1], s[2]) and added for s, added in steps)
    return deprecates or (_typed(uri, steps, added=False) and not _typed(uri, steps, added=True))


def _typed(uri: str, steps: set[Step], added: bool) -> bool:
    return any(s[:2] == (uri, RDF + "type") and was_added == added for s, was_added in steps)


def _slot(statement: Statement) -> tuple[str, str, str]:
    """What a statement gives a value to. A narrower link gives its object a parent."""
    subject, predicate, value, _, language = statement
    return (
        (value, SKOS + "broader", "")
        if standard_term(predicate) == SKOS + "narrower"
        else (subject, standard_term(predicate), language)
    )


def _resources(statement: Statement) -> tuple[str, ...]:
    subject, predicate, value, datatype, _ = statement
    return (subject,) if datatype or predicate == RDF + "type" else (subject, value)


def _about(statements: Statements, uris: pa.Array) -> Statements:
    named = pc.or_(pc.is_in(statements["subject"], uris), pc.is_in(statements["object"], uris))
    return statements.filter(named)


def _steps(change: Change) -> set[Step]:
    added = {(statement, True) for statement in rows_in(change.added)}
    return added | {(statement, False) for statement in rows_in(change.removed)}


def _values(steps: set[Step]) -> set[str]:
    return {statement[2] for statement, added in steps if added}


def _described(uri: str, steps: set[Step]) -> tuple[str, ...]:
    return tuple(
        f"{'+' if added else '-'} {'' if subject == uri else f'<{subject}> '}"
        f"{local_name(predicate)} " + (f'"{value}"' if datatype else f"<{value}>")
        for (subject, predicate, value, datatype, _), added in sorted(steps)
    )
