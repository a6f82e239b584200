"""These use cases as methods of the workspace."""

from skoscope.service.lookups import reconciling
from skoscope.service.session import Session
from skoscope.service.thesauri import completing, concepts, loading, paths, removing


class Thesauri(Session):
    load = loading.load
    remove_thesaurus = removing.remove_thesaurus
    show = concepts.show
    complete = completing.complete
    reconcile = reconciling.reconcile
    paths = paths.paths
