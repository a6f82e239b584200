"""No damaged input may give a traceback or a hang."""

import pytest

from skoscope.errors import SkoscopeError
from tests.capped import run_module
from tests.fuzzing.targets import TARGETS
from tests.support import ANIMALS, turtle_of, workspace_of

ROUNDS, SEED = 60, 0


def test_damaged_input_gives_a_result_or_a_message():
    assert run_module("tests.fuzzing.fuzz", ROUNDS, SEED, seconds=300) == ""


@pytest.mark.parametrize(
    ("name", "sound", "damaged"),
    [
        ("wordnet", " n 01 thing", f" n {'9' * 30} thing"),
        ("xlsx", "<dimension ref", "<dimension rif"),
        ("xlsx", "workbookViewId", "workbookView"),
        ("xlsx", '<row r="4"', '<row r="4294967296"'),
        ("name", "dog", "d\udcf6g"),
    ],
)
def test_damage_that_a_longer_run_finds(tmp_path, name, sound, damaged):
    target = TARGETS[name]
    content = target.sound.replace(sound.encode(), damaged.encode(errors="surrogateescape"))
    (tmp_path / target.file).write_bytes(target.packed(content))
    with workspace_of(turtle_of(ANIMALS)) as ws, pytest.raises(SkoscopeError):
        target.use(tmp_path / target.file, ws)
