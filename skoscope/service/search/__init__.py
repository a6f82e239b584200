"""Searching documents by concept, and scoring such searches."""
