import json

import pytest
from pytest import approx

import skoscope
from skoscope.errors import SkoscopeError
from tests.service.evaluation.indexings import indexed, results_file
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of


@pytest.fixture(scope="module")
def workspace():
    metadata = [{"year": 2020, "tags": ["x", "y"]}] * 20 + [{"year": 2021, "tags": ["y"]}] * 9
    with indexed(
        [["dog", "cat"]] * 30 + [[]],
        metadata=[*metadata, {}, {}],
        half=[["dog"]] * 30,
        good=[["dog", "cat", "parrot"]] * 20 + [["dog", "cat"]] * 10,
        lucky=[["dog", "cat"]] + [["dog"]] * 29,
    ) as workspace:
        yield workspace


def test_precision_at_k_divides_by_the_suggestions_made(workspace):
    at_5 = workspace.evaluate("c/half").at[5]
    assert (at_5.precision, at_5.recall, at_5.ndcg) == (1, 0.5, approx(0.613, abs=5e-4))


def test_cut_offs_keep_the_best_and_a_score_equal_to_the_threshold(workspace):
    def figures(**cut):
        result = workspace.evaluate("c/good", measure="exact", **cut)
        return result.precision, result.recall

    assert figures() == figures(threshold=0.7) == (60 / 80, 1)
    assert figures(top=2) == figures(threshold=0.71) == (1, 1)
    assert figures(top=1, threshold=0.8) == (1, 0.5)


def test_groups_take_lists_and_missing_values(workspace):
    years = workspace.evaluate_groups("c/good", "Year", measure="exact")
    assert [(g.value, g.documents, g.precision, g.f1_low) for g in years] == [
        ("2020", 20, approx(2 / 3), approx(0.8)),
        ("2021", 9, 1, None),
        (None, 1, 1, None),
    ]
    tags = workspace.evaluate_groups("c/good", "tags")
    assert [(g.value, g.documents) for g in tags] == [("y", 29), ("x", 20), (None, 1)]


def test_the_worst_documents_come_first(workspace):
    rows = workspace.evaluate_documents("c/lucky", measure="exact")
    assert [(r.document_id, r.recall) for r in (rows[0], rows[-1])] == [("d1", 0.5), ("d0", 1)]


def test_a_comparison_answers_in_words(workspace):
    whole = {"measure": "exact", "threshold": 0}
    better = workspace.evaluate_against("c/good", "half", **whole)
    assert better.answer.startswith("Yes: c/good is better than c/half.")
    assert "It is worse in pooled precision and mean precision." in better.answer
    assert (better.wins, better.figures["f1"].difference) == (30, approx(6 / 7 - 2 / 3))
    assert workspace.evaluate_against("c/half", "good", **whole).answer.startswith("No:")
    for name in "c/lucky", "c/half":
        assert workspace.evaluate_against(name, "half").verdict == "unclear"


def test_a_few_documents_decide_nothing():
    with indexed([["dog"]] * 3, a=[["dog"]] * 3, b=[["bird"]] * 3) as few:
        assert "too few documents" in few.evaluate_against("c/a", "b").answer
        assert few.evaluate("c/a").intervals == {}


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ({"threshold": 2}, "highest is 0.9. Lower `threshold`"),
        ({"threshold": float("nan")}, "Lower `threshold`"),
        ({"top": 0}, "at least 1"),
        ({"at": [0]}, "at least 1"),
        ({"seed": -1}, "at least 0"),
        ({"variant": "both"}, "Choose best-match"),
        ({"variant": "augmented", "measure": "path"}, "Use lin"),
        ({"reference": "none"}, "It has manual"),
    ],
)
def test_errors_name_the_remedy(workspace, options, remedy):
    with pytest.raises(SkoscopeError, match=remedy):
        workspace.evaluate("c/good", **options)


