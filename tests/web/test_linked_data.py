import gzip

import pytest
from rdflib import DCTERMS, RDF, RDFS, SKOS, VOID, Graph, Literal, Namespace, URIRef
from rdflib.compare import isomorphic

import skoscope
from skoscope.errors import InputError
from skoscope.web.protocols.linked_data.namespaces import OWN_FOLDERS, Bases
from tests.service_process import bearer, serving
from tests.support import EX, turtle_file
from tests.web.published import FARM, OPTIONS, fill

E, F = Namespace(EX), Namespace(FARM)
TYPES = {
    "ttl": "text/turtle",
    "jsonld": "application/ld+json",
    "rdf": "application/rdf+xml",
    "nt": "application/n-triples",
}

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with skoscope.Workspace(fill(tmp_path_factory.mktemp("linked"))) as opened:
        yield opened


@pytest.fixture(scope="module")
def reader(workspace):
    return bearer(workspace.add_token("reader"))


@pytest.fixture(scope="module")
def service(workspace, reader):
    with serving(workspace.path, *OPTIONS) as running:
        yield running


def fetched(service, path):
    """By rdflib's own client, with its own Accept header."""
    return Graph().parse(service.url + path)


def test_a_description_has_its_parts_and_the_names_of_its_links(service):
    graph = fetched(service, "/toll")
    texts = {str(value) for value in graph.objects() if isinstance(value, Literal)}
    own = {"toll", "Maut", "road charge", "<b>Paid</b> on roads", "Act 7"}
    assert texts == own | {"tax", "Steuer", "Taxes", "péage"}
    assert isomorphic(graph, fetched(service, f"/data?uri={EX}toll"))


@pytest.mark.parametrize(("ending", "media_type"), TYPES.items())
def test_each_format_says_the_same_by_header_and_by_address(service, ending, media_type):
    response = service.http.get("/toll", headers={"Accept": media_type})
    assert response.headers["content-type"].startswith(media_type)
    assert response.headers["vary"] == "Accept"
    assert response.headers["content-location"] == f"/toll?format={ending}"
    named = service.http.get(f"/toll?format={ending}", headers={"Accept": "text/html"})
    assert named.content == response.content
    graph = Graph().parse(data=response.content, format=media_type)
    assert isomorphic(graph, fetched(service, "/toll"))


