import shutil

import pytest

import skoscope
from tests.support import corpus_file, turtle_file

ANIMALS = "dog", "whale", "owl", "bee", "cat", "mammal"
TEXTS = [
    "A dog guards the farm",
    "Hooting in the old barn tower after dusk",
    "Wax combs and golden honey in a wooden hive",
    "The dog chased the cat",
]


@pytest.fixture(scope="session")
def trained_folder(tmp_path_factory):
    """The model `m` knows dogs and whales. The corpus `new` has no subjects."""
    folder = tmp_path_factory.mktemp("corrections")
    concepts = "".join(f':{a} a skos:Concept ; skos:prefLabel "{a.title()}"@en .' for a in ANIMALS)
    known = [(f"It barks at night {n}", ["dog"]) for n in range(30)]
    known += [(f"It sings in the ocean {n}", ["whale"]) for n in range(30)]
    with skoscope.Workspace(folder / "workspace") as workspace:
        workspace.load(turtle_file(folder, concepts, "zoo.ttl"), name="zoo")
        workspace.add_corpus(corpus_file(folder, known), name="old")
        workspace.add_corpus(corpus_file(folder, [(text, []) for text in TEXTS]), name="new")
        workspace.train("old", name="m", language="en")
    return folder / "workspace"


@pytest.fixture
def ws(trained_folder, tmp_path):
    with skoscope.Workspace(shutil.copytree(trained_folder, tmp_path / "ws"), author="a") as opened:
        yield opened
