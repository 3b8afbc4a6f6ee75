"""One match with no clocks, played in numbered steps. Both environments are built on it."""

import json
from typing import Any, SupportsIndex

import numpy as np

from referee.encoding import Encoding, Mask, Planes, Steps
from referee.match import Match
from referee.registry import game_box
from referee.wire import for_a_bot

RENDER_MODES = ("ansi", "human")


class Episode:
    """The referee's own `Match`, and the decision that each seat is in the middle of."""

    def __init__(self, encoding: Encoding, luck: int, opening: int) -> None:
        """`luck` is the seed of chance and of the opening. The match has yet to `begin`."""
        self.encoding = encoding
        self.view = game_box(encoding.game.id).view(encoding.game)
        self.match = Match(encoding.game, None, opening=opening, opening_seed=luck, luck=luck)
        self._steps: dict[int, Steps] = {}

    def steps(self, seat: int) -> Steps:
        """The decision of a seat that owes one."""
        if seat not in self._steps:
            legal = self.match.legal_actions(seat) or ()
            self._steps[seat] = Steps(self.encoding, self._seen_by(seat), seat, legal)
        return self._steps[seat]

    def observation(self, seat: int) -> Planes:
        if seat in self.match.owing:
            return self.steps(seat).observation
        return self.encoding.observe(self._seen_by(seat), seat, ())

    def mask(self, seat: int) -> Mask:
        """All zeros for a seat that owes no decision."""
        if seat in self.match.owing:
            return self.steps(seat).action_mask
        return np.zeros(self.encoding.actions, np.int8)

    def take(self, seat: int, number: SupportsIndex) -> str | None:
        """Take one step. If that completes an action, it is returned, for the caller to play."""
        steps = self.steps(seat)
        steps.take(number)
        if steps.action is not None:
            del self._steps[seat]
        return steps.action

    def reward(self, seat: int) -> float:
        """0 until the end. Then the seats that it beat less those that beat it, from -1 to 1."""
        ranks = self.match.game.ranks(self.match.state)
        if ranks is None:
            return 0.0
        lead = sum((rank > ranks[seat]) - (rank < ranks[seat]) for rank in ranks)
        return lead / (len(ranks) - 1)

    def info(self) -> dict[str, Any]:
        scores = self.match.game.scores(self.match.state)
        return {} if scores is None else {"scores": scores}

    def render(self, mode: str | None) -> str | None:
        """The whole position as text, secrets included. In the mode `human` it is printed."""
        text = self.view.diagram(self.match.state)
        if mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def record(self, bots: list[str]) -> dict[str, Any]:
        record: dict[str, Any] = json.loads(self.match.record(bots=bots).to_json())
        return record

    def _seen_by(self, seat: int) -> Any:
        return for_a_bot(self.view.observe(self.match.state, seat))


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {mode!r}")
    return mode


def checked_opening(opening: int) -> int:
    if type(opening) is not int or opening < 0:
        raise ValueError(f"opening must be a whole number of decisions, not {opening!r}")
    return opening
