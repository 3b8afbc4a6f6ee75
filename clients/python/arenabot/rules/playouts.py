"""Random play from one node, and the averages of how it ends."""

from collections import Counter
from random import Random

from arenabot.builtin.heuristics import heuristic_for
from arenabot.builtin.heuristics.base import points
from arenabot.rules.nodes import Node
from arenabot.rules.positions import checked_seat
from arenabot.views import load_view
from pyramidarena.v1 import rules_pb2 as pb


class Playouts:
    def __init__(self, node: Node, request: pb.PlayoutsRequest, random: Random) -> None:
        self._node = node
        self._rules = rules = load_view(*node.game).game
        most = rules.most_decisions()  # play from a state that was made up might never end
        self._depth = min(request.depth or most, most)
        self._random = random
        self._seat = checked_seat(rules, request.value_seat)
        self._heuristic = heuristic_for(rules) if request.HasField("value_seat") else None
        self._ranks: Counter[tuple[int, ...]] = Counter()
        self._scores: list[int] = []
        self._decisions = 0
        self._value = 0.0

    def play_one(self) -> None:
        rules, random, node = self._rules, self._random, self._node
        to_act, advance, draw = rules.to_act, rules.advance, rules.random_action
        begun = 1 if node.answers else 0
        while node.answers:
            node = node.after(rules, draw(node.state, node.to_act[0], random))
        state, decisions = node.state, self._depth
        for taken in range(begun, self._depth):
            seats = to_act(state)
            if len(seats) == 1:
                state = advance(state, draw(state, seats[0], random))
            elif seats:
                state = advance(state, *[draw(state, seat, random) for seat in seats])
            else:
                decisions = taken
                break
        self._decisions += decisions
        self._ranks[rules.ranks(state) or (1,) * rules.seats] += 1
        if scores := rules.scores(state):
            totals = self._scores or [0] * rules.seats
            self._scores = [total + score for total, score in zip(totals, scores, strict=True)]
        if self._heuristic:
            self._value += self._heuristic.value(state, self._seat)

    def outcome(self) -> pb.Outcome:
        played = self._ranks.total()
        if not played:
            return pb.Outcome()
        return pb.Outcome(
            playouts=played,
            decisions=self._decisions,
            points=[
                sum(times * points(ranks, seat) for ranks, times in self._ranks.items()) / played
                for seat in range(self._rules.seats)
            ],
            scores=[total / played for total in self._scores],
            value=self._value / played,
        )
