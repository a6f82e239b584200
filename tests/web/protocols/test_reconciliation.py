import json
import subprocess
from urllib.parse import quote

import pytest

from tests.support import EX

CONCEPT = "http://www.w3.org/2004/02/skos/core#Concept"
_WITH_RECONCILER = """
import sys, pandas, reconciler
cells = pandas.Series(["domestic dog", "Humback whale", "Crane", "Mongrel"])
found = reconciler.reconcile(
    cells,
    type_id=sys.argv[2],
    property_mapping={"broader": pandas.Series(["Mammal", "Mammal", "Bird", "Animal"])},
    reconciliation_endpoint=sys.argv[1],
)
print(found[["name", "match", "type"]].to_json(orient="values"))
"""


@pytest.fixture
def ask(service):
    def ask(path="zoo", **query):
        form = {"queries": json.dumps({"q0": query})}
        response = service.http.post(f"/reconcile/{path}", data=form)
        assert response.status_code == 200, response.text
        assert service.http.get(f"/reconcile/{path}", params=form).json() == response.json()
        return [(c["id"].removeprefix(EX), c["match"]) for c in response.json()["q0"]["result"]]

    return ask


@pytest.fixture
def manifest(service):
    return service.http.get("/reconcile/zoo").json()


def located(part):
    return part["service_url"] + part["service_path"]


def filled(template, name):
    return template["url"].replace("{{id}}", quote(EX + name, safe=""))


def test_a_client_from_pypi_links_a_column(service, programs):
    command = programs / "python", "-c", _WITH_RECONCILER, f"{service.url}/reconcile/zoo", CONCEPT
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [
        ["Dog", True, "Concept"],
        ["Humpback whale", False, "Concept"],
        ["Crane", True, "Concept"],
        ["Dog", True, "Concept"],
    ]


def test_the_manifest(manifest, service):
    assert (manifest["versions"], manifest["name"]) == (["0.2"], "Zoo words")
    assert (manifest["identifierSpace"], manifest["schemaSpace"]) == (EX, CONCEPT)
    assert manifest["defaultTypes"] == [{"id": CONCEPT, "name": "Concept"}]
    assert {key: type(value) for key, value in manifest["preview"].items()} == {
        "url": str,
        "width": int,
        "height": int,
    }
    [setting] = manifest["extend"]["property_settings"]
    assert setting.keys() >= {"name", "label", "type"}
    german = service.http.get("/reconcile/zoo/de").json()
    assert german["name"] == "Zoowörter (de)"
    assert "Er bellt." in service.http.get(filled(german["preview"], "dog")).text


def test_a_candidate_has_the_specifications_shape(service):
    form = {"queries": json.dumps({"a": {"query": "Doggy"}, "b": {"query": "Xylophone"}})}
    candidate = {
        "id": EX + "dog",
        "name": "Dog",
        "description": "Mammal",
        "type": [{"id": CONCEPT, "name": "Concept"}, {"id": EX + "animal", "name": "Animal"}],
        "score": 99,
        "match": True,
        "features": [{"id": "hidden", "value": True}],
    }
    found = service.http.post("/reconcile/zoo", data=form).json()
    assert found == {"a": {"result": [candidate]}, "b": {"result": []}}


@pytest.mark.parametrize(
    "text", [" DOG ", "koter", "1.1", EX + "dog", "Hound", "Mischling", EX + "cur"]
)
def test_a_name_of_one_concept_is_a_match(ask, text):
    assert ask(query=text) == [("dog", True)]


def test_a_name_of_two_concepts_is_no_match_even_if_one_is_asked_for(ask):
    assert ask(query="Crane") == [("wader", False), ("hoist", False)]
    assert ask(query="Crane", limit=1) == [("wader", False)]
    assert ask(query="Beast") == [("bird", False), ("mammal", False)]
    assert ask(query="Gift") == [("poison", False), ("present", False)]
    assert ask("zoo/en", query="Gift") == [("present", True), ("poison", False)]


@pytest.mark.parametrize("text", ["Humpbakc whale", "whale, humpback", "Bukelwal"])
def test_a_misspelt_label_is_found_and_left_for_the_user_to_confirm(ask, text):
    assert ask(query=text) == [("whale", False)]


