"""Parents for the concepts that one side of a merge put below what the other side retired."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import pyarrow as pa

from skoscope.loaders.lookup import Lookup, apart_from
from skoscope.loaders.skos.interpreting import replacement_links
from skoscope.loaders.skos.outline import retired_in
from skoscope.model.statements import Change, Statement, Statements, statements_of
from skoscope.model.vocabulary import RDFS, SKOS

_UP, _DOWN = (SKOS + "broader", RDFS + "subClassOf"), SKOS + "narrower"


def adopted(merged: Statements, lost: Iterable[Statement], removed: list[Statement]) -> Statements:
    """The merged statements, with each lost link to a retired parent led to a current one.

    That is its single replacement, unless a cycle would result, or else the parents that it had.
    `removed` is what the side that won has taken away.
    """
    links = sorted(link for link in lost if link[1] in (*_UP, _DOWN))
    if not links:
        return merged
    lookup = Lookup(merged)
    current = set(apart_from(lookup.subjects, retired_in(lookup)).to_pylist())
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

    new = set[Statement]()
    for subject, predicate, value, *_ in links:
        child, parent = (value, subject) if predicate == _DOWN else (subject, value)
        for heir in heirs(child, parent) if child in current and parent not in current else ():
            parents[child].add(heir)
            subject, value = (heir, child) if predicate == _DOWN else (child, heir)
            new.add((subject, predicate, value, "", ""))
    return Change(statements_of(sorted(new)), merged[:0]).applied_to(merged)


def _parents(lookup: Lookup) -> dict[str, set[str]]:
    return _targets(lookup.links(*_UP, inverse=[_DOWN]))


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
