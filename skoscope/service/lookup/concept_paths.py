"""The ways from the top of a thesaurus down to one concept."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from skoscope.model.arguments import require_at_least
from skoscope.model.thesaurus import Concept
from skoscope.service.state.concept_names import Name
from skoscope.service.state.session import Session

MOST_COUNTED = 2**53 - 1
"""The largest whole number that every reader of JSON holds exactly."""


@dataclass(frozen=True)
class Paths:
    paths: tuple[tuple[Concept, ...], ...]
    """Each from a top concept down to the concept itself. The first is a shortest."""
    total: int
    """How many there are, listed or not, up to 2⁵³ − 1."""


def paths(
    session: Session,
    concept: Name,
    *,
    limit: int = 100,
    language: str | None = None,
    thesaurus: str | None = None,
) -> Paths:
    """Every path between a concept and the top: all are counted, and `limit` are listed."""
    require_at_least(1, "limit", limit)
    revision = session.revision(thesaurus)
    hierarchy, node = revision.hierarchy, revision.names.find(concept)
    parents: dict[int, list[int]] = {}
    counts: dict[int, int] = {}
    steps: dict[int, int] = {}
    for above in hierarchy.subsumers[node].tolist():  # each after its parents
        real = [parent for parent in hierarchy.parents[above].tolist() if parent in counts]
        if above < hierarchy.concepts:
            parents[above] = sorted(real, key=steps.__getitem__)
            steps[above] = 1 + min(map(steps.__getitem__, real), default=0)
            counts[above] = min(sum(map(counts.__getitem__, real)) or 1, MOST_COUNTED)
    listed = sorted(islice(_ways_down(node, parents), limit), key=len)
    named = (tuple(revision.concept(step, language) for step in path) for path in listed)
    return Paths(tuple(named), counts[node])


def _ways_down(node: int, parents: dict[int, list[int]]) -> Iterator[list[int]]:
    path: list[int] = []
    waiting = [(node, 0)]
    while waiting:
        step, place = waiting.pop()
        path[place:] = [step]
        waiting += [(parent, place + 1) for parent in reversed(parents[step])]
        if not parents[step]:
            yield path[::-1]
