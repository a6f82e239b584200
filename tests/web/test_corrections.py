"""Corrections over HTTP, and Annif's `learn`."""

import shutil

import pytest
import requests
from annif_client import AnnifClient

import skoscope
from tests.service.corrections.conftest import trained_folder  # noqa: F401
from tests.service_process import bearer
from tests.service_thread import serving
from tests.support import EX

ROUTE = "/corpora/new/corrections"
HONEY = {"text": "Lavender nectar for the queen and her drones", "subjects": [{"uri": EX + "bee"}]}


@pytest.fixture(scope="module")
def running(trained_folder, tmp_path_factory):  # noqa: F811
    folder = shutil.copytree(trained_folder, tmp_path_factory.mktemp("http") / "ws")
    with skoscope.Workspace(folder) as own, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        roles = "reader", "contributor", "cataloguer", "editor"
        tokens = {role: own.add_token(f"the-{role}", role=role) for role in roles}
        with serving(folder, public="corpora") as service:
            yield service, tokens, own


def client(service, secret=None):
    address = service.url.replace("//", f"//token:{secret}@") if secret else service.url
    return AnnifClient(api_base=f"{address}/v1/")


def test_a_cataloguer_corrects_and_changes_nothing_else(running):
    service, tokens, own = running
    api, heads = service.api, {role: bearer(token) for role, token in tokens.items()}
    seen = api.get(f"{ROUTE}/document?id=d2&model=m", headers=heads["reader"]).json()["version"]
    body = {"document_id": "d2", "add": ["Bee"], "based_on": seen}
    statuses = [api.post(ROUTE, json=body, headers=each).status_code for each in heads.values()]
    assert statuses == [403, 403, 200, 409]
    assert [each.author for each in own.corrections("new")] == ["the-cataloguer"]
    assert client(service).suggest("m", "Honey and wax combs in a hive")[0]["label"] == "Bee"
    assert api.delete("/corpora/new", headers=heads["cataloguer"]).status_code == 403
    for rest in "", "/queue", "/document?id=d2":
        assert api.get(ROUTE + rest).status_code == 401
    assert api.post(ROUTE, json=body).status_code == 401
    undone = api.post(f"{ROUTE}/undo", json={"document_id": "d2"}, headers=heads["cataloguer"])
    assert undone.json()["action"] == "withdrawn"


def test_annifs_client_teaches_with_a_token_in_the_address(running):
    service, tokens, own = running
    for secret, status in (None, 403), (tokens["reader"].secret, 403), ("unknown", 401):
        with pytest.raises(requests.HTTPError, match=str(status)):
            client(service, secret).learn("m", [HONEY])
    annif = client(service, tokens["cataloguer"].secret)
    with pytest.raises(requests.HTTPError, match="400"):
        annif.learn("m", [{"text": "Elves", "subjects": [{"uri": EX + "elf"}]}])
    assert "annif-zoo" not in [corpus.name for corpus in own.corpora()]

    assert annif.learn("m", [HONEY, {"text": "Without subjects"}]).status_code == 204
    assert annif.suggest("m", "Nectar of lavender for drones")[0]["label"] == "Bee"
    again = HONEY | {"subjects": [{"uri": EX + "owl", "label": "Owl"}]}
    annif.learn("zoo-en", [again, {"text": "Purring", "subjects": [{"uri": EX + "cat"}]}])
    assert annif.suggest("m", "Nectar of lavender for drones")[0]["label"] == "Owl"
    stored = {
        own.document_to_correct("annif-zoo", each.document_id).text: each.added[0].label
        for each in own.corrections("annif-zoo")
    }
    assert stored == {HONEY["text"]: "Owl", "Purring": "Cat"}


def test_a_password_counts_only_on_annifs_routes_and_for_the_user_token(running):
    service, tokens, _ = running
    secret = tokens["editor"].secret
    assert service.api.get("/me", auth=("token", secret)).json()["role"] == "anonymous"
    assert service.http.get("/v1/projects", auth=("proxy-user", "other")).status_code == 200
