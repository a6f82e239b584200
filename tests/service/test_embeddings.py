"""Choosing an embedding model, and what the real one gives."""

import json
import os
import socket
import subprocess
import sys

import numpy as np
import pytest

from skoscope import Workspace
from skoscope.errors import InputError
from skoscope.service.likeness import concept_vectors, encoder_for, load_encoder
from skoscope.service.views import Served
from tests.service_thread import serving
from tests.support import turtle_file

ANIMALS = """
:dog a skos:Concept; skos:prefLabel "Dogs"@en; skos:altLabel "Puppies"@en .
:money a skos:Concept; skos:prefLabel "Monetary policy"@en .
:water a skos:Concept; skos:prefLabel "Water pollution"@en ."""


@pytest.fixture
def empty_store(embedding_model, tmp_path, monkeypatch):
    """The model stays where it was downloaded."""
    from huggingface_hub.constants import HF_HOME

    monkeypatch.setenv("HF_HOME", HF_HOME)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def animals(tmp_path):
    with Workspace() as workspace:
        workspace.load(turtle_file(tmp_path, ANIMALS))
        yield workspace


def in_new_process(code, **environment):
    start = "import sys; from skoscope.service.likeness import load_encoder\n"
    command = [sys.executable, "-c", start + code]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def save_small_model(folder, seed):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer, models

    tokenizer = Tokenizer(models.WordLevel({"?": 0, "dog": 1}, "?"))
    weights = np.random.default_rng(seed).normal(size=(2, 8)).astype(np.float32)
    model = SentenceTransformer(modules=[StaticEmbedding(tokenizer, weights)], device="cpu")
    model.save(str(folder), create_model_card=False)
    return weights[1] / np.linalg.norm(weights[1])


def test_without_embeddings_there_are_two_views_which_a_revision_remembers(animals):
    labels = concept_vectors(animals.revision(), "en", encoder_for(animals, False))
    assert labels is concept_vectors(animals.revision(), "en", None, "labels")
    assert [view.name for view in labels.views] == ["words", "letters"]
    for view, best, mean in zip(labels.views, labels.best, labels.mean, strict=True):
        asked = view.vectors(["puppy", "polluted waters"])
        assert asked.best().nearest(best, 1).rows.tolist() == [[0], [2]]
        assert asked.nearest(mean, 1).rows.tolist() == [[0], [2]]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(InputError, match=r'pip install "skoscope\[embeddings\]"'):
        load_encoder(True)


def test_a_folder_without_a_model_is_refused(tmp_path, monkeypatch, run):
    with pytest.raises(InputError, match="not the folder of an embedding model"):
        load_encoder(tmp_path / "absent")
    outcome = run("serve", "--port", 0, "--embedding-model", "./absent/model")
    assert outcome.status == 2
    assert "neither a folder nor an embedding model" in " ".join(outcome.err.split())
    monkeypatch.setenv("SKOSCOPE_EMBEDDING_MODEL", str(tmp_path))
    with pytest.raises(InputError, match="not the folder of an embedding model"):
        load_encoder(True)


def test_a_service_s_callers_cannot_choose_the_model(tmp_path):
    with Served() as served:
        assert encoder_for(served, False) is None
        with pytest.raises(InputError, match="skoscope serve --embeddings"):
            encoder_for(served, True)
        (tmp_path / "config.json").write_text("{}")
        served.embedding_model = str(tmp_path)
        assert encoder_for(served, True).model.name == str(tmp_path)
        with pytest.raises(InputError, match="only be true or false"):
            encoder_for(served, str(tmp_path))


@pytest.mark.parametrize("model", [None, "a/model"])
def test_the_service_says_whether_it_has_a_model(tmp_path, model):
    with serving(tmp_path, embedding_model=model) as service:
        assert service.api.get("/me").json()["embeddings"] is bool(model)


@pytest.mark.slow
def test_a_hub_that_does_not_answer_is_explained(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        done = in_new_process("load_encoder(True)", HF_ENDPOINT=hub, HF_HOME=str(tmp_path))
    assert "copy the model to a folder" in done.stderr.splitlines()[-1]


def test_the_default_model_finds_concepts_across_languages(animals, empty_store, capfd):
    steps = []
    encoder = encoder_for(animals, True)
    labels = concept_vectors(animals.revision(), "en", encoder, progress=lambda *s: steps.append(s))
    asked = labels.views[-1].vectors(["Hunde", "rahapolitiikka", "水污染", ""])
    assert asked.best().nearest(labels.best[-1], 1).rows.tolist() == [[0], [1], [2], [-1]]
    assert steps[-1] == ("Embedding texts", 4, 4)
    assert capfd.readouterr() == ("", "")


def test_a_vector_hardly_depends_on_the_texts_beside_it(embedding_model):
    texts = ["Dogs", "Cats", "Fish", "A longer text about the pollution of rivers. " * 50]
    model = load_encoder(embedding_model).model
    together, alone = model.embed(texts), np.vstack([model.embed([text]) for text in texts])
    lengths = np.linalg.norm(together, axis=1) * np.linalg.norm(alone, axis=1)
    assert ((together * alone).sum(axis=1) / lengths).min() > 0.999


def test_stored_texts_need_no_model_and_give_the_same_vectors(empty_store):
    first = load_encoder(True).vectors(["Dogs", "Cats"]).matrix
    done = in_new_process(
        "print(load_encoder(True).vectors(['Dogs', ' Cats']).matrix.tolist())\n"
        "assert 'torch' not in sys.modules"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == first.tolist()


def test_a_command_that_loads_the_model_prints_nothing_else(empty_store, tmp_path):
    workspace = tmp_path / "workspace"
    with Workspace(workspace) as opened:
        opened.demo(report=None)
    command = ["place", "Mountain sheep", "--embeddings", "--workspace", workspace]
    done = subprocess.run([sys.executable, "-m", "skoscope", *command], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_changed_folder_gives_new_vectors(empty_store, tmp_path):
    for seed in 0, 1:
        expected = save_small_model(tmp_path / "model", seed)
        found = load_encoder(tmp_path / "model").vectors(["dog"])
        assert found.matrix[0] == pytest.approx(expected, abs=0.01)


def test_a_model_s_own_code_is_not_run(empty_store, tmp_path):
    folder, trace = tmp_path / "model", tmp_path / "trace"
    save_small_model(folder, 0)
    (folder / "own.py").write_text(f"open({str(trace)!r}, 'w')\nclass Module: pass\n")
    modules = [{"idx": 0, "name": "0", "path": "", "type": "own.Module"}]
    (folder / "modules.json").write_text(json.dumps(modules))
    with pytest.raises(InputError, match="cannot be loaded"):
        load_encoder(folder).vectors(["dog"])
    assert not trace.exists()
