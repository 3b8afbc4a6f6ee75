"""What format 3 changes for the analysis of matches."""

from arena.results.store.formats.step import Step

STEPS: list[Step] = []
