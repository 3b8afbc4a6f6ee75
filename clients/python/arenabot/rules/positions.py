"""Describes nodes, in as much detail as a call asks for."""

from typing import Any

from arenabot.builtin.heuristics import heuristic_for
from arenabot.rules.errors import Refusal
from arenabot.rules.nodes import Node
from pyramidarena.v1 import rules_pb2 as pb
from referee.box import View
from referee.game import Game


class Describer:
    """For one game and one call."""

    def __init__(self, view: View[Any], detail: pb.Detail) -> None:
        self._view = view
        self._rules = view.game
        self._seat = checked_seat(view.game, detail.seat)
        self._heuristic = heuristic_for(view.game) if detail.value else None
        self._type_url = type_url(view) if detail.observation else ""
        self._lists_actions = not detail.skip_legal_actions

    def fill(self, position: pb.Position, number: int, node: Node) -> None:
        rules, state = self._rules, node.state
        position.state = number
        if not node.to_act:
            position.ranks.extend(rules.ranks(state) or ())
        else:
            position.to_act.extend(node.to_act)
            if self._lists_actions:
                self._list_actions(position, state, node.to_act[0])
        if scores := rules.scores(state):
            position.scores.extend(scores)
        if self._heuristic:
            position.value = self._heuristic.value(state, self._seat)
        if self._type_url:
            position.observation.type_url = self._type_url
            position.observation.value = self._view.encode(state, self._seat)

    def _list_actions(self, position: pb.Position, state: Any, seat: int) -> None:
        # A Position numbers its `legal_actions` as a Prompt does, so the same bytes serve.
        if (encoded := self._view.encode_actions(state, seat)) is not None:
            position.MergeFromString(encoded)
        elif (actions := self._rules.legal_actions(state, seat)) is not None:
            position.legal_actions.extend(actions)
        else:
            position.too_many_actions = True


def checked_seat(rules: Game[Any], seat: int) -> int:
    if seat >= rules.seats:
        raise Refusal(f"{rules.id} has seats 0 to {rules.seats - 1}, and no seat {seat}")
    return seat


def type_url(view: View[Any]) -> str:
    return f"type.googleapis.com/{view.observation_type.DESCRIPTOR.full_name}"
