"""Play matches, tournaments and duels from Python, and read their results."""

TYPE_CHECKING = False  # every bot's supervisor imports this package, and `typing` is slow to load
if TYPE_CHECKING:
    from arena.api import ArenaError, open_results, play_match, run_duel, run_tournament

__all__ = ["ArenaError", "open_results", "play_match", "run_duel", "run_tournament"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'arena' has no attribute {name!r}")
        from arena import api

        return globals().setdefault(name, getattr(api, name))

    def __dir__() -> list[str]:
        return __all__
