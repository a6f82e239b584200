"""Dry runs as jobs."""

import pytest

from tests.service_thread import serving
from tests.support import PREFIXES, turtle_of
from tests.web.running import ended, result_of, start, upload

pytestmark = pytest.mark.slow


def test_uploads_are_tried_together_and_stay_for_the_real_job(tmp_path):
    with serving(tmp_path / "workspace") as service:
        terms = upload(service, "t.ttl", PREFIXES + turtle_of({"tax": [], "toll": ["tax"]}))
        notes = upload(service, "notes.csv", "text,subjects\nA toll is a tax.,Comets\n")
        order = {"uploads": [notes], "thesaurus": {"uploads": [terms], "name": "levies"}}
        refused = ended(service, start(service, "corpus", **order, dry_run=True))
        assert refused["reading"]["columns"][1]["examples"] == ["Comets"]

        order["columns"] = {"subjects": "metadata"}
        tried = result_of(service, "corpus", **order, dry_run=True)
        assert tried["first"][0]["metadata"] == {"subjects": "Comets"}
        assert service.api.get("/thesauri").json()["items"] == []

        assert result_of(service, "corpus", **order)["readings"] == tried["readings"]
        status = service.api.get("/status").json()
        assert (status["thesauri"], status["corpora"]) == (["levies"], ["notes"])
