import pytest

import skoscope
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of

GERMAN = ':dog skos:prefLabel "Hund"@de . :cat skos:prefLabel "Katze"@de .'
BATCHES, PER_BATCH = 12, 10


@pytest.fixture
def workspace(tmp_path):
    """The one that the command line opens, with the thesaurus `animals`."""
    with skoscope.Workspace(tmp_path / "skoscope-workspace") as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS) + GERMAN), name="animals")
        yield workspace


@pytest.fixture
def add(workspace, tmp_path):
    """Add the corpus `c` from texts, each alone or with its metadata."""

    def add(*texts, **options):
        documents = [(t, []) if isinstance(t, str) else (t[0], [], t[1]) for t in texts]
        workspace.add_corpus(corpus_file(tmp_path, documents), name="c", **options)

    return add


@pytest.fixture
def batches(add, monkeypatch):
    """A corpus of 12 batches of 10 documents, in which no two batches are alike."""
    monkeypatch.setattr("skoscope.storage.tables._BATCH_DOCUMENTS", PER_BATCH)
    names = list(ANIMALS)
    add(*(f"{'The ' * n}{names[n % 8]} and a {names[n % 7]}" for n in range(BATCHES * PER_BATCH)))


@pytest.fixture
def model(workspace, tmp_path):
    """The English model `m`, which has learnt that barking means a dog and purring a cat."""
    lessons = [("It barks at the door", ["dog"]), ("It purrs on the sofa", ["cat"])]
    documents = [(f"{text} {n}", subjects) for n in range(60) for text, subjects in lessons]
    workspace.add_corpus(corpus_file(tmp_path, documents, "lessons.jsonl"), language="en")
    workspace.train("lessons", name="m")


@pytest.fixture
def stored(workspace):
    """The rows of a set of the corpus `c`, as they are on the disk."""

    def stored(name="auto"):
        file = workspace.catalogue.sets("c")[name].file
        columns = ["subjects", "scores", "occurrences", "starts", "ends"]
        return [table.to_pylist() for table in workspace.catalogue.batches(file, columns)]

    return stored
