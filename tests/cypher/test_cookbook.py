"""The manual's queries, read from its page, give the answers that the zoo was built to have."""

import json
import re
from pathlib import Path

import pytest

from tests.cypher.zoo import PARENTS
from tests.support import EX

PAGE = (Path(__file__).parents[2] / "docs" / "reference" / "cypher.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"### (.*)\n\n```cypher\n((?s:.*?))```", PAGE))

VALUES = {
    "parents": 2,
    "label": "guide",
    "first": "poodle",
    "second": "cat",
    "word": "hound",
    "tag": "@de",
    "start": "M",
    "set": "notes/manual",
    "depth": 3,
    "corpus": "notes",
}
ANSWERS = {
    "Concepts with several parents": [["guide", 3], ["cat", 2], ["dog", 2], ["parrot", 2]],
    "The top concepts and their sizes": [["animal", 10], ["helper", 1]],
    "How many concepts each level has": [[1, 2], [2, 4], [3, 4], [4, 2]],
    "Everything above a concept": [
        *(["dog", 1], ["helper", 1], ["pet", 1]),
        *(["animal", 2], ["mammal", 2]),
    ],
    "What two concepts have in common": [["pet", 5], ["mammal", 6], ["animal", 10]],
    "Concepts with an only child": [["bird", "parrot"], ["helper", "guide"], ["whale", "orca"]],
    "Siblings that are also related": [["cat", "dog"], ["cat", "parrot"]],
    "Synonyms that contain a word": [["dog", "Hound@en"], ["poodle", "Water hound@en"]],
    "Concepts that lack a translation": [[c] for c in sorted(PARENTS.keys() - {"cat", "bird"})],
    "Concepts by the start of their notation": [["M1", "dog"], ["M1.1", "poodle"]],
    "Outside concepts that are the exact match of several": [[f"{EX}canis", 2]],
    "The most used concepts": [["dog", 2], ["cat", 1], ["parrot", 1], ["poodle", 1]],
    "Deep branches that no document uses": [["whale", 1]],
    "Concepts that are used more than all below them together": [["dog", 2, 1]],
    "Concepts that the indexer assigns more often than people do": [["cat", 2, 1]],
}


@pytest.mark.parametrize("title", sorted(RECIPES.keys() | ANSWERS.keys()))
def test_recipe(zoo, title):
    query = RECIPES[title]
    samples = json.loads(query.splitlines()[0][2:]) if query.startswith("//") else {}
    assert zoo.cypher(query, {name: VALUES[name] for name in samples}).rows == ANSWERS[title]


@pytest.mark.parametrize(
    ("in_neo4j", "embedded", "value"),
    [
        ("RETURN [7, 8][0]", "RETURN [7, 8][1]", 7),
        ("RETURN [x IN [1, 2] WHERE x > 1]", "RETURN list_filter([1, 2], x -> x > 1)", [2]),
        ("RETURN split('a@b', '@')", "RETURN string_split('a@b', '@')", ["a", "b"]),
        ("RETURN toString(1)", "RETURN cast(1 AS STRING)", "1"),
        ("CALL () { RETURN 1 AS n } RETURN n", "RETURN 1", 1),
        (
            "MATCH (a {label: 'orca', workspace: $workspace})-[r]->() WHERE type(r) = 'BROADER' "
            "RETURN COUNT { MATCH (a)-[:BROADER*]->() }",
            "MATCH (a:Concept {label: 'orca'})-[r]->() WHERE label(r) = 'BROADER' "
            "RETURN COUNT { MATCH (a)-[:BROADER*]->() }",
            3,
        ),
        (
            "MATCH p = shortestPath((a:Concept {label: 'guide', workspace: $workspace})"
            "-[:BROADER*]->(b:Concept {label: 'animal', workspace: $workspace})) RETURN length(p)",
            "MATCH p = (a {label: 'guide'})-[:BROADER* SHORTEST]->(b {label: 'animal'}) "
            "RETURN length(p)",
            2,
        ),
    ],
)
def test_each_dialect_has_its_way(zoo, in_neo4j, embedded, value):
    assert zoo.cypher(in_neo4j if zoo.neo4j else embedded).rows == [[value]]
