"""What a seat is told of its match.

Each event is an encoded `PlayResponse`. Encoded messages merge when they are joined, so a batch is
its events end to end, and a prompt is mostly parts that were encoded before.
"""

from functools import lru_cache
from typing import Any

from google.protobuf import any_pb2

from pyramidarena.v1 import referee_pb2 as pb
from referee.box import View
from referee.clock import SECOND, TimeControl
from referee.game import Game
from referee.match import Match, Sampler
from referee.wire import (
    double_key,
    doubles,
    encoded_actions,
    number_key,
    sent_seat,
    sized_key,
    varint,
)

_PROMPT = pb.RefereeEvent.PROMPT_FIELD_NUMBER
_SECONDS_LEFT = pb.Prompt.SECONDS_LEFT_FIELD_NUMBER
_PROMPT_ID = number_key(pb.Prompt.PROMPT_ID_FIELD_NUMBER)
_LAST_CHARGE = double_key(pb.Prompt.LAST_CHARGE_SECONDS_FIELD_NUMBER)
_COMPLETE = pb.Prompt(legal_actions_complete=True).SerializeToString()
_double = doubles(1)
_in_seconds = float(SECOND).__rtruediv__


def welcome(protocol_version: int, name: str, capacity: int) -> bytes:
    body = pb.Welcome(protocol_version=protocol_version, name=name, capacity=capacity)
    return _event(pb.RefereeEvent.WELCOME_FIELD_NUMBER, body.SerializeToString())


def notice(match_id: str, text: str) -> bytes:
    body = pb.Notice(match_id=match_id, text=text)
    return _event(pb.RefereeEvent.NOTICE_FIELD_NUMBER, body.SerializeToString())


class SeatEvents:
    """All that one seat is told, from the start of its match to the end."""

    def __init__(self, match_id: str, match: Match, view: View[Any], seat: int, seed: int) -> None:
        self.wants_position_text = False
        self._match_id = match_id
        self._match = match
        self._view = view
        self._seat = seat
        self._seed = seed
        # How many of the match's actions it has been told of, and in how many entries of history.
        self._told = self._entries = 0
        self._sampler = Sampler(match, seat, seed)
        name = match_id.encode()
        self._heading = sized_key(pb.Prompt.MATCH_ID_FIELD_NUMBER, len(name)) + name + _PROMPT_ID
        self._observation_name: str = view.observation_type.DESCRIPTOR.full_name
        clocks = len(match.clocks(seat))
        self._clocks_key = sized_key(_SECONDS_LEFT, 8 * clocks) if clocks else b""
        self._clocks = doubles(clocks)

    def start(self) -> bytes:
        """The next prompt after this has the whole history."""
        self._told = self._entries = 0
        own = pb.MatchStart(match_id=self._match_id, seat=self._seat, seed=self._seed)
        if parameters := self._match.parameters[self._seat]:
            own.parameters.update(parameters)
        body = own.SerializeToString() + _terms(self._match.game, self._match.controls[self._seat])
        return _event(pb.RefereeEvent.MATCH_START_FIELD_NUMBER, body)

    def prompt(self, prompt_id: int) -> bytes:
        """For a seat that owes a decision."""
        match, seat, view = self._match, self._seat, self._view
        state, history = match.state, match.history(seat, self._told)
        observation = view.encode(state, seat)
        parts = [
            self._heading,
            varint(prompt_id),
            _observation_key(self._observation_name, len(observation)),
            observation,
        ]
        if offered := view.encode_actions(state, seat):
            parts += offered, _COMPLETE
        elif (legal := match.legal_actions(seat)) is not None:
            parts += encoded_actions(legal), _COMPLETE
        else:
            parts.append(encoded_actions(self._sampler.sample()))
        if self.wants_position_text:
            text = view.position_text(state, seat).encode()
            parts += sized_key(pb.Prompt.POSITION_TEXT_FIELD_NUMBER, len(text)), text
        parts += map(_played, history)
        parts += (
            _history_start(self._entries),
            self._clocks_key,
            self._clocks(*map(_in_seconds, match.clocks(seat))),
            _LAST_CHARGE,
            _double(match.last_charge[seat] / SECOND),
        )
        self._told = len(match.actions)
        self._entries += len(history)
        body = b"".join(parts)
        return _envelope(_PROMPT, len(body)) + body

    def end(self, *, called_off: bool) -> bytes:
        match, end = self._match, pb.MatchEnd(match_id=self._match_id)
        if not called_off:
            for actor, action in match.history(self._seat, self._told):
                end.history.add(seat=sent_seat(actor), action=action)
            end.ranks.extend(match.game.ranks(match.state) or ())
            end.scores.extend(match.game.scores(match.state) or ())
            for forfeit in match.forfeits:
                # Another seat's detail may quote its secret answer.
                detail = forfeit.detail if forfeit.seat == self._seat else ""
                end.forfeits.add(seat=forfeit.seat, reason=forfeit.reason, detail=detail)
        return _event(pb.RefereeEvent.MATCH_END_FIELD_NUMBER, end.SerializeToString())


def _event(kind: int, body: bytes) -> bytes:
    return _envelope(kind, len(body)) + body


@lru_cache(maxsize=4096)
def _envelope(kind: int, size: int) -> bytes:
    key = sized_key(kind, size)
    return sized_key(pb.PlayResponse.EVENTS_FIELD_NUMBER, len(key) + size) + key


@lru_cache(maxsize=256)
def _terms(game: Game[Any], control: TimeControl | None) -> bytes:
    start = pb.MatchStart(game=game.id, seats=game.seats)
    for name, value in game.options.items():
        kind = "flag" if isinstance(value, bool) else "number" if isinstance(value, int) else "text"
        setattr(start.options[name], kind, str(value) if kind == "text" else value)
    if control:
        start.time_control.seconds = control.start / SECOND
        start.time_control.increment_seconds = control.increment / SECOND
        start.time_control.per_move = control.per_move
    return start.SerializeToString()


@lru_cache(maxsize=4096)
def _observation_key(name: str, size: int) -> bytes:
    """All of a prompt's `observation` but the `size` bytes of its value."""
    label = any_pb2.Any(type_url=f"type.googleapis.com/{name}")
    inner = label.SerializeToString() + sized_key(any_pb2.Any.VALUE_FIELD_NUMBER, size)
    return sized_key(pb.Prompt.OBSERVATION_FIELD_NUMBER, len(inner) + size) + inner


@lru_cache(maxsize=16_384)
def _played(played: tuple[int, str]) -> bytes:
    part = pb.Prompt()
    part.history.add(seat=sent_seat(played[0]), action=played[1])
    return part.SerializeToString()


@lru_cache(maxsize=4096)
def _history_start(told: int) -> bytes:
    return pb.Prompt(history_start=told).SerializeToString()
