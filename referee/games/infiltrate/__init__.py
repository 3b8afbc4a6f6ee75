"""Infiltrate, by Robert Dudley."""
