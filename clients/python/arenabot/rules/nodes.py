"""States with one seat to act next, and the bounded memory that keeps them under numbers."""

from bisect import bisect
from collections.abc import Sequence
from typing import Any, NamedTuple

from grpc import StatusCode

from arenabot.rules.errors import Refusal
from arenabot.views import Options, load_view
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


class _Family(NamedTuple):
    """One node, or else its children. Those are made again when asked for, to save memory."""

    node: Node
    actions: Sequence[str]
    """The action that leads to each child. Empty where the family is the node itself."""
    parent: int
    """The first number of the family that this one was made from, or 0."""
    call: int
    """The first number that the same call gave out."""


class Origin(NamedTuple):
    """What to keep under new numbers: a node, or else its children by `actions`."""

    node: Node
    made_from: int = 0
    actions: Sequence[str] = ()


class Nodes:
    """Two generations. When the newer is full the older goes, but for what a search still needs.

    A search that goes depth first comes back to the nodes on its path, and to their siblings,
    however long it has been away. So whatever came in one answer with an ancestor is kept.
    """

    def __init__(self, kept: int = KEPT) -> None:
        self._kept = kept
        self._next_number = 1
        self._recent = 0
        self._firsts = [0]
        """The first number of each family, in order. It is the family's key."""
        self._newer: dict[int, _Family] = {}
        self._older: dict[int, _Family] = {}

    def add(self, origins: Sequence[Origin]) -> list[int]:
        """Takes all that one call made. Gives each one's first number, which its others follow."""
        call, firsts = self._next_number, []
        for node, made_from, actions in origins:
            firsts.append(self._next_number)
            self._newer[firsts[-1]] = _Family(node, actions, self._key_of(made_from), call)
            self._next_number += len(actions) or 1
        self._firsts += firsts
        self._recent += self._next_number - call
        self._age()
        return firsts

    def get(self, number: int) -> Node:
        key = self._key_of(number)
        family, place = self._newer.get(key) or self._older.get(key), number - key
        if family is None or place >= (len(family.actions) or 1):
            raise Refusal(
                f"there is no state {number}: it was never made, or was forgotten after "
                f"{self._kept:,} others. Make it again with Imagine, or with Advance from its root",
                StatusCode.NOT_FOUND,
            )
        self._recent += key not in self._newer
        self._newer[key] = family
        node, actions = family.node, family.actions
        return node.after(load_view(*node.game).game, actions[place]) if actions else node

    def _key_of(self, number: int) -> int:
        return self._firsts[bisect(self._firsts, number) - 1]

    def _age(self) -> None:
        if self._recent <= self._kept:
            return
        known, lineage = self._older | self._newer, set()
        for key in self._newer:
            while key in known and key not in lineage:
                lineage.add(key)
                key = known[key].parent
        calls = {known[key].call for key in lineage}
        self._older = {key: family for key, family in known.items() if family.call in calls}
        self._newer, self._recent, self._firsts = {}, 0, [0, *sorted(self._older)]
