"""Ad hoc queries in Cypher and SPARQL."""
