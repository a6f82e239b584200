import pytest
import rdflib

from tests.sparql.cookbook import QUESTIONS
from tests.support import turtle_of, workspace_of

FOOD = {
    "Food": [],
    "Crop": ["Food"],
    "Snack": ["Food"],
    "Fruit": ["Crop"],
    "Apple": ["Fruit", "Snack", "Crop"],
    "Wheat": ["Crop"],
}
MORE = """
:scheme a skos:ConceptScheme ; skos:hasTopConcept :Food .
:Apple skos:related :Wheat ; skos:prefLabel "Apfel"@de ; skos:scopeNote "Obst"@de .
:Wheat skos:notation "V.05.1" ; skos:scopeNote "Korn"@de, "Grain"@en .
:Snack skos:altLabel "Self-Service food"@en, "Imbiss"@de ; skos:notation "B.01" .
:old dct:isReplacedBy :Snack . :older dct:isReplacedBy :Snack, :Wheat .
"""


@pytest.fixture(scope="module")
def food():
    with workspace_of(turtle_of(FOOD) + MORE) as workspace:
        yield workspace


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_cookbook_answers_as_rdflib_does(food, question):
    query, prefixes = QUESTIONS[question], {"skos": rdflib.SKOS, "dcterms": rdflib.DCTERMS}
    expected = [[*map(str, row)] for row in food.to_rdflib().query(query, initNs=prefixes)]
    rows = [[*map(str, row)] for row in food.sparql(query).rows]
    assert rows
    assert rows == expected if "ORDER BY" in query else sorted(rows) == sorted(expected)
