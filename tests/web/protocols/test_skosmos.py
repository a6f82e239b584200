from functools import partialmethod

import pytest
import rdflib
from skosmos_client import SkosmosClient

from tests.support import EX

SKOS = rdflib.SKOS


@pytest.fixture
def skosmos(service):
    return SkosmosClient(api_base=f"{service.url}/rest/v1/")


@pytest.fixture
def get(service):
    return lambda path, **given: service.http.get(f"/rest/v1/{path}", params=given)


def names(results):
    return [result["uri"].removeprefix(EX) for result in results]


def test_vocabularies(skosmos):
    assert skosmos.vocabularies("de") == [
        {"uri": "plants", "id": "plants", "title": "plants"},
        {"uri": "zoo", "id": "zoo", "title": "Zoowörter"},
    ]
    zoo = skosmos.get_vocabulary("zoo")
    assert (zoo["title"], zoo["defaultLanguage"], zoo["languages"]) == (
        "Zoo words",
        "en",
        ["en", "de"],
    )
    assert names(zoo["conceptschemes"]) == ["scheme"]
    with pytest.raises(ValueError, match="404 Not Found"):
        skosmos.get_vocabulary("none")


def test_types(skosmos):
    pet = {"uri": EX + "Pet", "label": "Pet concept", "superclass": str(SKOS.Concept)}
    assert pet in skosmos.types("en", "zoo")
    assert pet in skosmos.types("en")
    assert skosmos.types("en", "plants") == [{"uri": str(SKOS.Concept), "label": "Concept"}]


def test_search_says_which_label_was_found(skosmos, get):
    dog = {"uri": EX + "dog", "type": ["skos:Concept", EX + "Pet"], "localname": "dog"}
    dog |= {"prefLabel": "Dog", "lang": "en", "notation": "1.1", "vocab": "zoo"}
    assert skosmos.search("*DOG*", vocabs="zoo") == [
        dog,
        {**dog, "hiddenLabel": "Doggy"},
        {**dog, "altLabel": "Domestic dog"},
    ]
    assert skosmos.search("*dog*", vocabs="zoo", unique=True) == [dog]
    assert get("zoo/search", query="hund", labellang="en").json()["results"] == [
        {**dog, "lang": "de", "matchedPrefLabel": "Hund"}
    ]


@pytest.mark.parametrize(
    ("query", "options", "expected"),
    [
        ("dog", {}, ["dog"]),
        ("do*", {"vocabs": ["zoo", "plants"]}, ["dog", "dog", "dogwood", "dog"]),
        ("do*", {"offset": 2, "maxhits": 1}, ["dogwood"]),
        ("*whale", {}, ["whale"]),
        ("h**k*e", {}, ["whale"]),
        ("whale*", {}, []),
        ("*%_", {}, ["odd"]),
        ("d_g*", {}, []),
        ("*\\", {}, []),
        ("gift", {"lang": "de"}, ["poison"]),
        ("fir", {"lang": "de"}, ["fir"]),
        ("*", {"lang": "en", "parent": EX + "animal"}, ["bird", "wader", "dog", "whale", "mammal"]),
        ("", {"lang": "en", "group": EX + "gear"}, ["leash"]),
        ("*", {"lang": "en", "type_": EX + "Pet"}, ["dog"]),
        ("hund", {"type_": "skos:Concept"}, ["dog"]),
        ("dog", {"lang": "", "vocabs": "", "type_": "", "parent": "", "group": ""}, ["dog"]),
    ],
)
def test_search(skosmos, query, options, expected):
    assert names(skosmos.search(query, **options)) == expected


def test_search_adds_the_fields_that_are_asked_for(get):
    [dog] = get("search", query="dog", fields="broader prefLabel definition other").json()[
        "results"
    ]
    assert dog["broader"] == [{"uri": EX + "mammal", "prefLabel": "Mammal"}]
    assert (dog["prefLabels"], dog["definition"]) == ({"en": "Dog", "de": "Hund"}, ["It barks."])
    assert "related" not in dog


def test_lookup_gives_the_best_way_of_matching_alone(skosmos):
    assert names(skosmos.lookup("zoo", "crane")) == ["wader"]
    assert names(skosmos.lookup("zoo", "Gift")) == ["poison", "present"]
    assert names(skosmos.lookup("zoo", "Gift", "en")) == ["present"]
    assert skosmos.lookup("zoo", "domestic DOG")[0]["altLabel"] == "Domestic dog"
    for label in "Do*", "Doggy":
        with pytest.raises(ValueError, match="Could not find label"):
            skosmos.lookup("zoo", label)


def test_top_concepts(skosmos):
    assert skosmos.top_concepts("zoo", "de", EX + "scheme") == [
        {"uri": EX + name, "topConceptOf": EX + "scheme", "label": label, "hasChildren": True}
        for name, label in [("thing", "Ding"), ("animal", "Tier")]
    ]
    assert names(skosmos.top_concepts("plants")) == ["dogwood", "fir"]
    assert skosmos.top_concepts("zoo", scheme=EX + "none") == []


def test_groups(skosmos, get):
    assert skosmos.groups("zoo") == [
        {
            "uri": EX + "home",
            "prefLabel": "At home",
            "hasMembers": True,
            "childGroups": [EX + "gear"],
        },
        {"uri": EX + "gear", "prefLabel": "Gear", "hasMembers": True},
    ]
    assert skosmos.groups("plants") == []
    assert names(get("zoo/groupMembers", uri=EX + "home").json()["members"]) == ["dog", "gear"]


