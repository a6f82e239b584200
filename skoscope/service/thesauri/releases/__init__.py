"""Two releases of a thesaurus side by side."""
