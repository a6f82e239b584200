"""These use cases as methods of the workspace."""

from skoscope.service.querying.cypher import cypher
from skoscope.service.querying.runner import SessionWithWorkers
from skoscope.service.querying.sparql import export_sparql, sparql


class Queries(SessionWithWorkers):
    cypher = cypher
    sparql = sparql
    export_sparql = export_sparql
