"""The ways from the top of a thesaurus down to one concept."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import pyarrow as pa

from skoscope.model.arguments import require_at_least
from skoscope.model.result_tables import table_of_rows
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.service.state.concept_names import Name
from skoscope.service.state.session import Session

MOST_COUNTED = 2**53 - 1
"""The largest whole number that every reader of JSON holds exactly."""


@dataclass(frozen=True)
class Paths(Result, table="table"):
    paths: tuple[tuple[Concept, ...], ...]
    """Each from a top concept down to the concept itself. The first is a shortest."""
    total: int
    """How many there are, listed or not, up to 2⁵³ − 1."""

    def table(self) -> pa.Table:
        """A row for each concept of each path. Both are numbered from 1."""
        rows = [
            (number, step, concept.uri, concept.label)
            for number, path in enumerate(self.paths, 1)
            for step, concept in enumerate(path, 1)
        ]
        return table_of_rows(("path", "step", "uri", "label"), rows)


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
