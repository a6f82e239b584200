"""A model is never scored on the documents that it was trained on."""

import json
import random

import pytest

import skoscope
from skoscope.errors import InputError
from skoscope.model.edits import AddLabel
from skoscope.service.fit.summary import fit_of
from skoscope.service.indexing.models import model_indexer
from tests.stored.workspaces import copied
from tests.support import corpus_file, turtle_file, turtle_of

ANIMALS = ["dog", "cat", "whale", "parrot", "otter", "badger"]
WORDS = [f"{a}{b}{c}" for a in ("bo", "ku", "mi", "ta") for b in "dfglnprs" for c in ("ix", "um")]


def documents(count, seed):
    """The subjects are drawn at random, so only memory can find them."""
    rng = random.Random(seed)
    return [
        (f"The study of {rng.choice(ANIMALS)} and {' '.join(rng.sample(WORDS, 6))}", [subject])
        for subject in rng.choices(ANIMALS, k=count)
    ]


SEEN, UNSEEN = documents(60, 1), documents(30, 2)


@pytest.fixture
def workspace(tmp_path):
    respelt = [(text.upper().replace(" ", "  ", 1), subjects) for text, subjects in SEEN[:20]]
    with skoscope.Workspace(tmp_path / "workspace") as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of({name: [] for name in ANIMALS})))
        for name, records in ("seen", SEEN), ("unseen", UNSEEN), ("mixed", UNSEEN + respelt):
            workspace.add_corpus(corpus_file(tmp_path, records), name=name, language="en")
        workspace.train("seen", name="m")
        for name in "seen", "unseen", "mixed":
            workspace.index(name, model="m")
        yield workspace


def test_a_set_of_training_documents_gets_no_score(workspace, tmp_path):
    for evaluation in workspace.evaluate, workspace.evaluate_concepts, workspace.alignment:
        with pytest.raises(InputError, match="trained on every document"):
            evaluation("seen/auto")
    with pytest.raises(InputError, match="trained on every document"):
        workspace.evaluate("seen/manual", reference="auto")
    fit = fit_of(workspace, "seen/auto", report=tmp_path / "fit.html")
    assert (fit.evaluation, fit.indexer_adds, fit.indexer_misses) == (None, (), ())
    assert "trained on every document" in fit.summary[-1]
    assert "trained on every document" in (tmp_path / "fit.html").read_text()


def test_training_texts_in_another_corpus_are_left_out_even_after_the_model_is_gone(workspace, run):
    workspace.remove_model("m")
    workspace.remove_corpus("seen")
    mixed, unseen = workspace.evaluate("mixed/auto"), workspace.evaluate("unseen/auto")
    assert (mixed.documents, mixed.training_documents, mixed.left_out) == (30, 20, 0)
    assert (mixed.recall, mixed.f1_at_5) == (unseen.recall, unseen.f1_at_5)
    assert unseen.training_documents == 0
    assert fit_of(workspace, "mixed/auto").summary[-1].startswith("Left out 20 documents")
    listing = run("evaluate", "mixed", "--by", "document", "--workspace", workspace.path)
    assert "Left out 20 documents" in listing.err


def test_a_baseline_is_scored_on_the_same_documents(workspace):
    workspace.index("mixed", name="labels")
    assert workspace.evaluate("mixed/labels").documents == 50
    assert workspace.evaluate_against("mixed/labels", "auto").documents == 30


def test_training_texts_are_recognised_after_an_edit(workspace):
    workspace.edit(AddLabel("dog", "study", "en"))
    model = model_indexer(workspace, workspace.revision(), "m")
    assert model.learnt([text for text, _ in SEEN]).all()
    assert not model.learnt(["", *(text for text, _ in UNSEEN + documents(300, 3))]).any()


def test_a_search_of_a_models_set_is_not_scored_on_them(workspace):
    judged = {"1": {f"d{n}": 1 for n in (0, 30, 31)}}
    scores = workspace.relevance(judged, topics={"1": "dog"}, corpora="mixed")
    assert scores.per_topic[0].relevant == 1
    assert scores.per_topic[0].retrieved <= 30
    assert scores.warnings[0].startswith("Left out 20 documents")
    with pytest.raises(InputError, match="trained on every relevant document"):
        workspace.relevance(judged, topics={"1": "dog"}, corpora="seen")


def test_a_set_that_does_not_mark_them_needs_its_model(workspace):
    details = workspace.catalogue.sets("mixed")["auto"].details
    del details["model"]["training_column"]
    with workspace.database.writing() as connection:
        query = "UPDATE annotation_sets SET details = ? WHERE corpus = 'mixed'"
        connection.execute(query, [json.dumps(details)])
    assert workspace.evaluate("mixed/auto").training_documents == 20
    workspace.remove_model("m")
    with skoscope.Workspace(workspace.path) as later, pytest.raises(InputError, match="removed"):
        later.evaluate("mixed/auto")


def test_a_model_of_the_first_format_knows_its_training_documents(tmp_path):
    with skoscope.Workspace(copied(tmp_path / "stored")) as workspace:
        workspace.index("documents", model="learnt", name="by-model")
        with pytest.raises(InputError, match="trained on every document"):
            workspace.evaluate("documents/by-model")
