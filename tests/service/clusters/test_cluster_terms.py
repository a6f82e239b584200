"""Clustering a corpus's terms, from Python and the command line."""

import csv
from xml.etree import ElementTree

import pytest

import skoscope
from skoscope.errors import WorkspaceError
from skoscope.loaders.classes import read_classification
from skoscope.service.clusters.stored_clusterings import stored_clustering
from tests.support import ANIMALS, EX, corpus_file, turtle_file, turtle_of

# By Tanimoto dog-cat is 2/3, cat-parrot 1/4 and whale-sea 1. "Sleep" is in one document only.
ENGLISH = [
    ("The dogs and the cats, 1980.", ["dog", "cat"], {"year": 1}),
    ("A dog is with a cat in 1980.", ["dog", "cat"], {"year": 1}),
    ("Cats and parrots", ["cat", "parrot"], {"year": 2}),
    ("The parrot sleeps.", ["parrot"], {"year": 2}),
    ("Whales of the sea", ["whale"], {"year": 2}),
    ("The seas and the whale", ["whale"], {"year": 2}),
]
GERMAN = ["Hunde und Katzen", "Der Hund und die Katze", "Katze und Papagei", "Der Papagei"]


@pytest.fixture
def workspace(tmp_path):
    with skoscope.Workspace(tmp_path / "skoscope-workspace") as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)))
        workspace.add_corpus(corpus_file(tmp_path, ENGLISH), name="pets")
        yield workspace


def classes(classification):
    terms, rows = classification.terms, classification.classes
    return [" ".join(terms.take(rows[number]).to_pylist()) for number in range(len(rows))]


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({}, ["cat dog", "sea whale", "parrot"]),
        ({"threshold": 0.25}, ["cat dog parrot", "sea whale"]),
        ({"threshold": 0.25, "method": "cliques"}, ["cat dog", "cat parrot", "sea whale"]),
        ({"threshold": 0.25, "method": "network"}, ["sea whale", "cat dog", "cat parrot"]),
        ({"threshold": 0.4, "measure": "dice"}, ["cat dog parrot", "sea whale"]),
        ({"method": "network"}, ["sea whale", "cat dog"]),
        ({"min_documents": 1}, ["cat dog", "parrot sleep", "sea whale"]),
        ({"where": "year=2"}, ["sea whale", "parrot"]),
    ],
)
def test_lemmas_are_clustered_stored_and_written(workspace, tmp_path, options, wanted):
    result = workspace.cluster_terms("pets", name="c", out=tmp_path / "c.txt", **options)
    with skoscope.Workspace(workspace.path) as later:
        stored = stored_clustering(later, "c")
    assert classes(result.classification) == classes(stored) == wanted
    assert stored.network == (options.get("method") == "network")
    assert sorted(stored.terms.to_pylist()) == result.classification.terms.to_pylist()
    assert (tmp_path / "c.txt").read_text().replace("\t", " ").splitlines() == wanted


@pytest.mark.parametrize("source", ["pets", "pets/manual"])
@pytest.mark.parametrize("method", ["cliques", "network"])
def test_a_written_file_reads_back_as_the_same_classes(workspace, tmp_path, source, method):
    for file in tmp_path / "c.txt", tmp_path / "c.csv", tmp_path / "c.parquet":
        made = workspace.cluster_terms(source, method=method, threshold=0.25, out=file)
        read, warnings = read_classification(file)
        assert (classes(read), warnings) == (classes(made.classification), [])


def test_concepts_are_written_as_uris_with_their_labels(workspace, tmp_path):
    result = workspace.cluster_terms("pets/manual", out=tmp_path / "c.csv")
    assert [c.terms for c in result.leading] == [("cat", "dog")]
    assert list(csv.DictReader((tmp_path / "c.csv").read_text().splitlines())) == [
        {"term": EX + name, "class": number, "label": name}
        for name, number in zip(["cat", "dog", "parrot", "whale"], "1123", strict=True)
    ]


