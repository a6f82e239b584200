"""What callers without a token, and pages of other sites, get from the adapters."""

import json
from functools import partial

import pytest

import skoscope
from tests.other_site import on_another_site
from tests.service_process import bearer
from tests.service_thread import serving
from tests.support import EX, corpus_file, turtle_file
from tests.web.protocols.conftest import ZOO

UNRELEASED = ':okapi a skos:Concept ; skos:prefLabel "Okapi"@en ; skos:broader :mammal .'
QUERIES = {"queries": json.dumps({"q": {"query": "Okapi"}})}


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    """The service, and a reader's headers. The okapi and the model are not public."""
    folder = tmp_path_factory.mktemp("public")
    with skoscope.Workspace(folder / "workspace") as workspace:
        workspace.load(turtle_file(folder, ZOO), name="zoo")
        workspace.release("first")
        workspace.load(turtle_file(folder, ZOO + UNRELEASED), name="zoo")
        workspace.add_corpus(corpus_file(folder, [(f"Barks {n}", ["dog"]) for n in range(30)]))
        workspace.train("documents", name="private", language="en")
        token = workspace.add_token("reader", role="reader")
    with serving(workspace.path, public="thesauri") as service:
        yield service, bearer(token)


@pytest.fixture
def elsewhere(page, tmp_path):
    """A page of another origin, as OpenRefine's is."""
    with on_another_site(page, tmp_path):
        yield page


@pytest.mark.parametrize(
    ("path", "form", "secret"),
    [
        ("/v1/projects", None, "private"),
        ("/v1/projects/private/suggest", {"text": "Barks"}, "results"),
        ("/v1/projects/zoo-en/suggest", {"text": "An okapi"}, "Okapi"),
        ("/reconcile/zoo", QUERIES, "Okapi"),
        ("/reconcile/zoo/suggest/entity?prefix=oka", None, "Okapi"),
        (f"/reconcile/zoo/preview?id={EX}okapi", None, "Okapi"),
        ("/rest/v1/search?query=oka*", None, "Okapi"),
        (f"/rest/v1/zoo/narrower?uri={EX}mammal", None, "Okapi"),
        (f"/rest/v1/data?uri={EX}mammal", None, "Okapi"),
    ],
)
def test_what_is_not_released_needs_a_token(public, path, form, secret):
    service, token = public
    ask = partial(service.http.request, "POST" if form else "GET", path, data=form)
    assert secret in ask(headers=token).text
    assert ask().status_code in (200, 404)
    assert secret not in ask().text


def test_where_nothing_is_public_a_stranger_is_asked_for_a_token(zoo):
    with serving(zoo.path) as service:
        for path in "/v1/projects", "/reconcile/zoo", "/rest/v1/zoo/":
            response = service.anonymous().http.get(path)
            assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("path", ["/reconcile/zoo", "/rest/v1/zoo/"])
def test_jsonp_is_only_for_what_is_public(public, service, path):
    shared, token = public
    script = shared.http.get(path, params={"callback": "take"})
    assert script.text == f"/**/take({shared.http.get(path).text});"
    assert script.headers["content-type"].startswith("text/javascript")
    assert shared.http.get(path, params={"callback": "take"}, headers=token).status_code == 403
    assert service.http.get(path, params={"callback": "take"}).status_code == 403
    assert shared.http.get(path, params={"callback": "alert(1);a"}).status_code == 400


def test_another_site_reads_the_manifest_and_frames_a_preview_whose_text_stays_text(
    public, elsewhere
):
    read = "async (url) => (await fetch(url)).json()"
    preview = elsewhere.evaluate(read, f"{public[0].url}/reconcile/zoo")["preview"]
    frame = "(src) => document.body.append(Object.assign(document.createElement('iframe'), {src}))"
    elsewhere.evaluate(frame, preview["url"].replace("{{id}}", EX + "odd"))
    shown = elsewhere.frame_locator("iframe")
    assert shown.locator("h1").inner_text() == "<script>alert(1)</script> 100%_"
    assert shown.locator("dd").last.inner_text() == "<img src=x onerror=alert(2)>"
    assert shown.locator("dl").evaluate("list => getComputedStyle(list).display") == "grid"
