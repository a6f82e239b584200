"""Proposing, accepting, rejecting, importing and exporting mappings."""

import json

import pytest

import skoscope
from skoscope.errors import InputError
from skoscope.model.edits import AddMapping, Deprecate, RemoveMapping
from tests.mapped_thesauri import OURS, PARENTS, THEIRS, load, mapping_file, stated, turtle

SAME = {f"{name} exact {name}" for name in PARENTS}


def waiting(workspace, thesaurus="ours"):
    """The numbers of the open proposals, by the local name of their first concept."""
    found = workspace.proposals(thesaurus=thesaurus)
    return {each.edits[0]["concept"].rpartition("/")[2]: each.id for each in found}


def pairs(alignment):
    return {frozenset((each.first.uri, each.second.uri)) for each in alignment.mappings}


def test_the_sure_ones_make_one_revision_that_can_be_undone(engine, tmp_path):
    with skoscope.Workspace(**engine) as workspace:
        for name in "ours", "theirs":
            load(workspace, tmp_path, name)
        queued = workspace.align("ours", "theirs", propose=True, author="bob").queued
        assert stated(workspace) == set()
        assert workspace.accept_mappings(min_score=0.5, dry_run=True, thesaurus="ours").sure == 7
        done = workspace.accept_mappings(min_score=0.5, author="cy", thesaurus="ours")
        assert (done.accepted, done.revision, stated(workspace)) == (7, 2, SAME)
        review = workspace.proposal(queued.ids[0])
        assert (review.reviewer, review.accepted_with, len(review.changes)) == ("cy", 6, 1)
        assert workspace.history(thesaurus="ours")[0].author == "bob"
        assert len(workspace.undo(thesaurus="ours").reopened) == 7
        assert stated(workspace) == set()


def test_one_that_is_doubtful_or_refused_holds_up_no_other(workspace, tmp_path):
    workspace.align("ours", "theirs", propose=True)
    ids = waiting(workspace)
    workspace.comment_on_proposal(ids["cat"], "Wild cats too?")
    workspace.edit(AddMapping("Dog", THEIRS + "dog", "broadMatch"), thesaurus="ours")
    workspace.edit(Deprecate("Saw"), thesaurus="theirs")
    done = workspace.accept_mappings(min_score=0.5, thesaurus="ours")
    assert {"cat", "dog", "saw"} == waiting(workspace).keys() & PARENTS
    assert (done.sure, done.accepted) == (6, 4)
    assert sorted("exact match of" in each for each in done.warnings) == [False, True]
    assert '"Saw" is deprecated in "theirs".' in " ".join(done.warnings)


def test_a_rejection_holds_for_any_relation_and_direction(workspace, tmp_path):
    workspace.align("ours", "theirs", propose=True)
    ids = waiting(workspace)
    workspace.reject_proposals(ids["cat"])
    workspace.accept_proposals(ids["dog"], edits=[AddMapping("Dog", THEIRS + "hound")])
    workspace.accept_proposals(ids["saw"])
    workspace.edit(RemoveMapping("Saw", THEIRS + "saw"), thesaurus="ours")
    rejected = {frozenset((OURS + name, THEIRS + name)) for name in ("cat", "dog", "saw")}
    assert not pairs(workspace.align("ours", "theirs")) & rejected
    backward = workspace.align("theirs", "ours", propose=True)
    assert not pairs(backward) & rejected
    assert backward.queued.waiting >= 4
    assert not waiting(workspace, "theirs").keys() & {"animal", "horse", "hammer", "tool"}
    taken = workspace.import_mappings(mapping_file(tmp_path, "cat broad cat"), thesaurus="ours")
    assert (taken.added, taken.rejected) == (0, 1)
    workspace.reopen_proposals(ids["cat"])
    assert frozenset((OURS + "cat", THEIRS + "cat")) in pairs(workspace.align("ours", "theirs"))


def test_a_concept_of_a_file_can_be_seen_after_the_file_is_gone(workspace, tmp_path):
    workspace.remove_thesaurus("theirs", confirm=True)
    (file := tmp_path / "other.ttl").write_text(turtle("t"))
    workspace.align("ours", file, propose=True)
    with pytest.raises(InputError, match="is not in the workspace"):
        workspace.align(file, "ours", propose=True)
    file.unlink()
    review = workspace.proposed_mapping(waiting(workspace)["dog"])
    assert (review.first.narrower, review.first.thesaurus) == (("Poodle",), "ours")
    assert (review.second.paths, review.second.thesaurus) == ((("Animal",),), None)


@pytest.mark.parametrize("name", ["m.sssom.tsv", "m.ttl", "m.jsonld", "m.rdf"])
def test_an_export_is_taken_in_from_the_other_side(workspace, tmp_path, name):
    rows = {"dog exact dog", "poodle broad dog", "dog narrow hound", "saw close saw"}
    workspace.import_mappings(mapping_file(tmp_path, *rows), thesaurus="ours")
    workspace.export_mappings(tmp_path / name, to="theirs", thesaurus="ours")
    workspace.undo(thesaurus="ours")
    assert workspace.import_mappings(tmp_path / name, thesaurus="theirs").added == 4
    assert stated(workspace) == rows
    own = {each.triple for each in workspace.mappings(thesaurus="theirs")}
    assert (THEIRS + "dog", "narrowMatch", OURS + "poodle") in own


def test_an_import_leaves_out_only_what_contradicts_the_rest(workspace, tmp_path):
    rows = "dog broad dog", "dog exact dog", "dog broad animal", "unicorn exact horse"
    file = mapping_file(tmp_path, *rows)
    taken = workspace.import_mappings(file, thesaurus="ours")
    assert stated(workspace) == {"dog exact dog", "dog broad animal"}
    assert (taken.added, taken.refused, len(taken.warnings)) == (2, 1, 3)
    again = workspace.import_mappings(file, thesaurus="ours")
    assert (again.added, again.present, again.revision) == (0, 2, None)


def test_a_reference_scores_the_matcher_and_not_the_reviewers(workspace, tmp_path, run):
    file = mapping_file(tmp_path, "dog exact dog", "cat exact cat", "poodle exact hammer")
    workspace.import_mappings(file, thesaurus="ours")
    options = "--reference", file, "--format", "json", "--workspace", workspace.path
    for sides in ("ours", "theirs"), ("theirs", "ours"):
        result = json.loads(run("align", *sides, *options, "--out", "found.rdf").out)
        figures = [result["reference"][key] for key in ("correct", "found", "expected", "f1")]
        assert figures == [2, 7, 3, 2 / 5]
        assert (tmp_path / "found.rdf").read_text().count("<Cell>") == len(result["mappings"])
    assert "would be overwritten" in run("align", *sides, *options, "--out", file).err
