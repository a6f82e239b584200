import csv
import io
import math

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from skoscope import Workspace
from skoscope.errors import InputError, NotFoundError
from tests.support import ANIMALS, EX, corpus_file, turtle_file, turtle_of, workspace_of

TURTLE = turtle_of(ANIMALS) + ':whale skos:altLabel "Fin"@en . :parrot skos:altLabel "fin"@en .'


@pytest.fixture(scope="module")
def animals():
    with workspace_of(TURTLE) as workspace:
        yield workspace


@pytest.fixture
def cli(run, tmp_path):
    run("load", turtle_file(tmp_path, TURTLE))
    return run


@pytest.mark.parametrize(
    ("measure", "normalised", "raw"),
    [
        ("exact", 0, 0),
        ("path", 1 / 3, 2),
        ("leacock-chodorow", math.log(2) / math.log(6), math.log(2)),
        ("wu-palmer", 1 / 2, 1 / 2),
        ("resnik", 1 / 3, math.log(2)),
        ("lin", 1 / 3, 1 / 3),
        ("jiang-conrath", 1 / 3, math.log(16)),
    ],
)
def test_dog_and_whale_give_the_worked_values(animals, measure, normalised, raw):
    scores = [
        animals.similarity("dog", "whale", measure=measure, raw=r).score for r in (False, True)
    ]
    assert scores == pytest.approx([normalised, raw])
    assert animals.scorer(measure=measure)("dog", "whale") == scores[0]


def test_an_explanation_gives_the_subsumer_and_both_paths(cli):
    result = cli("similarity", "dog", "bird", "--format", "json").json
    paths = result["explanation"]["first_path"], result["explanation"]["second_path"]
    assert [[concept["label"] for concept in path] for path in paths] == [
        ["dog", "mammal", "animal"],
        ["bird", "animal"],
    ]
    assert "dog → mammal → animal" in cli("similarity", "dog", "bird").out


def test_the_inverse_of_no_distance_is_null(cli):
    result = cli(
        "similarity", "dog", "dog", "--measure", "jiang-conrath", "--raw", "--format", "json"
    )
    assert (result.json["score"], result.json["inverse"]) == (0, None)


def test_a_virtual_root_is_never_a_result():
    with workspace_of(turtle_of({"a": [], "b": []})) as workspace:
        result = workspace.similarity("a", "b", explain=True)
        assert (result.score, result.subsumer) == (0, None)
        assert workspace.least_common_subsumers("a", "b") == ()
        assert [concept.label for concept in workspace.nearest("a", measure="path")] == ["b"]


def test_a_concept_with_nothing_in_common_is_not_among_the_nearest(run, tmp_path):
    run("load", turtle_file(tmp_path, turtle_of({"a": [], "b": ["a"], "c": []})))
    assert [each["label"] for each in run("nearest", "b", "--format", "json").json] == ["a"]
    assert run("nearest", "c").out == "No other concept has a similarity above 0.\n"


def test_words_take_their_closest_senses(animals):
    assert animals.similarity("FIN", "bird", words=True).first.label == "parrot"
    assert animals.similarity("fin", "mammal", words=True, measure="path", raw=True).score == 1


def test_counts_and_annotation_sets_give_the_same_ic(tmp_path):
    with workspace_of(TURTLE) as workspace:
        workspace.add_corpus(corpus_file(tmp_path, [("", ["dog", "cat"]), ("", ["dog", "parrot"])]))
        (tmp_path / "counts.csv").write_text("concept;count\ndog;2\ncat;1\nparrot;1\n")
        for ic in ("documents/manual", tmp_path / "counts.csv", {"dog": 2, "cat": 1, "parrot": 1}):
            options = {"measure": "resnik", "raw": True, "ic": ic}
            assert workspace.similarity("dog", "whale", **options).score == pytest.approx(
                math.log(12 / 7)
            )
            unsmoothed = workspace.similarity("dog", "cat", smoothing=0, total=30, **options)
            assert unsmoothed.score == pytest.approx(math.log(10))
            with pytest.raises(InputError, match='"whale" never occurs'):
                workspace.similarity("dog", "whale", smoothing=0, **options)


