"""Conflicts with a new release, settled one by one."""

import itertools
import json
import random
from functools import partial

import pytest

import skoscope
from skoscope import edits
from skoscope.errors import ConflictError, InputError
from tests.support import EX, turtle_file, turtle_of

TREE = {"top": [], "left": ["top"], "right": ["top"], "a": ["top"], "b": ["top"], "c": ["top"]}
NEXT = turtle_of(TREE | {"b": ["right"]}).replace('"a"', '"theirs"') + ':c skos:note "new" .'


@pytest.fixture
def workspace(tmp_path):
    with skoscope.Workspace(tmp_path / "held") as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(TREE)))
        workspace.edit(edits.Rename("a", "mine"), edits.Move("b", "left"), edits.Deprecate("c"))
        yield workspace


@pytest.fixture
def release(workspace, tmp_path):
    return turtle_file(tmp_path, NEXT)


def conflicts(workspace, release, match="3 conflicts", **options):
    with pytest.raises(ConflictError, match=match) as error:
        workspace.load(release, **options)
    return error.value.conflicts


def test_each_is_told_in_words(workspace, release):
    assert [(c.label, c.about, *c.local, *c.release) for c in conflicts(workspace, release)] == [
        (
            "b",
            "parent",
            "changes the parent from “top” to “left”",
            "changes the parent from “top” to “right”",
        ),
        ("c", "retired here and changed in the release", "deprecates it", "adds the note “new”"),
        (
            "mine",
            "preferred label (en)",
            "changes the preferred label (en) from “a” to “mine”",
            "changes the preferred label (en) from “a” to “theirs”",
        ),
    ]


@pytest.mark.parametrize("kept", list(itertools.product([True, False], repeat=3)))
def test_each_choice_holds_whatever_the_others_are(workspace, release, kept):
    found = conflicts(workspace, release)
    choose = {conflict.id: "local" for conflict, keep in zip(found, kept, strict=True) if keep}
    loaded = workspace.load(release, choose=choose, prefer="release")
    assert tuple(conflict.choice == "local" for conflict in loaded.conflicts) == kept
    a, b, c = (workspace.show(EX + name) for name in "abc")
    assert [parent.label for parent in b.broader] == ["left" if kept[0] else "right"]
    assert (c.deprecated, a.label) == (kept[1], "mine" if kept[2] else "theirs")


def test_an_id_outlasts_other_edits_but_not_one_of_the_disputed_value(workspace, release):
    choose = {conflict.id: "release" for conflict in conflicts(workspace, release)}
    workspace.edit(edits.Rename("left", "port"))
    assert len(workspace.load(release, choose=choose, dry_run=True).conflicts) == 3
    workspace.edit(edits.Rename("mine", "better"))
    found = conflicts(workspace, release, "No conflict has the id", choose=choose, prefer="release")
    assert [conflict.label for conflict in found if conflict.id not in choose] == ["better"]
    assert workspace.show(EX + "a").label == "better"


def test_nothing_is_loaded_while_one_is_open(workspace, release):
    first = conflicts(workspace, release)[0].id
    conflicts(workspace, release, "2 without a choice", choose={first: "local"})
    with pytest.raises(InputError, match="not a side"):
        workspace.load(release, choose={first: "mine"})
    assert workspace.entry().number == 2


def test_the_command_lists_them_and_takes_choices(run, workspace, release):
    load = "load", release, "--workspace", workspace.path
    listed = run(*load, "--format", "json")
    assert "--choose ID=local" in listed.err
    parent, *_ = json.loads(listed.out)["conflicts"]
    settled = run(*load, "--choose", f"{parent['id']}=release", "--prefer", "local").out
    assert "release (kept): changes the parent" in settled
    assert settled.count("local (kept)") == 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_mixed_choices_on_tangled_edits_each_hold_and_orphan_nothing(tmp_path, seed):
    rng = random.Random(seed)
    parents, leaves = ["p", "q", "r", "s"], ["a", "b", "c"]
    tree = {"top": []} | {p: ["top"] for p in parents} | {leaf: ["p"] for leaf in leaves}

    def edited(workspace):
        workspace.load(turtle_file(tmp_path, turtle_of(tree)), name="t")
        retired, *targets = rng.sample(parents[1:], 3)
        moves = [edits.Move(EX + leaf, EX + rng.choice(targets)) for leaf in leaves]
        workspace.edit(*moves, edits.Deprecate(EX + retired))
        return workspace

    with skoscope.Workspace() as here, skoscope.Workspace() as there:
        sides = {"local": edited(here), "release": edited(there)}
        there.export(out=tmp_path / "next.ttl")
        load = partial(here.load, tmp_path / "next.ttl", name="t")
        found = load(prefer="local", dry_run=True).conflicts
        choose = {conflict.id: rng.choice(list(sides)) for conflict in found}
        wanted = {c.id: sides[choose[c.id]].show(c.uri) for c in found}
        load(choose=choose)
        for conflict in found:
            merged, chosen = here.show(conflict.uri), wanted[conflict.id]
            assert merged.deprecated == chosen.deprecated
            if conflict.about == "parent" and not here.show(chosen.broader[0].uri).deprecated:
                assert merged.broader == chosen.broader
        assert all(here.show(EX + leaf).broader for leaf in leaves)
