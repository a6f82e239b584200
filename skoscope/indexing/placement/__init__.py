"""Ranking the parents of a concept by its words, as learnt from a thesaurus's own links."""
