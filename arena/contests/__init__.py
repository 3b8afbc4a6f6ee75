"""Tournaments and duels: each is a source of fixtures and a rule for stopping."""
