"""What must hold for each operation of the OpenAPI document, whoever adds one."""

import json
import re
from pathlib import Path

import pytest

import skoscope
from skoscope import web
from skoscope.web.jobs.orders import ORDERS
from tests.service_process import bearer
from tests.service_thread import serving
from tests.web.examples import AUTHOR, CORPUS, DRAFT, fill, routes

WITHOUT_A_ROUTE = {
    "fixes": "each finding carries its fix",
    "add_token": "only the operator gives access",
    "remove_token": "only the operator takes access away",
    "propose_many": "advice and sheets call it",
    "backup": "it writes to a folder on the server, and no request names a server path",
    "analyze": "the route ranks an `analysis`, to have its title and warnings too",
    "concept_numbers": "the numbers hold within one process and revision",
    "scorer": "it returns a Python function",
    "to_rdflib": "it returns a Python object; `export` has the same statements",
    "read_edits": "edits come as the request's JSON",
    "rank": "`search` has the same ranking",
    "reconcile": "/reconcile answers the same in OpenRefine's protocol",
    "sparql": "/sparql answers the same in the SPARQL protocol",
    "export_sparql": "/sparql has the same formats",
    "status": "/status has the holdings, and /graph the state of Neo4j",
    "public_revision": "every route gives it to anonymous callers",
}
OPEN = {"GET /me", "GET /health", "GET /ready"}
NEED_MORE = {"POST /thesauri/{thesaurus}/sync", "POST /thesauri/{thesaurus}/similarities/export"}


@pytest.fixture(scope="module")
def closed(tmp_path_factory):
    folder = fill(tmp_path_factory.mktemp("closed") / "ws")
    with skoscope.Workspace(folder) as own:
        reader = bearer(own.add_token("reader"))
        with serving(folder) as service:
            yield service, reader, own


def is_reading(route):
    return route.method == "GET" and "{id}" not in route.template


def test_every_use_case_has_a_route_or_a_reason():
    source = "".join(file.read_text() for file in Path(web.__file__).parent.rglob("*.py"))
    called = set(re.findall(r"workspace\.(\w+)", source))
    called |= {order.use_case for order in ORDERS}
    methods = {name for name in vars(skoscope.Workspace) if not name.startswith("_")}
    assert methods - called == set(WITHOUT_A_ROUTE)


def test_each_refuses_a_caller_with_no_token(closed):
    service, _, _ = closed
    answers = {str(route): route.ask(service).status_code for route in routes(service)}
    assert {route for route, status in answers.items() if status != 401} == OPEN


def test_a_reader_reads_everything_and_changes_nothing(closed):
    service, reader, own = closed

    def holdings():
        lists = own.corpora(), own.clusterings(), own.models(), own.releases()
        return own.status(), own.history(), lists, own.annotation_sets(), own.proposals()

    before = holdings()
    for route in routes(service):
        response = route.ask(service, reader)
        assert response.status_code == 200 or not is_reading(route), (str(route), response.text)
        if response.status_code == 202:
            assert response.json()["kind"] not in ("load", "corpus", "index", "train", "fit")
            service.http.delete(response.headers["location"], headers=reader)
        elif "{id}" not in route.template and str(route) not in NEED_MORE:
            assert response.status_code in (200, 403), (str(route), response.text)
        assert str(own.path) not in response.text, str(route)
    assert holdings() == before


def test_a_contributor_is_refused_whatever_a_reader_is_but_for_proposing(closed):
    service, reader, own = closed
    contributor = bearer(own.add_token("contributor", role="contributor"))
    before = own.status(), own.history(), own.proposals()[0]
    refused, allowed = set(), set()
    for route in routes(service):
        route.template = route.template.replace("proposals/{id}", "proposals/1")
        if (response := route.ask(service, reader)).status_code == 202:
            service.http.delete(response.headers["location"], headers=reader)
        elif response.status_code == 403 and not route.template.endswith("/comments"):
            is_refused = route.ask(service, contributor).status_code == 403
            (refused if is_refused else allowed).add(
                str(route).replace("/thesauri/{thesaurus}", "")
            )
    assert allowed == {"POST /proposals"}
    decisions = {f"POST /proposals/{verb}" for verb in ("accept", "reject", "reopen", "withdraw")}
    assert refused > {*decisions, "PUT /proposals/1/edits", "POST /edits", "POST /jobs/load"}
    for option in "apply", "propose":
        order = {"corpus": CORPUS, option: True}
        assert service.api.post("/jobs/advise", json=order, headers=contributor).status_code == 403
    assert (own.status(), own.history(), own.proposals()[0]) == before


@pytest.mark.parametrize("public", ["thesauri", "corpora"])
def test_anonymous_callers_see_no_draft_history_author_or_private_corpus(closed, public):
    _, reader, own = closed
    secrets = [DRAFT, AUTHOR] + ["Storing apples", "Crop Science"] * (public == "thesauri")
    with serving(own.path, public=public) as service:
        shown = "".join(r.ask(service, reader).text for r in routes(service) if is_reading(r))
        assert [secret for secret in secrets if secret not in shown] == []
        answered = set()
        for route in routes(service):
            asks = [{}] + [{key: "2"} for key in route.keys.keys() & {"revision"}]
            asks += [{"second": "example@2"}] * ("first" in route.keys)
            for changed in asks:
                response = route.ask(service, **changed)
                assert [secret for secret in secrets if secret in response.text] == [], str(route)
                assert response.status_code in (200, 401, 404, 422), str(route)
                answered |= {str(route)} if response.is_success else set()
        assert "GET /thesauri/{thesaurus}/export" in answered
        assert not any(
            re.search("history|proposals|releases|preview|jobs|uploads", r) for r in answered
        )
        assert any("{corpus}" in route for route in answered) == (public == "corpora")
        assert (CORPUS in service.api.get("/status").text) == (public == "corpora")


def test_no_text_is_taken_for_a_file(closed, tmp_path):
    """Whether the file is there makes no difference to any answer."""
    service, reader, _ = closed
    file = tmp_path / "pairs.csv"
    asks = [
        (route, {key: [str(file)] if '"array"' in json.dumps(schema) else str(file)})
        for route in routes(service)
        if not re.search("/jobs|/metrics", route.template)
        for key, schema in route.keys.items()
        if '"string"' in json.dumps(schema) and "enum" not in json.dumps(schema)
    ]

    def answers():
        return [(str(route), keys, route.ask(service, reader, **keys).text) for route, keys in asks]

    without = answers()
    file.write_text("Apples,3\nCereals,4\n")
    assert len(asks) > 200
    assert [a[:2] for a, b in zip(without, answers(), strict=True) if a != b] == []
