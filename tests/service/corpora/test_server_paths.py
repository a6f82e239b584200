"""Neither a corpus nor the service tells where a file lay on the server."""

import json

import pytest

import skoscope
from skoscope.model.document import Document
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.tables import DOCUMENTS, document_tables
from tests.service_process import bearer
from tests.service_thread import serving
from tests.support import ANIMALS, PREFIXES, turtle_file, turtle_of
from tests.web.running import ended, start, upload

TEXTS = {"a": "A dog and a cat.", "sub/b ä": "A whale."}


@pytest.fixture
def workspace(tmp_path):
    with skoscope.Workspace(tmp_path / "ws") as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)))
        yield workspace


@pytest.fixture
def texts(tmp_path):
    (tmp_path / "texts" / "sub").mkdir(parents=True)
    for name, text in TEXTS.items():
        (tmp_path / "texts" / f"{name}.txt").write_text(text)
    return tmp_path / "texts"


def store_as_the_first_release_did(workspace, name, documents):
    schema = DOCUMENTS.remove_metadata()
    with workspace.catalogue.written(schema, document_tables(documents)) as file:
        details = {"digest": "of the links too", "subjects": 0, "language": None}
        workspace.catalogue.add_corpus(CorpusEntry(name, file, len(documents), details))


def metadata(workspace, name, folder):
    workspace.export_corpus(name, folder / "out.jsonl")
    lines = (folder / "out.jsonl").read_text().splitlines()
    return [json.loads(line)["metadata"] for line in lines]


def test_text_files_get_no_link(workspace, texts, tmp_path):
    workspace.add_corpus(texts, texts / "a.txt")
    assert metadata(workspace, "texts", tmp_path) == [{}, {}, {}]


def test_the_links_of_a_stored_corpus_are_left_out(workspace, texts, tmp_path):
    documents = [
        Document(name, text, [], {"link": (texts / f"{name}.txt").as_uri()})
        for name, text in TEXTS.items()
    ]
    store_as_the_first_release_did(workspace, "texts", documents)
    assert metadata(workspace, "texts", tmp_path) == [{}, {}]
    workspace.index("texts", language="en")
    assert [hit.link for hit in workspace.search("whale").results] == [None]
    assert workspace.add_corpus(texts).name == "texts"


def test_links_that_the_user_gave_stay(workspace, tmp_path):
    old, new = {"link": "file:///share/report.pdf"}, {"link": "file:///share/7.pdf"}
    store_as_the_first_release_did(workspace, "old", [Document("7", "A dog.", [], old)])
    (tmp_path / "new.jsonl").write_text(json.dumps({"id": "7", "text": "A dog."} | new))
    workspace.add_corpus(tmp_path / "new.jsonl")
    assert [metadata(workspace, name, tmp_path) for name in ("old", "new")] == [[old], [new]]


def test_the_service_names_no_folder_of_its_own(workspace, tmp_path):
    (linked := tmp_path / "linked").symlink_to(workspace.path)
    editor = bearer(workspace.add_token("edda", role="editor"))
    with serving(linked) as service:
        service.api.headers.update(editor)
        service.http.headers.update(editor)

        def job(kind, file, content, **order):
            uploads = [upload(service, file, content)]
            return ended(service, start(service, kind, uploads=uploads, **order))

        jobs = [
            job("corpus", "a.txt", "A dog and a cat."),
            job("corpus", "b.tsv", "A dog.\t<http://example.org/dog>\nA cat.\t<urn:x:y>\n"),
            job("annotations", "r.jsonl", '{"id": "a", "subjects": ["dog"]}', name="a/theirs"),
            job("corpus", "broken.pdf", "No PDF"),
            job("annotations", "r.jsonl", '{"id": "x", "subjects": ["dog"]}', name="a/others"),
            job("load", "thesaurus.ttl", PREFIXES + turtle_of({"tax": []})),
        ]
        assert [each["state"] for each in jobs] == ["done"] * 3 + ["failed"] * 3
        assert "use `replace`" in jobs[-1]["error"]
        answers = [json.dumps(jobs)]
        for route in "status", "corpora", "corpora/a/origins", "corpora/a/document?id=a":
            answers.append(service.api.get(route).raise_for_status().text)
    assert [answer for answer in answers if tmp_path.name in answer or "uploads" in answer] == []
