"""Mappings over HTTP: files, and who may do what."""

import skoscope
from tests.mapped_thesauri import THEIRS, load, mapping_file
from tests.service_process import bearer
from tests.service_thread import serving

T = "/thesauri/ours"


def test_files_are_uploads_and_only_an_editor_changes_anything(tmp_path):
    file = mapping_file(tmp_path, "dog exact dog", "poodle exact hammer")
    with skoscope.Workspace(tmp_path / "workspace") as workspace:
        for name in "ours", "theirs":
            load(workspace, tmp_path, name)
        editor, other = (bearer(workspace.add_token(r, role=r)) for r in ("editor", "contributor"))
    with serving(workspace.path, public="thesauri") as service:

        def post(route, headers=editor, **body):
            return service.api.post(route, json=body, headers=headers)

        sent = service.api.post("/uploads?name=m.tsv", content=file.read_bytes(), headers=editor)
        upload = sent.json()["id"]
        scored = post(f"{T}/alignment/score", second="theirs", upload=upload).json()
        assert scored["reference"]["recall"] == 1 / 2
        written = post(f"{T}/alignment/export", second="theirs", format="rdf").text
        assert written.count("<Cell>") == len(scored["mappings"])
        assert post(f"{T}/alignment/export", second=str(tmp_path / "theirs.ttl")).status_code == 404
        assert post(f"{T}/mappings/import", upload=str(file)).status_code == 404

        for route, body in {
            "/jobs/align": {"first": "ours", "second": "theirs", "propose": True},
            f"{T}/mappings/import": {"upload": upload},
            f"{T}/mappings/accept": {},
            f"{T}/mappings/settle": {"action": "remove"},
            "/corpora/c/sets/manual/translate": {"to": "theirs"},
        }.items():
            assert post(route, other, **body).status_code == 403, route

        assert post(f"{T}/mappings/import", upload=upload).json()["added"] == 2
        assert THEIRS + "hammer" in service.api.get(f"{T}/mappings", headers=other).text
        assert service.api.get(f"{T}/mappings").json()["items"] == []  # they are not released
        assert service.api.get(f"{T}/mappings/changed").status_code == 401
