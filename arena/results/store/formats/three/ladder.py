"""What format 3 changes for ladders."""

from arena.results.store.formats.step import Step

STEPS: list[Step] = []
