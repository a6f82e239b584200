"""Groups and clusters of documents, against dense arithmetic and planted topics."""

import csv
import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from skoscope.charts.groups import discs
from skoscope.errors import SkoscopeError
from skoscope.measures.document_clusters import cluster_fingerprints
from tests.support import EX, corpus_file, turtle_file, turtle_of, workspace_of

TOPICS = [[f"{topic}{n}" for n in range(5)] for topic in ("sea", "sky", "soil")]
CONCEPTS = [concept for topic in TOPICS for concept in topic] + ["common"]
TURTLE = turtle_of(dict.fromkeys(CONCEPTS, ()))
HOSTILE = "=<img src=x onerror=alert(1)>"


def _documents():
    chance = random.Random(1)
    planted = [
        (
            f"Text {n}",
            [*chance.sample(TOPICS[n % 3], 3), "common"],
            {"year": 2000 + n % 4, "tags": chance.sample(["a", "A", "b", HOSTILE], n % 3)},
        )
        for n in range(60)
    ]
    return [*planted, ("No subject", [], {"year": 1999, "tags": []})]


DOCUMENTS = _documents()


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with workspace_of(TURTLE) as workspace:
        workspace.add_corpus(corpus_file(tmp_path_factory.mktemp("c"), DOCUMENTS), name="c")
        yield workspace


def _combined(numbers):
    has = np.array([[c in subjects for c in CONCEPTS] for _, subjects, _ in DOCUMENTS], float)
    weights = has * [math.log(1 + (len(has) - n + 0.5) / (n + 0.5)) for n in has.sum(axis=0)]
    return np.mean([weights[n] / (np.linalg.norm(weights[n]) or 1) for n in numbers], axis=0)


def _cosine(x, y):
    return x @ y / (np.linalg.norm(x) * np.linalg.norm(y) or 1)


@pytest.mark.parametrize(
    ("options", "belongs", "count"),
    [
        ({"by": "year"}, lambda name, m: str(m["year"]) == name, 5),
        ({"by": "Tags"}, lambda name, m: name.lower() in map(str.lower, m["tags"]), 3),
        (
            {"by": "year", "where": "tags=b"},
            lambda name, m: str(m["year"]) == name and "b" in m["tags"],
            4,
        ),
        ({"slices": ["year>2000", "year>2002"]}, lambda name, m: m["year"] > int(name[5:]), 2),
        ({}, lambda name, m: True, 1),
    ],
)
def test_groups_equal_dense_arithmetic(workspace, options, belongs, count):
    result = workspace.groups("c/manual", concepts=99, **options)
    members = [{n for n, d in enumerate(DOCUMENTS) if belongs(g.name, d[2])} for g in result.groups]
    vectors = list(map(_combined, members))
    assert (len(members), len(result.pairs)) == (count, math.comb(count, 2))
    assert result.documents - result.ungrouped == len(set().union(*members))
    for group, numbers, vector in zip(result.groups, members, vectors, strict=True):
        assert group.documents == len(numbers)
        expected = {c: weight for c, weight in zip(CONCEPTS, vector, strict=True) if weight}
        assert {c.label: c.weight for c in group.typical} == pytest.approx(expected)
        for concept in group.typical:
            assert concept.documents == sum(concept.label in DOCUMENTS[n][1] for n in numbers)
        cosines = [_cosine(_combined([n]), vector) for n in numbers]
        assert group.cohesion == pytest.approx(np.mean(cosines))
    for pair in result.pairs:
        x, y = vectors[pair.first - 1], vectors[pair.second - 1]
        assert pair.similarity == pytest.approx(_cosine(x, y))
        assert pair.overlap == pytest.approx(np.count_nonzero(x * y) / np.count_nonzero(x + y))
        assert pair.shared_documents == len(members[pair.first - 1] & members[pair.second - 1])
        products = [(x * y)[CONCEPTS.index(concept.label)] for concept in pair.shared]
        assert products == pytest.approx([p for p in sorted(x * y, reverse=True)[:3] if p])


def test_the_table_has_the_groups_beyond_the_limit(workspace):
    result = workspace.groups("c/manual", by="year", limit=1)
    assert (len(result.groups), result.group_count) == (1, 5)
    rows = [row for row in result.fingerprints.to_pylist() if row["group"] == "2003"]
    expected = {EX + c: w for c, w in zip(CONCEPTS, _combined(range(3, 60, 4)), strict=True) if w}
    assert {row["uri"]: row["weight"] for row in rows} == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(4))
