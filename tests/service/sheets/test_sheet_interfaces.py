"""A sheet on the command line and over HTTP."""

import skoscope
from tests.service_process import bearer
from tests.service_thread import serving
from tests.support import ANIMALS, turtle_file, turtle_of


def translation(uri):
    return f"uri;prefLabel@de;revision\n{uri};Hund;1\n"


def test_the_command_shows_the_differences_and_still_takes_json(run, tmp_path):
    run("load", turtle_file(tmp_path, turtle_of(ANIMALS)))
    (tmp_path / "de.csv").write_text(
        translation(run("show", "dog", "--format", "json").json["uri"])
    )
    tried = run("edit", "apply", "de.csv", "--dry-run").out
    assert ["2", "dog", "prefLabel@de", "Hund"] in map(str.split, tried.split("\n"))
    assert "Nothing was saved" in tried
    assert "Proposals: 1 new" in run("edit", "apply", "de.csv", "--propose").out
    assert "Saved as revision 2" in run("edit", "apply", "de.csv").out
    (tmp_path / "twin.csv").write_text("uri,prefLabel@de\n,Hund\n")
    assert "Row 2" in (refused := run("edit", "apply", "twin.csv").err)
    assert "--allow-duplicate" in refused
    assert run("edit", "apply", "twin.csv", "--allow-duplicate", "--format", "json").json["saved"]
    (tmp_path / "edits.json").write_text('{"edit": "add-label", "concept": "dog", "text": "hound"}')
    assert run("edit", "apply", "edits.json", "--dry-run").status
    assert run("edit", "apply", "edits.json", "--format", "json").json["revision"] == 4


def test_a_contributor_may_only_propose_and_a_reader_may_not(tmp_path):
    with skoscope.Workspace(tmp_path / "ws") as ws:
        ws.load(turtle_file(tmp_path, turtle_of(ANIMALS)))
    with skoscope.Workspace(tmp_path / "ws") as ws, serving(tmp_path / "ws") as service:

        def sent(token, **params):
            return service.api.post(
                "/thesauri/thesaurus/sheets",
                params={"name": "de.csv", **params},
                content=translation(ws.show("dog").uri),
                headers=bearer(token),
            )

        german = ws.add_token("german", role="contributor", languages=["de"])
        french = ws.add_token("french", role="contributor", languages=["fr"])
        assert sent(ws.add_token("reader"), propose=True).status_code == 403
        assert sent(german).status_code == 403
        assert "Row 2: prefLabel@de" in sent(french, propose=True).json()["detail"]
        assert len(sent(german, propose=True).json()["queued"]["ids"]) == 1
        assert [(p.author, p.source) for p in ws.proposals()] == [("german", "sheet")]
        assert ws.entry().number == 1
        refused = sent(german, propose=True, name="de.xlsx").json()["detail"]
        assert refused.startswith("de.xlsx is not a readable")
