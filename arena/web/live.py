"""Running matches, as a spectator may see them. They come from a file, never from the referee."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from arena.contests.live import Live
from arena.execution.worker.messages import Running
from arena.store import Store
from arena.web.drawings import as_element
from arena.web.frames import Json, ReplayFrames
from referee.options import OptionValue
from referee.registry import load_game

_MOST_SHOWN = 12
_NO_SECRETS = ()

_Options = tuple[tuple[str, OptionValue], ...]


class LivePreview(NamedTuple):
    """A running match, without its actions, some of which are secret."""

    match: str
    game: str
    bots: tuple[str, ...]
    moves: int
    seconds_left: tuple[float, ...]
    picture: Markup
    legend: str


def find(live: Live | None, match: str) -> Running | None:
    return next((found for found in live.running if found.match == match), None) if live else None


def previews(store: Store, live: Live | None) -> list[LivePreview]:
    return [preview(store, running) for running in (live.running[:_MOST_SHOWN] if live else ())]


def preview(store: Store, running: Running) -> LivePreview:
    return _preview(running, _options(store, running))


def frames(store: Store, running: Running, since: int | None) -> Json:
    """The match for the viewer: all of it, or what follows `since` actions."""
    return _frames(running, _options(store, running), since)


def _options(store: Store, running: Running) -> _Options:
    return tuple(store.tournament.options.get(running.game, {}).items())


def _replay(running: Running, options: _Options) -> ReplayFrames:
    return ReplayFrames(load_game(running.game, dict(options)), running.bots, running.actions)


# Cached, so that many spectators cost little more than one.
@lru_cache(maxsize=4 * _MOST_SHOWN)
def _preview(running: Running, options: _Options) -> LivePreview:
    replay = _replay(running, options)
    picture = as_element(replay.latest(_NO_SECRETS), "The position now")
    match, game, bots, actions, seconds_left = running
    legend = replay.drawing(_NO_SECRETS).legend
    return LivePreview(match, game, bots, len(actions), seconds_left, picture, legend)


@lru_cache(maxsize=4 * _MOST_SHOWN)
def _frames(running: Running, options: _Options, since: int | None) -> Json:
    played = len(running.actions)
    shown = _replay(running, options).views({"spectator": _NO_SECRETS}, since)
    clocks = {played: running.seconds_left} if running.seconds_left else {}
    return shown | {"played": played, "clocks": clocks}
