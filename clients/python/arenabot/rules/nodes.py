"""States with one seat to act next, and the bounded memory that keeps them under numbers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from grpc import StatusCode

from arenabot.rules.errors import Refusal
from arenabot.views import Options
from referee.game import Game

KEPT = 50_000
"""A node lasts until this many others have been made or used after it."""


class Node(NamedTuple):
    """A state, and how far its decision has got."""

    game: tuple[str, Options]
    """What `load_view` takes. The view itself would keep every set of options loaded."""
    state: Any
    to_act: tuple[int, ...]
    """The seats that still owe the decision, the next one first."""
    answers: tuple[tuple[int, str], ...] = ()
    """The seats that have answered it, with their actions."""

    def after(self, rules: Game[Any], action: str) -> "Node":
        """The node after a legal action of the next seat's."""
        game, state, to_act, answers = self
        if len(to_act) > 1:
            return Node(game, state, to_act[1:], (*answers, (to_act[0], action)))
        if answers:
            in_order = sorted((*answers, (to_act[0], action)))
            state = rules.advance(state, *[answer for _, answer in in_order])
        else:
            state = rules.advance(state, action)
        return Node(game, state, rules.to_act(state))


class Nodes:
    """Two generations. When the newer is full the older goes, but for what was used meanwhile."""

    def __init__(self, kept: int = KEPT) -> None:
        self._kept = kept
        self._next_number = 1
        self._newer: dict[int, Node] = {}
        self._older: dict[int, Node] = {}

    def add(self, node: Node) -> int:
        return self.add_all([node])[0]

    def add_all(self, nodes: Sequence[Node]) -> range:
        numbers = range(self._next_number, self._next_number + len(nodes))
        self._next_number = numbers.stop
        self._newer.update(zip(numbers, nodes, strict=True))
        self._age()
        return numbers

    def get(self, number: int) -> Node:
        node = self._newer.get(number) or self._older.get(number)
        if node is None:
            raise Refusal(
                f"there is no state {number}: it was never made, or was forgotten after "
                f"{self._kept:,} others. Make it again with Imagine, or with Advance from its root",
                StatusCode.NOT_FOUND,
            )
        self._newer[number] = node
        self._age()
        return node

    def _age(self) -> None:
        if len(self._newer) > self._kept:
            self._older, self._newer = self._newer, {}
