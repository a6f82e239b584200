"""Refusing a mapping that makes a cycle through the hierarchies of two thesauri."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from skoscope.model.thesaurus import MAPPINGS
from skoscope.service.edits.draft import Draft
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision

Triple = tuple[str, str, str]
"""A concept, the relation of its mapping, and the target."""


class _Step(NamedTuple):
    uri: str
    rises: bool
    """False for an exact match, which leads to a concept on the same level."""


def mapping_cycles(draft: Draft, new: Mapping[int, Triple]) -> Iterator[tuple[int, str]]:
    """The key of each new mapping that closes a cycle, with the reason. Exact matches go first.

    Only the thesauri of the workspace are looked at, as no other hierarchy is known.
    """
    wanted = [key for key in new if any(_steps(new[key]))]
    wanted.sort(key=lambda key: MAPPINGS.index(new[key][1]))
    foreign = [key for key in wanted if draft.node(new[key][2]) is None]
    for name in draft.session.record.thesauri() if foreign else ():
        if name != draft.revision.name:
            pair = _Pair(draft, draft.session.revision(name))
            for key in foreign:
                concept, relation, target = new[key]
                if target in pair.nodes and not pair.admit(new[key]):
                    label = pair.other.concept(pair.nodes[target]).label
                    yield (
                        key,
                        f'With "{label}" of "{name}" as its {relation}, {draft.called(concept)} '
                        "would be below itself, through the parents and mappings of the two "
                        "thesauri. Choose closeMatch, or remove one of the other mappings first.",
                    )


class _Pair:
    """The ways up in the draft and in one other thesaurus."""

    def __init__(self, draft: Draft, other: Revision) -> None:
        self._draft, self.other = draft, other
        self._uris, self.nodes = _numbered(other)
        self._own, self._theirs = _stored_steps(draft.revision), _stored_steps(other)
        self._removed = {ends for s in draft.removed for ends in ((s[0], s[2]), (s[2], s[0]))}
        self._admitted = defaultdict[str, list[_Step]](list)
        self._standing = cache(self._steps_from)

    def admit(self, mapping: Triple) -> bool:
        """Add the mapping, if it closes no cycle. One that is there already closes none."""
        steps = [(start, s) for start, s in _steps(mapping) if s not in self._standing(start)]
        if any(_Step(start, True) in self._reached(step) for start, step in steps):
            return False
        for start, step in steps:
            self._admitted[start].append(step)
        return True

    def _reached(self, first: _Step) -> set[_Step]:
        found, waiting = {first}, [first]
        for at in waiting:
            for uri, rises in (*self._standing(at.uri), *self._admitted.get(at.uri, ())):
                if (step := _Step(uri, rises or at.rises)) not in found:
                    found.add(step)
                    waiting.append(step)
        return found

    def _steps_from(self, uri: str) -> list[_Step]:
        if self._draft.node(uri) is not None or uri in self._draft.created:
            parents = self._draft.neighbours(uri, "broader")
        elif (node := self.nodes.get(uri)) is not None:
            rows = self.other.thesaurus.parents
            above = rows.values[rows.offsets[node] : rows.offsets[node + 1]]
            parents = [self._uris[parent] for parent in above.tolist()]
        else:
            return []
        own = [step for step in self._own.get(uri, ()) if (uri, step.uri) not in self._removed]
        return [*(_Step(parent, True) for parent in parents), *own, *self._theirs.get(uri, ())]


def _steps(mapping: Triple) -> list[tuple[str, _Step]]:
    concept, relation, target = mapping
    return {
        "exactMatch": [(concept, _Step(target, False)), (target, _Step(concept, False))],
        "broadMatch": [(concept, _Step(target, True))],
        "narrowMatch": [(target, _Step(concept, True))],
    }.get(relation, [])


@derived
def _stored_steps(revision: Revision) -> dict[str, list[_Step]]:
    thesaurus, found = revision.thesaurus, defaultdict(list)
    table = thesaurus.mappings
    columns = thesaurus.uris.take(table["concept"]), table["relation"], table["uri"]
    for concept, relation, target in zip(*(each.to_pylist() for each in columns), strict=True):
        for start, step in _steps((concept, relation, target)):
            found[start].append(step)
    return dict(found)


@derived
def _numbered(revision: Revision) -> tuple[list[str], dict[str, int]]:
    uris = revision.thesaurus.uris.to_pylist()
    return uris, {uri: node for node, uri in enumerate(uris)}
