"""RDF to statements."""
