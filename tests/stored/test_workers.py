"""What a Dask worker needs of the workspace."""

import copy

from skoscope import Workspace
from skoscope.service.indexing.annotator import Annotator
from skoscope.service.indexing.batches import Order, Work
from skoscope.service.indexing.options import IndexingOptions
from skoscope.storage.models import Models
from tests.stored.workspaces import copied, files_in


def test_a_worker_opens_no_record_and_writes_nothing(tmp_path):
    with Workspace(copied(tmp_path / "workspace")) as workspace:
        corpus, model = workspace.catalogue.corpora(), Models(workspace.database).entries()
        order = Order(corpus["documents"].file, "en", True, model["learnt"])
        annotator = Annotator(workspace, [workspace.revision()], IndexingOptions("learnt"))
        work = Work(annotator, order, workspace.path)
        expected = work.annotated(0)
    (workspace.path / "workspace.sqlite").unlink()
    before = files_in(workspace.path)
    first = copy.copy(work)  # by the same steps as Dask's sending
    received = copy.copy(first)  # one worker passes it to the next
    first.annotator.session.close()
    assert received.annotated(0) == expected
    received.annotator.session.close()
    assert files_in(workspace.path) == before
