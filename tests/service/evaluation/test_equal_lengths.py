"""A set neither wins nor loses by the length of its lists."""

import pytest

import skoscope
from tests.support import EX, corpus_file, turtle_file, turtle_of

NAMES = [f"c{number}" for number in range(20)]


@pytest.fixture
def workspace(tmp_path):
    with skoscope.Workspace() as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of({name: [] for name in NAMES})))
        workspace.add_corpus(corpus_file(tmp_path, [("c0 c1", NAMES[:3])] * 12), name="d")
        for length in 10, 20:
            rows = [f"d{n},{EX}{name}\n" for n in range(12) for name in NAMES[:length]]
            (tmp_path / "results.csv").write_text("".join(rows))
            workspace.add_annotations(tmp_path / "results.csv", name=f"d/top{length}")
        yield workspace


@pytest.mark.parametrize("top", [None, 15])
def test_one_ranking_at_two_lengths_is_a_tie(workspace, top):
    contest = workspace.evaluate_against("d/top20", "top10", measure="exact", top=top)
    assert (contest.verdict, contest.ties, contest.tested_top) == ("unclear", 12, 10)
    assert contest.figures["precision"].tested == pytest.approx(3 / 10)
    assert "d/top20 was cut to each document's best 10 concepts" in contest.answer
    assert workspace.evaluate_against("d/top10", "top20", top=top).baseline_top == 10


def test_a_ranking_is_cut_to_what_the_labels_find_and_keeps_its_figures_at_a_rank(workspace):
    workspace.index("d", language="en")
    contest = workspace.evaluate_against("d/top20", "auto", measure="exact")
    assert (contest.tested_top, contest.figures["f1"].difference) == (2, 0)
    assert contest.figures["f1_at_5"].tested == workspace.evaluate("d/top20").f1_at_5


def test_two_sets_by_labels_are_compared_whole(workspace):
    workspace.index("d", language="en")
    workspace.index("d", language="en", name="short", limit=1)
    contest = workspace.evaluate_against("d/auto", "short", measure="exact")
    assert (contest.verdict, contest.tested_top) == ("better", None)
