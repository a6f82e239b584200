"""Every analysis against its definition, computed on plain sets."""

import math
import tempfile
from statistics import mean, pvariance

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skoscope.measures.usage import Usage
from tests.support import chain, corpus_file, thesaurus_of, turtle_of, workspace_of
from tests.twins import Twin, polyhierarchies


@st.composite
def cases(draw):
    parents = draw(polyhierarchies())
    subjects = st.sets(st.sampled_from(sorted(parents)), min_size=1, max_size=3).map(sorted)
    years = st.lists(subjects, min_size=2, max_size=15)
    return parents, draw(years), draw(years)


def own(documents, name):
    return sum(name in subjects for subjects in documents)


def below(twin, documents, name):
    return sum(own(documents, other) for other in twin.below(name))


def deviance(observed, expected):
    expected = expected or (0.5 if observed else 0)
    first = observed * math.log(observed / expected) if observed else 0
    return math.copysign(2 * (first - observed + expected), observed - expected)


def assert_values(analysis, twin, definition):
    found = {row["label"]: row["value"] for row in analysis.table().to_pylist()}
    assert found == pytest.approx({name: definition(name) for name in twin.names}, abs=1e-9)


def assert_structure(workspace, twin):
    for name, value in ("ic", twin.intrinsic), ("height", twin.height):

        def variance(c, value=value):
            return pvariance([value(child) for child in twin.children(c)] or [0])

        def deviation(c, value=value):
            union = {sibling for parent in twin.parents[c] for sibling in twin.children(parent)}
            return value(c) - mean(map(value, union)) if union else 0

        assert_values(workspace.analysis(f"{name}-variance"), twin, variance)
        assert_values(workspace.analysis(f"{name}-deviation"), twin, deviation)
    assert_values(workspace.analysis("depth"), twin, twin.depth)
    assert_values(workspace.analysis("height"), twin, twin.height)
    assert_values(workspace.analysis("hyponyms"), twin, lambda c: len(twin.below(c)) - 1)
    assert_values(workspace.analysis("intrinsic-ic"), twin, twin.intrinsic)


def assert_frequencies(workspace, twin, new):
    total = below(twin, new, twin.root)

    def ic(c):
        count = below(twin, new, c)
        return -math.log(count / total) / math.log(total) if count else 1

    assert_values(workspace.analysis("ic", where="year=2"), twin, ic)
    assert_values(workspace.analysis("frequency", where="year=2"), twin, lambda c: own(new, c))
    logarithm = workspace.analysis("frequency", where="year=2", cumulative=True, log=True)
    assert_values(logarithm, twin, lambda c: math.log(1 + below(twin, new, c)))


def assert_comparison(workspace, twin, new, old):
    chosen = {"where": "year=2", "reference_where": "year=1" if old else ()}
    total, earlier = below(twin, new, twin.root), below(twin, old, twin.root)

    def expected(c):
        concepts = len({*twin.below(c)} & {*twin.names})
        share = below(twin, old, c) / earlier if old else concepts / len(twin.names)
        return total * share

    def information(documents, c):
        whole = below(twin, documents, twin.root) + 1
        return -math.log((below(twin, documents, c) + 1) / whole) / math.log(whole)

    assert_values(
        workspace.analysis("surprise", **chosen),
        twin,
        lambda c: math.log2((expected(c) + 0.5) / (below(twin, new, c) + 0.5)),
    )
    assert_values(
        workspace.analysis("ic-difference", **chosen),
        twin,
        lambda c: information(new, c) - (information(old, c) if old else twin.intrinsic(c)),
    )
    shares = {c: own(old, c) / earlier if old else 1 / len(twin.names) for c in twin.names}
    for name, sign in ("overused", 1), ("underused", -1):
        scores = {c: sign * deviance(below(twin, new, c), expected(c)) for c in twin.names}
        listed = workspace.analyze(name, among="branches", **chosen)
        assert_greedy(listed, scores, lambda a, b: a in twin.up(b) or b in twin.up(a))
        if old or name == "overused":
            scores = {c: sign * deviance(own(new, c), total * shares[c]) for c in twin.names}
            assert_greedy(workspace.analyze(name, **chosen), scores, lambda a, b: a == b)

    smoothed = {c: (own(old, c) + 0.5) / (earlier + len(twin.names) / 2) for c in twin.names}
    used = {c: own(new, c) / total for c in twin.names if own(new, c)}
    divergence = sum(p * math.log2(p / smoothed[c]) for c, p in used.items())
    assert workspace.suitability(**chosen).suitability == pytest.approx(divergence, abs=1e-9)


def assert_greedy(findings, scores, excludes):
    """Each entry is the best that those before it leave, and nothing notable is left over."""
    for finding in findings:
        assert scores[finding.label] >= max(1, *scores.values()) - 1e-9
        scores = {c: score for c, score in scores.items() if not excludes(c, finding.label)}
    assert all(score < 1 + 1e-9 for score in scores.values())


@settings(max_examples=20)
@given(cases())
def test_analyses_equal_their_definitions(case):
    parents, new, old = case
    documents = [("A text.", s, {"year": year}) for year, d in ((1, old), (2, new)) for s in d]
    with workspace_of(turtle_of(parents)) as workspace, tempfile.TemporaryDirectory() as folder:
        workspace.add_corpus(corpus_file(folder, documents), name="c", language="en")
        twin = Twin(parents)
        assert_structure(workspace, twin)
        if len(parents) > 1:
            assert_frequencies(workspace, twin, new)
        assert_comparison(workspace, twin, new, [])
        assert_comparison(workspace, twin, new, old)


def test_five_of_nine_against_three_of_seven():
    hierarchy = thesaurus_of(turtle_of(chain(2))).hierarchy
    usage = Usage(hierarchy, np.ones(2, bool), np.array([4.0, 5]), np.array([4.0, 3]))
    assert usage.ic_difference().round(2).tolist() == [0, -0.11]


@pytest.mark.parametrize("draws", [3, 40, 5000])
@pytest.mark.parametrize("reference", [None, np.arange(12.0) ** 2])
def test_suitability_by_chance_is_the_mean_of_simulated_corpora(draws, reference):
    hierarchy = thesaurus_of(turtle_of(chain(12))).hierarchy
    weights = np.ones(12) if reference is None else reference + 0.5
    shares = weights / weights.sum()
    drawn = np.random.default_rng(1).multinomial(draws, shares, 20_000)
    ratios = np.where(drawn > 0, drawn / draws / shares, 1)
    simulated = (drawn / draws * np.log2(ratios)).sum(axis=1).mean()
    usage = Usage(hierarchy, np.ones(12, bool), drawn[0] * 1.0, reference)
    assert usage.suitability_by_chance() == pytest.approx(simulated, rel=0.015)
