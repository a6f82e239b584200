"""Which mappings need another look after a new release, and settling them."""

import pytest

from skoscope.errors import NotFoundError
from skoscope.model.edits import Rename
from tests.mapped_thesauri import PARENTS, concept, load, mapping_file, stated


def release(p):
    return {
        "dog": concept(p, "dog", "animal", "Canine"),
        "cat": concept(p, "cat", "animal", more='; skos:scopeNote "Wild cats only."@en'),
        "horse": concept(p, "horse", "tool"),
        "hammer": concept(p, "hammer", more=f"; owl:deprecated true; dct:isReplacedBy {p}:mallet"),
        "mallet": concept(p, "mallet", "tool"),
        "saw": concept(p, "saw", more="; owl:deprecated true"),
        "tool": concept(p, "tool", label="TOOL", more=', "Werkzeug"@de'),
    }


CHANGES = {"Dog": "relabelled", "Cat": "redefined", "Horse": "moved"}
CHANGES |= {"Hammer": "replaced", "Saw": "deprecated"}


@pytest.fixture(autouse=True)
def _mapped(workspace, tmp_path):
    file = mapping_file(tmp_path, *(f"{name} exact {name}" for name in PARENTS))
    workspace.import_mappings(file, thesaurus="ours")


def changed(workspace, thesaurus="ours"):
    found = workspace.check_mappings(thesaurus=thesaurus)
    return {m.first.uri.rpartition("/")[2].title(): c.kind for m in found for c in m.changes}


@pytest.mark.parametrize("side", ["ours", "theirs"])
def test_a_release_of_either_side_names_what_has_changed(workspace, tmp_path, side):
    published = ""
    if side == "ours":  # as an edit, a mapping would be in conflict with its concept's deprecation
        workspace.undo(thesaurus="ours")
        published = "".join(f"o:{name} skos:exactMatch t:{name} .\n" for name in PARENTS)
    load(workspace, tmp_path, side, published=published)
    assert changed(workspace) == {}
    loaded = load(workspace, tmp_path, side, published=published, **release(side[0]))
    assert changed(workspace) == changed(workspace, "theirs") == CHANGES
    assert any(each.startswith("Look again at 5 mappings") for each in loaded.warnings)
    workspace.settle_mappings("replace", thesaurus=side)
    moved = "mallet exact hammer" if side == "ours" else "hammer exact mallet"
    assert {row for row in stated(workspace) if "hammer" in row} == {moved}
    workspace.settle_mappings("remove", "Saw", thesaurus=side)
    assert "saw exact saw" not in stated(workspace)
    assert sorted(changed(workspace)) == ["Cat", "Dog", "Horse"]


def test_a_target_that_is_gone_keeps_its_name(workspace, tmp_path):
    load(workspace, tmp_path, "theirs", cat="")
    [found] = workspace.check_mappings(thesaurus="ours")
    assert [(each.side, each.text) for each in found.changes] == [("second", '"Cat" is gone.')]
    with pytest.raises(NotFoundError, match="one replacement"):
        workspace.settle_mappings("replace", thesaurus="ours")


def test_one_that_is_kept_comes_back_only_with_the_next_change(workspace, tmp_path):
    load(workspace, tmp_path, "theirs", **release("t"))
    workspace.settle_mappings("keep", thesaurus="ours")
    assert changed(workspace) == {}
    workspace.undo(thesaurus="ours")
    assert changed(workspace) == CHANGES
    workspace.settle_mappings("keep", thesaurus="ours")
    workspace.edit(Rename("Canine", "Wolf"), thesaurus="theirs")
    [found] = workspace.check_mappings(thesaurus="ours")
    assert [each.text for each in found.changes] == ['"Canine" is called "Wolf".']
    workspace.export(tmp_path / "out.ttl", thesaurus="ours")
    assert "Confirmed" not in (tmp_path / "out.ttl").read_text()


def test_a_change_before_the_mapping_or_one_taken_back_is_none(workspace, tmp_path):
    workspace.edit(Rename("Hunting dog", "Gun dog"), Rename("Cat", "Lynx"), thesaurus="theirs")
    workspace.import_mappings(mapping_file(tmp_path, "dog narrow hound"), thesaurus="ours")
    workspace.edit(Rename("Lynx", "Cat"), thesaurus="theirs")
    assert changed(workspace) == {}
