"""What corrections teach a model, and what may be measured on them."""

import pickle

import pytest

import skoscope
from skoscope import Decisions, edits
from skoscope.errors import InputError
from skoscope.service.indexing import index
from skoscope.service.indexing.corrected_models import corrected_model

SIMILAR = "Golden honey and wax combs in the hive"


def scores(ws, text=SIMILAR):
    return {each.label: each.score for each in ws.suggest(text, model="m").results}


def best(ws, text=SIMILAR):
    return next(iter(scores(ws, text)))


def test_a_correction_teaches_every_process_until_it_is_taken_back(ws):
    [file] = (ws.path / "models").glob("*.parquet")
    before, stored = scores(ws), file.read_bytes()
    with skoscope.Workspace(ws.path) as running:
        assert scores(running) == before
        ws.correct("new", "d2", add="Bee")
        ws.correct("new", "d1", add="Owl")
        assert best(running) == "Bee" != next(iter(before))
        with skoscope.Workspace(ws.path) as restarted:
            assert scores(restarted) == scores(running)
        ws.undo_correction("new", "d2")
        assert best(running) != "Bee"
        ws.remove_documents("new", "d1")
        assert scores(running) == before
    assert file.read_bytes() == stored


def test_a_rejection_lowers_a_concept_and_does_not_pass_to_its_replacement(ws):
    text = "It barks at night 3"
    before = scores(ws, text)["Dog"]
    ws.correct("old", "d3", reject="Dog")
    assert scores(ws, text).get("Dog", 0) < before / 2
    ws.correct("new", "d2", add="Dog")
    ws.edit(edits.Merge("Dog", "Mammal"))
    assert scores(ws, text)["Mammal"] > before / 2
    assert best(ws) == "Mammal"


def test_index_uses_corrections_and_evaluation_leaves_out_what_was_learnt(ws):
    ws.index("new", model="m", name="before")
    ws.correct("new", "d2", add="Bee")
    ws.index("new", model="m", name="after")
    ws.correct("new", "d0", accept="Dog")
    assert ws.document("new", "d2", annotation_set="after").annotations[0].label == "Bee"
    assert ws.evaluate("new/before").documents == 2
    after = ws.evaluate("new/after")
    assert after.documents == 1
    assert "Left out 1 document" in " ".join(after.warnings)
    ws.index("new", model="m", name="after")
    with pytest.raises(InputError, match="trained on every document"):
        ws.evaluate("new/after")


def test_a_cluster_s_worker_is_sent_the_corrections(ws, monkeypatch):
    ws.correct("new", "d2", add="Bee")
    local = index.local_pool
    monkeypatch.setattr(index, "local_pool", lambda work: local(pickle.loads(pickle.dumps(work))))
    ws.index("new", model="m")
    assert ws.document("new", "d2").annotations[0].label == "Bee"


def test_a_collection_without_subjects_gets_its_first_evaluation_and_model(ws):
    topics = {"Bee": "The bee fills wax combs with honey", "Owl": "Hooting in the barn at dusk"}
    names = [*topics] * 20
    ws.add_corpus([{"id": n, "text": f"{topics[t]} {n}"} for n, t in enumerate(names)], name="bare")
    ws.index("bare")
    ws.correct_many("bare", [Decisions(str(n), add=name) for n, name in enumerate(names[:24])])
    evaluation = ws.evaluate("bare/auto", measure="exact")
    assert (evaluation.documents, evaluation.recall) == (24, 0.5)
    assert ws.train("bare", name="m", replace=True, language="en").documents == 24
    assert best(ws, "Hooting at dusk") == "Owl"
    assert not corrected_model(ws, ws.revision(), "m").learnt  # it was trained on them
    ws.correct("bare", "1", add="Cat")
    assert len(corrected_model(ws, ws.revision(), "m").learnt) == 1
