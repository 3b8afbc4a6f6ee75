"""Play matches, tournaments and duels from Python, and read their results."""

TYPE_CHECKING = False  # every bot's supervisor imports this package, and `typing` is slow to load
if TYPE_CHECKING:
    from arena.api.contests import run_duel, run_tournament, tune
    from arena.api.match import play_match
    from arena.api.results import open_results
    from arena.model.errors import ArenaError

__all__ = ["ArenaError", "open_results", "play_match", "run_duel", "run_tournament", "tune"]

if not TYPE_CHECKING:
    _MODULES = {
        "ArenaError": "model.errors",
        "open_results": "api.results",
        "play_match": "api.match",
        "run_duel": "api.contests",
        "run_tournament": "api.contests",
        "tune": "api.contests",
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'arena' has no attribute {name!r}")
        from importlib import import_module

        module = import_module(f"arena.{_MODULES[name]}")
        return globals().setdefault(name, getattr(module, name))

    def __dir__() -> list[str]:
        return __all__
