"""Mappings that would put a concept below itself, through two thesauri."""

import pytest

from skoscope.errors import InputError
from skoscope.model.edits import AddMapping, RemoveMapping
from tests.mapped_thesauri import OURS, THEIRS, mapping_file, stated

CROSSED = "dog exact animal", "animal exact dog", "animal close tool", "saw exact saw"


def test_an_import_leaves_out_only_the_mapping_that_closes_the_cycle(workspace, tmp_path):
    taken = workspace.import_mappings(mapping_file(tmp_path, *CROSSED), thesaurus="ours")
    assert stated(workspace) == {*CROSSED} - {"animal exact dog"}
    assert "below itself" in taken.warnings[-1]


def test_one_of_two_proposals_is_left_open(workspace, tmp_path):
    file = mapping_file(tmp_path, "dog exact animal", "saw exact saw")
    ids = workspace.import_mappings(file, propose=True, thesaurus="ours").queued.ids
    file = mapping_file(tmp_path, "animal broad dog")
    ids += workspace.import_mappings(file, propose=True, thesaurus="ours").queued.ids
    [refused] = workspace.accept_proposals(*ids).refused
    assert "below itself" in refused.reason
    assert stated(workspace) == {"dog exact animal", "saw exact saw"}


@pytest.mark.parametrize("relation", ["exactMatch", "broadMatch"])
def test_what_the_other_thesaurus_states_counts_too(workspace, relation):
    workspace.edit(AddMapping("Animal", OURS + "poodle", relation), thesaurus="theirs")
    with pytest.raises(InputError, match=r'"Cat" of "theirs".*"Dog" would be below itself'):
        workspace.edit(AddMapping("Dog", THEIRS + "cat", relation), thesaurus="ours")
    workspace.edit(AddMapping("Dog", THEIRS + "cat", "narrowMatch"), thesaurus="ours")


def test_a_mapping_that_is_removed_in_the_same_change_does_not_count(workspace):
    workspace.edit(AddMapping("Dog", THEIRS + "animal", "exactMatch"), thesaurus="ours")
    new = AddMapping("Animal", THEIRS + "dog", "exactMatch")
    workspace.edit(new, RemoveMapping("Dog", THEIRS + "animal"), thesaurus="ours")
    assert stated(workspace) == {"animal exact dog"}
