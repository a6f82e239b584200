"""A mistake in a query is named in plain words, with its place."""

import pytest

from skoscope.errors import InputError

ON_BOTH = [
    ("MATCH (c)\n  RETRUN c", 2, 3, "Did you mean RETURN?"),
    ("MATCH (c) RETRUN count(c)", 1, 11, "Did you mean RETURN?"),
    ("MATCH (c) WITH c retrun c", 1, 18, "Did you mean RETURN?"),
    ("MTACH (c) RETURN c", 1, 1, "Did you mean MATCH?"),
    ("MATCH (c) WEHRE c.depth > 1 RETURN c", 1, 11, "Did you mean WHERE?"),
    ("MATCH (c) RETURN c ODRER BY c.label", 1, 20, "Did you mean ORDER?"),
    ("MATCH (c) RETURN c.label LIMT 5", 1, 26, "Did you mean LIMIT?"),
    ("MATCH (c) RETURN cuont(c)", 1, 18, "Did you mean COUNT?"),
    ("MATCH (c RETURN c", 1, 7, '"(" is not closed'),
    ("MATCH (c)) RETURN c", 1, 10, "no opening bracket"),
    ("MATCH (c)\n", 1, 10, "must end with RETURN"),
    ("RETURN 'a\\n😀' AS a,, 1", 1, 20, '"," cannot stand here'),
    ("MATCH (c) RETURN c.label c.uri", 1, 26, "a comma"),
    ("RETURN 'open", 1, 8, "no closing quotation mark"),
    ("RETURN “text”", 1, 8, "straight quotation marks"),
    ("MATCH (parent) RETURN parnet", 1, 23, "Did you mean parent?"),
    ("SELECT * { ?s ?p ?o }", 1, 12, "run it as SPARQL"),
]
EMBEDDED = [
    ("MATCH (c:Concpt) RETURN c", 1, 10, "Did you mean Concept?"),
    ("MATCH (c:Concept) RETURN c.lable", 1, 28, "Did you mean label?"),
    ("MATCH (c:Dog) RETURN c", 1, 10, "It has Concept, BROADER"),
]


def assert_named(ask, query, line, column, words):
    with pytest.raises(InputError) as refusal:
        ask(query)
    assert f"at line {line}, column {column}." in str(refusal.value), query
    assert words in str(refusal.value), query


def test_in_cypher_on_both_engines(zoo):
    for case in ON_BOTH:
        assert_named(zoo.cypher, *case)


def test_names_that_the_embedded_graph_lacks(zoo):
    for case in EMBEDDED:
        assert_named(lambda query: zoo.cypher(query, embedded=True), *case)


@pytest.mark.parametrize("query", ["MATCH (c) DELETE c", "DROP TABLE t", "RETURN 1 COPY t"])
def test_a_write_is_still_called_one(zoo, query):
    with pytest.raises(InputError, match="may only read"):
        zoo.cypher(query)


def test_in_sparql(zoo):
    for case in [
        ("SELCT * { ?s ?p ?o }", 1, 1, "Did you mean SELECT?"),
        ("SELECT *\nWEHRE { ?s ?p 1e5 }", 2, 1, "Did you mean WHERE?"),
        ("SELECT (MD5('a') AS ?m) { ?s ?p ?o } LIMT 1", 1, 38, "Did you mean LIMIT?"),
        ("SELECT * { ?s prefLabel ?o }", 1, 15, "a property has a prefix"),
        ("SELECT * { ?s ?p ?o", 1, 10, '"{" is not closed'),
        ("SELECT * { ?s ?p 'open }", 1, 18, "no closing quotation mark"),
    ]:
        assert_named(zoo.sparql, *case)
