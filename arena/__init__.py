"""Tournaments: many matches, scheduled, stored and rated."""
