"""Running matches, as a spectator may see them. They come from a file, never from the referee."""

import time
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from arena.contests.live import read_live
from arena.play.worker.messages import Running
from arena.results.store import Store
from arena.web.drawings import as_element
from arena.web.frames import SPECTATOR, Json, ReplayFrames
from arena.web.site import Site
from referee.moves_only import MovesOnly
from referee.options import OptionValue
from referee.registry import has_rules, load_game

_MOST_SHOWN = 12
_NO_SECRETS = ()

_Actions = tuple[tuple[int, str], ...]
_Options = tuple[tuple[str, OptionValue], ...]


class LivePreview(NamedTuple):
    """A running match, without its actions, some of which are secret."""

    match: str
    game: str
    bots: tuple[str, ...]
    moves: int
    rated: bool
    clocks: list[float]
    thinking: list[int]
    picture: Markup
    legend: str


class _MatchSoFar(NamedTuple):
    """All that the drawings depend on."""

    game: str
    options: _Options
    bots: tuple[str, ...]
    actions: _Actions

    def frames(self) -> ReplayFrames:
        if not has_rules(self.game):
            return ReplayFrames(MovesOnly(len(self.bots), self.actions), self.bots, self.actions)
        return ReplayFrames(load_game(self.game, dict(self.options)), self.bots, self.actions)


def running(site: Site, store: Store) -> list[Running]:
    live = read_live(store.folder) if site.is_running else None
    return live.running if live else []


def find(site: Site, store: Store, match: str) -> Running | None:
    return next((found for found in running(site, store) if found.match == match), None)


def clocks(match: Running) -> list[float]:
    """By seat, the seconds that it has left now. Empty with no clocks."""
    now, left = time.time(), list(match.seconds_left)
    for seat, since in match.thinking_since if left else ():
        left[seat] = max(0, left[seat] - max(0, now - since))
    return [round(seconds, 2) for seconds in left]


def previews(store: Store, matches: Sequence[Running]) -> list[LivePreview]:
    return [preview(store, match) for match in matches[:_MOST_SHOWN]]


def preview(store: Store, match: Running) -> LivePreview:
    facts = match.match, match.game, match.bots, len(match.actions), match.rated
    return LivePreview(*facts, clocks(match), _thinking(match), *_drawn(_so_far(store, match)))


def frames(store: Store, match: Running, since: int | None) -> Json:
    """The match for the viewer: all of it, or what follows `since` actions."""
    played = len(match.actions)
    return _frames(_so_far(store, match), since) | {
        "playing": match.playing,
        "played": played,
        "clocks": {played: clocks(match)},
        "thinking": _thinking(match),
    }


def _thinking(match: Running) -> list[int]:
    return [seat for seat, _ in match.thinking_since]


def _so_far(store: Store, match: Running) -> _MatchSoFar:
    options = tuple(store.tournament.options.get(match.game, {}).items())
    return _MatchSoFar(match.game, options, match.bots, match.actions)


# Cached, so that many spectators cost little more than one.
@lru_cache(maxsize=4 * _MOST_SHOWN)
def _drawn(match: _MatchSoFar) -> tuple[Markup, str]:
    frames = match.frames()
    picture = as_element(frames.latest(_NO_SECRETS), "The position now")
    return picture, frames.drawing(_NO_SECRETS).legend


@lru_cache(maxsize=4 * _MOST_SHOWN)
def _frames(match: _MatchSoFar, since: int | None) -> Json:
    return match.frames().views({SPECTATOR: _NO_SECRETS}, since)
