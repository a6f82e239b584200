"""Subsumers, depths and hyponym counts, as each engine computes them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skoscope.errors import LimitError
from tests.support import EX, chain, diamonds, thesaurus_of, turtle_of, workspace_of
from tests.twins import Twin, polyhierarchies


@settings(max_examples=20)
@given(parents=polyhierarchies())
def test_the_hierarchy_equals_its_twin(engine, parents):
    twin = Twin(parents)
    with workspace_of(turtle_of(parents), **engine) as workspace:
        hierarchy = workspace.revision().hierarchy
    assert twin.nodes[hierarchy.root] == twin.root
    for node, name in enumerate(twin.nodes):
        assert {twin.nodes[s]: up for s, up in hierarchy.distances(node).items()} == twin.up(name)
        assert hierarchy.depth[node] == twin.depth(name)
        assert hierarchy.hyponyms[node] == len(twin.below(name)) - 1
        assert hierarchy.height[node] == twin.height(name)


def test_a_ladder_of_diamonds_costs_by_pairs_not_by_paths(engine):
    with workspace_of(turtle_of(diamonds(40)), **engine) as workspace:
        foot, top = workspace.show("j40"), workspace.show("j0")
    assert (foot.depth, len(foot.subsumers), top.hyponyms) == (80, 121, 120)


def test_a_long_chain_is_followed_to_its_end(engine):
    with workspace_of(turtle_of(chain(200)), **engine) as workspace:
        foot, top = workspace.show("c199"), workspace.show("c0")
    assert (foot.depth, foot.subsumers[-1].distance, top.hyponyms) == (199, 199, 199)


def test_the_deepest_chain_allowed_is_right_and_a_deeper_one_is_refused():
    assert thesaurus_of(turtle_of(chain(501))).hierarchy.depth.max() == 500
    with pytest.raises(LimitError, match="501 levels deep"):
        thesaurus_of(turtle_of(chain(502)))


def left_out(revision):
    names = [uri.removeprefix(EX) for uri in revision.thesaurus.uris.to_pylist()]
    edges = revision.thesaurus.cycle_edges.to_pylist()
    return {(names[edge["concept"]], names[edge["target"]]) for edge in edges}


@pytest.mark.parametrize(
    ("parents", "expected"),
    [
        ({"a": ["a"]}, {("a", "a")}),
        ({"top": [], "z": ["top", "a"], "a": ["z"]}, {("z", "a")}),
        ({"a": ["b"], "b": ["c"], "c": ["a"]}, {("a", "b")}),
    ],
)
def test_a_cycle_loses_the_link_that_points_away_from_the_top(parents, expected):
    assert left_out(thesaurus_of(turtle_of(parents))) == expected


def test_a_cycle_hangs_from_its_declared_top_concept():
    turtle = turtle_of({"a": ["b"], "b": ["a"]}) + ":b skos:topConceptOf :scheme ."
    assert left_out(thesaurus_of(turtle)) == {("b", "a")}


@settings(max_examples=25)
@given(
    st.fixed_dictionaries({n: st.lists(st.sampled_from("abcdef"), max_size=2) for n in "abcdef"})
)
def test_only_links_that_close_a_cycle_are_left_out_whatever_the_order(parents):
    dropped = left_out(thesaurus_of(turtle_of(parents)))
    assert dropped == left_out(thesaurus_of(turtle_of(dict(reversed(parents.items())))))
    twin = Twin({c: [p for p in above if (c, p) not in dropped] for c, above in parents.items()})
    assert all(twin.root in twin.up(name) for name in parents)
    assert all(child in twin.up(parent) for child, parent in dropped)
