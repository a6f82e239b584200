"""Changing a thesaurus in place."""
