"""Measures the arena beside its baselines, in one run: `make bench`."""
