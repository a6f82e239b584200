"""What the history says of accepted proposals."""

from skoscope import Workspace
from skoscope.model.edits import AddLabel


def test_a_revision_names_its_proposal_and_reviewer_whatever_its_reason_says():
    with Workspace() as workspace:
        for name in "crops", "other":
            workspace.start(name, "Maize")
        id = workspace.propose(AddLabel("Maize", "corn"), author="a", thesaurus="crops").id
        workspace.accept_proposals(id, author="b")
        reason = workspace.history(thesaurus="crops")[0].reason
        for name in "crops", "other":
            workspace.edit(AddLabel("Maize", "Zea"), reason=reason, author="a", thesaurus=name)

        def named(name):
            return [(r.proposal, r.reviewer) for r in workspace.history(thesaurus=name)]

        assert named("crops") == [(None, None), (id, "b"), (None, None)]
        assert named("other") == [(None, None)] * 2