def test_types_and_properties_narrow(ask):
    def having(pid, value, **query):
        return ask(properties=[{"pid": pid, "v": value}], **query)

    assert ask(query="Crane", type=EX + "thing")[0] == ("hoist", True)
    assert ask(query="Cranne", type=[EX + "animal"]) == [("wader", False)]
    assert len(ask(query="Crane", type=[EX + "thing", EX + "bird"])) == 2
    assert ask(query="Crane", type=[EX + "thing", EX + "bird"], type_strict="all") == []
    assert having("broader", {"id": EX + "animal", "name": "x"}, query="Crane") == [("wader", True)]
    assert having("broader", ["Nothing", "Ding"], query="Crane") == [("hoist", True)]
    assert having("broader", "", query="Crane") == ask(query="Crane")
    assert having("notation", 1.1) == having("related", "Leash") == [("dog", True)]
    assert having("exactMatch", "http://other.example/144") == [("dog", True)]
    assert having("closeMatch", "http://other.example/144") == []
    assert having("narrower", "Dog") == [("animal", False), ("mammal", False)]
    assert having("narrower", "Dog", limit=1) == [("animal", False)]
    assert ask(query="") == ask(query="?!") == ask(query=" ", type=EX + "dog") == []


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({}, "neither `queries`"),
        ({"queries": "{"}, "Invalid JSON"),
        ({"queries": "[" * 5000}, "Invalid JSON"),
        ({"queries": '{"a": {"query": "\\ud800"}}'}, "Invalid JSON"),
        ({"queries": '{"a": {}}'}, "neither `query`"),
        ({"queries": '{"a": {"query": "x", "limit": -1}}'}, "a.limit"),
        ({"queries": '{"a": {"query": "x", "type": "Q5"}}'}, '"Q5"'),
        ({"queries": '{"a": {"properties": [{"pid": "P31", "v": "x"}]}}'}, '"P31"'),
        ({"queries": json.dumps({n: {"query": "x"} for n in range(10_001)})}, "10,000 queries"),
        ({"extend": '{"ids": [], "properties": [{"id": "P31"}]}'}, '"P31"'),
    ],
)
def test_a_faulty_request_is_told_its_cause(service, form, cause):
    response = service.http.post("/reconcile/zoo", data=form)
    assert response.status_code == 400
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("path", ["none", "zoo/fr", "zoo/preview?id=Dog", "none/suggest/property"])
def test_what_is_not_there_is_not_found(service, path):
    assert service.http.get(f"/reconcile/{path}").status_code == 404


def test_suggesting(service, manifest):
    def names(kind, prefix, **more):
        found = service.http.get(
            located(manifest["suggest"][kind]), params={"prefix": prefix, **more}
        )
        assert all(item["id"] for item in found.json()["result"])
        return [item["name"] for item in found.json()["result"]]

    assert names("entity", "h") == ["Hoist", "Humpback whale", "Dog"]
    assert names("entity", "h", cursor=2) == names("entity", EX + "dog") == ["Dog"]
    assert names("type", "con") == ["Concept"]
    assert names("type", "t") == ["Thing", "Animal"]
    assert names("type", "dog") == []
    assert names("property", "broad") == ["Broader concept", "Broad match"]


def test_extending(service, manifest):
    proposed = service.http.get(
        located(manifest["extend"]["propose_properties"]), params={"type": CONCEPT}
    ).json()
    assert proposed["type"] == CONCEPT

    def extend(properties):
        query = {"ids": [EX + "dog", EX + "hound", "Dog"], "properties": properties}
        return service.http.post("/reconcile/zoo", data={"extend": json.dumps(query)}).json()

    found = extend(proposed["properties"])
    assert [column["id"] for column in found["meta"]] == [p["id"] for p in proposed["properties"]]
    assert {key: values for key, values in found["rows"][EX + "dog"].items() if values} == {
        "prefLabel": [{"str": "Dog"}],
        "altLabel": [{"str": "Domestic dog"}],
        "hiddenLabel": [{"str": "Doggy"}],
        "notation": [{"str": "1.1"}],
        "broader": [{"id": EX + "mammal", "name": "Mammal"}],
        "related": [{"id": EX + "leash", "name": "Leash"}],
        "definition": [{"str": "It barks."}],
        "exactMatch": [{"str": "http://other.example/144"}],
        "uri": [{"str": EX + "dog"}],
    }
    assert found["rows"][EX + "hound"]["isReplacedBy"] == [{"id": EX + "dog", "name": "Dog"}]
    assert not any(found["rows"]["Dog"].values())
    german = extend([{"id": "prefLabel", "settings": {"language": "de"}}])
    assert german["rows"][EX + "dog"] == {"prefLabel": [{"str": "Hund"}]}


def test_the_view_shows_the_concept(manifest, page):
    page.goto(filled(manifest["view"], "whale"))
    page.get_by_role("heading", name="Humpback whale").wait_for()
