"""Mappings from one thesaurus to another."""
