"""The three-way merge of a new release with the workspace's own edits.

Both sides are changes to the release loaded before. Most simply add up. They conflict where both
gave one thing different values, or where one retired a resource that the other went on using.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.equivalents import retires, standard_term
from skoscope.model.property_names import property_name
from skoscope.model.statements import Change, Statement, Statements, rows_in, statements_of
from skoscope.model.vocabulary import DCT, LOCAL, RDF, SKOS
from skoscope.service.thesauri.merge.conflicts import Choices, MergeConflict
from skoscope.service.thesauri.merge.descriptions import Step, changes, labels_of, retirement
from skoscope.service.thesauri.merge.orphans import adopted

_SINGLE_VALUED = {SKOS + "prefLabel", "http://www.w3.org/2008/05/skos-xl#literalForm"}
_MODIFIED = DCT + "modified"


class _Clash(NamedTuple):
    uri: str
    about: str
    here: set[Step]
    there: set[Step]

    @property
    def id(self) -> str:
        """It covers both sides' changes, so that no choice outlasts what it was made on."""
        sides = [sorted(_undated(side)) for side in (self.here, self.there)]
        return hashlib.sha256(repr((self.uri, sides)).encode()).hexdigest()[:10]


def merge(
    release: Statements, released: Change, local: Change, choices: Choices
) -> tuple[Statements, list[MergeConflict]]:
    """The release with the local changes kept, and the conflicts that `choices` settled."""
    ours = _steps(local)
    touched = pa.array({uri for statement, _ in ours for uri in _resources(statement)}, pa.string())
    theirs = _steps(Change(_about(released.added, touched), _about(released.removed, touched)))
    clashes, dropped, outvoted = [], set[Step](), set[Step]()
    for clash in _clashes(ours, theirs):
        _, about, here, there = clash
        if about == property_name(_MODIFIED):  # the later date is right, whoever wrote it
            keep = max(_values(here), default="") >= max(_values(there), default="")
        else:
            clashes.append(clash)
            keep = choices.of(clash.id) == "local"
        lost = there - here if keep else here - there
        dropped |= lost
        if about == property_name(SKOS + "broader"):  # the parent that lost needs no heir
            outvoted |= {step for step in lost if step[1]}
    conflicts = _conflicts(clashes, choices, local.added, released.removed, release)
    choices.require_settled(conflicts)
    steps = (ours - dropped) | {(statement, not added) for statement, added in theirs & dropped}
    tables = (statements_of([s for s, added in steps if added == side]) for side in (True, False))
    disputed = {statement for statement, _ in dropped - outvoted}
    removed = [statement for statement, added in (ours | theirs) - dropped if not added]
    return adopted(Change(*tables).applied_to(release), disputed, removed), conflicts


def _conflicts(
    clashes: list[_Clash], choices: Choices, *sources: Statements
) -> list[MergeConflict]:
    """`sources` hold the labels, those that the editors know first."""
    if not clashes:
        return []
    uris = {uri for c in clashes for step in c.here | c.there for uri in _resources(step[0])}
    labels = labels_of(uris, *sources)

    def described(clash: _Clash, steps: set[Step]) -> tuple[str, ...]:
        if _retires(clash.uri, steps):
            return retirement(clash.uri, steps, labels)
        shared = clash.here & clash.there if _typed(clash.uri, steps, added=True) else set()
        said = changes(clash.uri, _undated(steps - shared), labels)
        return said or ("says no more of it than the other side",)

    found = (
        MergeConflict(
            clash.id,
            clash.uri,
            labels.get(clash.uri, clash.uri),
            clash.about,
            described(clash, clash.here),
            described(clash, clash.there),
            choices.of(clash.id),
        )
        for clash in clashes
    )
    return sorted(found, key=lambda conflict: conflict.label.casefold())


def _clashes(ours: set[Step], theirs: set[Step]) -> Iterator[_Clash]:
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
            yield _Clash(uri, about, here, there)
    for (uri, predicate, language), (here, there) in sorted(by_slot.items()):
        replaced = predicate != SKOS + "member" and any(not added for _, added in here & there)
        differ = _values(here - there) or _values(there - here)
        single = predicate in _SINGLE_VALUED or predicate == _MODIFIED
        both_set = _values(here) and _values(there)
        if differ and (replaced or (single and both_set)) and not (here | there) <= settled:
            yield _Clash(uri, property_name(predicate, language), here, there)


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


def _undated(steps: set[Step]) -> set[Step]:
    return {step for step in steps if standard_term(step[0][1]) != _MODIFIED}
