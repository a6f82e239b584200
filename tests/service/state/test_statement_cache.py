"""The statements that the cache on disk keeps, against those of the record."""

import random
from collections import Counter

import pytest

import skoscope
from skoscope import edits
from skoscope.model.statements import rows_in
from skoscope.storage.history import History
from tests.support import ANIMALS, turtle_file, turtle_of


def agree(workspace, number=None):
    revision = workspace.revision(revision=number)
    recorded = rows_in(workspace.record.statements(revision.entry))
    assert sorted(rows_in(revision.statements)) == sorted(recorded)
    assert revision.statement_index.uses() == Counter(row[1] for row in recorded)


@pytest.mark.parametrize("seed", range(3))
def test_each_process_finds_the_recorded_statements(tmp_path, seed):
    choose, folder = random.Random(seed), tmp_path / "workspace"
    with skoscope.Workspace(folder) as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)))
        uris = workspace.revision().thesaurus.uris.to_pylist()
    for step in range(1, 7):
        with skoscope.Workspace(folder) as workspace:
            agree(workspace)
            agree(workspace, choose.randint(1, step))
            if step > 1 and choose.random() < 0.3:
                workspace.undo()
            else:
                workspace.edit(edits.Rename(choose.choice(uris), f"name {step}"))


def test_a_second_edit_does_not_unpack_the_record(tmp_path, monkeypatch):
    def edit(text):
        with skoscope.Workspace(tmp_path / "workspace") as workspace:
            return workspace.edit(edits.AddLabel("dog", text)).revision

    with skoscope.Workspace(tmp_path / "workspace") as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)))
    edit("hound")
    monkeypatch.delattr(History, "statements")
    assert edit("cur") == 3
