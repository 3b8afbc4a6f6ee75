"""Format 3, with one file for each area."""

from arena.results.store.formats.three import analysis, core, course, privacy, versions

STEPS = core.STEPS + versions.STEPS + privacy.STEPS + course.STEPS + analysis.STEPS
