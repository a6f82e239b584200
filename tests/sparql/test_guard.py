"""The guard beside the bare engine. Nothing is confined here, so a mistake reaches the listener."""

import random
from collections import Counter

import pytest
from pyoxigraph import Literal, NamedNode, Quad, Store

from skoscope.errors import InputError
from skoscope.sparql.guard import evaluated

GAPS = ["", "", " ", "\n", "\t", "#x\n", "# service\r", "#'\n", '#"""\n']
SPELLINGS = ["SERVICE", "service", "SeRvIcE", r"\u0053ERVICE", r"SER\U00000056ICE", "ſervice"]
BEFORE = [
    *("", "?s ?p ?o", "?s ?p ?o.", "?s ?p 1", "?s ?p true", "?s ?p 'x'", "?s ?p :o.", "?s ?p ?o;"),
    *("?s ?p ?o.?s ?p 1.", "{}", "FILTER(1<2)", "FILTER(0<1&&'>'!='')", "BIND('''a'b''' AS ?b)"),
    *(r"BIND('\\' AS ?b)", r"BIND(:a\#b AS ?b)", r"BIND(:a\'b AS ?b)", "BIND(<URL#a> AS ?b)"),
]
INNOCENT = [
    *("BIND('WORD <URL> {}' AS ?x)", "BIND(1 AS ?WORD)", "BIND(:WORD AS ?x)", "#WORD <URL> {}\n"),
    *("BIND(service:a AS ?x)", "BIND(<URLWORD> AS ?x)", "BIND('a'@WORD AS ?x)"),
    *("OPTIONAL{_:WORD ?q ?r}", "OPTIONAL{?u ?v service:a{}}", "OPTIONAL{GRAPH service:a{}}"),
]
PLACES = ["%s", "{SELECT*{%s}}", "FILTER EXISTS{%s}", "OPTIONAL{%s}", "{%s}UNION{}"]


@pytest.fixture(scope="module")
def store():
    store, node = Store(), NamedNode("urn:a")
    store.extend(Quad(node, node, value) for value in map(Literal, (1, True, "x")))
    return store


def generated(chance, url):
    def gap():
        return chance.choice(GAPS)

    target = chance.choice(["<URL>", ":a", "service:a"])
    call = f"WORD{gap()}{chance.choice(['', 'SILENT'])}{gap()}{target}{gap()}{{}}"
    middle = call if chance.random() < 0.6 else chance.choice(INNOCENT)
    pattern = chance.choice(PLACES) % (chance.choice(BEFORE) + gap() + middle)
    query = f"PREFIX :<URL> SELECT*{{{pattern}}}"
    return query.replace("WORD", chance.choice(SPELLINGS)).replace("URL", url), middle == call


def test_the_guard_refuses_what_makes_the_engine_call_out_and_nothing_harmless(store, listener):
    chance, prefixes, met = random.Random(1), {"service": listener.url}, Counter()
    for _ in range(2_000):
        query, suspect = generated(chance, listener.url)
        before = listener.calls
        try:
            bare = len([*store.query(query, prefixes=prefixes)])
        except SyntaxError:
            bare = None
        called, before = listener.calls > before, listener.calls
        try:
            guarded = len([*evaluated(store, query, prefixes)])
        except InputError:
            guarded = None
        assert listener.calls == before, query
        if called:
            assert guarded is None, query
        elif not suspect:
            assert guarded == bare, query
        met["called" if called else "answered" if guarded is not None else "refused"] += 1
    assert min(met["called"], met["answered"], met["refused"]) > 200


def test_ask_which_the_engine_answers_at_once_calls_nobody(store, listener):
    before = listener.calls
    with pytest.raises(InputError, match="SERVICE is not allowed"):
        evaluated(store, f"ASK {{ SERVICE <{listener.url}> {{}} }}", {})
    assert listener.calls == before


def test_names_that_differ_stay_apart_and_labels_stay_as_they_are(store):
    query = (
        """SELECT (1 AS ?service) (2 AS ?Service) (3 AS ?sjjjjje) ("Civil service" AS ?load) {}"""
    )
    assert [term.value for term in next(evaluated(store, query, {}))] == [
        "1",
        "2",
        "3",
        "Civil service",
    ]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("INSERT DATA { <urn:b> <urn:b> 1 }", "only reads"),
        ("ASK {} ; clear all", "only reads"),
        ("#\nDELETE WHERE { ?s ?p ?o }", "only reads"),
        ("ASK { ?s foo:bar ?o }", 'prefix "foo:" is not known'),
        ("PREFIX foo: <urn:> ASK {\n?s foo:bar }", "line 2"),
        ("ASK { ?service 'load' }", "mistake at line 1"),
        ("SELECT ?s { ?s ?p ?o } GROUP BY ?p", "must be named after GROUP BY"),
    ],
)
def test_a_refusal_names_its_cause(store, query, message):
    with pytest.raises(InputError, match=message):
        evaluated(store, query, {})
    assert len(store) == 3