def test_a_bilingual_network_pairs_documents_by_id(workspace, tmp_path):
    file = corpus_file(tmp_path, [(text, []) for text in GERMAN])
    file.write_text("\n".join(reversed(file.read_text().splitlines())))
    workspace.add_corpus(file, name="tiere", language="de")
    result = workspace.cluster_terms("pets", paired_with="tiere", method="network", threshold=0.9)
    assert result.documents == 4
    assert result.table().to_pydict() == {
        "term1": ["cat@en", "dog@en", "parrot@en"],
        "term2": ["katze@de", "hund@de", "papagei@de"],
        "similarity": [1, 1, 1],
    }


def test_a_clustering_is_listed_replaced_on_request_and_removed(workspace, run):
    assert "cat; dog" in run("cluster", "terms", "pets", "--name", "c").out
    again = "cluster", "terms", "pets", "--name", "c", "--threshold", 0.25
    assert "--replace" in run(*again).err
    assert [c["classes"] for c in run("cluster", "list", "--format", "json").json] == [3]
    assert run(*again, "--replace", "--format", "json").json["links"] == 3
    assert [c.classes for c in workspace.clusterings()] == [2]
    assert run("cluster", "remove", "c").status == 0
    assert stored_clustering(workspace, "c") is None
    assert list((workspace.path / "clusterings").iterdir()) == []


def test_a_damaged_clustering_is_named(workspace):
    workspace.cluster_terms("pets", name="c")
    next((workspace.path / "clusterings").iterdir()).write_bytes(b"PAR1")
    with pytest.raises(WorkspaceError, match='"c" is missing or damaged'):
        stored_clustering(workspace, "c")


def test_a_network_without_links_warns(workspace, run):
    outcome = run(
        *("cluster", "terms", "pets/manual", "--method", "network", "--threshold", 1),
        *("--name", "n", "--out", "n.csv"),
    )
    assert outcome.status == 0
    assert "Lower the threshold" in outcome.err
    assert classes(stored_clustering(workspace, "n")) == []


def test_a_sweep_gives_its_table_and_plot(workspace, run, tmp_path):
    sweep = "cluster", "sweep", "pets", "--start", 0.2, "--step", 0.3
    rows = run(*sweep, "--out", "s.svg", "--format", "json").json["intervals"]
    assert [(r["low"], r["high"], r["similarities"]) for r in rows] == [
        (0.2, 0.5, 1),
        (0.5, 0.8, 1),
        (0.8, 1, 0),
    ]
    assert [r["distance"] for r in rows] == pytest.approx([(1 / 3 + 1 / 3 + 2 / 3) / 5, 1 / 5, 0])
    assert len(ElementTree.parse(tmp_path / "s.svg").findall(".//{*}circle")) == 6
    printed = run(*sweep, "--out", "s.csv", "--format", "csv").out
    assert len(printed.splitlines()) == len((tmp_path / "s.csv").read_text().splitlines()) == 4
    assert "Rank correlation" in run(*sweep).out
    assert len(workspace.sweep_thresholds("pets").intervals) == 13


def test_mistakes_get_their_cause(workspace, run):
    for arguments, cause in {
        "terms pets --threshold 0": "above 0",
        "terms pets --threshold nan": "above 0",
        "terms pets --measure lin": "tanimoto, cosine or dice",
        "terms pets --method ward": "single-link, cliques or network",
        "terms pets --min-documents 9": "No term occurs in 9 documents",
        "terms pets --out c.doc": "must end in",
        "terms pets --name a/b": "cannot be a name",
        "terms pets --paired-with pets": "both read in",
        "terms pets/manual --paired-with pets": "links words",
        "terms cars": "No corpus",
        "sweep pets --step 0": "1 to 200 intervals",
        "sweep pets --start 0.9 --stop 0.5": "1 to 200 intervals",
        "remove c": "No clustering",
    }.items():
        outcome = run("cluster", *arguments.split())
        assert (outcome.status, cause in outcome.err) == (2, True), arguments
