"""Format 3, with one file for each area."""

from arena.results.store.formats.three import analysis, core, privacy, versions

STEPS = core.STEPS + versions.STEPS + privacy.STEPS + analysis.STEPS
