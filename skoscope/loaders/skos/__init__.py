"""Statements to a thesaurus."""
