"""What each edit does, and when it is refused."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import skoscope
from skoscope import edits as e
from skoscope.errors import ConflictError, InputError, NotFoundError
from skoscope.service.edits.plan import plan
from tests.support import ANIMALS, EX, corpus_file, turtle_file, turtle_of, workspace_of


@pytest.fixture
def ws():
    with workspace_of(turtle_of(ANIMALS)) as workspace:
        yield workspace


def pairs(ws, table="broader"):
    revision = ws.revision()
    names = revision.captions().to_pylist()
    rows = getattr(revision.thesaurus, table).to_pylist()
    return {(names[row["concept"]], names[row["target"]]) for row in rows}


def parents(ws, label):
    return {parent for child, parent in pairs(ws) if child == label}


def rows(ws, table, name, *columns):
    revision = ws.revision()
    found = getattr(revision.thesaurus, table).to_pylist()
    node = revision.names.find(name)
    return {tuple(row[c] for c in columns) for row in found if row["concept"] == node}


def suggested(ws, text):
    return {result.label for result in ws.suggest(text).results}


def test_a_thesaurus_is_started_and_built_up():
    with skoscope.Workspace() as ws:
        ws.start("pets", "Animal", namespace="https://example.org/pets")
        done = ws.edit(e.Create("Dog", "Animal"), e.Create("Pug", "Dog"), e.AddLabel("Pug", "mops"))
        assert done.revision == 2
        assert [c.uri for c in done.created] == [f"https://example.org/pets/c{n}" for n in (2, 3)]
        assert pairs(ws) == {("Dog", "Animal"), ("Pug", "Dog")}
        assert suggested(ws, "a mops") == {"Pug"}
        with pytest.raises(ConflictError, match="already"):
            ws.start("pets", "Plant")


def test_texts_and_links_are_set_and_removed(ws):
    before = ws.record.statements(ws.entry())
    ws.edit(
        e.AddLabel("dog", "Hund", "de", "preferred"),
        e.SetNote("dog", "Wolves too."),
        e.SetNote("dog", "No wolves."),
        e.AddNotation("dog", "1.2"),
        e.AddRelated("dog", "cat"),
        e.AddMapping("dog", "https://example.com/q144", "closeMatch"),
        e.AddParent("whale", "pet"),
    )
    assert rows(ws, "labels", "1.2", "kind", "text", "tag") == {(0, "dog", "en"), (0, "Hund", "de")}
    assert rows(ws, "notes", "dog", "kind", "text") == {("scopeNote", "No wolves.")}
    assert rows(ws, "mappings", "dog", "relation") == {("closeMatch",)}
    assert pairs(ws, "related") == {("dog", "cat"), ("cat", "dog")}
    assert parents(ws, "whale") == {"mammal", "pet"}
    ws.edit(
        e.RemoveLabel("dog", "hund"),
        e.RemoveNote("dog"),
        e.RemoveNotation("dog", "1.2"),
        e.RemoveRelated("cat", "dog"),
        e.RemoveMapping("dog", "https://example.com/q144"),
        e.RemoveParent("whale", "pet"),
    )
    assert not ws.record.since("thesaurus", 1)
    assert len(ws.record.statements(ws.entry())) == len(before)


def test_renaming_swaps_with_an_alternative_label(ws):
    ws.edit(e.AddLabel("dog", "hound"))
    ws.edit(e.Rename("dog", "hound"))
    assert rows(ws, "labels", "hound", "kind", "text") == {(0, "hound"), (1, "dog")}


def test_a_move_leaves_one_parent_or_all(ws):
    ws.edit(e.Move("dog", "bird", "pet"), e.Move("cat", "bird"))
    assert (parents(ws, "dog"), parents(ws, "cat")) == ({"mammal", "bird"}, {"bird"})


def test_an_edit_that_changes_nothing_makes_no_revision(ws):
    done = ws.edit(e.AddParent("dog", "pet"))
    assert (done.revision, done.added, len(done.warnings)) == (1, 0, 1)


MAPPED = "https://example.com/x"


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ([e.Move("animal", "whale")], '"animal" > "mammal" > "whale" > "animal"'),
        ([e.AddParent("dog", "dog")], 'cycle: "dog" > "dog"\\.'),
        ([e.AddRelated("dog", "animal")], "and related to it"),
        ([e.AddRelated("whale", "bird"), e.AddParent("mammal", "bird")], "and related to it"),
        ([e.AddLabel("dog", "dog")], "as both"),
        ([e.AddLabel("dog", "hound", kind="preferred")], "preferred labels of one concept"),
        (
            [
                e.AddMapping("dog", MAPPED),
                e.AddMapping("cat", MAPPED),
                e.AddMapping("dog", EX + "cat", "broadMatch"),
            ],
            "exact match of",
        ),
        ([e.AddLabel("dog", "hound"), e.RemoveLabel("cat", "tiger")], 'Edit 2 .*no label "tiger"'),
        ([e.Deprecate("dog"), e.AddLabel("dog", "hound")], "earlier edit"),
        ([e.Merge("dog", "dog")], "itself"),
        ([e.AddLabel("dog", " ")], "empty"),
        ([e.AddLabel("dog", "a\0")], "control character"),
        ([e.AddLabel("dog", "a" * 10_001)], "limit"),
        ([e.AddLabel("dog", "Hund", "German")], "language tag"),
        ([e.AddMapping("dog", "no uri")], "not a URI"),
        ([e.Block("dog", "dog", lift=True)], "no such block"),
        ([e.Delete(name) for name in ANIMALS], "at least one concept"),
        (["dog"], "not an edit"),
    ],
)
def test_refusals_give_the_reason_and_save_nothing(ws, edits, reason):
    with pytest.raises(skoscope.SkoscopeError, match=reason):
        ws.edit(*edits)
    assert ws.entry().number == 1


def test_old_faults_block_nothing_and_hide_nothing():
    faulty = """:a skos:prefLabel "x"@en, "y"@en, "z"@en ; skos:altLabel "x"@en ;
        skos:broader :b ; skos:related :b . :b skos:broader :a ; skos:prefLabel "b"@en .
        :c a skos:Concept ; skos:prefLabel "c"@en ."""
    with workspace_of(faulty) as ws:
        done = ws.edit(e.RemoveLabel(":a", "z"), e.AddLabel(":a", "w"), e.AddParent(":a", "c"))
        assert done.revision == 2
        with pytest.raises(InputError, match="preferred labels of one concept"):
            ws.edit(e.AddLabel(":a", "v", kind="preferred"))


def test_a_collection_gets_no_children():
    grouped = turtle_of({"a": [], "b": []}) + ":g a skos:Collection ; skos:member :a, :b ."
    with workspace_of(grouped) as ws, pytest.raises(InputError, match="a collection and a concept"):
        ws.edit(e.AddParent("a", ":g"))


def test_refusals_agree_with_a_brute_force_closure(ws):
    def above(links, name):
        found = {parent for child, parent in links if child == name}
        for _ in ANIMALS:
            found |= {parent for child, parent in links if child in found}
        return found

    ws.edit(e.AddRelated("whale", "parrot"), e.AddRelated("dog", "bird"))
    chance, outcomes = random.Random(1), []
    for _ in range(150):
        links, related, edits = pairs(ws), pairs(ws, "related"), []
        for _ in range(2):
            a, b = chance.sample(sorted(ANIMALS), 2)
            edits.append(kind := chance.choice([e.Move, e.AddParent, e.AddRelated])(a, b))
            if isinstance(kind, e.AddRelated):
                related |= {(a, b), (b, a)}
            else:
                links = {x for x in links if x[0] != a or isinstance(kind, e.AddParent)} | {(a, b)}
        sound = not any(b in above(links, a) for a, b in related | {(n, n) for n in ANIMALS})
        try:
            plan(ws, ws.revision(), edits)
            outcomes.append(True)
        except InputError:
            outcomes.append(False)
        assert outcomes[-1] == sound, edits
    assert 20 < sum(outcomes) < 130


def test_a_merge_hands_over_labels_children_links_and_annotations(ws, tmp_path):
    ws.add_corpus(corpus_file(tmp_path, [("the pet", ["pet"])]), name="c", language="en")
    ws.edit(e.AddRelated("pet", "whale"), e.AddMapping("pet", MAPPED), e.Hint("pet", "vet"))
    ws.edit(e.Merge("pet", "bird"))
    assert parents(ws, "dog") == {"mammal", "bird"}
    assert rows(ws, "labels", "bird", "kind", "text") == {(0, "bird"), (1, "pet")}
    assert rows(ws, "mappings", "bird", "uri") == {(MAPPED,)}
    assert pairs(ws, "related") == {("bird", "whale"), ("whale", "bird")}
    assert suggested(ws, "the vet") == {"bird"}
    ws.index("c")
    assert ws.evaluate("c/auto").precision == 1
    with pytest.raises(NotFoundError, match=r'"pet" is deprecated\. Edit "bird" instead'):
        ws.edit(e.Delete(EX + "pet"))


def test_merging_into_a_descendant_makes_no_cycle(ws):
    ws.edit(e.Merge("mammal", "whale"))
    assert (parents(ws, "whale"), parents(ws, "dog")) == ({"animal"}, {"whale", "pet"})


def test_the_children_of_a_deprecated_concept_move_up(ws):
    ws.edit(e.Deprecate("mammal", "animal"))
    assert (parents(ws, "whale"), parents(ws, "dog")) == ({"animal"}, {"pet"})
    assert ws.revision().names.deprecated == {EX + "mammal": ("mammal", [EX + "animal"])}


def test_a_split_makes_children_or_replacements(ws):
    ws.edit(e.AddLabel("dog", "pug"), e.Split("dog", ["pug", "poodle"]))
    assert parents(ws, "pug") == parents(ws, "poodle") == {"dog"}
    assert rows(ws, "labels", "dog", "text") == {("dog",)}
    ws.edit(e.Split("whale", ["orca", "narwhal"], replace=True))
    assert parents(ws, "orca") == {"mammal"}
    assert ws.revision().names.deprecated[EX + "whale"][1] == [EX + "narwhal", EX + "orca"]


def test_only_an_unused_and_unreleased_concept_is_deleted(ws, tmp_path):
    ws.add_corpus(corpus_file(tmp_path, [("a whale", ["dog"])]), name="c", language="en")
    ws.add_annotations(corpus_file(tmp_path, [("", ["cat"])], "other.jsonl"), name="c/other")
    ws.index("c")
    for name, place in ("dog", "c/manual"), ("cat", "c/other"):
        with pytest.raises(ConflictError, match=f"used in {place}. Deprecate"):
            ws.edit(e.Delete(name))
    ws.edit(e.Delete("whale"))
    ws.release("1.0")
    with pytest.raises(ConflictError, match=r'release "1\.0"'):
        ws.edit(e.Delete("parrot"))
    ws.edit(e.Create("fish", "animal"))
    ws.edit(e.Delete("fish"))
    assert not ws.record.since("thesaurus", 2)


def test_a_uri_is_never_reused(ws):
    ws.edit(e.Delete("whale"))
    assert ws.edit(e.Create("whale")).created[0].uri == EX + "whale2"
    for taken in "whale", "dog":
        with pytest.raises(ConflictError, match="never reused"):
            ws.edit(e.Create("other", uri=EX + taken))


def test_rules_steer_the_indexer_stay_out_of_exports_and_outlast_a_release(ws, tmp_path):
    text = "a dog, a cat, an ocean"
    ws.export(tmp_path / "before.nt")
    ws.edit(e.Block("dog", "Dog"), e.Exclude("cat"), e.Hint("whale", "ocean"))
    ws.export(tmp_path / "after.nt")
    assert (tmp_path / "before.nt").read_text() == (tmp_path / "after.nt").read_text()
    assert suggested(ws, text) == {"whale"}
    ws.load(turtle_file(tmp_path, turtle_of(ANIMALS | {"fish": ["animal"]})))
    assert suggested(ws, text + ", a fish") == {"whale", "fish"}
    ws.edit(
        e.Block("dog", "dog", lift=True),
        e.Exclude("cat", lift=True),
        e.Hint("whale", "ocean", lift=True),
    )
    assert suggested(ws, text) == {"dog", "cat"}


def test_a_second_save_from_one_revision_merges_or_conflicts(ws):
    ws.edit(e.Rename("dog", "hound"), e.Create("owl", "bird"), e.Deprecate("whale"), based_on=1)
    assert ws.edit(e.AddLabel("bird", "fowl"), e.Create("hen", "bird"), based_on=1).revision == 3
    for late in (
        e.Rename("dog", "cur"),
        e.AddLabel("dog", "cur", kind="preferred"),
        e.AddLabel("whale", "orca"),
        e.Deprecate("mammal"),
    ):
        with pytest.raises(ConflictError, match="revision 1"):
            ws.edit(late, based_on=1)
    assert parents(ws, "hound") == {"mammal", "pet"}


def test_edits_at_the_same_time_are_all_kept(tmp_path):
    def create(label):
        with skoscope.Workspace(tmp_path) as own:
            return own.edit(e.Create(label, "top"), based_on=1).created[0].uri

    with skoscope.Workspace(tmp_path) as ws, ThreadPoolExecutor(3) as pool:
        ws.start("t", "top")
        assert len(set(pool.map(create, "abc"))) == 3
        assert pairs(ws) == {(label, "top") for label in "abc"}


@pytest.mark.parametrize("label", ["<script>", "=1+1", "'}) DETACH DELETE"])
def test_a_label_stays_text(engine, tmp_path, label):
    with workspace_of(turtle_of(ANIMALS), **engine) as ws:
        ws.edit(e.Create(label, "pet"))
        assert len(pairs(ws)) == 11
        assert parents(ws, label) == {"pet"}
        ws.export(tmp_path / "out.rdf")
        ws.export(tmp_path / "out.csv")
    assert ",=1+1" not in (tmp_path / "out.csv").read_text()
    with skoscope.load(tmp_path / "out.rdf") as again:
        assert parents(again, label) == {"pet"}


def test_edits_go_to_json_and_back():
    edit = e.Split("dog", ("pug", "poodle"), replace=True)
    record = {"edit": "split", "concept": "dog", "labels": ["pug", "poodle"], "replace": True}
    assert edit.to_json() == record
    assert e.Edit.from_json(record) == edit
    assert edit.describe() == "Split dog into pug and poodle"


def test_the_command_line(run, tmp_path):
    assert run("edit", "start", "pets", "Animal").status == 0
    made = run("edit", "create", "Dog", "--parent", "Animal", "--format", "json").json
    assert made["created"] == [{"uri": "https://example.org/pets/c2", "label": "Dog"}]
    assert "Poodle" in run("edit", "split", "Dog", "Pug", "Poodle", "--reason", "Breeds").out
    refused = run("edit", "move", "Animal", "Pug")
    assert (refused.status, "cycle" in refused.err) == (2, True)
    good = {"edit": "create", "label": "Cat"}
    for bad, reason in [
        ({"edit": "rename", "concept": "Cow", "text": "Ox"}, "Edit 2 (rename): No concept"),
        ({"edit": "rename", "concept": "Cat"}, 'edit 2: rename needs "text"'),
        ({"edit": "delete", "concept": 7}, "must be text"),
        ({"edit": "delete", "name": "Cat"}, 'has no "name"'),
        ({"edit": "paint"}, "add-label"),
    ]:
        (tmp_path / "edits.json").write_text(json.dumps([good, bad]))
        assert reason in run("edit", "apply", "edits.json").err
    (tmp_path / "edits.jsonl").write_text(json.dumps(good))
    assert run("edit", "apply", "edits.jsonl", "--format", "json").json["revision"] == 4
    assert all(run("edit", verb, "--help").status == 0 for verb in e.Edit.kinds())
