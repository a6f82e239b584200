"""Thesauri as linked data."""
