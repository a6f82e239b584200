import pytest

import skoscope
from skoscope import edits
from skoscope.errors import NotFoundError
from skoscope.service.views import Published, Served, held
from tests.service_process import bearer
from tests.service_thread import serving
from tests.support import corpus_file, turtle_file, turtle_of


def fill(folder):
    """Release v1 has two concepts, and the revision after it a third."""
    with skoscope.Workspace(folder / "ws") as workspace:
        workspace.load(turtle_file(folder, turtle_of({"tax": [], "toll": ["tax"]})), name="t")
        workspace.add_corpus(corpus_file(folder, [("a toll", ["toll"])]), name="c", language="en")
        workspace.release("v1")
        workspace.edit(edits.Create("secret", parents=("tax",)))
    return folder / "ws"


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with serving(fill(tmp_path_factory.mktemp("local"))) as service:
        yield service


def test_whoever_started_the_service_is_an_editor_of_the_latest_revision(local):
    assert local.api.get("/me").json()["role"] == "editor"
    assert local.api.get("/thesauri").json()["items"][0]["concepts"] == 3


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "example.org"}, 421),
        ({"Host": "localhost.example.org:80"}, 421),
        ({"Host": "[oops"}, 421),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Authorization": "Bearer guess"}, 401),
    ],
)
def test_a_request_from_elsewhere_is_refused(local, headers, status):
    response = local.api.get("/thesauri", headers=headers)
    assert (response.status_code, response.json()["status"]) == (status, status)
    assert response.headers["content-type"] == "application/problem+json"


def test_an_answer_carries_the_policy_and_a_tag_of_its_revision(local):
    response = local.api.get("/thesauri/t", headers={"Origin": local.url})
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert (tag := response.headers["etag"]).startswith('"2-')
    assert local.api.get("/thesauri/t", headers={"If-None-Match": tag}).status_code == 304


def test_a_body_past_the_limit_is_refused_as_a_problem(local):
    response = local.api.request("GET", "/me", content=b" " * 10_000_001)
    assert response.status_code == 413
    assert response.headers["content-type"] == "application/problem+json"


def test_tokens_come_and_go_while_the_release_stays_public(tmp_path):
    folder = fill(tmp_path)
    with serving(folder, public="thesauri") as service, skoscope.Workspace(folder) as own:
        assert service.api.get("/thesauri/t").json()["concepts"] == 3
        token, service = own.add_token("desk"), service.anonymous()
        assert service.api.get("/thesauri/t").json()["concepts"] == 2
        assert service.api.get("/thesauri/t", headers=bearer(token)).json()["concepts"] == 3
        files = [path for path in folder.rglob("*") if path.is_file()]
        assert not any(token.secret.encode() in path.read_bytes() for path in files)
        own.remove_token("desk")
        assert service.api.get("/thesauri/t", headers=bearer(token)).status_code == 401
        assert service.api.get("/me").json()["role"] == "anonymous"


def test_the_published_view_holds_no_draft_and_no_corpus(tmp_path):
    with Served(fill(tmp_path)) as whole, Published(whole, corpora=False) as view:
        assert view.show("toll").depth == whole.show("toll").depth
        assert view.corpora() == []
        for ask in (
            lambda: view.show("secret"),
            lambda: view.revision("t", 2),
            lambda: view.diff("t@1", "t@2"),
            lambda: view.similarity("tax", "toll", ic="c/manual"),
        ):
            with pytest.raises(NotFoundError):
                ask()
        whole.release("v2")
        assert view.show("secret").label == "secret"


def test_text_is_never_taken_for_a_file(tmp_path):
    with Served(fill(tmp_path)) as served:
        file = tmp_path / "thesaurus.ttl"
        assert served.diff(file, "t").added
        for ask in served.diff, served.compare, served.fit:
            with pytest.raises(NotFoundError):
                ask(str(file), "t")


def test_a_reader_stays_at_the_revision_that_it_first_saw(tmp_path):
    with Served(folder := fill(tmp_path)) as served, skoscope.Workspace(folder) as other:
        holding = held.set({})
        first = served.revision()
        other.undo()
        assert served.revision("t") is first
        held.reset(holding)
        assert served.revision("t").entry.number == 3
