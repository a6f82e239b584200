"""A seeded sample of the trials that `tests.faults.sweep` runs in full."""

import os
import random

import pytest

if os.name != "posix":
    pytest.skip("needs SIGKILL and resource limits", allow_module_level=True)

from tests.faults.trials import Kill, SizeLimit, Trials
from tests.faults.writes import WRITES


def try_out(kind, scratch, engine):
    trials, chance = Trials(kind, scratch, engine), random.Random(kind)
    for at in chance.sample(range(1, trials.changes + 1), 2 if engine else 1):
        trials.run(Kill(at))
    return trials


@pytest.mark.parametrize("kind", WRITES)
def test_a_kill_or_a_full_disk_loses_nothing_and_leaves_no_half(kind, tmp_path):
    try_out(kind, tmp_path, {}).run(SizeLimit(33_000))  # just enough to open the record


@pytest.mark.parametrize("kind", ["new release", "edit"])
def test_neo4j_catches_up_after_a_kill(kind, tmp_path, neo4j):
    try_out(kind, tmp_path, {"neo4j": neo4j})


def test_a_disk_with_no_room_at_all_is_named(tmp_path):
    assert "a disk with free space" in Trials("release", tmp_path, {}).run(SizeLimit(0))