@pytest.mark.parametrize(
    ("accept", "chosen"),
    [
        ("*/*", "text/turtle"),
        ("text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "text/html"),
        ("text/turtle;q=0.2, application/n-triples;q=0.7", "application/n-triples"),
        ("text/*, text/turtle;q=0", "text/html"),
    ],
)
def test_the_most_welcome_type_is_chosen(service, accept, chosen):
    response = service.http.get("/tax", headers={"Accept": accept})
    assert response.headers["content-type"].startswith(chosen)


@pytest.mark.parametrize(
    ("method", "path", "accept", "status"),
    [
        ("GET", "/tax", "image/png", 406),
        ("GET", "/tax?format=pdf", "*/*", 400),
        ("GET", "/nothing", "*/*", 404),
        ("GET", "/%ff%00", "*/*", 404),
        ("GET", "/data?uri=", "*/*", 404),
        ("GET", "/data?uri=urn:skoscope:", "*/*", 404),
        ("GET", "/tax?thesaurus=farm", "*/*", 404),
        ("GET", "/data/taxes.html", "*/*", 404),
        ("GET", "/data/other.ttl", "*/*", 404),
        ("GET", "/data/taxes.ttl?revision=3", "*/*", 404),
        ("PUT", "/tax", "*/*", 405),
    ],
)
def test_a_wrong_request_is_explained(service, method, path, accept, status):
    response = service.http.request(method, path, headers={"Accept": accept})
    assert (response.status_code, response.json()["status"]) == (status, status)


@pytest.mark.parametrize("path", ["/tax", "/tax?format=html", "/data", "/data/taxes.nt"])
def test_head_and_a_known_tag_bring_no_body(service, reader, path):
    whole, head = service.http.get(path), service.http.head(path)
    assert (head.content, head.headers["content-length"]) == (b"", str(len(whole.content)))
    known = {"If-None-Match": head.headers["etag"]}
    assert service.http.get(path, headers=known).status_code == 304
    assert service.http.get(path, headers=known | reader).status_code == 200


def test_only_a_token_shows_the_draft_and_nobody_sees_a_block(service, reader):
    for path in "/tax", "/tax?format=html", "/data/taxes.ttl":
        assert "secret" not in service.http.get(path).text
        assert "secret" in service.http.get(path, headers=reader).text
    for path in "/toll", "/toll?format=html", "/data/taxes.ttl":
        assert "death toll" not in service.http.get(path, headers=reader).text


def test_deprecated_concepts_collections_and_schemes_resolve(service):
    retired = fetched(service, "/p%C3%A9age")
    assert (E["péage"], DCTERMS.isReplacedBy, E.toll) in retired
    assert (E.toll, SKOS.prefLabel, Literal("toll", "en")) in retired
    old = fetched(service, "/old")
    assert [*old.items(old.value(E.old, SKOS.memberList))] == [E.toll, E.tax, E.tithe]
    scheme = fetched(service, "/scheme")
    assert (E.tax, SKOS.topConceptOf, E.scheme) in scheme
    assert E.toll not in scheme.all_nodes()


def test_hash_uris_resolve_together_or_singly(service):
    whole = fetched(service, "/terms")
    assert (F.hay, SKOS.broader, F.harvest) in whole
    assert (F.harvest, SKOS.narrowMatch, E.tithe) in whole
    assert E.tithe not in fetched(service, "/data?uri=" + F.hay.replace("#", "%23")).all_nodes()


def test_a_document_of_very_many_hash_uris_is_the_dump(tmp_path):
    turtle = "".join(f'<{FARM}{n}> a skos:Concept ; skos:prefLabel "{n}" .' for n in range(1001))
    with skoscope.Workspace(tmp_path / "ws") as workspace:
        workspace.load(turtle_file(tmp_path, turtle), name="many")
    with serving(tmp_path / "ws", "--base", FARM) as service:
        assert len(Graph().parse(data=service.http.get("/terms").text)) == 2002
        page = service.http.get("/terms?format=html").text
        assert (page.count("<li>"), "stops at 1,000" in page) == (1001, True)
        foreign = service.http.get("/terms", headers={"Origin": "https://example.org"})
        assert (foreign.status_code, "--public" in foreign.text) == (403, True)


def test_a_client_follows_a_mapping_there_and_back(service):
    tithe = fetched(service, "/tithe")
    there = tithe.value(E.tithe, SKOS.broadMatch)
    assert tithe.value(there, SKOS.prefLabel) == Literal("harvest", "en")
    harvest = Graph().parse(tithe.value(there, RDFS.seeAlso))
    back = harvest.value(there, SKOS.narrowMatch)
    assert harvest.value(back, RDFS.seeAlso) == URIRef(f"{service.url}/tithe")
    listed = service.api.get("/thesauri/farm/counterparts", params={"concept": "harvest"}).json()
    assert [tuple(item.values()) for item in listed["items"]] == [
        (EX + "tithe", "tithe", "taxes", "narrowMatch", True)
    ]


@pytest.mark.parametrize("ending", TYPES)
def test_a_dump_is_the_export_of_the_release(service, workspace, tmp_path, ending):
    workspace.export(file := tmp_path / f"taxes.{ending}", revision="v1", thesaurus="taxes")
    assert service.http.get(f"/data/taxes.{ending}").content == file.read_bytes()
    packed = service.http.get(f"/data/taxes.{ending}.gz").content
    assert gzip.decompress(packed) == file.read_bytes()


def test_void_counts_what_the_dump_holds(service):
    void, taxes = fetched(service, "/.well-known/void"), URIRef(f"{service.url}/data#taxes")
    assert isomorphic(void, fetched(service, "/data"))
    dump = Graph().parse(max(void.objects(taxes, VOID.dataDump)))
    counts = {
        VOID.triples: len(dump),
        VOID.entities: 4,
        VOID.distinctSubjects: len({*dump.subjects()}),
        VOID.properties: len({*dump.predicates()}),
        VOID.classes: len({*dump.objects(None, RDF.type)}),
    }
    assert {name: void.value(taxes, name).value for name in counts} == counts
    for part in void.objects(taxes, VOID.classPartition):
        instances = {*dump.subjects(RDF.type, void.value(part, VOID["class"]))}
        assert void.value(part, VOID.entities).value == len(instances)
    linksets = void.query(
        """SELECT ?relation (COALESCE(?space, STR(?target)) AS ?to) ?triples {
            ?set void:linkPredicate ?relation ; void:objectsTarget ?target ; void:triples ?triples
            OPTIONAL { ?target void:uriSpace ?space } }"""
    )
    assert {(relation, to.value, triples.value) for relation, to, triples in linksets} == {
        (SKOS.broadMatch, f"{service.url}/data#farm", 1),
        (SKOS.closeMatch, "https://else.example/", 2),
    }
    asked = service.http.get(void.value(taxes, VOID.sparqlEndpoint), params={"query": "ASK {}"})
    assert asked.json()["boolean"]


def test_a_base_hides_none_of_the_services_own_paths(service):
    assert "skos" not in service.http.get("/health").text
    assert (E.health, RDF.type, SKOS.Concept) in fetched(service, f"/data?uri={EX}health")
    documented = service.api.get("/openapi.json").json()["paths"]
    assert {path.split("/")[1] for path in documented} <= OWN_FOLDERS


@pytest.mark.parametrize(
    "base", ["terms/", "urn:x:", "http://[", EX + "data/", EX + "api/v1/", EX + "#", EX + "c?id="]
)
def test_a_base_that_could_not_resolve_is_refused(base):
    with pytest.raises(InputError, match="cannot be a base"):
        Bases([base])
