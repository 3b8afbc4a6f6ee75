"""Ambush, by Jason Spears and Erik Oosterwal."""
