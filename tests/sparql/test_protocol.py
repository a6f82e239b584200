import io
from concurrent.futures import ThreadPoolExecutor

import pytest
import rdflib
import SPARQLWrapper
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from rdflib.query import Result

import skoscope
from skoscope import edits
from tests.service_process import bearer
from tests.service_thread import serving
from tests.support import ANIMALS, EX, turtle_file, turtle_of

G = "urn:skoscope:thesaurus:"
SD = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")
LABEL = "SELECT ?label { :tax skos:prefLabel ?label }"
TAX = "CONSTRUCT WHERE { :tax skos:prefLabel ?label }"
TEXT = rdflib.Literal('=Steuer, "ä" & +%', lang="de")
STATEMENT = rdflib.URIRef(EX + "tax"), rdflib.SKOS.prefLabel, TEXT
JSON, XML = "application/sparql-results+json", "application/sparql-results+xml"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """The public sees the release of `animals`, which has no unicorn."""
    folder = tmp_path_factory.mktemp("sparql")
    with skoscope.Workspace(folder / "ws") as workspace:
        workspace.load(turtle_file(folder, turtle_of(ANIMALS)), name="animals")
        workspace.release("v1")
        workspace.edit(edits.Create("unicorn", parents=("mammal",)))
        taxes = f":tax a skos:Concept ; skos:prefLabel {TEXT.n3()} ."
        workspace.load(turtle_file(folder, taxes), name="taxes")
        token = workspace.add_token("reader", role="reader")
    with serving(folder / "ws", public="thesauri") as service:
        service.reader = bearer(token)
        yield service


def ask(service, query, accept="*/*", headers=(), **more):
    headers = {"Accept": accept, **dict(headers)}
    return service.http.post("/sparql", data={"query": query, **more}, headers=headers)


def values(response):
    rows = response.json()["results"]["bindings"]
    return sorted(term["value"] for row in rows for term in row.values())


@pytest.mark.parametrize(
    ("method", "manner"), [("GET", "urlencoded"), ("POST", "urlencoded"), ("POST", "postdirectly")]
)
def test_sparqlwrapper_asks_in_all_three_ways(service, method, manner):
    client = SPARQLWrapper.SPARQLWrapper(f"{service.url}/sparql", returnFormat="json")
    client.setMethod(method)
    client.setRequestMethod(manner)
    client.setQuery(f"ASK {{ ?c skos:prefLabel {TEXT.n3()} }}")
    assert client.queryAndConvert()["boolean"] is True
    client.addParameter("default-graph-uri", G + "animals")
    assert client.queryAndConvert()["boolean"] is False
    client.setQuery("ASK {")
    with pytest.raises(SPARQLWrapper.SPARQLExceptions.QueryBadFormed):
        client.query()


def test_sparqlwrapper_gets_a_graph(service):
    client = SPARQLWrapper.SPARQLWrapper(f"{service.url}/sparql")
    client.setQuery(TAX)
    assert [*client.queryAndConvert()] == [STATEMENT]


def test_rdflib_uses_a_thesaurus_as_a_graph(service):
    store = SPARQLStore(f"{service.url}/sparql")
    animals = rdflib.Graph(store, identifier=rdflib.URIRef(G + "animals"))
    parents = animals.objects(rdflib.URIRef(EX + "dog"), rdflib.SKOS.broader)
    assert sorted(map(str, parents)) == [EX + "mammal", EX + "pet"]
    assert len(animals) == 8 + 8 + 10
    assert STATEMENT not in animals
    assert sorted(map(str, store.contexts(STATEMENT))) == [G + "taxes"]


@pytest.mark.parametrize("media_type", [JSON, XML, "text/csv", "text/tab-separated-values"])
def test_rows_come_in_each_standard_format(service, media_type):
    response = ask(service, LABEL, media_type)
    assert response.headers["content-type"].startswith(media_type)
    parser = "tsv" if "tab" in media_type else media_type
    ((label,),) = Result.parse(io.BytesIO(response.content), format=parser)
    assert str(label) == str(TEXT)


