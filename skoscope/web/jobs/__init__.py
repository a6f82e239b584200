"""Long work, done apart from the requests."""
