"""`diff` on notes, links, notations and groups, and the subjects that these put in doubt."""

import csv
import io

import pytest

import skoscope
from tests.support import EX, corpus_file, turtle_file, turtle_of

TREE = {"top": [], "a": ["top"], "b": ["top"], "c": ["b"], "d": ["c"]}


@pytest.fixture
def diff(tmp_path):
    def between(old, new, tree=TREE):
        first = turtle_file(tmp_path, turtle_of(TREE) + old, "old.ttl")
        second = turtle_file(tmp_path, turtle_of(tree) + new, "new.ttl")
        corpus = corpus_file(tmp_path, [("Text.", [name]) for name in TREE])
        with skoscope.Workspace() as workspace:
            return workspace.diff(first, second, corpus=corpus, report=tmp_path / "report.html")

    return between


def said(rows):
    return {row.label: ([*map(str, row.before)], [*map(str, row.after)]) for row in rows}


def doubts(result):
    return {row.label: (row.reasons, [c.label for c in row.consider]) for row in result.to_review}


def test_each_kind_of_detail_is_listed(diff, tmp_path):
    result = diff(
        ':a skos:scopeNote "Old"@en ; skos:notation "1" ; skos:related :d ; '
        'skos:closeMatch <urn:x> . :b skos:definition "Two\\n lines" .',
        ':a skos:scopeNote "<b>New"@en ; skos:notation "2" ; skos:related :b ; '
        'skos:exactMatch <urn:x> . :b skos:definition "Two lines" .',
        {name: above for name, above in TREE.items() if name != "d"},
    )
    assert said(result.notes) == {"a": (["Old (scope note, en)"], ["<b>New (scope note, en)"])}
    assert said(result.related) == {"a": (["d"], ["b"]), "b": ([], ["a"])}
    assert said(result.mappings) == {"a": (["urn:x (close match)"], ["urn:x (exact match)"])}
    assert said(result.notations) == {"a": (["1"], ["2"])}
    assert result.notes[0].heading == "2 a"
    rows = {row["change"]: row for row in result.changes().to_pylist() if row["label"] == "a"}
    assert (rows["related"]["before_uris"], rows["notes"]["notations"]) == (EX + "d", "2")
    assert "&lt;b&gt;New" in (tmp_path / "report.html").read_text()


def test_groups_are_added_removed_renamed_refilled_and_reordered(diff):
    result = diff(
        ':g a skos:Collection ; skos:prefLabel "G"@en ; skos:member :a, :b . '
        ':gone a skos:Collection ; skos:prefLabel "Gone"@en . :same skos:member :a . '
        ':o skos:prefLabel "O"@en ; skos:memberList (:a :b) .',
        ':g a skos:Collection ; skos:prefLabel "H"@en ; skos:member :a, :c . '
        ':new skos:prefLabel "New"@en ; skos:member :d . :same skos:member :a . '
        ':o skos:prefLabel "O"@en ; skos:memberList (:b :a) .',
    )
    assert said(result.groups) == {
        "Gone": ([], []),
        "H": (["G (name, en)", "b"], ["H (name, en)", "c"]),
        "New": ([], ["d"]),
        "O": (["a, b (order)"], ["b, a (order)"]),
    }
    assert [group.change for group in result.groups] == ["removed", "changed", "added", "changed"]


def test_documents_are_flagged_for_each_reason(diff):
    result = diff(
        ':a skos:scopeNote "All"@en . :c skos:altLabel "sea"@en .',
        ':a skos:scopeNote "Some"@en . :d skos:altLabel "Sea"@en .',
        TREE | {"e": ["b"]},
    )
    assert doubts(result) == {
        "a": (("scope note",), []),
        "b": (("narrower concepts",), ["e"]),
        "c": (("entry terms",), ["d"]),
    }
    assert [row.document_id for row in result.to_review] == ["d1", "d2", "d3"]
    assert (result.impact[0].to_review, result.affected) == (3, [])
    rows = result.reassignments().to_pylist()
    assert [(row["change"], row["new_uri"]) for row in rows] == [("review", EX + n) for n in "abc"]


def test_what_narrows_nothing_flags_nothing(diff):
    result = diff(
        ':a skos:scopeNote "All"@en . :c skos:altLabel "sea"@en .',
        ':a skos:scopeNote "All"@en, "Alle"@de ; skos:example "x" . :c skos:hiddenLabel "Sea"@en .',
        TREE | {"d": ["b"]},
    )
    assert all((result.notes, result.relabelled, result.moved))
    assert result.to_review == []


def test_the_command_shows_them_in_every_format(run, tmp_path):
    files = [
        turtle_file(
            tmp_path, turtle_of(TREE) + f':a skos:notation "7" ; skos:scopeNote "{note}" .', name
        )
        for note, name in (("Old rule", "old.ttl"), ("=New rule", "new.ttl"))
    ]
    table = run("diff", *files, "--corpus", corpus_file(tmp_path, [("Text.", ["a"])])).out
    assert all(text in table for text in ("7 a", "Old rule", "its scope note changed"))
    assert run("diff", *files, "--format", "json").json["notes"][0]["notations"] == ["7"]
    (row,) = csv.DictReader(io.StringIO(run("diff", *files, "--format", "csv").out))
    assert row["after"] == "'=New rule (scope note)"
