"""Looking after a workspace: status, backup and access tokens."""
