"""`diff` on small releases whose changes are known, and on published ones."""

import csv
import io
import tempfile

import pytest

import skoscope
from skoscope.errors import AmbiguousError, InputError, NotFoundError
from tests.support import ANIMALS, EX, corpus_file, turtle_file, turtle_of

LATER = {name: above for name, above in ANIMALS.items() if name not in ("whale", "cat")} | {
    "parrot": ["bird"],
    "feline": ["mammal", "pet"],
}
NOTICES = """
:cat a skos:Concept ; owl:deprecated true ; dct:isReplacedBy :feline .
:dog skos:altLabel "=hound</script><b>"@en .
"""
DOCUMENTS = [("A cat.", ["cat", "dog"]), ("A whale.", ["whale"]), ("A parrot.", ["parrot"])]


@pytest.fixture
def files(tmp_path):
    return (
        turtle_file(tmp_path, turtle_of(ANIMALS), "old.ttl"),
        turtle_file(tmp_path, turtle_of(LATER) + NOTICES, "new.ttl"),
    )


@pytest.fixture
def workspace(files, tmp_path):
    with skoscope.Workspace() as workspace:
        workspace.load(files[0], name="zoo")
        workspace.add_corpus(corpus_file(tmp_path, DOCUMENTS), name="notes")
        workspace.index("notes")
        workspace.load(files[1], name="zoo")
        yield workspace


def labels(concepts):
    return [concept.label for concept in concepts]


def concept_lists(result):
    assert not any(result.details.values())
    return [labels(rows) for name, rows in result.lists.items() if name not in result.details]


def diff_of(folder, name, first, second):
    paths = folder / f"a-{name}", folder / f"b-{name}"
    for path, text in zip(paths, (first, second), strict=True):
        path.write_text(text)
    return skoscope.Workspace().diff(*paths)


