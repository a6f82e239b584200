"""Linked data: URIs that resolve, dumps, and their description in VoID."""
