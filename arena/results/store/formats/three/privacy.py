"""What format 3 changes for what the public may see."""

from arena.results.store.formats.step import Step

STEPS: list[Step] = []
