"""`dct:modified` after undoing edits in any order."""

from itertools import permutations

import pytest

from skoscope.model import edits
from skoscope.service.edits.conventions import Conventions

EDITS = edits.AddLabel("dog", "hound"), edits.Move("dog", "bird"), edits.SetNote("dog", "Barks.")


@pytest.mark.parametrize("order", list(permutations([2, 3, 4])), ids=str)
@pytest.mark.parametrize("days", [("2030-01-01", "2030-01-02", "2030-01-03"), ("2030-01-01",) * 3])
def test_the_first_date_is_back_with_the_last_undo(ws, exported, monkeypatch, order, days):
    first, stamp = exported(ws), Conventions.stamp
    for edit, day in zip(EDITS, days, strict=True):
        monkeypatch.setattr(Conventions, "stamp", lambda *given, day=day: (day, *stamp(*given)[1:]))
        ws.edit(edit)
    for done, number in enumerate(order[:-1], 1):
        ws.undo(number)
        (date,) = (line.split('"')[1] for line in exported(ws) if "dog> <http://purl" in line)
        assert days[max(order[done:]) - 2] <= date <= days[-1]
    ws.undo(order[-1])
    assert exported(ws) == first
