"""Writes what a seat is told of its match, in the protocol's messages."""

from functools import cache, lru_cache
from random import Random
from typing import Any

from pyramidarena.v1 import referee_pb2 as pb
from referee.box import View
from referee.clock import SECOND, TimeControl
from referee.game import Game
from referee.match import Match

_SAMPLE = 16


def write_start(start: pb.MatchStart, match_id: str, match: Match, seat: int, seed: int) -> None:
    start.MergeFromString(_terms(match.game, match.control))
    start.match_id = match_id
    start.seat = seat
    start.seed = seed


@cache
def _terms(game: Game[Any], control: TimeControl | None) -> bytes:
    start = pb.MatchStart(game=game.id, seats=game.seats)
    for name, value in game.options.items():
        kind = "flag" if isinstance(value, bool) else "number" if isinstance(value, int) else "text"
        setattr(start.options[name], kind, value)
    if control:
        start.time_control.seconds = control.start / SECOND
        start.time_control.increment_seconds = control.increment / SECOND
        start.time_control.per_move = control.per_move
    return start.SerializeToString()


def write_position(
    prompt: pb.Prompt, match: Match, seat: int, told: int, view: View[Any], observation: bytes
) -> None:
    """Write what the seat sees, and what was played from action number `told` on."""
    # Merging cached parts is far cheaper than setting their fields.
    parts = [_heading(type(view), told), *map(_played, match.history(seat, told))]
    prompt.MergeFromString(b"".join(parts))
    prompt.observation.value = observation
    prompt.seconds_left.extend([left / SECOND for left in match.time_left])
    prompt.last_charge_seconds = match.last_charge[seat] / SECOND


@lru_cache(maxsize=4096)
def _heading(view: type[View[Any]], told: int) -> bytes:
    part = pb.Prompt(history_start=told)
    part.observation.type_url = f"type.googleapis.com/{view.observation_type.DESCRIPTOR.full_name}"
    return part.SerializeToString()


@lru_cache(maxsize=16_384)
def _played(played: tuple[int, str]) -> bytes:
    part = pb.Prompt()
    part.history.add(seat=played[0], action=played[1])
    return part.SerializeToString()


def sample_actions(match: Match, seat: int, random: Random) -> list[str]:
    """Some legal actions, for a decision that has too many to list."""
    draw, state = match.game.random_action, match.state
    return list(dict.fromkeys([draw(state, seat, random) for _ in range(_SAMPLE)]))


def write_result(end: pb.MatchEnd, match: Match, seat: int, told: int) -> None:
    for actor, action in match.history(seat, told):
        end.history.add(seat=actor, action=action)
    end.ranks.extend(match.game.ranks(match.state) or ())
    end.scores.extend(match.game.scores(match.state) or ())
    for forfeit in match.forfeits:
        # Another seat's detail may quote its secret answer.
        detail = forfeit.detail if forfeit.seat == seat else ""
        end.forfeits.add(seat=forfeit.seat, reason=forfeit.reason, detail=detail)
