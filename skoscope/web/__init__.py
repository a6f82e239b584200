"""The HTTP API, the protocols and the pages."""
