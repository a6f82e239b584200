"""What format 3 holds, and the way to it from format 2."""

from skoscope import Workspace
from tests.stored.make_workspace import CURRENT
from tests.stored.workspaces import copied, holdings


def labels(concepts):
    return [concept.label for concept in concepts]


def test_the_stored_corrections_are_whole_and_can_be_undone(tmp_path):
    with Workspace(copied(tmp_path / "workspace", CURRENT.with_name("format-3"))) as workspace:
        (latest,) = workspace.corrections("documents")
        assert (latest.author, labels(latest.added)) == ("editor", ["Cherries"])
        shown = workspace.document("documents", "doc-001", annotation_set="corrected")
        assert sorted(labels(shown.annotations)) == ["Apples", "Cherries"]
        restored = workspace.undo_correction("documents", "doc-001", author="editor")
        assert (labels(restored.accepted), labels(restored.rejected)) == (["Apples"], ["Fruit"])


def test_format_2_takes_a_correction_and_keeps_all_else(tmp_path):
    with Workspace(copied(tmp_path / "workspace", CURRENT.with_name("format-2"))) as workspace:
        before = holdings(workspace)
        assert before.pop("corrections") == []
        workspace.correct("documents", "doc-001", accept="Apples")
        after = holdings(workspace)
        assert len(after["corrections"]) == 1
        assert {key: after[key] for key in before} == before
