"""These use cases as methods of the workspace."""

from skoscope.service.history import releasing, revisions, syncing, undoing
from skoscope.service.session import Session


class Histories(Session):
    history = revisions.history
    undo = undoing.undo
    release = releasing.release
    releases = releasing.releases
    public_revision = releasing.public_revision
    publication = releasing.publication
    sync = syncing.sync
