"""Chromium, as a visitor of the service and as the host of another site's page."""

import pytest
from playwright.sync_api import expect

import skoscope
from tests.other_site import on_another_site
from tests.service_process import bearer, serving
from tests.support import EX
from tests.web.published import OPTIONS, fill

FETCH = """async ([url, options]) => {
  try { return await (await fetch(url, options)).text(); } catch { return null; }
}"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with serving(fill(tmp_path_factory.mktemp("open")), *OPTIONS) as running:
        yield running


@pytest.fixture(params=["127.0.0.1", "localhost"], ids=["same site", "other site"])
def foreign(request, page, tmp_path):
    with on_another_site(page, tmp_path, request.param):
        yield page


def test_another_site_reads_the_release_and_nothing_else(service, foreign):
    def read(path, **options):
        return foreign.evaluate(FETCH, [service.url + path, options])

    query = {"body": "SELECT * { ?s skos:prefLabel ?label }", "method": "POST"}
    query["headers"] = {"Content-Type": "application/sparql-query", "Authorization": "Bearer x"}
    assert "secret" in service.http.get("/tax").text
    narrower = f"/rest/v1/taxes/narrower?uri={EX}tax"
    for text in *map(read, ["/tax", "/data/taxes.nt", narrower]), read("/sparql", **query):
        assert "tithe" in text
        assert "secret" not in text
    assert "projects" in read("/v1/projects")
    assert read("/tax", credentials="include") is None
    for path in "/api/v1/thesauri", "/api/v1/corpora/c/export", "/metrics", "/", "/v1/../health":
        assert read(path) is None


def test_another_site_cannot_edit(service, foreign):
    route, before = "/thesauri/taxes/edits", service.api.get("/thesauri/taxes").json()
    body = '{"edits": [{"edit": "create", "label": "planted"}]}'
    for options in {"headers": {"Content-Type": "application/json"}}, {"mode": "no-cors"}:
        sent = {"method": "POST", "body": body, **options}
        assert not foreign.evaluate(FETCH, [f"{service.url}/api/v1{route}", sent])
    assert service.api.get("/thesauri/taxes").json() == before
    plain = service.api.post(route, json={}, headers={"Origin": foreign.url.rstrip("/")})
    assert (plain.status_code, service.api.post(route, json={}).status_code) == (403, 422)


def test_another_site_may_frame_a_preview_and_use_jsonp(service, foreign):
    own = f"{service.url}/reconcile/taxes"
    frames = f"{own}/preview?id={EX}toll", f"{service.url}/tax", f"{service.url}/"
    foreign.set_content("".join(f'<iframe src="{url}"></iframe>' for url in frames))
    preview, concept, workbench = (foreign.frame_locator("iframe").nth(n) for n in range(3))
    expect(preview.locator("body")).to_contain_text("toll")
    expect(concept.locator("body")).to_contain_text("tithe")
    expect(concept.locator("body")).not_to_contain_text("secret")
    expect(workbench.locator("script[src*='main.js']")).to_have_count(0)
    foreign.evaluate("() => { window.names = []; window.heard = (x) => names.push(x.result); }")
    for prefix in "tith", "secr":
        foreign.add_script_tag(url=f"{own}/suggest/entity?prefix={prefix}&callback=heard")
    assert foreign.evaluate("names.map((found) => found.map((x) => x.name))") == [["tithe"], []]


def test_a_token_opens_nothing_to_another_site(tmp_path):
    with skoscope.Workspace(fill(tmp_path)) as workspace:
        editor = bearer(workspace.add_token("editor", role="editor"))
    with serving(workspace.path, *OPTIONS) as service:
        assert "secret" in service.http.get("/tax", headers=editor).text
        headers = editor | {"Origin": "https://example.org"}
        response = service.http.get("/tax", headers=headers)
        assert ("tithe" in response.text, "secret" in response.text) == (True, False)
        assert "access-control-allow-credentials" not in response.headers
        assert service.http.delete("/data", headers=headers).status_code == 403
        assert service.api.get("/thesauri", headers=headers).status_code == 403


def section(page, heading):
    return page.locator(f"dt:text-is('{heading}') + dd li")


def test_a_visitor_reads_and_follows_pages(service, page):
    page.goto(f"{service.url}/péage")
    expect(page.get_by_text("Deprecated")).to_be_visible()
    section(page, "Replaced by").get_by_role("link", name="toll").click()
    expect(section(page, "Definition")).to_contain_text(["<b>Paid</b> on roads"])
    expect(section(page, "Other labels")).to_contain_text(["road charge"])
    expect(section(page, "See also").get_by_role("link")).to_have_count(0)
    expect(page.get_by_role("link", name="JSON-LD")).to_have_attribute(
        "href", "/toll?format=jsonld"
    )
    page.get_by_role("link", name="de", exact=True).click()
    page.get_by_role("link", name="Steuer").click()
    expect(section(page, "Narrower")).to_contain_text(["Maut", "tithe"])
    page.goto(f"{service.url}/old")
    expect(section(page, "Members in order")).to_have_text(["toll", "tax", "tithe"])
    page.goto(f"{service.url}/terms#harvest")
    section(page, "Narrow match").get_by_role("link", name="tithe").click()
    expect(section(page, "Broad match")).to_have_text(["harvest in farm"])


def test_the_workbench_leads_along_a_mapping_both_ways(service, page):
    page.goto(f"{service.url}/tithe")
    page.get_by_role("link", name="Open in the workbench").click()
    for label, said in ("harvest", "in farm"), ("tithe", "from taxes"):
        page.locator("li", has_text=said).get_by_role("link", name=label).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(label)
