"""What format 3 changes for courses."""

from arena.results.store.formats.step import Step

STEPS: list[Step] = []
