"""The concepts and synonyms that a corpus has and a thesaurus lacks."""