def test_a_concepts_labels_and_links(skosmos, get):
    dog = skosmos.get_concept("zoo", EX + "dog")
    assert (dog.label(), dog.label("de")) == ("Dog", "Hund")
    assert get("label", uri=EX + "dog", lang="de").json()["altLabel"] == ["Köter"]
    assert dog.broader("de") == [{"uri": EX + "mammal", "prefLabel": "Säugetier"}]
    assert (dog.narrower(), names(dog.related())) == ([], ["leash"])
    animal = skosmos.get_concept("zoo", EX + "animal")
    assert (animal.broader(), names(animal.narrower())) == ([], ["bird", "mammal"])
    children = get("zoo/children", uri=EX + "mammal").json()["narrower"]
    assert [(c["prefLabel"], c["hasChildren"]) for c in children] == [
        ("Dog", False),
        ("Humpback whale", False),
    ]
    assert skosmos.get_concept("zoo", EX + "dodo").label() == "Dodo"


def test_transitive_links_are_keyed_by_uri_and_begin_with_the_concept(skosmos):
    assert skosmos.get_concept("zoo", EX + "dog").broaderTransitive() == {
        EX + "dog": {"uri": EX + "dog", "prefLabel": "Dog", "broader": [EX + "mammal"]},
        EX + "mammal": {"uri": EX + "mammal", "prefLabel": "Mammal", "broader": [EX + "animal"]},
        EX + "animal": {"uri": EX + "animal", "prefLabel": "Animal"},
    }
    animal = skosmos.get_concept("zoo", EX + "animal")
    assert len(animal.narrowerTransitive()) == 6
    assert names(animal.narrowerTransitive(limit=3).values()) == ["animal", "bird", "mammal"]


@pytest.mark.parametrize("vocab", [None, "zoo"])
def test_data_through_the_client(skosmos, vocab, monkeypatch):
    """The client asks for RDF/XML and relies on that being rdflib's default, as it once was."""
    monkeypatch.setattr(rdflib.Graph, "parse", partialmethod(rdflib.Graph.parse, format="xml"))
    graph = skosmos.data(EX + "dog", vocab)
    assert (rdflib.URIRef(EX + "dog"), SKOS.altLabel, rdflib.Literal("Köter", "de")) in graph


def test_data_says_the_same_in_each_format_and_has_skosmoss_keys(get):
    def said(media_type):
        response = get("zoo/data", uri=EX + "dog", format=media_type)
        assert response.headers["content-type"].startswith(media_type)
        return set(rdflib.Graph().parse(data=response.text, format=media_type))

    assert said("application/rdf+xml") == said("text/turtle") == said("application/ld+json")
    graph = get("data", uri=EX + "dog", format="application/json").json()["graph"]
    [dog] = [node for node in graph if node["uri"] == EX + "dog"]
    assert (dog["broader"], dog["skos:notation"]) == ({"uri": EX + "mammal"}, "1.1")
    assert {"lang": "de", "value": "Hund"} in dog["prefLabel"]


def test_data_without_a_uri_leads_to_the_whole_thesaurus(get, service):
    whole = service.http.get(get("plants/data", format="text/turtle").headers["location"])
    graph = rdflib.Graph().parse(data=whole.text, format="turtle")
    assert {*map(str, graph.objects(None, SKOS.prefLabel))} == {"Dogwood", "Fir"}


def test_an_answer_is_json_ld(get):
    graph = rdflib.Graph().parse(data=get("zoo/broader", uri=EX + "dog").text, format="json-ld")
    dog, mammal = rdflib.URIRef(EX + "dog"), rdflib.URIRef(EX + "mammal")
    assert set(graph) == {
        (dog, SKOS.broader, mammal),
        (mammal, SKOS.prefLabel, rdflib.Literal("Mammal", "en")),
    }


@pytest.mark.parametrize(
    ("call", "start"),
    [
        ("vocabularies", "400 Bad Request : lang parameter missing"),
        ("types?lang=", "400 Bad Request : lang parameter missing"),
        ("search?query=+", "400 Bad Request : query parameter missing"),
        ("search?query=a&maxhits=-1", "400 Bad Request : maxhits"),
        ("search?query=a&offset=x", "400 Bad Request : offset"),
        ("search?query=" + "*a" * 11, "400 Bad Request : A pattern may have 10"),
        ("search?query=a&vocab=zoo+none", '404 Not Found : No thesaurus is named "none"'),
        ("data", "400 Bad Request : uri parameter missing"),
        ("zoo/data?uri=urn:x", "404 Not Found"),
        ("zoo/data?uri=urn:x&format=text/html", "406 Not Acceptable"),
        ("zoo/lookup", "400 Bad Request : label parameter missing"),
        ("zoo/label", "400 Bad Request : uri parameter missing"),
        ("zoo/broader?uri=Dog", "404 Not Found : Could not find concept <Dog>"),
        ("zoo/groupMembers?uri=x", "404 Not Found : Could not find group <x>"),
    ],
)
def test_errors_are_plain_text(service, call, start):
    response = service.http.get(f"/rest/v1/{call}")
    assert response.text.startswith(start)
    assert response.status_code == int(start[:3])
    assert response.headers["content-type"].startswith("text/plain")
