"""Retrieval measures and TREC's files."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skoscope import Workspace
from skoscope.errors import SkoscopeError
from skoscope.loaders.trec import read_judgements, read_run, read_topics
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of

DOCUMENTS = st.sampled_from([f"d{n}" for n in range(12)])
GRADES = {"51": {"a": 2, "b": 0}, "52": {"c": 1}}
TOPICS = {"51": "oil & gas, prices", "52": "Löhne"}


@pytest.fixture(scope="module")
def workspace():
    with Workspace() as workspace:
        yield workspace


def _twin(scores, grades, cutoff):
    """Each rank comes from counting the documents that go before."""
    rank = {d: sum((s, e) >= (scores[d], d) for e, s in scores.items()) for d in scores}
    relevant = [d for d in grades if grades[d] > 0]
    if not relevant:
        return [0] * 5

    def hits(k):
        return sum(rank.get(d, math.inf) <= k for d in relevant)

    def dcg(ranks):
        return sum(
            grades[d] / math.log2(1 + ranks[d]) for d in relevant if ranks.get(d, 99) <= cutoff
        )

    ideal = {d: sum((grades[e], e) >= (grades[d], d) for e in relevant) for d in relevant}
    return [
        hits(cutoff) / cutoff,
        hits(cutoff) / len(relevant),
        dcg(rank) / dcg(ideal),
        sum(hits(rank[d]) / rank[d] for d in relevant if d in rank) / len(relevant),
        1 / min(rank.get(d, math.inf) for d in relevant),
    ]


@given(
    scores=st.dictionaries(DOCUMENTS, st.integers(-2, 4)),
    grades=st.dictionaries(DOCUMENTS, st.integers(-1, 3)),
    cutoff=st.integers(1, 14),
)
def test_measures_equal_their_twin(workspace, scores, grades, cutoff):
    r = workspace.relevance({"q": grades}, run={"q": scores}, cutoff=cutoff)
    figures = [r.precision, r.recall, r.ndcg, r.map, r.mrr]
    assert figures == pytest.approx(_twin(scores, grades, cutoff))


def test_which_topics_count(workspace):
    run = {"51": {"b": 2.0, "a": 1.0}, "99": {"a": 1.0}}
    result = workspace.relevance(GRADES, run=run)
    assert (result.topics, result.map) == (2, (1 / 2 + 0) / 2)
    assert result.warnings == (
        "1 topic without judgements, left out: 99.",
        "1 topic without results, scored 0: 52.",
    )
    assert workspace.relevance(GRADES, run=run, topics={"51": "oil"}).map == 1 / 2
    assert workspace.relevance(GRADES, run=run, cutoff=1, depth=1).map == 0


@pytest.mark.parametrize(
    ("reader", "name", "text", "expected"),
    [
        (read_judgements, "qrels", "# note\n51 0 a 2\r\n\n51\tQ0  b 0\n52 0 c 1", GRADES),
        (
            read_judgements,
            "q.tsv",
            "query-id\tcorpus-id\tscore\n51\ta\t2\n51\tb\t0\n52\tc\t1",
            GRADES,
        ),
        (read_judgements, "q.csv", "grade;docno;topic\n2;a;51\n0;b;51\n1;c;52\n", GRADES),
        (read_judgements, "q.csv", "51,a,2\n51,b,0\n52,c,1\n", GRADES),
        (read_run, "run", "1 Q0 a 1 -1e-2 x\n1 Q0 b 2 3 x\n", {"1": {"a": -0.01, "b": 3}}),
        (read_topics, "t.tsv", "51\toil & gas, prices\n52\tLöhne\n", TOPICS),
        (read_topics, "t.csv", 'Query,ID\n"oil & gas, prices",51\nLöhne,52\n', TOPICS),
        (
            read_topics,
            "topics.51-52",
            "<top>\n<num> Number: 051\n<title> Topic: oil & gas,\n prices\n<desc> No.\n</top>\n"
            "<TOP><NUM>52</NUM><TITLE>Löhne</TITLE></TOP>",
            TOPICS,
        ),
        (
            read_topics,
            "t.xml",
            '<topics>\n<topic number="51"><query>oil &amp; gas, prices</query></topic>\n'
            '<topic type="x" number="52"><query>Löhne</query></topic></topics>',
            TOPICS,
        ),
    ],
)
def test_forms(tmp_path, reader, name, text, expected):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert reader(tmp_path / name) == expected


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_judgements, "", "no judgements"),
        (read_judgements, "1 0 a 1\n1 0 b\n", "line 2 is not of the form"),
        (read_judgements, "1 Q0 a 1 0.5 x\n", "line 1 is not of the form"),
        (read_judgements, "1 0 a 0.5\n", "whole number"),
        (read_judgements, "1 0 a 1\n1 0 a 2\n", "two grades"),
        (read_run, "1 0 a 1\n", "line 1 is not of the form"),
        (read_run, "1 Q0 a 1 nan x\n", "not a number"),
        (read_run, "1 Q0 a 1 2 x\n1 Q0 a 2 1 x\n", "twice"),
        (read_topics, "oil\ngas\n", "not an id and a query"),
        (read_topics, "1\toil\n1\tgas\n", "two topics"),
        (read_topics, "<top><num>1</top>", "lacks an id or a query"),
    ],
)
def test_bad_files(tmp_path, reader, text, message):
    (tmp_path / "file").write_text(text, encoding="utf-8")
    with pytest.raises(SkoscopeError, match=message):
        reader(tmp_path / "file")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "nothing to score"),
        ({"run": {"1": {}}}, "same id in both"),
        ({"run": {"51": {}}, "match": "bm25"}, "Leave out match"),
        ({"run": {"51": {}}, "cutoff": 0}, "cutoff is 0"),
        ({"run": "a.run", "out": "a.run"}, "would be overwritten"),
    ],
)
def test_mistakes(workspace, options, message):
    with pytest.raises(SkoscopeError, match=message):
        workspace.relevance(GRADES, **options)


def test_a_search_and_its_run_file_score_alike(run, tmp_path):
    documents = [("A dog.", ["dog"]), ("A hound.", ["dog"]), ("A whale.", ["whale"])]
    run("load", turtle_file(tmp_path, turtle_of(ANIMALS)))
    run("corpus", "add", corpus_file(tmp_path, documents), "--name", "c")
    (tmp_path / "topics.tsv").write_text("1\tdog\n2\twhale\n")
    (tmp_path / "qrels").write_text("1 0 d0 1\n1 0 d1 1\n2 0 d2 1\n")
    search = "relevance", "qrels", "--topics", "topics.tsv", "--format", "json"
    assert run(*search).json["map"] == 1
    assert run(*search, "--match", "words", "--out", "words.run").json["map"] == 0.75
    assert (tmp_path / "words.run").read_text().startswith("1 Q0 d0 1 ")
    assert "0.750" in run("relevance", "qrels", "--run", "words.run").out
