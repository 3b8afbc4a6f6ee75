"""What format 3 changes for contests of every kind."""

from arena.results.store.formats.step import Step

STEPS: list[Step] = []
