"""What format 2 holds, and the way to it from format 1."""

import sqlite3
from contextlib import closing

import pytest

from skoscope import Workspace
from skoscope.errors import ConflictError, WorkspaceError
from skoscope.model.edits import AddLabel
from skoscope.storage.schema import FORMAT_VERSION
from tests.stored.make_workspace import CURRENT
from tests.stored.workspaces import copied, holdings

SECALE = AddLabel("Rye", "Secale")


def query(folder, text):
    with closing(sqlite3.connect(folder / "workspace.sqlite", isolation_level=None)) as connection:
        return connection.execute(text).fetchall()


def layout(folder):
    tables = query(folder, "SELECT name, sql FROM sqlite_schema ORDER BY name")
    return query(folder, "PRAGMA user_version"), tables


@pytest.fixture
def earlier(tmp_path):
    return copied(tmp_path / "workspace", CURRENT.with_name("format-1"))


def test_the_stored_queue_is_whole_and_goes_on(tmp_path):
    with Workspace(copied(tmp_path / "workspace", CURRENT.with_name("format-2"))) as workspace:
        accepted, waiting, rejected = workspace.proposals(state="all")
        assert (accepted.revision, accepted.reviewer) == (2, "editor")
        assert (waiting.evidence, waiting.overtaken) == ({"documents": 2}, None)
        assert [comment.text for comment in waiting.comments] == ["Which documents?"]
        assert (rejected.state, rejected.comments[0].text) == ("rejected", "Malt is a product")
        with pytest.raises(ConflictError, match="rejected as proposal 3"):
            workspace.propose(AddLabel("Barley", "Malt", "en"))
        workspace.accept_proposals(waiting.id)
        assert workspace.show("Avena").label == "Oats"
        assert workspace.undo(2).reopened == (1,)


def test_format_1_is_read_as_it_is_and_migrated_by_the_first_write(earlier, tmp_path):
    record = (earlier / "workspace.sqlite").read_bytes()
    with Workspace(earlier) as workspace:
        before = holdings(workspace)
        with Workspace(workspace.backup(tmp_path / "backup").folder) as backup:
            assert holdings(backup) == before
    assert (earlier / "workspace.sqlite").read_bytes() == record
    with Workspace(earlier) as reader, Workspace(earlier) as writer:
        assert reader.proposals() == []
        writer.propose(SECALE)
        assert [proposal.id for proposal in reader.proposals()] == [1]
        after = holdings(reader)
    after["example"]["proposals"] = []
    assert after == before
    with Workspace(tmp_path / "new") as new:
        new.start("new", "First")
    assert layout(earlier) == layout(tmp_path / "new") == layout(copied(tmp_path / "stored"))
    assert layout(earlier)[0] == [(FORMAT_VERSION,)]


def test_a_migration_that_fails_at_its_last_step_leaves_format_1(earlier):
    query(earlier, "CREATE TABLE token_languages (in_the_way)")
    before = layout(earlier)
    with Workspace(earlier) as workspace:
        with pytest.raises(WorkspaceError):
            workspace.propose(SECALE)
        assert (layout(earlier), workspace.proposals()) == (before, [])
        query(earlier, "DROP TABLE token_languages")
        assert workspace.propose(SECALE).id == 1


def test_a_read_only_workspace_of_format_1_is_read(earlier):
    with Workspace(earlier) as workspace:
        workspace.database.read_only = True
        assert (workspace.proposals(), workspace.tokens()) == ([], [])
        assert workspace.show("Quinces").label == "Quinces"
        with pytest.raises(WorkspaceError, match="read-only"):
            workspace.propose(SECALE)
        with Workspace(earlier) as owner:
            owner.propose(SECALE)
        assert len(workspace.proposals()) == 1
