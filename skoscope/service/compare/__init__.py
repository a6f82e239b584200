"""Comparisons of classifications, and of releases."""
