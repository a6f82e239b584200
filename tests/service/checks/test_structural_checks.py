"""The Cypher checks on both engines, against brute force and on awkward shapes."""

import random
from itertools import combinations, permutations

import pytest

import skoscope
from skoscope.errors import LimitError
from tests.support import EX, chain, diamonds, turtle_file, turtle_of

STRUCTURAL = "S27,chr,hr,var,oc,dcc"


@pytest.fixture
def found(engine, tmp_path):
    def found(turtle, only=STRUCTURAL):
        with skoscope.Workspace(**engine) as workspace:
            findings = workspace.check(turtle_file(tmp_path, turtle), only=only).findings
        return sorted((f.check, sorted(u.removeprefix(EX) for u in f.resources)) for f in findings)

    return found


def closure(pairs):
    pairs = set(pairs)
    while more := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs |= more
    return pairs


def brute_force(names, broader, related):
    above, related = closure(broader), {tuple(sorted(pair)) for pair in related}
    links = {(a, b) for pair in broader | related for a, b in (pair, pair[::-1]) if a != b}
    joined = closure(links)
    cycles = {tuple(b for b in names if {(a, b), (b, a)} <= above) for a in names}
    parts = sorted({tuple(b for b in names if (a, b) in joined) for a in names} - {()})
    expected = {
        "relation-clashes": [p for p in related if {p, p[::-1]} & above],
        "cycles": [cycle for cycle in cycles if len(cycle) > 1],
        "redundant-links": {
            (a, b)
            for a, b, via in permutations(names, 3)
            if {(a, b), (a, via)} <= broader and (via, b) in above
            if not {(via, a), (b, via)} & above
        },
        "valueless-associations": [
            (a, b)
            for a, b in set(combinations(names, 2)) & related
            if any({(a, c), (b, c)} <= broader or {(c, a), (c, b)} <= broader for c in names)
        ],
        "orphans": [(a,) for a in names if (a, a) not in joined],
        "clusters": sorted(parts, key=len, reverse=True)[1:],
    }
    return sorted((check, sorted(each)) for check, all in expected.items() for each in all)


@pytest.mark.parametrize("seed", range(12))
def test_random_graphs_agree_with_brute_force(found, seed):
    choose, names = random.Random(seed), list("abcdefghi")
    broader, related = (
        {tuple(choose.choices(names, k=2)) for _ in range(count)} for count in (3 + seed, seed // 2)
    )
    turtle = turtle_of({name: [b for a, b in broader if a == name] for name in names})
    turtle += "".join(f":{a} skos:related :{b} ." for a, b in related)
    assert found(turtle) == brute_force(names, broader, related)


def test_cost_follows_pairs_and_not_paths(found):
    turtle = turtle_of(diamonds(40)) + ":j40 skos:related :j0 ; skos:broader :j1 ."
    assert found(turtle) == [
        ("redundant-links", ["j1", "j40"]),
        ("relation-clashes", ["j0", "j40"]),
    ]


def test_the_children_of_a_parent_are_never_paired(found):
    turtle = "".join(f":c{n} skos:broader :top ." for n in range(50_000)) + ":c1 skos:related :c2 ."
    assert found(turtle) == [("valueless-associations", ["c1", "c2"])]


def test_a_cycle_beyond_the_limit_is_refused_and_not_missed(found):
    with pytest.raises(LimitError, match="500"):
        found(turtle_of(chain(503) | {"c0": ["c502"]}))


def test_links_that_all_point_both_ways_are_refused(found):
    with pytest.raises(LimitError, match="wrong way round"):
        found("".join(f":c{n} skos:broader :a ; skos:narrower :a ." for n in range(12_000)))


def test_a_broad_match_is_no_parent(found):
    turtle = """:a skos:topConceptOf :s ; skos:broadMatch <http://other.example/x> .
        :b skos:topConceptOf :s ; skos:broader :a ."""
    assert found(turtle, "tops-with-parents") == [("tops-with-parents", ["a", "b"])]


def test_neo4j_is_left_as_it_was(neo4j, cypher, tmp_path):
    with skoscope.Workspace(tmp_path / "workspace", neo4j=neo4j) as workspace:
        file = turtle_file(tmp_path, ":a skos:broader :b ; skos:related :b .")
        assert workspace.check(file).errors == 1
    assert cypher("MATCH (node:Checked) RETURN count(node) AS left") == [{"left": 0}]
