"""Capture the Flag, by Erik Oosterwal."""
