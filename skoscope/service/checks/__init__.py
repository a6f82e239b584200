"""Checks of a thesaurus's integrity and quality."""
