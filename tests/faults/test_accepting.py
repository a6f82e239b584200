"""A kill at every moment of accepting at which a file changes."""

import os

import pytest

if os.name != "posix":
    pytest.skip("needs SIGKILL", allow_module_level=True)

from tests.faults.trials import Kill, Trials


def test_the_revision_and_the_acceptance_are_both_there_or_neither(tmp_path, engine):
    trials = Trials("accept", tmp_path, engine)
    states = [held["example"]["proposals"][1][1] for held in (trials.before, trials.after)]
    assert states == ["open", "accepted"]
    said = [trials.run(Kill(at)) for at in range(1, trials.changes + 1)]
    assert None in said
