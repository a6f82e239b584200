"""Parents for the concepts that one side of a merge put below what the other side retired."""

from collections import defaultdict
from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, apart_from
from skoscope.loaders.skos.interpreting import replacement_links
from skoscope.loaders.skos.outline import retired_in
from skoscope.model.equivalents import with_equivalents
from skoscope.model.statements import Change, Statement, Statements, statements_of, without
from skoscope.model.vocabulary import RDF, RDFS, SKOS

TRANSITIVE = SKOS + "broaderTransitive", SKOS + "narrowerTransitive"
_UP, _DOWN = (
    with_equivalents(SKOS + "broader", RDFS + "subClassOf"),
    with_equivalents(SKOS + "narrower"),
)


def adopted(merged: Statements, disputed: set[Statement], removed: list[Statement]) -> Statements:
    """The merged statements, with each disputed link to a retired parent led to a current one.

    That is its single replacement, unless a cycle would result, or else the parents that it had.
    `removed` is what the side that won has taken away.
    """
    merged = _without_deleted(merged, disputed, removed)
    links = sorted(link for link in disputed if link[1] in (*_UP, *_DOWN))
    if not links:
        return merged
    lookup = Lookup(merged)
    current = current_in(lookup)
    parents, former = _parents(lookup), _parents(Lookup(statements_of(removed)))
    replacements = _targets(replacement_links(lookup))

    def heirs(child: str, parent: str) -> set[str]:
        def successors(uri: str) -> set[str]:
            if uri in current:
                return set()
            single = replacements[uri] if len(replacements[uri]) == 1 else set()
            return set(filter(fits, single)) or parents[uri] | former[uri]

        def fits(uri: str) -> bool:
            return child not in _reached(uri, parents.__getitem__)

        return set(filter(fits, _reached(parent, successors) & current))

    retired = {*retired_in(lookup).to_pylist(), *(s[0] for s in removed)} - current
    new, stale = set[Statement](), list[Statement]()
    for link in links:
        subject, predicate, value, *_ = link
        child, parent = (value, subject) if predicate in _DOWN else (subject, value)
        stale += [link] * (child in current and parent in retired)
        for heir in heirs(child, parent) if child in current and parent not in current else ():
            parents[child].add(heir)
            subject, value = (heir, child) if predicate in _DOWN else (child, heir)
            new.add((subject, predicate, value, "", ""))
    return Change(statements_of(sorted(new)), statements_of(stale)).applied_to(merged)


def _without_deleted(
    merged: Statements, disputed: set[Statement], removed: list[Statement]
) -> Statements:
    """A conflict about one end of a link must not bring back its other end, if that is deleted."""
    untyped = {statement[0] for statement in removed if statement[1] == RDF + "type"}
    links = [s for s in disputed if not s[3] and untyped.intersection((s[0], s[2]))]
    if not links:
        return merged
    deleted = untyped - set(_described(without(merged, statements_of(links))).to_pylist())
    return without(merged, statements_of([s for s in links if deleted.intersection((s[0], s[2]))]))


def _described(statements: Statements) -> pa.Array:
    """The resources that have more than transitive links."""
    return statements.filter(~pc.field("predicate").isin(TRANSITIVE))["subject"].unique()


def current_in(lookup: Lookup) -> set[str]:
    return set(apart_from(_described(lookup.statements), retired_in(lookup)).to_pylist())


def _parents(lookup: Lookup) -> dict[str, set[str]]:
    return _targets(lookup.links(*_UP, inverse=_DOWN))


def _targets(links: pa.Table) -> dict[str, set[str]]:
    targets = defaultdict(set)
    for link in links.to_pylist():
        targets[link["subject"]].add(link["object"])
    return targets


def _reached(start: str, onward: Callable[[str], set[str]]) -> set[str]:
    found, waiting = {start}, [start]
    while waiting:
        further = onward(waiting.pop()) - found
        found |= further
        waiting += further
    return found
