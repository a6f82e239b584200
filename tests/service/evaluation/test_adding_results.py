import json

import pytest

from skoscope.errors import SkoscopeError
from skoscope.service.corpora.annotations import find_set, read_batches
from tests.service.evaluation.indexings import indexed, results_file
from tests.support import EX, corpus_file

RECORDS = [
    {"document_id": "d1", "results": [{"uri": EX + "whale", "score": 0.5}]},
    {"document_id": "d0", "results": [{"label": "cat", "score": 0.25}, {"uri": EX + "dog"}]},
]
FORMS = {
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "batch.json": json.dumps(RECORDS),
    "in-order.jsonl": "\n".join(json.dumps({"results": r["results"]}) for r in RECORDS[::-1]),
    "headed.csv": "Score,Concept,Document\n0.25,cat,d0\n0.5,whale,d1\n1,dog,d0\n0.1,dog,d0\n",
    "german.csv": "document;concept;score\nd0;cat;0,25\nd1;whale;0,5\nd0;dog;1\n",
    "bare.tsv": f"d0\t<{EX}cat>\t.25\nd0\t<{EX}dog>\t1\nd1\t<{EX}whale>\t.5\n",
}
EXPECTED = [[("dog", 1), ("cat", 0.25)], [("whale", 0.5)]]


@pytest.fixture(scope="module")
def workspace():
    with indexed([["dog"], ["cat"]], kept=[["bird"], []]) as workspace:
        yield workspace


def stored(workspace, name):
    revision, documents = workspace.revision(), []
    for batch in read_batches(workspace, revision, find_set(workspace, name)):
        scores = iter(batch.scores.tolist())
        for row in range(len(batch)):
            documents.append(
                [(revision.concept(c).label, next(scores)) for c in batch.concepts[row]]
            )
    return documents


def add(workspace, path, text, name="c/new"):
    path.write_text(text)
    return workspace.add_annotations(path, name=name, replace=True)


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_set(workspace, tmp_path, name):
    add(workspace, tmp_path / name, FORMS[name])
    assert stored(workspace, "c/new") == EXPECTED


def test_a_folder_that_annif_indexed(workspace, tmp_path):
    (tmp_path / "d0.annif").write_text(f"<{EX}dog>\tdog\t1.0000\n<{EX}cat>\tcat\t59.1\t0.2500\n")
    (tmp_path / "d1.annif").write_text(f"<{EX}whale>\twhale\t0.5000\n")
    workspace.add_annotations(tmp_path, name="c/folder")
    assert stored(workspace, "c/folder") == EXPECTED


def test_what_is_unknown_or_missing_is_reported(workspace, tmp_path):
    added = add(workspace, tmp_path / "a.csv", "d0,unicorn\nd0,whale\nd0,cat\nd7,dog\n")
    assert (added.documents, added.unknown, added.unknown_ids) == (1, ("unicorn",), ("d7",))
    assert "in the order given" in added.warnings[0]
    assert "no result for 1 document of the corpus: d1" in added.warnings[-1]
    assert stored(workspace, "c/new") == [[("whale", 1), ("cat", 1)], []]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", "", "has no concept"),
        ("a.jsonl", '{"document_id": "d0", "results": "dog"}', "line 1"),
        ("a.jsonl", '{"document_id": "d0", "results": [{"uri": 1}]}', "line 1"),
        ("a.jsonl", '{"results": ["dog"]}', "1 result without an id"),
        ("a.json", "{}\n{}", "name it .jsonl"),
        ("a.json", "7", "document 1"),
        ("a.csv", "x,dog\n", "right corpus"),
        ("a.csv", "d0,unicorn\n", "right thesaurus"),
        ("a.csv", "d0,dog,1\nd1,cat,nan\n", 'line 2: "nan" is not a score'),
        ("a.csv", "d0,dog,1\nd1,cat,\n", "only some rows"),
        ("a.csv", "document,thing\nd0,dog\n", "no concept column"),
        ("a.pdf", "", "not named like"),
    ],
)
def test_a_bad_file_is_refused_and_the_set_stays(workspace, tmp_path, name, text, message):
    with pytest.raises(SkoscopeError, match=message):
        add(workspace, tmp_path / name, text, "c/kept")
    assert [len(document) for document in stored(workspace, "c/kept")] == [1, 0]


def test_nothing_is_overwritten_unasked_and_manual_never(workspace, tmp_path):
    file = results_file(tmp_path, [["whale"]])
    with pytest.raises(SkoscopeError, match="`replace`"):
        workspace.add_annotations(file, name="c/kept")
    with pytest.raises(SkoscopeError, match="Nothing overwrites"):
        workspace.add_annotations(file, name="c/manual", replace=True)
    with pytest.raises(SkoscopeError, match="corpus remove"):
        workspace.remove_annotations("c/manual")
    with pytest.raises(SkoscopeError, match="CORPUS/SET"):
        workspace.remove_annotations("c")
    assert stored(workspace, "c/manual") == [[("dog", 1)], [("cat", 1)]]


def test_shared_ids_take_turns_across_the_corpus_batches(workspace, tmp_path):
    corpus = corpus_file(tmp_path, [("long " * 300_000, ["dog"])])
    workspace.add_corpus(corpus, corpus, name="twice")
    files = [results_file(tmp_path, [[name]], f"{name}.jsonl") for name in ("whale", "cat")]
    workspace.add_annotations(*files, name="twice/a")
    assert [document[0][0] for document in stored(workspace, "twice/a")] == ["whale", "cat"]
    rows = workspace.alignment("twice/a")
    assert [row.label for row in rows] == ["whale", "dog", "cat", "dog"]
