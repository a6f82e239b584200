"""Proposed changes: queuing them, reviewing them and deciding on them."""
