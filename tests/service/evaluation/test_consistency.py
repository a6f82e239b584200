"""Folders of subject files, and the agreement among those who wrote them."""

import shutil

import pytest

from skoscope.errors import InputError
from tests.service_thread import serving
from tests.support import ANIMALS, EX, corpus_file, turtle_of, workspace_of

FOLDERS = {
    "first": {"d0.key": "dog\ncat\n", "d1.key": "\ufeffWhale\t2\r\n\r\n"},
    "second": {
        "d0.tsv": f"uri\tlabel\n<{EX}dog>\tdog\n{EX}pet\tpet\n<{EX}bird>\n",
        "d1.tsv": f"<{EX}whale>\twhale\n",
        "d1.txt": "The text itself",
        "d2.tsv": f"<{EX}parrot>\tparrot\n",
    },
}


@pytest.fixture
def workspace(tmp_path):
    documents = [("a dog", []), ("nothing", []), ("a parrot is a bird", [])]
    with workspace_of(turtle_of(ANIMALS)) as workspace:
        workspace.add_corpus(corpus_file(tmp_path, documents), name="c", language="en")
        for name, files in FOLDERS.items():
            (tmp_path / name).mkdir()
            for file, text in files.items():
                (tmp_path / name / file).write_bytes(text.encode())
            assert not workspace.add_annotations(tmp_path / name, name=f"c/{name}").unknown
        workspace.index("c")
        yield workspace


def test_each_pair_is_compared_on_the_documents_that_both_have_indexed(workspace):
    result = workspace.evaluate_agreement("c", measure="exact")
    pairs = {(p.first, p.second): (p.documents, p.rolling, p.hooper) for p in result.pairs}
    assert pairs == {
        ("auto", "first"): pytest.approx((2, 1 / 3, 1 / 4)),
        ("auto", "second"): pytest.approx((3, (1 / 2 + 2 / 3) / 3, (1 / 3 + 1 / 2) / 3)),
        ("first", "second"): pytest.approx((2, (2 / 5 + 1) / 2, (1 / 4 + 1) / 2)),
    }
    assert [p.semantic for p in result.pairs] == pytest.approx([p.rolling for p in result.pairs])
    machine, first, _ = result.indexers
    assert (machine.machine, first.machine) == (True, False)
    assert first.rolling == pytest.approx((1 / 3 + 7 / 10) / 2)
    assert first.rolling_with_people == result.among_people == pytest.approx(7 / 10)
    assert result.summary[1] == "The machine (auto) agrees with the people on 37%."


def test_one_corrected_document_does_not_outweigh_the_others(workspace):
    workspace.correct("c", "d2", add=["whale"])
    result = workspace.evaluate_agreement("c", ["auto", "second", "corrected"])
    assert result.indexers[0].rolling_with_people == pytest.approx((1 / 2 + 0 + 2 / 3 + 0) / 4)
    assert result.summary[0].endswith("in 1 document.")


def test_top_cuts_only_the_machine_and_similar_concepts_earn_credit(workspace):
    result = workspace.evaluate_agreement("c", top=1)
    assert [each.concepts_per_document for each in result.indexers] == pytest.approx(
        [2 / 3, 3 / 2, 5 / 3]
    )
    assert result.pairs[2].semantic > result.pairs[2].rolling


def test_a_person_is_not_scored_on_documents_without_a_file(workspace):
    result = workspace.evaluate("c/first", reference="second", measure="exact")
    assert (result.documents, result.not_covered, result.recall) == (2, 1, 2 / 4)


def test_a_zipped_folder_and_annifs_results_under_tsv_are_read(workspace, tmp_path):
    (tmp_path / "tool").mkdir()
    (tmp_path / "tool" / "d0.tsv").write_text(f"<{EX}cat>\tcat\t0.2\n<{EX}dog>\tdog\t0.9\n")
    assert workspace.add_annotations(tmp_path / "tool" / "d0.tsv", name="c/one").annotations == 2
    (tmp_path / "tool" / "d2.tsv").write_text("")
    workspace.add_annotations(
        shutil.make_archive(tmp_path / "t", "zip", tmp_path, "tool"), name="c/t"
    )
    result = workspace.evaluate_agreement("c", ["t", "first"], top=1)
    assert (result.indexers[0].machine, result.pairs[0].rolling) == (True, pytest.approx(2 / 3))


def test_the_http_route_has_the_pairs_and_the_means(workspace):
    with serving(workspace.path) as service:
        query = {"indexer": ["first", "second"]}
        answer = service.api.get("/corpora/c/agreement", params=query).json()
    assert [pair["rolling"] for pair in answer["pairs"]] == pytest.approx([7 / 10])
    assert [each["name"] for each in answer["indexers"]] == ["first", "second"]


def test_one_indexer_is_too_few(workspace):
    with pytest.raises(InputError, match="only c/first"):
        workspace.evaluate_agreement("c", ["first", "c/first"])