@pytest.mark.parametrize(
    "media_type",
    ["text/turtle", "application/n-triples", "application/rdf+xml", "application/ld+json"],
)
def test_statements_and_the_description_come_in_each_syntax(service, media_type):
    response = ask(service, TAX, media_type)
    assert [*rdflib.Graph().parse(data=response.text, format=media_type)] == [STATEMENT]
    response = service.http.get("/sparql", headers={"Accept": media_type})
    described = rdflib.Graph().parse(data=response.text, format=media_type)
    assert [*map(str, described.objects(None, SD.endpoint))] == [f"{service.url}/sparql"]
    assert sorted(map(str, described.objects(None, SD.name))) == [G + "animals", G + "taxes"]


@pytest.mark.parametrize(
    ("query", "accept", "media_type"),
    [
        (LABEL, "", JSON),
        (LABEL, f"{JSON};q=0.2, TEXT/CSV;q=0.8", "text/csv"),
        (LABEL, f"*/*, {JSON};q=0", XML),
        (LABEL, f"text/turtle, {XML};q=0.1", XML),
        (TAX, f"{JSON}, text/*;q=0.1", "text/turtle"),
        (TAX, JSON, "application/problem+json"),
    ],
)
def test_the_format_suits_the_query_and_the_q_values(service, query, accept, media_type):
    response = ask(service, query, accept)
    assert response.headers["content-type"].partition(";")[0] == media_type
    assert response.status_code == (406 if "problem" in media_type else 200)
    assert "Accept" in response.headers["vary"]


def test_the_requests_dataset_takes_the_place_of_the_querys(service):
    query = f"SELECT ?g FROM NAMED <{G}animals> {{ GRAPH ?g {{}} }}"
    assert values(ask(service, query)) == [G + "animals"]
    assert values(ask(service, query, **{"named-graph-uri": G + "taxes"})) == [G + "taxes"]


def test_the_public_sees_the_release_and_a_reader_the_latest_revision(service):
    query = "SELECT ?label { ?c skos:broader :mammal ; skos:prefLabel ?label }"
    assert values(ask(service, query, headers=service.reader)) == ["cat", "dog", "unicorn", "whale"]
    assert values(ask(service, query)) == ["cat", "dog", "whale"]


def test_csv_for_a_spreadsheet_holds_no_formula(service):
    assert ask(service, LABEL, spreadsheet="true").text.splitlines()[1].startswith("\"'=Steuer")


@pytest.mark.parametrize(
    ("content_type", "body", "status"),
    [
        ("application/sparql-update", b"CLEAR ALL", 400),
        ("application/sparql-query", b"CLEAR ALL", 400),
        ("application/sparql-query", b"ASK { ?s ?p '\xff' }", 400),
        ("application/x-www-form-urlencoded", b"update=CLEAR+ALL&query=ASK{}", 400),
        ("application/x-www-form-urlencoded", b"query=ASK{}&query=ASK{}", 400),
        ("application/x-www-form-urlencoded", b"query=ASK{}&timeout=nan", 400),
        ("application/x-www-form-urlencoded", b"", 400),
        ("text/plain", b"ASK {}", 415),
    ],
)
def test_a_bad_request_is_a_problem(service, content_type, body, status):
    response = service.http.post("/sparql", content=body, headers={"Content-Type": content_type})
    assert (response.status_code, response.json()["status"]) == (status, status)


def crossed(times):
    return " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(times))


def test_too_many_rows_are_an_error_and_never_a_part(service):
    query = f"SELECT ?o0 {{ {crossed(5)} }} LIMIT "
    assert len(values(ask(service, query + "100000"))) == 100_000
    response = ask(service, query + "100001")
    assert (response.status_code, "100,000 rows" in response.json()["detail"]) == (422, True)


def test_a_runaway_is_stopped_while_others_are_answered(service):
    query = f"SELECT (COUNT(*) AS ?n) {{ {crossed(12)} }}"
    with ThreadPoolExecutor(1) as thread:
        runaway, answered = thread.submit(ask, service, query, timeout="2"), 0
        while not runaway.done():
            answered += values(ask(service, LABEL)) == [str(TEXT)]
    assert "stopped after 2 s" in runaway.result().json()["detail"]
    assert answered > 1
