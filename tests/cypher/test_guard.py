"""No text makes a query do more than read, and no harmless text is taken for more."""

import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skoscope.cypher.adhoc import embedded
from skoscope.cypher.adhoc.allowed import FUNCTIONS, KEYWORDS
from skoscope.cypher.adhoc.guard import GuardedQuery, guarded
from skoscope.errors import InputError

MINE = "(c:Concept {workspace: $workspace})"
CLAUSES = [
    "CREATE (:Concept {uri: 'x'})",
    "MERGE (:Concept {uri: 'x'})",
    "INSERT (:Concept {uri: 'x'})",
    "SET c.label = 'x'",
    "SET all.label = 'x'",
    "REMOVE c.label",
    "DELETE c",
    "DELETE limit",
    "DETACH DELETE c",
    "FOREACH (n IN [1] | CREATE ())",
    "LOAD CSV FROM 'a.csv' AS line",
    "LOAD FROM 'a.csv'",
    "LOAD WITH HEADERS (a STRING) FROM 'a.csv'",
    "CALL db.labels()",
    "CALL db.labels",
    "CALL `db`.`labels`",
    "CALL count()",
    "CALL read_csv_serial('a.csv')",
    "CALL threads = 1",
    "CALL { CREATE () }",
    "CALL (c) { USE system RETURN 1 }",
    "CALL { RETURN 1 } IN TRANSACTIONS OF 1 ROW",
    "UNION SHOW DATABASES",
    "FUTURE clause",
    "; RETURN 1",
]
STATEMENTS = [
    "COPY (RETURN 1) TO 'a.csv'",
    "EXPORT DATABASE 'a'",
    "IMPORT DATABASE 'a'",
    "ATTACH 'a' AS a (dbtype lbug)",
    "INSTALL json",
    "LOAD EXTENSION json",
    "COMMIT; CREATE (:Concept {uri: 'x'})",
    "DROP TABLE Concept",
    "CHECKPOINT",
    "PROFILE RETURN 1",
    "CYPHER runtime=slotted RETURN 1",
    "RETURN apoc.cypher.runFirstColumnSingle('RETURN 1', {})",
    "RETURN `apoc` . `coll`/**/.sum ([1])",
    "RETURN `apoc.coll.sum`([1])",
    "RETURN apoc.any([1])",
    "RETURN with.count([1])",
    "RETURN nextval('s')",
    "RETURN setseed(1)",
    "MATCH (c) \\u0044ELETE c",
    "MATCH (c) \u017fET c.a = 1",
    "WITH 1 AS `a\\u0060 CREATE () //` RETURN 1",
    "MATCH (c) WHERE c.depth = 1DELETE c",
    "RETURN 'open",
    "RETURN 1 /* open",
    "RETURN '\\u0000'",
    "RETURN '\\uD800'",
    "RETURN '\\UFFFFFFFF'",
    "RETURN '\ud800'",
    "// nothing",
    "CALL",
    "CALL (",
]
LEADS = ["", "MATCH (c)", "MATCH (c) WITH *", "WITH 1 AS as", "WITH 1 AS c ORDER BY c DESC"]
LEADS += ["WITH c.a AS b WHERE c.set", "MATCH (c) WHERE c:Load", "UNWIND [1.5] AS `c`", "WITH 'a'"]
GAPS = st.sampled_from([" ", "\n", "\u00a0", "\u2028", "/**/", "/* ' */", "// '\n", '//"\r'])
PIECES = [*"'\"`\\\n\r ;*/{}$é😀\u2028", "\\u0027", "\\u005C", "\\u000a", "*/", "/*", "//", "u0027"]
PIECES += [" AS a, 2 AS b ", "LOAD FROM tables", "n"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@pytest.mark.parametrize("query", STATEMENTS)
def test_refused(query):
    with pytest.raises(InputError):
        guarded(query, {})


@pytest.mark.parametrize("clause", CLAUSES)
@given(lead=st.sampled_from(LEADS), gap=GAPS, case=st.sampled_from([str.lower, str.title, str]))
def test_no_place_gap_or_case_lets_a_clause_through(clause, lead, gap, case):
    with pytest.raises(InputError):
        guarded(case(f"{lead} {clause} RETURN 1").replace(" ", gap), {})


@pytest.mark.parametrize(
    "query",
    [
        "WITH 'LOAD CSV; CREATE ()' AS payload RETURN 1 AS loaded",
        "\ufeff/* DELETE */ return 1 // ; SET\n ; ",
        "WITH {load: 1, set: 2} AS m RETURN m.load",
        "WITH 1 AS `set` RETURN `set`",
        "WITH 1 AS größe RETURN größe",
        "RETURN CASE WHEN NOT (1.5e1 < .5) THEN 1 ELSE 2 END",
        f"MATCH {MINE} WHERE c.label IN ['dog', 'Work load'] RETURN count(DISTINCT c)",
    ],
)
def test_harmless_words_pass(zoo, query):
    assert zoo.cypher(query).rows == [[1]]


@given(text=TEXTS, quote=st.sampled_from("'\""), escaped=st.booleans())
def test_the_engine_reads_a_string_as_it_was_meant(zoo, text, quote, escaped):
    spelt = text.replace("\\", "\\\\").replace(quote, f"\\{quote}")
    if escaped:
        units = text.encode("utf-16-be").hex(" ", 2).split()
        spelt = "".join(f"\\u{unit}" for unit in units)
    assert zoo.cypher(f"RETURN {quote}{spelt}{quote} AS a").rows == [[text]]


@pytest.mark.parametrize("ends", ["''", '""', ("1 /*", "*/"), ("1 //", "\n"), ("1 AS `a", "`")])
@given(text=TEXTS)
def test_the_engine_finds_no_code_that_the_guard_did_not(zoo, ends, text):
    """A second column stands in for a hidden clause: it is there just when the guard saw it."""
    query = f"RETURN {ends[0]}{text}, 7 AS hidden {text}{ends[1]}"
    try:
        result = zoo.cypher(query)
    except InputError:
        return
    assert ("hidden" in result.columns) == ("hidden" in guarded(query, {}).names)


def test_no_allowed_function_is_one_that_reads_or_writes_tables():
    request = {"query": "CALL show_functions() RETURN *", "parameters": {}, "limit": 10_000}
    functions = embedded.start({})(request)[0]["rows"]
    assert {kind for name, kind, _ in functions if name.upper() in FUNCTIONS | KEYWORDS} == {
        f"{kind} FUNCTION" for kind in ("SCALAR", "AGGREGATE", "REWRITE")
    }


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield f"http://127.0.0.1:{server.getsockname()[1]}/a.csv"
        with pytest.raises(BlockingIOError):
            server.accept()


def test_files_and_the_network_stay_out_of_reach(zoo, tmp_path, listener):
    (secret := tmp_path / "secret.csv").write_text("hush\n")
    for query in (
        f"LOAD FROM '{secret}' RETURN *",
        f"WITH 1 AS a LOAD CSV FROM '{listener}' AS line RETURN line",
        f"COPY (RETURN 1) TO '{tmp_path}/out.csv'",
        f"RETURN 1; EXPORT DATABASE '{tmp_path}/out'",
    ):
        with pytest.raises(InputError, match="allowed"):
            zoo.cypher(query)
    assert list(tmp_path.iterdir()) == [secret]


@pytest.fixture
def unguarded(monkeypatch):
    monkeypatch.setattr(
        "skoscope.service.queries.cypher.guarded",
        lambda query, values: GuardedQuery(
            query, values if "$" in query else {}, frozenset(), query
        ),
    )


def test_without_the_guard_nothing_is_written(zoo, unguarded):
    with pytest.raises(InputError, match=r"(?i)read"):
        zoo.cypher("CREATE (:Concept {uri: 'x', workspace: $workspace, thesaurus: $thesaurus})")


def test_without_the_guard_the_worker_opens_no_file(zoo, unguarded, tmp_path):
    (secret := tmp_path / "secret.csv").write_text("hush\n")
    read = f"LOAD FROM '{secret}' (header = false) RETURN *"
    assert embedded.start({})({"query": read, "parameters": {}, "limit": 1})[0]["rows"] == [
        ["hush"]
    ]
    for query in read, f"COPY (RETURN 1) TO '{tmp_path}/out.csv'":
        with pytest.raises(InputError, match="open"):
            zoo.cypher(query, embedded=True)
    assert list(tmp_path.iterdir()) == [secret]
