"""Clusters of terms, and groups and clusters of documents."""
