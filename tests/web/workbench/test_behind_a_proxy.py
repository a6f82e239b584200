"""The service behind nginx with TLS, set up as the manual says."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import skoscope
from tests import tls_proxy
from tests.service_process import bearer, serving
from tests.web.workbench.steps import part, press

pytestmark = pytest.mark.slow

THESAURUS = "/api/v1/thesauri/example"


@pytest.fixture(scope="module")
def site(example_folder, tmp_path_factory, missing):
    if not (tls_proxy.NGINX and shutil.which("openssl")):
        missing("no nginx, or no openssl")
    folder, port = tmp_path_factory.mktemp("proxy"), tls_proxy.free_port()
    url = f"https://{tls_proxy.HOST}:{port}"
    with skoscope.Workspace(shutil.copytree(example_folder, folder / "workspace")) as workspace:
        token, uri = workspace.add_token("desk", role="editor"), workspace.show("Springs").uri
    with (
        serving(workspace.path, "--url", url, "--public", "thesauri") as service,
        tls_proxy.proxy(folder, port, service.url) as http,
    ):
        yield SimpleNamespace(url=url, http=http, token=token, uri=uri)


def test_an_editor_signs_in_and_edits_and_the_browser_asks_only_the_proxy(site, browser):
    with browser.new_context(ignore_https_errors=True) as context:
        page, asked, faults = context.new_page(), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(f"{site.url}/data?uri={site.uri}")
        page.get_by_role("link", name="workbench").click()
        expect(page.get_by_role("heading", name="Springs", exact=True)).to_be_visible()
        page.get_by_role("link", name="Sign in").click()
        page.get_by_label("Access token").fill(site.token.secret)
        press(page, "Sign in")
        expect(page.locator(".account")).to_contain_text("desk (editor)")

        page.goto(f"{site.url}/#/map")
        page.locator(".ranking a").first.click()
        press(page, "Block spring")
        press(page, "Save")
        expect(part(page, "History")).to_contain_text("· desk")
        page.reload()
        expect(page.locator(".account")).to_contain_text("desk (editor)")
    assert faults == []
    assert [url for url in asked if not url.startswith((f"{site.url}/", "blob:", "data:"))] == []


def test_only_the_proxy_s_own_pages_may_write(site):
    def status(origin):
        edits = [{"edit": "add-label", "concept": "Apples", "text": "pomes"}]
        headers = bearer(site.token) | {"Origin": origin, "If-Match": seen}
        return site.http.post(
            f"{THESAURUS}/edits", json={"edits": edits}, headers=headers
        ).status_code

    answer = site.http.get(f"{THESAURUS}/concept?concept=Apples", headers=bearer(site.token))
    seen = answer.headers["etag"]
    assert seen.startswith("W/")  # as nginx compresses the answer
    others = "https://other.localhost", f"https://{tls_proxy.HOST}", "null"
    unencrypted = site.url.replace("https:", "http:")
    assert {origin: status(origin) for origin in (*others, unencrypted)} == dict.fromkeys(
        (*others, unencrypted), 403
    )
    assert status(site.url) == 200


@pytest.mark.parametrize(
    "path", ["/reconcile/example", "/.well-known/void?format=nt", "/data?format=nt"]
)
def test_links_name_the_proxy(site, path):
    text = site.http.get(path).raise_for_status().text
    assert f"{site.url}/" in text
    assert "127.0.0.1" not in text


def test_redirects_stay_at_the_proxy(site):
    view = site.http.get("/reconcile/example").json()["view"]["url"].replace("{{id}}", site.uri)
    for path in view.removeprefix(site.url), "/rest/v1/example/data?format=text/turtle":
        answer = site.http.get(path, follow_redirects=True)
        assert [step.headers["location"][:5] for step in answer.history] == ["/data"]
        assert "Springs" in answer.text


def test_a_large_upload_and_a_long_query_get_through(site):
    sent = site.http.post(
        "/api/v1/uploads?name=large.txt", content=b"word " * 3_000_000, headers=bearer(site.token)
    )
    assert sent.status_code == 201
    query = f"ASK {{ <{site.uri}> ?p ?o }} # {'x' * 30_000}"
    assert site.http.get("/sparql", params={"query": query}).json()["boolean"]


def test_an_address_with_the_usual_port_is_the_same_origin(folder):
    with skoscope.Workspace(folder) as workspace:
        headers = bearer(workspace.add_token("desk")) | {"Origin": "https://terms.example.org"}
    with serving(folder, "--url", "https://Terms.example.org:443/") as service:
        assert service.api.get("/me", headers=headers).status_code == 200