def test_a_set_that_is_empty_in_this_thesaurus_is_refused(tmp_path):
    with indexed([["dog"]], a=[["cat"]]) as two:
        two.load(turtle_file(tmp_path, turtle_of({"dog": []})), name="dogs")
        with pytest.raises(SkoscopeError, match=r"c/a has no concept .* `thesaurus`"):
            two.evaluate("c/a", thesaurus="dogs")


@pytest.mark.parametrize(
    ("document", "cause"), [("d30", "no concept in c/manual"), ("d99", "has the id")]
)
def test_a_document_that_is_not_evaluated_says_why(workspace, document, cause):
    with pytest.raises(SkoscopeError, match=cause):
        workspace.alignment("c/good", document)


def test_the_commands(run, tmp_path):
    def result(*arguments):
        return run(*arguments, "--format", "json").json

    result("load", turtle_file(tmp_path, turtle_of(ANIMALS)))
    result("corpus", "add", corpus_file(tmp_path, [("a", ["dog"], {"n": 1})] * 25), "--name", "c")
    result("annotations", "add", results_file(tmp_path, [["cat"]] * 25), "--name", "c/a")
    assert [row["name"] for row in result("annotations", "list")] == ["c/manual", "c/a"]
    assert result("evaluate", "c/a", "--measure", "path")["f1"] == approx(1 / 3)
    assert result("evaluate", "c/a", "--against", "manual")["verdict"] == "worse"
    assert result("evaluate", "c/a", "--document", "d3")[0]["partner_label"] == "dog"
    assert len(result("evaluate", "c/a", "--by", "annotation")) == 50
    assert "first 20 of 25" in run("evaluate", "c/a", "--by", "document").out
    for view in (
        [],
        ["--against", "a"],
        ["--group-by", "n"],
        ["--by", "branch"],
        ["--by", "concept"],
    ):
        for form in "table", "csv":
            outcome = run("evaluate", "c/a", *view, "--format", form)
            assert (outcome.status, "precision" in outcome.out.lower()) == (0, True)
    assert run("evaluate", "c/a", "--by", "concept", "--against", "a").status == 2
    assert run("annotations", "remove", "c/a").status == 0
    assert json.dumps(result("annotations", "list")).count("c/") == 1


@pytest.fixture(scope="module")
def published(data):
    with skoscope.Workspace() as workspace:
        for name, corpus in ("stw", "stw-titles-test"), ("mesh", "mesh-abstracts-test"):
            workspace.load(data / f"thesauri/{name}.ttl.gz")
            workspace.add_corpus(data / f"corpora/{corpus}.jsonl.gz", name=name, thesaurus=name)
            results = data / f"annif-results/{corpus}.ensemble.jsonl.gz"
            workspace.add_annotations(results, name=f"{name}/annif", thesaurus=name)
        yield workspace


@pytest.mark.parametrize(
    ("name", "f1", "ndcg"), [("stw", 0.4106, 0.5559), ("mesh", 0.4536, 0.6545)]
)
def test_ranked_figures_are_those_that_annif_gives(published, name, f1, ndcg):
    result = published.evaluate(f"{name}/annif", thesaurus=name)
    # Annif does not follow STW's one deprecated subject, and takes tied scores in no fixed order.
    tolerance = 3e-4 if name == "stw" else 1e-4
    assert (result.f1_at_5, result.ndcg_at_10) == approx((f1, ndcg), abs=tolerance)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [("exact", (0.255, 0.520)), ("lin", (0.540, 0.753)), ("wu-palmer", (0.586, 0.788))],
)
def test_pooled_figures_on_stw(published, measure, expected):
    result = published.evaluate("stw/annif", measure=measure, thesaurus="stw")
    assert (result.precision, result.recall) == approx(expected, abs=1e-3)


def test_the_seed_fixes_the_intervals(published):
    first, other, again = (
        published.evaluate("stw/annif", thesaurus="stw", seed=seed) for seed in (0, 1, 0)
    )
    assert first.intervals == again.intervals != other.intervals
    assert first.intervals["f1"].low < first.f1 < first.intervals["f1"].high
