"""Training on several corpora or annotation sets."""

import json

import pytest

from skoscope.errors import InputError, NotFoundError
from tests.service.indexing.models.test_training import documents, suggested, workspace_in
from tests.support import EX, corpus_file

STRIPED = [(f"striped grazers {word}", ["zebra"]) for word in ("run", "drink", "sleep", "flee")]


@pytest.fixture
def workspace(tmp_path):
    with workspace_in(tmp_path, documents(60)) as workspace:
        yield workspace


def test_corpora_add_up_and_a_text_in_two_counts_once(workspace, tmp_path):
    workspace.add_corpus(corpus_file(tmp_path, [*STRIPED, *documents(3)]), name="more")
    trained = workspace.train(["notes", "more", "notes/manual", "more"], name="m")
    assert trained.documents == 64
    assert "3 documents whose text is also in" in trained.warnings[0]
    assert "zebra" in list(suggested(workspace, "striped grazers"))[:2]


def test_the_set_named_last_gives_a_document_its_subjects(workspace, tmp_path):
    purring = [n for n, (text, _) in enumerate(documents(60)) if "purring" in text]
    lines = [{"document_id": f"d{n}", "subjects": [{"uri": EX + "zebra"}]} for n in purring]
    file = tmp_path / "second.jsonl"
    file.write_text("".join(json.dumps(line) + "\n" for line in lines))
    workspace.add_annotations(file, name="notes/second")
    for names, wanted in (["notes", "notes/second"], "zebra"), (["notes/second", "notes"], "cat"):
        assert workspace.train(names, name="m", replace=True).documents == 60
        assert next(iter(suggested(workspace, "purring in the garden"))) == wanted


def test_wrong_names_are_refused_before_any_work(workspace):
    with pytest.raises(NotFoundError, match="nowhere"):
        workspace.train(["notes", "nowhere"], name="m")
    with pytest.raises(InputError, match="at least one corpus"):
        workspace.train([], name="m")
    assert workspace.models() == []
