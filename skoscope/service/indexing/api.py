"""These use cases as methods of the workspace."""

from skoscope.service.indexing import annotating, sightings, suggesting, weighing
from skoscope.service.session import Session


class Indexing(Session):
    index = annotating.index
    suggest = suggesting.suggest
    evidence = sightings.evidence
    document = weighing.document
    fingerprints = weighing.fingerprints
