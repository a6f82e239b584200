"""Schemathesis over the whole API. SKOSCOPE_TEST_EXAMPLES makes the run longer."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.service_thread import serving
from tests.web.examples import CORPUS, IN_PATH, REQUIRED, SET, fill, routes

EXAMPLES = int(os.environ.get("SKOSCOPE_TEST_EXAMPLES", "6"))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
REAL = {
    "thesaurus": ["example"],
    "corpus": [CORPUS, SET],
    "corpora": [[CORPUS], [SET]],
    "set": [SET, CORPUS, f"{CORPUS}/manual"],
    "reference": [f"{CORPUS}/few", f"{CORPUS}/manual"],
    "ic": [SET],
    "measure": ["exact", "resnik", "jiang-conrath", "wu-palmer", "path"],
    "where": [["year=2018..2020"], ["year>2024", "department=Ecology"]],
    "language": ["de", "en"],
    "classification": ["words", "example"],
    "classes": ["synonyms", "branches", "linked"],
    "match": ["bm25", "words"],
    "like": ["doc-001"],
    "by": ["year"],
    **{key: ["Farming", "Springs"] for key in ("under", "branch", "concept")},
}
ANALYSES = ["overused", "underused", "frequency", "ic", "depth", "ic-deviation"]


def rooted(data, route, generated):
    """A sound request with a few values changed, since made-up names end at 404."""
    values = dict(route.values)
    for key in data.draw(st.lists(st.sampled_from(sorted(route.keys)), max_size=3)):
        choices = [generated[key]] if key in generated else []
        if choices := choices + REAL.get(key, []):
            values[key] = data.draw(st.sampled_from(choices))
    return values


def try_out(service, operation, route):
    """The statuses that it answered with."""
    statuses = set()
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(st.one_of(modes), st.data())
    def run(case, data):
        if route.method != "DELETE" and data.draw(st.integers(0, 5)) < 5:
            real = IN_PATH | {"analysis": data.draw(st.sampled_from(ANALYSES))}
            case.path_parameters = {name: real[name] for name in case.path_parameters}
            case.headers = {"If-Match": "*"}
            part = "body" if route.has_body else "query"
            if route.keys and isinstance(generated := getattr(case, part), dict):
                setattr(case, part, rooted(data, route, generated))
        response = case.call(
            base_url=service.url, headers={"Authorization": f"Bearer {service.token}"}
        )
        case.validate_response(response, checks=CHECKS)
        statuses.add(response.status_code)
        if response.status_code == 202:
            service.http.delete(response.headers["location"][0])

    run()
    return statuses


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with serving(fill(tmp_path_factory.mktemp("schema") / "ws")) as running:
        yield running


def test_no_request_finds_a_server_error_or_an_answer_outside_the_schema(service, subtests):
    schema = schemathesis.openapi.from_dict(service.api.get("/openapi.json").json())
    schema.validate()
    # Reading comes first, as edits may take away the concepts that the requests name.
    for route in sorted(routes(service), key=lambda r: (r.method != "GET", "/edits" in r.template)):
        with subtests.test(str(route)):
            statuses = try_out(service, schema[route.template][route.method], route)
            assert 200 in statuses or route.method != "GET" or "{id}" in route.template
    assert service.api.get("/thesauri/example/fit", params={"set": REQUIRED["set"]}).is_success
