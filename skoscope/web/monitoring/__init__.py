"""Logs, metrics, health, and the work that runs beside the requests."""
