"""Martian Stratego, by Nate Straight."""
