"""A stored model keeps working when words are read differently than at its training."""

import copy
import random
from pathlib import Path

import numpy as np
import pytest

from skoscope import Workspace
from skoscope.errors import InputError
from skoscope.indexing.learning.migration import (
    Changes,
    ExactTranslation,
    GuessedTranslation,
    PlainReader,
    WordList,
)
from skoscope.indexing.learning.terms import STOP, ListingReader, TermReader, TermSpace, hashes
from skoscope.indexing.morphology import Morphology
from skoscope.service.indexing import models
from skoscope.service.indexing.annotator import Annotator
from skoscope.service.indexing.batches import Order, Work
from skoscope.service.indexing.models import model_indexer
from skoscope.service.indexing.options import IndexingOptions
from skoscope.storage.models import Models
from tests.stored.make_finnish_workspace import TEXTS, UNSEEN
from tests.stored.workspaces import copied, files_in

RELEASED = Path(__file__).parent / "finnish-model"
SEEN = [text for texts in TEXTS.values() for text in texts]
RELEASED_SCORES = [0.769, 0.770, 0.766, 0.763, 0.771, 0.756]
"""Of the unseen texts' subjects, as the release that stored the model gave them."""


@pytest.fixture
def folder(tmp_path):
    return copied(tmp_path / "workspace", RELEASED)


@pytest.fixture
def retrained(folder):
    """The same workspace with a model of today's, and without its training corpus."""
    with Workspace(folder) as workspace:
        workspace.train("otsikot", name="malli", replace=True)
        workspace.remove_corpus("otsikot")
    return folder


def upgrade(monkeypatch, **methods):
    """Stands for a later release, in which these methods of `Morphology` differ."""
    for name, method in methods.items():
        monkeypatch.setattr(Morphology, name, lambda self, words, f=method: list(map(f, words)))
    for module in "skoscope.storage.cache", models.__name__:
        monkeypatch.setattr(f"{module}.installation", lambda: "later")


def backwards(word):
    return word[::-1]


def best(workspace):
    found = [workspace.suggest(text, model="malli", language="fi").results[0] for text in UNSEEN]
    return [result.label for result in found], [result.score for result in found]


def assert_recognises_its_documents(workspace):
    model = model_indexer(workspace, workspace.revision(), "malli")
    assert model.learnt(SEEN).all()
    assert not model.learnt(["", "ja", *UNSEEN]).any()


@pytest.mark.parametrize("has_corpus", [True, False])
def test_a_released_finnish_model_answers_as_it_did(folder, has_corpus):
    with Workspace(folder) as workspace:
        if not has_corpus:
            workspace.remove_corpus("otsikot")
        subjects, scores = best(workspace)
        assert subjects == list(UNSEEN.values())
        assert scores == pytest.approx(RELEASED_SCORES, abs=0.05)
        assert_recognises_its_documents(workspace)
    stored = [list(files_in(place / "models").values()) for place in (folder, RELEASED)]
    assert stored[0] == stored[1]


def test_a_released_model_reads_a_compound_as_it_did(folder):
    """That release took a schoolbag for a book. Labels are read in today's way all the same."""
    with Workspace(folder) as workspace:
        reader = model_indexer(workspace, workspace.revision(), "malli")._reader
        bag, book = reader.languages[0].terms.stems(["kirjareppu", "kirja"])
        assert (
            bag == book == Models(workspace.database).entries()["malli"].details["sample"]["kirjat"]
        )


def test_a_released_set_of_training_documents_still_gets_no_score(folder):
    with Workspace(folder) as workspace, pytest.raises(InputError, match="trained on every"):
        workspace.evaluate("otsikot/auto")


