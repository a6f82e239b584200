import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import rdflib
from rdflib.compare import isomorphic

import skoscope
from skoscope import edits
from skoscope.errors import InputError, LimitError, NotFoundError
from skoscope.sandbox.process import WorkerProcess
from tests.support import ANIMALS, EX, turtle_file, turtle_of, workspace_of

G = "urn:skoscope:thesaurus:"
EVERYTHING = "CONSTRUCT WHERE { ?s ?p ?o }"
INTEGER = "<http://www.w3.org/2001/XMLSchema#integer>"


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    """Each thesaurus has the concept `shared`, and one named as itself."""
    folder = tmp_path_factory.mktemp("three")
    with skoscope.Workspace(folder / "ws") as workspace:
        for name in "abc":
            turtle = f"@prefix own: <urn:{name}:> . @prefix only{name}: <{EX}> .\n"
            turtle += turtle_of({"shared": [], name: ["shared"]}) + ":shared :note [ :says 1 ] ."
            workspace.load(turtle_file(folder, turtle), name=name)
        yield workspace


@pytest.fixture
def fills(monkeypatch):
    """Grows by one whenever a worker is loaded."""
    seen, fill = [], WorkerProcess.fill
    monkeypatch.setattr(WorkerProcess, "fill", lambda *given: seen.append(fill(*given)))
    return seen


@pytest.mark.parametrize(
    ("prologue", "dataset", "concepts"),
    [
        ("", "", "a b c shared"),
        ("", f"FROM <{G}a>", "a shared"),
        ("", f"from<{G}a>#FROM <{G}b>\nFROM<{G}c> FROM <{G}a>", "a c shared"),
        (f"PREFIX from: <{G}>", "FROM from:b FROM from:c", "b c shared"),
        ("", f"FROM NAMED <{G}a>", ""),
        ("", "FROM <urn:other>", ""),
    ],
)
def test_the_default_graph_has_each_statement_once(three, prologue, dataset, concepts):
    query = f"{prologue} SELECT ?from {dataset} {{ ?c skos:prefLabel ?from }} ORDER BY ?from"
    assert [label for (label,) in three.sparql(query).rows] == concepts.split()


def test_each_thesaurus_is_a_named_graph_with_blank_nodes_of_its_own(three):
    query = "SELECT ?g %s { GRAPH ?g { :shared a skos:Concept } } ORDER BY ?g"
    assert three.sparql(query % "").rows == [[G + name] for name in "abc"]
    assert three.sparql(query % f"FROM NAMED <{G}b>").rows == [[G + "b"]]
    assert three.sparql(query % f"FROM <{G}b>").rows == []
    assert three.sparql("SELECT (COUNT(*) AS ?n) { :shared :note ?note }").rows == [[3]]


def test_a_prefix_is_predeclared_unless_thesauri_disagree(three):
    assert three.sparql("ASK { onlyb:b a skos:Concept FILTER(xsd:integer('1')) }").rows == [[True]]
    with pytest.raises(InputError, match='"own:" is not known'):
        three.sparql("ASK { own:a ?p ?o }")
    result = three.sparql("SELECT (own:x AS ?x) {}", thesaurus="b")
    assert (result.rows, result.revisions) == ([["urn:b:x"]], {"b": 1})


def test_from_and_load_read_no_file_and_call_nobody(three, listener, tmp_path):
    for place in listener.url, turtle_file(tmp_path, ":x :y :z .").as_uri():
        pattern = "{ { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }"
        assert three.sparql(f"SELECT * FROM <{place}> FROM NAMED <{place}> {pattern}").rows == []
        for query in f"LOAD <{place}>", f"ASK FROM <{G}a> {{ SERVICE <{place}> {{}} }}":
            with pytest.raises(InputError, match=r"only reads|not allowed"):
                three.sparql(query)
    assert listener.calls == 0


def test_values_become_plain_data(three):
    values = "7 1.5 true 'a'@en <urn:a> UNDEF 'NaN'^^xsd:double 'x'^^xsd:integer " + "9" * 30
    rows = three.sparql(f"SELECT ?v {{ VALUES ?v {{ {values} }} }}").rows
    assert [value for (value,) in rows] == [7, 1.5, True, "a", "urn:a", None, "NaN", "x", "9" * 30]


@pytest.mark.parametrize("extension", ["srj", "srx", "csv", "tsv", "nt"])
def test_a_file_is_whole_up_to_the_limit_and_not_written_past_it(three, tmp_path, extension):
    form = "CONSTRUCT { ?c a ?c }" if extension == "nt" else "SELECT *"
    query, out = form + " { ?c a skos:Concept }", tmp_path / f"result.{extension}"
    with pytest.raises(LimitError, match="more than 3 rows"):
        three.export_sparql(query, out, limit=3)
    assert not out.exists()
    three.export_sparql(query, out, limit=4)
    assert all(EX + name in out.read_text() for name in ("a", "b", "c", "shared"))
    assert [three.sparql(query, limit=limit).truncated for limit in (3, 4)] == [True, False]


@pytest.mark.parametrize(
    ("query", "name", "message"),
    [
        (EVERYTHING, "a.csv", r"\.ttl"),
        (r"SELECT ('\u0001' AS ?x) {}", "a.srx", "XML cannot hold"),
        ("CONSTRUCT { :a :1 :b } {}", "a.rdf", "cannot name"),
    ],
)
def test_a_format_that_cannot_hold_the_result_is_refused(three, tmp_path, query, name, message):
    with pytest.raises(InputError, match=message):
        three.export_sparql(query, tmp_path / name)


