from skoscope.model.edits import AddLabel, Move
from tests.support import EX, turtle_of, workspace_of


def test_the_default_reason_gives_labels_for_uris():
    with workspace_of(turtle_of({"tax": [], "toll": []})) as workspace:
        assert workspace.edit(AddLabel(EX + "toll", "fee")).reason == 'Add the label "fee" to toll'
        moved = workspace.edit(Move(EX + "toll", EX + "tax")).reason
        assert moved == "Move toll under tax"
