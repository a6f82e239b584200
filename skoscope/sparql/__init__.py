"""SPARQL over the statements of revisions."""
