"""These use cases as methods of the workspace."""

from skoscope.service.session import Session
from skoscope.service.thesauri import completing, concepts, loading, paths


class Thesauri(Session):
    load = loading.load
    show = concepts.show
    complete = completing.complete
    paths = paths.paths