def doubling(times):
    steps = (f"BIND(CONCAT(?v{n}, ?v{n}) AS ?v{n + 1})" for n in range(times))
    return f"SELECT (STRLEN(?v{times}) AS ?n) {{ BIND('ab' AS ?v0) {' '.join(steps)} }}"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("ASK " + "{" * 5_000 + "}" * 5_000, "nest 64"),
        ("ASK {}" + " " * 100_000, "100,000 characters"),
        ("ASK { FILTER(1" + "+1" * 49_000 + ") }", "gave up"),
        (doubling(40), "memory"),
    ],
    ids=["nesting", "length", "stack", "memory"],
)
def test_a_query_past_a_limit_is_stopped_and_the_next_is_answered(three, query, message):
    with pytest.raises(LimitError, match=message):
        three.sparql(query, timeout=60)
    assert three.sparql("ASK { :a ?p '" + "(" * 100 + "' }").rows == [[False]]


def test_a_warm_store_follows_edits_and_equals_the_export_at_each_revision(tmp_path, fills):
    chance, out = random.Random(2), tmp_path / "all.nt"
    extra = ':whale :note [ :says [ :text "_:x" ] ] .'
    with workspace_of(turtle_of(ANIMALS) + extra) as workspace:
        for step in range(12):
            concept = EX + chance.choice(["dog", "cat", "whale"])
            choices = [
                edits.Create(f"new {step}", parents=(concept,)),
                edits.Rename(concept, f'name "{step}"\\'),
                edits.SetNote(concept, f"note {step}"),
            ]
            workspace.undo() if step % 4 == 3 else workspace.edit(chance.choice(choices))
            for revision in None, chance.randint(1, step + 1):
                workspace.export_sparql(EVERYTHING, out, revision=revision)
                exported = workspace.to_rdflib(revision=revision)
                assert isomorphic(rdflib.Graph().parse(out), exported)
        assert len(fills) == 1

        def count(revision):
            return len(workspace.sparql(EVERYTHING, revision=revision).rows)

        revisions = chance.choices(range(1, 14), k=30)
        with ThreadPoolExecutor(3) as threads:
            counts = [*threads.map(count, revisions)]
        assert counts == [len(workspace.to_rdflib(revision=number)) for number in revisions]


def test_a_union_keeps_a_statement_until_no_thesaurus_has_it(tmp_path, fills):
    with skoscope.Workspace() as workspace:
        turtle = turtle_of({"x": []}) + ':x skos:altLabel "y"@en ; :note [ :says 1 ] .'
        for name in "ab":
            workspace.load(turtle_file(tmp_path, turtle), name=name)
        found = [workspace.sparql("SELECT ?l { :x skos:altLabel ?l; :note [ :says 1 ] }").rows]
        for name in "ab":
            workspace.edit(edits.RemoveLabel("x", "y"), thesaurus=name)
            found += [workspace.sparql("SELECT ?l { :x skos:altLabel ?l; :note [ :says 1 ] }").rows]
        assert (found, len(fills)) == ([[["y"]] * 2, [["y"]] * 2, []], 1)


def test_a_number_outlives_the_removal_of_another_spelling_and_text_keeps_its_zeros():
    notations = f':x skos:notation "007"^^{INTEGER}, "7"^^{INTEGER}, "08", "09"^^:code .'
    query = "SELECT (STR(?n) AS ?text) { :x skos:notation ?n } ORDER BY ?text"
    with workspace_of(turtle_of({"x": []}) + notations) as workspace:
        assert workspace.sparql(query).rows == [["08"], ["09"], ["7"]]
        assert workspace.sparql("ASK { :x ?p '007'^^xsd:integer }").rows == [[True]]
        workspace.edit(edits.RemoveNotation("x", "007"))
        assert workspace.sparql(query).rows == [["08"], ["09"], ["7"]]


def test_settings_stay_out_and_odd_iris_can_be_read_and_edited():
    odd = f"{EX}a#b#c"
    turtle = f'@prefix odd: <{EX}a#b#> . <{odd}> a skos:Concept ; skos:prefLabel "odd"@en .'
    with workspace_of(turtle) as workspace:
        workspace.edit(edits.Block("odd", "odd"))
        assert len(workspace.record.statements(workspace.entry())) == 3
        assert len(workspace.sparql(EVERYTHING).rows) == 2
        workspace.edit(edits.AddLabel("odd", "even"))
        assert workspace.sparql("SELECT ?c { ?c skos:altLabel 'even'@en }").rows == [[odd]]


def test_a_large_load_is_read_afresh(tmp_path, fills):
    with skoscope.Workspace() as workspace:
        for size in 2, 1_500:
            turtle = turtle_of({f"c{number}": [] for number in range(size)})
            workspace.load(turtle_file(tmp_path, turtle), name="t")
            assert workspace.sparql("SELECT (COUNT(*) AS ?n) { ?c a ?t }").rows == [[size]]
        assert len(fills) == 2


def test_acm_gives_back_what_it_exports(data, tmp_path):
    with skoscope.Workspace() as workspace:
        workspace.load(data / "thesauri" / "acm-ccs.xml.gz")
        workspace.export_sparql(EVERYTHING, tmp_path / "all.nt")
        assert {*rdflib.Graph().parse(tmp_path / "all.nt")} == {*workspace.to_rdflib()}


def test_an_empty_workspace_says_so():
    with skoscope.Workspace() as workspace, pytest.raises(NotFoundError, match="Load one"):
        workspace.sparql("ASK {}")


def test_the_command_prints_rows_or_writes_a_file(three, run, tmp_path):
    query = "SELECT ?label { :a skos:prefLabel ?label }"
    options = "--workspace", three.path, "--thesaurus", "a"
    assert run("sparql", query, *options, "--format", "json").json["rows"] == [["a"]]
    assert run("sparql", query, *options, "--out", "a.tsv").status == 0
    assert (tmp_path / "a.tsv").read_text() == '?label\n"a"@en\n'
