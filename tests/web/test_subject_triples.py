import json
import subprocess
import sys

import pytest
from rdflib import DCTERMS, Graph

from skoscope.errors import InputError
from tests.service_thread import serving
from tests.support import EX, turtle_of, workspace_of

BASE = "https://library.example/doc/"
DOCUMENTS = [
    ("1", "https://doi.org/10.1/a<b> c", "https://doi.org/10.1/a%3Cb%3E%20c"),
    ("urn:isbn:2", "file:///home/someone/2.pdf", "urn:isbn:2"),
    ("reports/3 ä", "file:///home/someone/3.pdf", BASE + "reports%2F3%20%C3%A4"),
    ("4", "http://[broken", BASE + "4"),
    ("/home/someone/5.txt", "", None),
]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("subjects")
    records = [
        {"document_id": name, "text": "x", "subjects": [{"uri": f"{EX}c{n}"}], "metadata": meta}
        for n, (name, link, _) in enumerate(DOCUMENTS)
        for meta in [{"link": link}]
    ]
    records.append({"document_id": "bare", "text": "no subject"})
    (file := folder / "documents.jsonl").write_text("\n".join(map(json.dumps, records)))
    with workspace_of(turtle_of({f"c{n}": [] for n in range(5)}), path=folder / "ws") as opened:
        opened.add_corpus(file, name="c", language="en")
        yield opened


@pytest.mark.parametrize("ending", ["ttl", "nt"])
def test_a_document_is_named_by_its_link_its_id_or_the_base(workspace, tmp_path, ending):
    written = workspace.export_annotations("c/manual", file := tmp_path / f"s.{ending}", base=BASE)
    graph = Graph().parse(file)
    named = {str(concept): str(name) for name, concept in graph.subject_objects(DCTERMS.subject)}
    assert named.pop(f"{EX}c4").startswith(BASE)
    assert named == {f"{EX}c{n}": iri for n, (_, _, iri) in enumerate(DOCUMENTS) if iri}
    assert (len(graph), "someone" in file.read_text(), written.warnings) == (5, False, ())


def test_without_a_base_names_are_urns_and_a_warning_says_so(workspace, tmp_path):
    written = workspace.export_annotations("c/manual", file := tmp_path / "s.nt")
    assert "<urn:skoscope:corpus:c:4>" in file.read_text()
    assert "4 documents" in written.warnings[0]


@pytest.mark.parametrize(
    ("name", "base"),
    [("s.nt", "doc/"), ("s.nt", "file:///a/"), ("s.nt", BASE + " "), ("s.csv", BASE)],
)
def test_an_unusable_base_is_refused(workspace, tmp_path, name, base):
    with pytest.raises(InputError, match="base"):
        workspace.export_annotations("c/manual", tmp_path / name, base=base)
    assert not [*tmp_path.iterdir()]


def test_the_command_line_and_the_service_give_the_same(workspace, tmp_path):
    command = [sys.executable, "-m", "skoscope", "annotations", "export", "c/manual"]
    options = ["--out", file := tmp_path / "s.ttl", "--base", BASE, "--workspace", workspace.path]
    subprocess.run([*command, *options], check=True, capture_output=True)
    with serving(workspace.path) as service:
        asked = {"format": "ttl", "base": BASE}
        response = service.api.get("/corpora/c/sets/manual/export", params=asked)
    assert response.text == file.read_text()
    assert f"<{BASE}4>" in response.text