def test_two_files_leave_nothing_behind(run, files, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    result = run("diff", *files, "--format", "json").json
    keys = "added", "removed", "deprecated", "moved", "relabelled"
    found = [[concept["label"] for concept in result[key]] for key in keys]
    assert found == [["feline"], ["whale"], ["cat"], ["parrot"], ["dog"]]
    assert result["deprecated"][0]["replacements"] == [{"uri": EX + "feline", "label": "feline"}]
    assert set(tmp_path.iterdir()) == set(files)


def test_revisions_and_files_give_the_same_lists(workspace, files):
    expected = workspace.diff(*files).lists
    for sides in ("zoo@1", "zoo"), ("@1", "@2"), (files[0], "zoo@2"):
        assert workspace.diff(*sides).lists == expected
    same = workspace.diff("zoo", files[1])
    assert (same.similarity, same.deviations, any(same.lists.values())) == (1, [], False)


def test_a_corpus_means_all_its_sets(workspace):
    result = workspace.diff("@1", "@2", corpus="notes")
    assert [tuple(vars(impact).values()) for impact in result.impact] == [
        ("notes/manual", 3, 2, 1, 1, 0),
        ("notes/auto", 3, 2, 2, 1, 0),
    ]
    affected = workspace.diff("@1", "@2", corpus="notes/manual").affected
    assert [(a.document_id, a.change, labels(a.reassign_to), a.basis) for a in affected] == [
        ("d0", "deprecated", ["feline"], "replacement"),
        ("d1", "removed", ["mammal"], "ancestor"),
    ]


def test_mistakes_are_named(workspace, files, tmp_path):
    with pytest.raises(NotFoundError, match="neither a file nor a thesaurus"):
        workspace.diff("zo", "zoo")
    with pytest.raises(NotFoundError, match="no revision 3"):
        workspace.diff("@3", "zoo")
    with pytest.raises(NotFoundError, match="neither a file nor a corpus"):
        workspace.diff("@1", "@2", corpus="note")
    with pytest.raises(InputError, match="have no subjects"):
        workspace.diff("@1", "@2", corpus=corpus_file(tmp_path, [("A cat.", [])]))
    workspace.load(files[0], name="other")
    with pytest.raises(AmbiguousError, match="NAME@1"):
        workspace.diff("@1", "@2")


def test_csv_has_the_changes_or_the_reassignments(run, files, tmp_path):
    def rows(*options):
        outcome = run("diff", *files, *options, "--format", "csv")
        return list(csv.DictReader(io.StringIO(outcome.out)))

    assert [(row["change"], row["before"], row["after"]) for row in rows()] == [
        ("added", "", "mammal; pet"),
        ("removed", "", "mammal"),
        ("deprecated", "", "feline"),
        ("moved", "bird; pet", "bird"),
        ("relabelled", "", "'=hound</script><b> (en, alternative)"),
    ]
    reassigned = rows("--corpus", corpus_file(tmp_path, DOCUMENTS))
    assert [(row["document_id"], row["new_uri"]) for row in reassigned] == [
        ("d0", EX + "feline"),
        ("d1", EX + "mammal"),
    ]
    assert "Subjects to reassign" in run("diff", *files, "--corpus", "documents.jsonl").out


def test_a_heading_that_keeps_its_tree_number_was_only_renamed(tmp_path):
    trees = "Body;A01\n{};A01.1\nToe;A01.1.1\n{}\n"
    first, second = trees.format("Foot", "Tail;A01.2"), trees.format("Feet", "Wing;A01.3")
    result = diff_of(tmp_path, "mtrees.bin", first, second)
    assert concept_lists(result) == [
        ["Wing"],
        ["Tail"],
        [],
        [],
        ["Feet"],
    ]
    assert result.relabelled[0].previous_uri.endswith("/Foot")
    assert labels(result.deviations) == ["Feet"]


def test_a_heading_that_splits_was_not_renamed(tmp_path):
    trees = "Body;A01\n{};A01.1\n{};A01.2\n"
    result = diff_of(
        tmp_path, "mtrees.bin", trees.format("Limb", "Limb"), trees.format("Arm", "Leg")
    )
    assert (labels(result.added), labels(result.removed)) == (["Arm", "Leg"], ["Limb"])


def test_a_row_without_an_id_is_known_by_its_narrower_concepts_or_its_old_label(tmp_path):
    header = "prefLabel,broader,altLabel\n"
    first, second = "Cars,,\nVans,Cars,\nBikes,,\n", "Autos,,\nVans,Autos,\nCycles,,Bikes\n"
    result = diff_of(tmp_path, "terms.csv", header + first, header + second)
    assert concept_lists(result) == [[], [], [], [], ["Autos", "Cycles"]]


def test_a_notation_that_another_uri_reuses_is_no_renaming(tmp_path):
    concept = ':{0} a skos:Concept ; skos:prefLabel "{0}" ; skos:notation "1" .'
    result = skoscope.Workspace().diff(
        *(turtle_file(tmp_path, concept.format(name), f"{name}.ttl") for name in "ab")
    )
    assert (labels(result.removed), labels(result.added)) == (["a"], ["b"])
    assert "use compare" in result.warnings[-1]


def test_the_report_links_changes_to_the_map(workspace, tmp_path, page):
    errors = []
    page.on("pageerror", errors.append)
    workspace.diff("@1", "@2", corpus="notes", report=tmp_path / "diff.html")
    page.goto((tmp_path / "diff.html").as_uri())
    assert "=hound</script><b>" in page.inner_text("#relabelled")
    assert "d1" in page.inner_text("#documents")
    page.click("#moved a:text('parrot')")
    page.wait_for_selector(".details h3:text('parrot')")
    assert not errors


def test_uat_5_has_the_157_additions_of_its_release_notes(data):
    releases = (data / f"thesauri/uat-{number}.rdf.gz" for number in ("4.2.0", "5.0.0"))
    result = skoscope.Workspace().diff(*releases)
    assert (len(result.added), result.second.concepts) == (157, 2276)
    assert result.first.concepts + 157 - len(result.deprecated) == 2276


def test_mesh_2021_renames_headings(data):
    result = skoscope.Workspace().diff(*(data / f"thesauri/mtrees{y}.bin.gz" for y in (2020, 2021)))
    renamed = {row.before[0].text: row.label for row in result.relabelled}
    assert renamed["RNA Replicase"] == "RNA-Dependent RNA Polymerase"
    assert len(result.added) - len(result.removed) == 29_915 - 29_638


def test_mappings_say_which_uri_became_which(tmp_path):
    result = skoscope.Workspace().diff(
        turtle_file(tmp_path, turtle_of({"top": [], "a": ["top"], "b": ["a"]}), "old.ttl"),
        turtle_file(tmp_path, turtle_of({"top": [], "z": ["top"], "b": ["z"]}), "new.ttl"),
        mappings=turtle_file(tmp_path, ":a skos:exactMatch :z .", "mappings.ttl"),
    )
    assert concept_lists(result) == [[], [], [], [], ["z"]]
    assert (result.relabelled[0].previous_uri, result.similarity) == (EX + "a", 1)
