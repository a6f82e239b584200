"""A proposed translation whose source changes while it waits."""

from pathlib import Path

import pytest

import skoscope
from skoscope.model.edits import AddLabel, ConfirmTranslation, Rename, SetNote

LABEL, NOTE = Rename("Maize", "Corn", "en"), SetNote("Maize", "Grain only.", "en")


@pytest.fixture
def workspace():
    with skoscope.load(Path(skoscope.__file__).parent / "example" / "thesaurus.ttl") as workspace:
        yield workspace


@pytest.mark.parametrize(
    ("translation", "change", "is_overtaken"),
    [
        (Rename("Maize", "Kukuruz", "de"), LABEL, True),
        (AddLabel("Maize", "Maïs", "fr", "preferred"), LABEL, True),
        (SetNote("Maize", "Auch als Futter.", "de"), NOTE, True),
        (ConfirmTranslation("Maize", "de"), NOTE, True),
        (Rename("Maize", "Kukuruz", "de"), NOTE, False),
        (AddLabel("Maize", "Kukuruz", "de"), LABEL, False),
        (Rename("Wheat", "Weizenarten", "de"), LABEL, False),
        (LABEL, Rename("Maize", "Kukuruz", "de"), False),
    ],
)
def test_only_a_change_of_its_own_source_overtakes_it(workspace, translation, change, is_overtaken):
    id = workspace.propose(translation).id
    workspace.edit(change)
    assert ("changed in revision 2" in (workspace.proposals()[0].overtaken or "")) == is_overtaken
    assert bool(workspace.accept_proposals(id).refused) == is_overtaken


def test_it_can_be_accepted_after_an_undo_of_the_source_or_all_the_same(workspace):
    french = Rename("Maize", "Maïs", "fr")
    first, second = (workspace.propose(e).id for e in (Rename("Maize", "Kukuruz", "de"), french))
    workspace.edit(LABEL)
    workspace.undo()
    assert workspace.accept_proposals(first).done
    workspace.edit(LABEL)
    assert workspace.accept_proposals(second).refused
    workspace.change_proposal(second, french)
    assert workspace.accept_proposals(second).done
