"""Merging a new release with the workspace's own edits."""
