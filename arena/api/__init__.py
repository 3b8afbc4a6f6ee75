"""The Python API, which the command line calls too. It prints nothing and handles no signal."""

from arena.api.contests import run_duel, run_tournament
from arena.api.match import play_match
from arena.api.results import open_results
from arena.model.errors import ArenaError

__all__ = ["ArenaError", "open_results", "play_match", "run_duel", "run_tournament"]
