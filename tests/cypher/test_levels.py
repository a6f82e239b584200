"""A hierarchy is the same whether it is searched, in either engine, or joined level by level."""

from collections import deque

import pytest
from hypothesis import example, given, settings

from skoscope.cypher import levels
from tests.support import turtle_of, workspace_of
from tests.twins import polyhierarchies


def structure(turtle, **options):
    with workspace_of(turtle, **options) as workspace:
        revision = workspace.revision()
    hierarchy = revision.hierarchy
    subsumers, parents = hierarchy.subsumers, hierarchy.parents
    arrays = (subsumers.offsets, subsumers.values, parents.offsets, parents.values)
    arrays += (hierarchy.up, hierarchy.depth, hierarchy.hyponyms)
    return hierarchy, [(array.dtype, array.tolist()) for array in arrays]


def by_levels(turtle, rows_per_part):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(levels, "_FEWEST_LEAVES", 1)
        patch.setattr(levels, "_ROWS_PER_PART", rows_per_part)
        return structure(turtle)


def steps_up(parents, node):
    steps, waiting = {node: 0}, deque([node])
    while waiting:
        below = waiting.popleft()
        for parent in set(parents[below].tolist()) - steps.keys():
            steps[parent] = steps[below] + 1
            waiting.append(parent)
    return steps


@settings(max_examples=8)
@given(parents=polyhierarchies())
@example(parents={"a": [], "b": ["a"]})
@example(parents={"a": [], "b": ["a"], "alone": []})
@example(parents={"a": [], "b": ["a"], "c": ["b"], "d": ["c", "a"], "e": ["d", "b"], "f": ["e"]})
@example(parents={"a": [], "b": ["a", "c"], "c": ["b"], "d": ["b", "c"], "e": ["c", "e"]})
def test_levels_give_what_a_search_gives(engine, parents):
    hierarchy, arrays = by_levels(turtle_of(parents), rows_per_part=12)
    assert arrays == structure(turtle_of(parents), **engine)[1]
    for node in range(len(hierarchy)):
        assert hierarchy.distances(node) == steps_up(hierarchy.parents, node)


def test_leaves_under_a_long_chain():
    parents = {"c0": []} | {f"c{n}": [f"c{n - 1}"] for n in range(1, 300)}
    parents |= {f"leaf{n}": ["c299", f"c{n}"][: 1 + n % 2] for n in range(150)}
    assert by_levels(turtle_of(parents), 20_000)[1] == structure(turtle_of(parents))[1]
