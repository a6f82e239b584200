import json

import pytest

from skoscope.errors import InputError
from skoscope.service.corpora.annotations import find_set, read_set
from tests.service.corpora.samples import stored
from tests.support import ANIMALS, EX, corpus_file, turtle_file, turtle_of

DOCUMENTS = [
    ('=1+1, a "dog";\n\ta dog and a cat', ["dog", "hound", "unicorn"], {"text": "x", "=n": "-1"}),
    ("Nothing", [], {"title": "Größe", "language": "de", "count": "2"}),
    ("", ["whale"]),
    ('"A parrot"', ["parrot"]),
]


@pytest.fixture
def added(workspace, tmp_path):
    workspace.add_corpus(corpus_file(tmp_path, DOCUMENTS), name="c", language="en")


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet", "out"])
def test_a_corpus_loads_again_as_the_same_documents(workspace, added, tmp_path, name):
    assert workspace.export_corpus("c", tmp_path / name).documents == 4
    workspace.add_corpus(tmp_path / name)
    assert stored(workspace, "out") == stored(workspace, "c")
    assert workspace.add_corpus(tmp_path / name, name="c").name == "c"


@pytest.mark.parametrize(("name", "year"), [("out.jsonl", "1999"), ("out.parquet", 1999)])
def test_metadata_is_text_in_annifs_formats(workspace, write, tmp_path, name, year):
    workspace.add_corpus(write("c.jsonl", '{"metadata": {"year": 1999}}'))
    workspace.export_corpus("c", tmp_path / name)
    workspace.add_corpus(tmp_path / name)
    assert stored(workspace, "out") == [("1", "", [], {"year": year})]


def test_tsv_keeps_words_and_subjects_and_says_what_it_loses(workspace, added, tmp_path):
    assert "no place for ids" in workspace.export_corpus("c", tmp_path / "out.tsv").warnings[0]
    assert (tmp_path / "out.tsv").read_text().startswith("'=1+1")
    workspace.add_corpus(tmp_path / "out.tsv")
    again = [(text.split(), subjects) for _, text, subjects, _ in stored(workspace, "out")]
    assert again == [(text.split(), subjects) for text, subjects, *_ in DOCUMENTS]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet", "out"])
def test_a_set_loads_again_the_same(workspace, added, tmp_path, name):
    workspace.index("c")
    workspace.export_annotations("c/auto", tmp_path / name)
    assert workspace.add_annotations(tmp_path / name, name="c/again").documents == 4
    first, again = (
        read_set(workspace, workspace.revision(), find_set(workspace, name))
        for name in ("c/auto", "c/again")
    )
    assert first.concepts.offsets.tolist() == again.concepts.offsets.tolist() == [0, 2, 2, 2, 3]
    assert first.concepts.values.tolist() == again.concepts.values.tolist()
    assert first.scores.tolist() == again.scores.tolist()
    assert again.occurrences.tolist() == ([1, 1, 1] if name == "out" else [2, 1, 1])


def test_a_folder_is_never_overwritten_or_left(workspace, write, tmp_path):
    workspace.add_corpus(write("c.csv", "id,text,subjects\n../up,A dog,dog\n"))
    with pytest.raises(InputError, match="new or empty folder"):
        workspace.export_corpus("c", write("full/kept.txt", "").parent)
    with pytest.raises(InputError, match="cannot name a file"):
        workspace.export_annotations("c/manual", tmp_path / "out")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["c.csv", "full"]


def test_the_commands(run, write, tmp_path):
    run("load", turtle_file(tmp_path, turtle_of(ANIMALS)))
    path = write("c.csv", "nr,a,b,about\n7,A dog,barks,dog\n")
    options = "--text-column a --text-column b --id-column nr --subjects-column about --format json"
    assert run("corpus", "add", path, *options.split()).json["annotations"] == 1
    assert run("corpus", "export", "c", "--out", "out.jsonl").status == 0
    assert json.loads((tmp_path / "out.jsonl").read_text()) == {
        "document_id": "7",
        "text": "A dog\n\nbarks",
        "metadata": {},
        "subjects": [{"uri": f"{EX}dog"}],
    }
    assert run("annotations", "export", "c/manual", "--out", "out.csv").status == 0
    assert (tmp_path / "out.csv").read_text().splitlines()[1] == f'"7","{EX}dog","dog",1,1'
