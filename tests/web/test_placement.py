"""Placing new concepts over HTTP."""

import httpx

from tests.service.test_placement import goods
from tests.service_thread import serving
from tests.support import EX, workspace_of

ROUTE = "/thesauri/thesaurus/place"


def test_only_callers_with_a_token_get_parents(tmp_path):
    workspace_of(goods(), path=tmp_path / "workspace").close()
    body = {"concepts": [{"label": "tin horn"}, {"label": "/etc/hosts"}], "limit": 1}
    with serving(tmp_path / "workspace", public="thesauri") as service:
        horn, path = service.api.post(ROUTE, json=body).json()["items"]
        assert [parent["uri"] for parent in horn["parents"]] == [EX + "horn"]
        assert path["label"] == "/etc/hosts"
        assert httpx.post(f"{service.url}/api/v1{ROUTE}", json=body).status_code == 401
        for faulty in {"concepts": [{"label": " "}]}, {"embeddings": True}, {"embeddings": "a/b"}:
            assert service.api.post(ROUTE, json=body | faulty).status_code == 422
