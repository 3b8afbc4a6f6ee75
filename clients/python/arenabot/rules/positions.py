"""Describes nodes, in as much detail as a call asks for."""

from functools import lru_cache
from typing import Any

from google.protobuf.any_pb2 import Any as Packed

from arenabot.builtin.heuristics import heuristic_for
from arenabot.rules.errors import Refusal
from arenabot.rules.nodes import Node
from pyramidarena.v1 import rules_pb2 as pb
from referee.box import View
from referee.game import CHANCE, Game, listed_actions
from referee.wire import double_key, doubles, encoded_actions, number_key, sent_seat, varint

_STATE = number_key(pb.Position.STATE_FIELD_NUMBER)
_VALUE = double_key(pb.Position.VALUE_FIELD_NUMBER)
_TOO_MANY = pb.Position(too_many_actions=True).SerializeToString()
_double = doubles(1)


class Describer:
    """For one game and one call."""

    def __init__(self, view: View[Any], detail: pb.Detail) -> None:
        self._view = view
        self._rules = view.game
        self._seat = checked_seat(view.game, detail.seat)
        self._heuristic = heuristic_for(view.game) if detail.value else None
        self._type_url = type_url(view) if detail.observation else ""
        self._lists_actions = not detail.skip_legal_actions

    def position(self, number: int, node: Node, action: str = "") -> pb.Position:
        return pb.Position.FromString(self.encoded(number, node, action))

    def encoded(self, number: int, node: Node, action: str) -> bytes:
        """A Position joined from parts. Setting its fields would cost more than the move did."""
        rules, (_, state, to_act, _) = self._rules, node
        ranks = None if to_act else rules.ranks(state)
        data = _STATE + varint(number) + _summary(action, to_act, rules.scores(state), ranks)
        if self._heuristic:
            data += _VALUE + _double(self._heuristic.value(state, self._seat))
        if self._type_url:
            packed = Packed(type_url=self._type_url, value=self._view.encode(state, self._seat))
            data += pb.Position(observation=packed).SerializeToString()
        if to_act and to_act[0] == CHANCE:
            weights = rules.outcomes(state).values()
            total = sum(weights)
            data += pb.Position(probabilities=[w / total for w in weights]).SerializeToString()
        if to_act and self._lists_actions:
            data += self._legal_actions(state, to_act[0])
        return data

    def _legal_actions(self, state: Any, seat: int) -> bytes:
        # A Position numbers its `legal_actions` as a Prompt does, so the same bytes serve.
        if seat != CHANCE and (encoded := self._view.encode_actions(state, seat)) is not None:
            return encoded
        actions = listed_actions(self._rules, state, seat)
        return _TOO_MANY if actions is None else encoded_actions(actions)


@lru_cache(maxsize=16_384)
def _summary(
    action: str,
    to_act: tuple[int, ...],
    scores: tuple[int, ...] | None,
    ranks: tuple[int, ...] | None,
) -> bytes:
    part = pb.Position(action=action, to_act=map(sent_seat, to_act), scores=scores, ranks=ranks)
    encoded: bytes = part.SerializeToString()
    return encoded


def checked_seat(rules: Game[Any], seat: int) -> int:
    if seat >= rules.seats:
        raise Refusal(f"{rules.id} has seats 0 to {rules.seats - 1}, and no seat {seat}")
    return seat


def type_url(view: View[Any]) -> str:
    return f"type.googleapis.com/{view.observation_type.DESCRIPTOR.full_name}"