def test_a_released_model_survives_the_loss_of_all_lemmas(folder, monkeypatch):
    upgrade(monkeypatch, lemmas=str)
    monkeypatch.setattr(GuessedTranslation, "_lemma", lambda self, word: word)
    with Workspace(folder) as workspace:
        assert best(workspace)[0] == list(UNSEEN.values())
        model = model_indexer(workspace, workspace.revision(), "malli")
        assert model.learnt(SEEN).mean() > 0.85
        assert not model.learnt(list(UNSEEN)).any()


@pytest.mark.parametrize(
    ("language", "word", "stem"),
    [("hr", "knjigama", "knjiga"), ("sv", "dagar", None), ("tr", "nasıl", "nasıl")],
)
def test_a_released_model_keeps_its_stemmer_and_stop_words(language, word, stem):
    """That release had no Croatian stemmer, nouns as stop words, and a misspelt Turkish list."""
    stems = np.sort(hashes(["knjiga", "dag", "nasıl"]))
    guesses = GuessedTranslation(TermSpace(stems, np.ones(3)), {}, language)
    expected = hashes([stem])[0] if stem else STOP
    assert PlainReader(language, guesses).stems([word]) == [expected]


def test_a_released_model_gets_katakana_one_by_one():
    """With the weights that they have in their places, as other characters do."""
    plain = PlainReader("xx").read(["none", "データ本" * 40, "ベース"])[0]
    others = TermReader("xx").read(["none", "一二三本" * 40, "四二五"])[0]
    assert plain[0].tolist() == others[0].tolist()
    assert plain[2].tolist() == others[2].tolist()


def test_a_released_model_whose_words_are_lost_is_refused(folder, monkeypatch):
    upgrade(monkeypatch, stems=backwards)
    monkeypatch.setattr(GuessedTranslation, "_known_beginning", lambda self, word: STOP)
    with Workspace(folder) as workspace, pytest.raises(InputError, match="can be recovered"):
        best(workspace)


def test_a_new_model_survives_any_change_of_its_stems(retrained, monkeypatch):
    with Workspace(retrained) as workspace:
        subjects, scores = best(workspace)
    stems = Morphology("fi").stems
    upgrade(monkeypatch, stems=lambda word: backwards(stems([word])[0]))
    for _ in "worked out", "from the cache":
        with Workspace(retrained) as workspace:
            assert best(workspace) == (subjects, pytest.approx(scores, abs=1e-4))
            assert_recognises_its_documents(workspace)


def words_of(texts):
    reader = ListingReader("fi")
    reader.read(texts)
    return reader.words()


@pytest.mark.parametrize("seed", range(5))
def test_every_training_word_gets_the_stem_that_it_had(seed):
    """However the words were grouped then, and whichever were stop words."""
    rng, words = random.Random(seed), words_of([*SEEN, "ja on ei"])
    then = {word: rng.choice([STOP, stem, stem, *range(8)]) for word, stem in words.items()}
    translation = ExactTranslation(Changes.since(WordList.of(then), "fi"))
    assert TermReader("fi", translation).stems(list(then)).tolist() == list(then.values())


def test_an_unchanged_reading_needs_no_translation():
    assert not Changes.since(WordList.of(words_of(SEEN)), "fi")


@pytest.mark.parametrize("is_new", [True, False])
def test_a_worker_migrates_a_model_and_writes_nothing(folder, monkeypatch, is_new):
    if is_new:
        with Workspace(folder) as workspace:
            workspace.train("otsikot", name="malli", replace=True)
        upgrade(monkeypatch, stems=backwards)
    with Workspace(folder) as workspace:
        corpus, model = workspace.catalogue.corpora(), Models(workspace.database).entries()
        order = Order(corpus["otsikot"].file, "fi", True, model["malli"])
        annotator = Annotator(workspace, [workspace.revision()], IndexingOptions("malli"))
        work = Work(annotator, order, workspace.path)
        expected = work.annotated(0)
    before, received = files_in(folder), copy.copy(work)  # by the same steps as Dask's sending
    assert received.annotated(0) == expected
    received.annotator.session.close()
    assert files_in(folder) == before
