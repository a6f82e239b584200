"""Revisions: reading one, committing a change, and the caches behind both."""
