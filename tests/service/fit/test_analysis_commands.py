"""Slices, statistics, files and mistakes, as a user meets them."""

import csv
import struct
from xml.etree import ElementTree

import pyarrow.parquet
import pytest

import skoscope
from skoscope.errors import SkoscopeError
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of, workspace_of

DOCUMENTS = [
    ("A dog.", ["dog"], {"year": "1976", "date": "1976-12-31", "tags": ["a", "b"]}),
    ("A dog and a cat.", ["dog", "cat"], {"year": 1977, "date": "1977-06-01T10:00", "tags": "B"}),
    ("A whale.", ["whale", "dog", "bird"], {"year": 1978.0, "date": "1978-10", "tags": ["c"]}),
    ("Nothing.", [], {"year": "200"}),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("analysis")
    with skoscope.Workspace(folder / "workspace") as workspace:
        workspace.load(turtle_file(folder, turtle_of(ANIMALS)))
        workspace.add_corpus(corpus_file(folder, DOCUMENTS), name="pets", language="en")
    return folder / "workspace"


@pytest.fixture
def ask(run, folder):
    return lambda *arguments: run(*arguments, "--workspace", folder, "--format", "json")


@pytest.mark.parametrize(
    ("where", "documents", "annotations"),
    [
        ("year=1976..1977", 2, 3),
        ("YEAR = 1978", 1, 3),
        ("year=..1976", 2, 1),
        ("year>1976", 2, 5),
        ("year!=1977", 3, 4),
        ("date=1976..1977", 2, 3),
        ("date=1977-06", 1, 2),
        ("date>=1978-9-30", 1, 3),
        ("tags=b", 2, 3),
        ("tags!=b", 1, 3),
        (["tags=b", "year=1977.."], 1, 2),
    ],
)
def test_slices(folder, where, documents, annotations):
    with skoscope.Workspace(folder) as workspace:
        found = workspace.stats(where=where)
    assert (found.documents, found.annotations) == (documents, annotations)


def test_stats(ask):
    found = ask("stats").json
    assert (found["annotations_per_document"], found["fewest"], found["most"]) == (1.5, 0, 3)
    assert (found["distinct_concepts"], found["concepts_used_once"]) == (4, 3)
    assert found["coverage"]["share_without_concept"] == 0.25


def test_a_list_is_ordered_from_either_end(ask):
    [top] = ask("analyze", "frequency", "--limit", 1).json
    assert (top["label"], top["value"]) == ("dog", 3)
    assert ask("analyze", "depth", "--lowest").json[0]["label"] == "animal"
    branches = ask("analyze", "hyponyms", "--branches").json
    assert [branch["label"] for branch in branches] == ["mammal", "pet", "bird"]


def test_a_set_fits_itself(ask):
    assert ask("analyze", "overused", "--reference", "pets/manual").json == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("suprise", "There are overused"),
        ("depth --where year=1977", "--where has no meaning for depth"),
        ("surprise --where year", "not a condition"),
        ("surprise --where year=1976..soon", "neither a number nor a date"),
        ("surprise --where year=1999", "1976, 1977"),
        ("surprise --where year=1976 --where year=1977", "at once"),
        ("surprise --where month=1", "Its fields are"),
        ("surprise --where year=1976", "more than one annotation"),
        ("underused --concepts", "unused concepts cannot be ranked"),
        ("depth --out map.pdf", "must end in"),
    ],
)
def test_mistakes_name_their_remedy(ask, arguments, message):
    outcome = ask("analyze", *arguments.split())
    assert outcome.status == 2
    assert message in outcome.err


def test_files(ask, tmp_path):
    outs = [f"--out=map.{kind}" for kind in ("svg", "png", "parquet")]
    assert ask("analyze", "frequency", "--top", "pet", *outs).status == 0
    tips = ElementTree.parse(tmp_path / "map.svg").findall("{*}g/{*}title")
    assert sorted(tip.text for tip in tips) == ["cat: 1", "dog: 3", "parrot: 0", "pet: 0"]
    assert struct.unpack(">II", (tmp_path / "map.png").read_bytes()[16:24]) == (3200, 2000)
    table = pyarrow.parquet.read_table(tmp_path / "map.parquet").to_pylist()
    assert {row["label"]: row["branch_frequency"] for row in table}["mammal"] == 5


def test_the_page_draws_its_map(ask, tmp_path, page):
    assert ask("analyze", "height", "--out", "map.html").status == 0
    page.goto((tmp_path / "map.html").as_uri())
    assert page.inner_text(".details h3") == "animal"


def test_labels_stay_text_and_structure_needs_no_set(tmp_path):
    with workspace_of(':a a skos:Concept ; skos:prefLabel "=<b>&\\u0001x"@en .') as workspace:
        analysis = workspace.analysis("depth")
        analysis.save(tmp_path / "a.svg")
        analysis.save(tmp_path / "a.csv")
        with pytest.raises(SkoscopeError, match="has no annotations"):
            workspace.analyze("surprise")
    assert ElementTree.parse(tmp_path / "a.svg").findtext("{*}g/{*}text") == "=<b>& x"
    with (tmp_path / "a.csv").open() as file:
        assert next(csv.DictReader(file))["label"].startswith("'=<b>")