def test_many_pairs_come_from_names_columns_or_numbers(animals):
    first, second = ["dog", EX + "cat"], ["whale", ":cat"]
    for convert in (
        list,
        np.array,
        pa.array,
        lambda n: pa.chunked_array([n]),
        animals.concept_numbers,
    ):
        assert animals.similarities(convert(first), convert(second)) == pytest.approx([1 / 3, 1])


def test_sets_are_compared_by_their_best_matches(animals, cli):
    result = animals.set_similarity(["dog", "whale", "dog"], ["whale"])
    assert result.score == pytest.approx(((1 / 3 + 1) / 2 + 1) / 2)
    assert [match.partner.label for match in result.first] == ["whale", "whale"]
    assert (
        cli("similarity", "--sets", "dog; whale", "whale", "--format", "json").json["score"]
        == result.score
    )


@pytest.mark.parametrize(
    ("ask", "error", "remedy"),
    [
        (lambda w: w.similarity("dog", "dgo"), NotFoundError, "nearest"),
        (lambda w: w.similarity("dog", "cat", measure="cosine"), InputError, "wu-palmer"),
        (lambda w: w.similarity("dog", "cat", ic="books/auto"), NotFoundError, "intrinsic"),
        (lambda w: w.similarity("dog", "cat", ic={"dog": 1}), InputError, "larger corpus"),
        (lambda w: w.similarity("dog", "cat", smoothing=0), InputError, "`ic`"),
        (lambda w: w.set_similarity([], ["dog"]), InputError, "at least one"),
        (lambda w: w.similarities(["dog"], []), InputError, "one length"),
        (lambda w: w.similarities(np.array([8]), np.array([0])), InputError, "0 to 7"),
    ],
)
def test_an_error_names_the_remedy(animals, ask, error, remedy):
    with pytest.raises(error, match=remedy):
        ask(animals)


def test_a_bad_row_is_reported_by_its_line_and_keeps_its_place(cli, tmp_path):
    (tmp_path / "pairs.csv").write_text("first,second\ndog,whale\n=dog,cat\ndog\ncat,cat\n")
    outcome = cli("similarity", "--pairs", "pairs.csv", "--format", "json")
    assert [row["score"] for row in outcome.json] == [pytest.approx(1 / 3), None, None, 1]
    assert outcome.json[0]["subsumer"]["label"] == "mammal"
    assert [line[:16] for line in outcome.err.splitlines()] == [
        "warning: line 3:",
        "warning: line 4:",
    ]
    cli("similarity", "--pairs", "pairs.csv", "--out", "scores.csv")
    assert '"\'=dog"' in (tmp_path / "scores.csv").read_text()


def test_a_matrix_streams_wide_or_long(cli, animals, tmp_path):
    header, *rows = csv.reader(io.StringIO(cli("matrix", "--format", "csv").out))
    assert header[1:] == [row[0] for row in rows] == [EX + name for name in sorted(ANIMALS)]
    np.testing.assert_allclose(np.array(rows)[:, 1:].astype(float), animals.similarity_matrix())
    (tmp_path / "rows.txt").write_text("dog\n\nwhale\n")
    cli("matrix", "rows.txt", "--threshold", "0.5", "--out", "close.parquet")
    assert pq.read_table(tmp_path / "close.parquet")["second"].to_pylist() == [
        EX + "dog",
        EX + "whale",
    ]


def test_nearest_by_a_distance_starts_with_the_smallest(cli):
    found = cli(
        "nearest", "whale", "--measure", "path", "--raw", "--limit", "2", "--format", "json"
    )
    assert [(row["label"], row["score"]) for row in found.json] == [("mammal", 1), ("animal", 2)]


def test_an_open_workspace_sees_another_process_s_release(tmp_path):
    with Workspace(tmp_path / "w") as reader, Workspace(tmp_path / "w") as writer:
        for parents, distance in ((ANIMALS, 2), (ANIMALS | {"cat": ["dog"]}, 1)):
            writer.load(turtle_file(tmp_path, turtle_of(parents)))
            assert reader.similarity("dog", "cat", measure="path", raw=True).score == distance
