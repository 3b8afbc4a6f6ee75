"""What format 3 changes for which code played."""

from arena.results.store.formats.step import Step

STEPS: list[Step] = []
