"""What comes back, and from which revision and engine."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from skoscope import edits
from skoscope.errors import InputError, LimitError
from tests.cypher.zoo import lasting_zoo
from tests.service_process import bearer
from tests.service_thread import serving
from tests.support import EX, chain, turtle_of, workspace_of

MINE = "workspace: $workspace, thesaurus: $thesaurus"
COUNT = f"MATCH (c:Concept {{{MINE}}}) RETURN count(c)"
SETS = f"MATCH (s:AnnotationSet {{{MINE}}}) RETURN s.name ORDER BY s.name"
ENDLESS = "UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b RETURN max(a * b % 7)"
FREQUENCY = f"""MATCH (:Concept {{label: $label, {MINE}}})-[f:FREQUENCY]->(s {{name: $set}})
    RETURN f.documents, f.occurrences, f.cumulated"""


def test_nodes_relationships_and_paths_are_plain_data(zoo):
    query = f"MATCH p = (c:Concept {{label: 'orca', {MINE}}})-[r:BROADER]->(up) RETURN c, r, up, p"
    ((orca, link, whale, path),) = zoo.cypher(query).rows
    assert orca == {
        "uri": f"{EX}orca",
        "label": "orca",
        "prefLabels": ["orca@en"],
        "assignable": True,
        "depth": 4,
        "hyponyms": 0,
        "workspace": zoo.database.id,
        "thesaurus": "zoo",
    }
    assert link == {"type": "BROADER"}
    assert path == {"nodes": [orca, whale], "relationships": [link]}


def test_other_values_are_plain_too(zoo):
    query = "UNWIND [1, 2] AS n RETURN date('2020-02-29'), 1.0 / 0.0, sum(n), {a: [0.5]}"
    (row,) = zoo.cypher(query).rows
    assert (row, type(row[2])) == (["2020-02-29", None, 3, {"a": [0.5]}], int)
    hour = "duration('PT1H')" if zoo.neo4j else "interval('1 hour')"
    assert zoo.cypher(f"RETURN {hour}").rows == [["PT1H" if zoo.neo4j else "PT3600S"]]


@pytest.mark.parametrize("value", ["' OR 1", "[1]", '{"a": 1}', 2**40, 0.5, True, None, ["a"]])
def test_a_parameter_stays_a_value(zoo, value):
    assert zoo.cypher("RETURN $v AS v", {"v": value, "spare": 1}).records() == [{"v": value}]


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        ("RETURN $a", {}, r"value for \$a"),
        ("RETURN $a", {"parameters": {"a": {1}}}, "JSON"),
        ("RETURN 1 +", {}, "is not complete"),
        ("RETURN date('+99999-01-01')", {}, "value|cannot be answered"),
        ("RETURN 1 / 0", {}, "zero"),
        ("RETURN 1", {"limit": 0}, "limit"),
        ("RETURN 1", {"timeout": float("nan")}, "timeout"),
        ("RETURN 1" + " " * 100_000, {}, "characters"),
    ],
    ids=range(8),
)
def test_a_mistake_is_named(zoo, query, options, message):
    with pytest.raises(InputError, match=message):
        zoo.cypher(query, **options)
    assert zoo.cypher(COUNT).rows == [[12]]


def test_rows_are_cut_off_at_the_limit(zoo):
    for limit, rows, truncated in (2, [[1], [2]], True), (3, [[1], [2], [3]], False):
        result = zoo.cypher("UNWIND [1, 2, 3] AS n RETURN n", limit=limit)
        assert (result.rows, result.truncated) == (rows, truncated)


def test_a_runaway_query_is_stopped(zoo):
    with pytest.raises(LimitError, match=r"after 0\.2 s"):
        zoo.cypher(ENDLESS, timeout=0.2)
    assert zoo.cypher(COUNT).rows == [[12]]


def test_long_paths_are_followed_to_their_end():
    with workspace_of(turtle_of(chain(40))) as workspace:
        query = "MATCH (:Concept {label: 'c39'})-[:BROADER*]->(above) RETURN count(above)"
        assert workspace.cypher(query).rows == [[39]]


def test_frequencies_follow_edits_and_sets(engine, tmp_path):
    with lasting_zoo(tmp_path, engine) as zoo:
        assert zoo.cypher(FREQUENCY, {"label": "dog", "set": "notes/auto"}).rows == [[2, 3, 3]]
        whale = {"label": "whale", "set": "notes/manual"}
        assert zoo.cypher(FREQUENCY, whale).rows == []
        zoo.edit(edits.Move("dog", "whale"))
        result = zoo.cypher(FREQUENCY, whale)
        assert (result.rows, result.revisions) == ([[0, 0, 3]], {"zoo": 2})
        earlier = zoo.cypher(FREQUENCY, whale, revision=1)
        assert (earlier.rows, earlier.revisions) == ([], {"zoo": 1})
        zoo.remove_annotations("notes/auto")
        assert zoo.cypher(SETS).rows == [["notes/manual"]]


def test_neo4j_answers_the_operator_and_sync_ignores_frequencies(neo4j, cypher, tmp_path):
    dog = {"label": "dog", "set": "notes/manual"}
    with lasting_zoo(tmp_path, {"neo4j": neo4j}) as zoo:
        assert zoo.cypher(FREQUENCY, dog).rows == [[2, 2, 3]]
        zoo.sync()
        assert zoo.entry().number == 1
        cypher("CREATE (:Concept {label: 'foreign', workspace: $id})", id=zoo.database.id)
        query = "MATCH (c:Concept {label: 'foreign', workspace: $workspace}) RETURN count(c)"
        assert zoo.cypher(query).rows == [[1]]
        with serving(zoo.path, neo4j=neo4j) as service:
            assert service.api.post("/cypher", json={"query": query}).json()["rows"] == [[0]]
            escape = {"query": query, "embedded": False}
            assert service.api.post("/cypher", json=escape).status_code == 422
        emptied = "MATCH (n {workspace: $id}) WHERE NOT n:AnnotationSet DETACH DELETE n"
        cypher(emptied, id=zoo.database.id)
        assert zoo.cypher(FREQUENCY, dog).rows == [[2, 2, 3]]


def test_no_query_finds_outdated_frequencies_in_neo4j(neo4j, cypher, tmp_path):
    dog = {"label": "dog", "set": "notes/manual"}
    unnamed = f"MATCH (:Concept {{label: 'dog', {MINE}}})-->(s) WHERE s.corpus = 'notes' RETURN s"
    (tmp_path / "other").mkdir()
    with (
        lasting_zoo(tmp_path, {"neo4j": neo4j}) as zoo,
        lasting_zoo(tmp_path / "other", {"neo4j": neo4j}) as other,
    ):
        assert other.cypher(FREQUENCY, dog).rows == [[2, 2, 3]]
        cypher("MATCH (c {label: 'dog', workspace: $id}) DETACH DELETE c", id=zoo.database.id)
        assert zoo.cypher(FREQUENCY, dog).rows == []
        zoo.sync(discard=True)
        assert zoo.cypher(FREQUENCY, dog).rows == [[2, 2, 3]]
        assert len(zoo.cypher(unnamed).rows) == 2
        zoo.remove_corpus("notes")
        assert (zoo.cypher(unnamed).rows, len(other.cypher(unnamed).rows)) == ([], 2)
        assert zoo.sync().outcome == "unchanged"


def test_each_caller_is_answered_from_what_they_may_see(tmp_path):
    with lasting_zoo(tmp_path, {}) as zoo:
        zoo.release("v1")
        zoo.edit(edits.Create("draft", parents=("dog",)))
        reader = bearer(zoo.add_token("reader"))
        with serving(zoo.path, public="thesauri") as service:

            def ask(query, headers=None, format="json", **more):
                body = {"query": query, **more}
                return service.api.post(f"/cypher?format={format}", json=body, headers=headers)

            assert [ask(COUNT, who).json()["rows"] for who in (reader, None)] == [[[13]], [[12]]]
            assert [len(ask(SETS, who).json()["rows"]) for who in (reader, None)] == [2, 0]
            assert ask(COUNT, revision=2).status_code == 404
            assert ask("CREATE ()").status_code == ask(COUNT, timeout=31).status_code == 422
            sheet = ask("UNWIND ['=1', 'b'] AS `@a` RETURN `@a`, [-1] AS b", None, "csv", limit=1)
            assert sheet.text == "'@a,b\r\n'=1,[-1]\r\n"
            assert sheet.headers["Skoscope-Truncated"] == "true"
            with ThreadPoolExecutor() as threads:
                runaway, answered = threads.submit(ask, ENDLESS, timeout=1), 0
                while not runaway.done():
                    answered += service.api.get("/thesauri").status_code == 200
            assert answered > 2
            assert "stopped after 1 s" in runaway.result().json()["detail"]


def test_the_command_line(run, tmp_path, monkeypatch):
    with lasting_zoo(tmp_path, {}) as zoo:
        monkeypatch.setenv("SKOSCOPE_WORKSPACE", str(zoo.path))
    query = "MATCH (c:Concept {label: $label}) UNWIND c.altLabels AS text RETURN text, $n + 1 AS n"
    values = "-p", "label=bird", "--parameter", "n=2"
    assert run("cypher", query, *values, "--format", "json").json == {
        "columns": ["text", "n"],
        "rows": [["=1+1@en", 3]],
        "truncated": False,
        "revisions": {"zoo": 1},
    }
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(query.encode("utf-8-sig"))))
    printed = run("cypher", "-", *values, "--format", "csv").out
    assert list(csv.reader(printed.splitlines())) == [["text", "n"], ["'=1+1@en", "3"]]
    shown = run("cypher", "UNWIND ['a\x1b[2J', 'b'] AS x RETURN x", "--limit", 1)
    assert ("a [2J" in shown.out, "--limit" in shown.err) == (True, True)
    assert "NAME=VALUE" in run("cypher", query, "-p", "label").err
