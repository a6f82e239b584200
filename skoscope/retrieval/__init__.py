"""Indexes that rank documents or names for a query."""
