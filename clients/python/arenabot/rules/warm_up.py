"""Gets a process ready to serve, before any clock runs."""

import gc
from contextlib import suppress

from arenabot.builtin.warm_up import warm_up
from arenabot.views import load_view
from referee.registry import UnknownGame, game_ids


def warm_up_all() -> None:
    """Load every game, and build the tables that its first moves would."""
    for game in game_ids():
        # A broken plug-in is reported to the bot that asks for it.
        with suppress(UnknownGame):
            warm_up(load_view(game, ()).game)
    # A full collection walks every kept state, which stalls a search for a tenth of a second. They
    # make no cycles, so it can be rare.
    gc.set_threshold(gc.get_threshold()[0], 1, 10_000)
