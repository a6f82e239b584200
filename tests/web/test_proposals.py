"""A contributor and an editor at the queue, over HTTP."""

from tests.service_process import bearer
from tests.service_thread import serving
from tests.web.running import small_workspace

QUEUE = "/thesauri/t/proposals"


def label(text, language):
    return {"edits": [{"edit": "add-label", "concept": "tax", "text": text, "language": language}]}


def test_a_translator_proposes_and_an_editor_decides(tmp_path):
    with small_workspace(tmp_path) as own:
        editor = bearer(own.add_token("editor", role="editor"))
        translator = bearer(own.add_token("translator", role="contributor", languages="de"))
        with serving(own.path, public="corpora") as service:

            def post(path, caller, **body):
                return service.api.post(QUEUE + path, json=body, headers=caller)

            assert service.api.get("/me", headers=translator).json()["languages"] == ["de"]
            assert post("", translator, **label("impôt", "fr")).status_code == 403
            assert post("", translator, **label("Steur", "de")).json()["author"] == "translator"
            assert post("", translator, **label("Steur", "de")).status_code == 409
            assert post("", translator, **label("Zoll", "de")).status_code == 201
            assert post("", editor, **label("levy", "en")).json()["id"] == 3
            assert post("/3/comments", translator, text="Agreed").status_code == 201
            assert post("/withdraw", translator, ids=[2, 3]).status_code == 403
            assert post("/withdraw", translator, ids=[2]).json()["done"][0]["state"] == "withdrawn"
            for path in "", "/1":
                assert service.api.get(QUEUE + path).status_code == 401

            changed = service.api.put(
                QUEUE + "/1/edits", json=label("Steuer", "de"), headers=editor
            )
            assert changed.json()["version"] == 2
            review = service.api.get(QUEUE + "/1", headers=translator).json()
            assert [change["after"] for change in review["changes"]] == [["Steuer"]]
            decided = post("/accept", editor, ids=[1, 3], versions={"1": 1}).json()
            assert [[p["id"] for p in decided[key]] for key in ("done", "refused")] == [[3], [1]]
            assert post("/accept", editor, ids=[1], **label("Abgabe", "de")).json()["refused"] == []
            page = service.api.get(QUEUE + "?state=accepted&limit=1", headers=editor).json()
            assert (page["total"], page["items"][0]["revision"]) == (2, 3)
        assert own.show("Abgabe").uri == own.show("tax").uri