def test_planted_topics_are_found_and_named(workspace, seed):
    result = workspace.cluster_documents("c/manual", clusters=3, seed=seed)
    *rows, last = result.assignments.to_pylist()
    assert last == {"document_id": "d60", "cluster": None, "name": None, "similarity": None}
    assert len({row["cluster"] for row in rows}) == 3
    for number, row in enumerate(rows):
        assert set(row["name"].split(" · ")) < set(TOPICS[number % 3])
        centre = _combined(range(number % 3, 60, 3))
        assert row["similarity"] == pytest.approx(_cosine(_combined([number]), centre))
    for group in result.groups:
        for example in group.examples:
            number = int(example.document_id[1:])
            assert (example.text, rows[number]["cluster"]) == (f"Text {number}", group.number)


def test_the_seed_decides(workspace):
    first, again, other = (
        workspace.cluster_documents("c/manual", clusters=9, seed=seed).assignments
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_more_clusters_than_kinds_of_document(workspace):
    result = workspace.cluster_documents("c/manual", clusters=200)
    assert result.group_count == len({frozenset(d[1]) for d in DOCUMENTS if d[1]})
    assert result.warnings


@given(
    st.lists(st.lists(st.integers(0, 3), min_size=5, max_size=5).filter(any), min_size=1),
    st.integers(1, 5),
)
def test_no_single_move_is_worth_making(rows, count):
    vectors = np.array(rows) / np.linalg.norm(rows, axis=1, keepdims=True)
    found = cluster_fingerprints(csr_array(vectors), count, seed=0)

    def aim(clusters):
        return sum(np.linalg.norm(vectors[clusters == c].sum(axis=0)) for c in range(count))

    for row in range(len(rows)):
        for cluster in range(count):
            assert aim(np.where(np.arange(len(rows)) == row, cluster, found)) < 1.002 * aim(found)


@pytest.mark.parametrize("clusters", [1, 2, 25])
def test_discs_do_not_overlap(workspace, clusters):
    drawn = discs(workspace.cluster_documents("c/manual", clusters=clusters))
    for place, a in enumerate(drawn):
        assert a.radius <= a.x <= 1200 - a.radius and a.radius <= a.y <= 760 - a.radius
        for b in drawn[:place]:
            assert math.dist((a.x, a.y), (b.x, b.y)) >= a.radius + b.radius


def test_the_map_shows_text_as_text(workspace, page, tmp_path):
    workspace.groups("c/manual", by="tags", report=tmp_path / "map.html")
    page.goto((tmp_path / "map.html").as_uri())
    disc = page.locator("[data-group]", has_text=HOSTILE)
    disc.hover()
    assert page.locator("path.lit").count() > 0
    disc.click()
    assert HOSTILE in page.inner_text("article:target h3")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("groups", {"by": "colour"}, "Its fields are tags and year"),
        ("groups", {"by": "year", "slices": "year=2000"}, "not both"),
        ("groups", {"slices": "year=2000", "where": "year=2001"}, "Leave one out"),
        ("groups", {"concepts": 0}, "1 or more"),
        ("cluster_documents", {"clusters": 0}, "1 to 200"),
        ("cluster_documents", {"seed": -1}, "negative"),
        ("cluster_documents", {"where": "year=1999"}, "has a concept"),
        ("cluster_documents", {"report": "map.pdf"}, "must end in .html"),
    ],
)
def test_mistakes(workspace, method, options, message):
    with pytest.raises(SkoscopeError, match=message):
        getattr(workspace, method)("c/manual", **options)


def test_commands(run, tmp_path):
    run("load", turtle_file(tmp_path, TURTLE))
    run("corpus", "add", corpus_file(tmp_path, DOCUMENTS), "--name", "c")
    assert "Most alike" in run("cluster", "documents", "c", "--clusters", 3, "--out", "c.csv").out
    with (tmp_path / "c.csv").open(encoding="utf-8-sig") as file:
        assert [row["document_id"] for row in csv.DictReader(file)] == [f"d{n}" for n in range(61)]
    result = run("groups", "c", "--slice", "year=2000", "--slice", "year>2000", "--format", "json")
    assert [group["documents"] for group in result.json["groups"]] == [45, 15]
    assert f"'{HOSTILE}" in run("groups", "c", "--by", "tags", "--format", "csv").out
