"""History, undo and releases."""

import pytest

import skoscope
from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.model import edits
from tests.support import ANIMALS, EX, corpus_file, turtle_file, turtle_of, workspace_of


def told(revised):
    return [change.describe() for change in revised.changes]


def test_history_says_who_why_before_and_after(ws):
    ws.edit(edits.Move("whale", "pet"), reason="A big pond", author="keeper")
    latest, first = ws.history()
    assert (latest.revision, latest.author, latest.reason) == (2, "keeper", "A big pond")
    assert told(latest) == ["whale, parent: mammal → pet"]
    assert first.summary == "34 statements added (8 concepts)"


def test_a_large_load_is_summarised_but_shows_one_concepts_part():
    with workspace_of(turtle_of({f"c{n}": [] for n in range(1100)})) as ws:
        assert ws.history()[0].changes == ()
        assert told(ws.history("c7")[0]) == [
            "c7, preferred label (en): none → c7",
            "c7, type: none → Concept",
        ]


def test_a_concepts_history_leaves_others_out_and_outlasts_it(ws):
    ws.edit(edits.AddLabel("dog", "hound"), edits.AddLabel("cat", "puss"))
    ws.edit(edits.Delete("whale"))
    ws.edit(edits.Merge("parrot", "bird"))
    assert [r.revision for r in ws.history("hound")] == [2, 1]
    assert told(ws.history("dog", limit=1)[0]) == ["dog, alternative label (en): none → hound"]
    assert [r.revision for r in ws.history(EX + "whale")] == [3, 1]
    assert "parrot, replacement: none → bird" in told(ws.history(":parrot")[0])
    with pytest.raises(NotFoundError):
        ws.history("unicorn")


def test_skos_xl_labels_read_as_labels():
    turtle = """@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
    :a a skos:Concept ; xl:prefLabel :l . :l a xl:Label ; xl:literalForm "old"@en ."""
    with workspace_of(turtle) as ws:
        ws.edit(edits.Rename(":a", "new"))
        expected = [
            "new, alternative label (en): none → old",
            "new, preferred label (en): old → new",
        ]
        assert told(ws.history()[0]) == told(ws.history("new")[0]) == expected


@pytest.mark.parametrize("order", [(4, 3, 2), (2, 4, 3)])
def test_undoing_all_in_any_order_gives_the_first_export(ws, exported, order):
    first = exported(ws)
    ws.edit(edits.Rename("dog", "hound"))
    ws.edit(edits.Move("whale", "pet"))
    ws.edit(edits.Merge("parrot", "bird"))
    assert sum("2001-02-03" in line for line in exported(ws)) < len(ANIMALS)
    for number in order:
        ws.undo(number)
    assert exported(ws) == first


def test_a_bare_undo_reverts_the_latest_even_if_that_is_an_undo(ws, exported):
    ws.edit(edits.Rename("dog", "hound"))
    assert ws.undo().undone == 2
    assert exported(ws) == exported(ws, 1)
    with pytest.raises(ConflictError, match="already"):
        ws.undo(2)
    assert "itself an undo" in ws.undo().warnings[0]
    assert exported(ws) == exported(ws, 2)
    with pytest.raises(InputError, match="nothing to go back to"):
        ws.undo(1)


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        (edits.Rename("dog", "hound"), edits.Rename("hound", "cur"), "hound → cur"),
        (edits.Create("fish"), edits.Move("whale", "fish"), "First undo revision 3"),
        (edits.Move("whale", "pet"), edits.Move("whale", "bird"), "pet → bird"),
        (edits.RemoveParent("parrot", "bird"), edits.Delete("bird"), "build on it"),
        (edits.RemoveParent("whale", "mammal"), edits.AddParent("mammal", "whale"), "cycle"),
        (
            edits.RemoveParent("whale", "mammal"),
            edits.AddRelated("mammal", "whale"),
            "and related to it",
        ),
    ],
)
def test_a_conflict_is_explained_and_nothing_is_saved(ws, first, second, reason):
    ws.edit(first)
    ws.edit(second)
    with pytest.raises(ConflictError, match=reason):
        ws.undo(2)
    assert ws.entry().number == 3


def test_a_released_concept_is_not_undone_away(ws):
    ws.edit(edits.Create("fish"))
    ws.release("v1")
    with pytest.raises(ConflictError, match='release "v1"'):
        ws.undo()


def test_annotations_follow_a_merge_and_its_undo(ws, tmp_path):
    from skoscope.service.corpora.annotations import find_set, read_set

    def subjects():
        revision = ws.revision()
        nodes = read_set(ws, revision, find_set(ws, "docs/manual")).concepts.values
        return [revision.concept(int(node)).label for node in nodes]

    ws.add_corpus(corpus_file(tmp_path, [("Polly", ["parrot"])]), name="docs")
    ws.edit(edits.Merge("parrot", "bird"))
    assert subjects() == ["bird"]
    ws.undo()
    assert subjects() == ["parrot"]


def test_a_load_that_was_undone_can_be_loaded_again(ws, tmp_path, exported):
    second = turtle_file(tmp_path, turtle_of(ANIMALS | {"fish": ["animal"]}), "second.ttl")
    ws.load(second, name="animals")
    ws.undo()
    assert exported(ws) == exported(ws, 1)
    ws.load(second, name="animals")
    assert exported(ws) == exported(ws, 2)


def test_a_release_stands_for_its_revision(ws, exported):
    ws.edit(edits.Create("fish"))
    assert ws.public_revision().entry.number == 1
    ws.release("2.0")
    ws.release("v1", revision=1)
    ws.edit(edits.Create("frog"))
    assert [(r.name, r.revision) for r in ws.releases()] == [("2.0", 2), ("v1", 1)]
    assert ws.public_revision().entry.number == 2
    assert exported(ws, "v1") == exported(ws, 1) != exported(ws)
    with pytest.raises(ConflictError, match="never changes"):
        ws.release("v1")
    with pytest.raises(NotFoundError, match=r"2\.0 and v1"):
        exported(ws, "v3")


@pytest.mark.parametrize("name", ["", "2024", "a@b", "a/b", " a", "a\x1bb", "x" * 101])
def test_a_name_that_could_be_misread_is_refused(ws, name):
    with pytest.raises(InputError, match="cannot name a release"):
        ws.release(name)


def test_the_commands(run, animals):
    run("load", animals)
    assert run("release", "v1", "--format", "json").json["revision"] == 1
    with skoscope.Workspace("skoscope-workspace") as ws:
        ws.edit(edits.Create("fish", ("animal",)))
    assert "fish, parent: none → animal" in run("history").out
    assert ",fish,parent,,animal" in run("history", "fish", "--format", "csv").out
    assert [
        c["label"] for c in run("diff", "animals@v1", "animals", "--format", "json").json["added"]
    ] == ["fish"]
    assert run("compare", "@v1", "animals").status == 0
    assert (
        run("export", "--out", "a.ttl", "--revision", "v1", "--format", "json").json["revision"]
        == 1
    )
    assert "fish, parent: animal → none" in run("undo", "--reason", "Too wet").out
    assert run("history", "--format", "json").json[0]["reason"] == "Undo revision 2: Too wet"
    assert [r["name"] for r in run("release", "--format", "json").json] == ["v1"]
    assert "NEO4J_URI" in run("sync").err
