"""The PettingZoo environment."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arenabot.learning.episode import RENDER_MODES, Episode, checked_opening, checked_render_mode
from referee.encoding import Encoding


class AllSeats(AECEnv[str, dict[str, Any], SupportsIndex | None]):
    """Seats that decide together take their steps one after the other, unseen by the rest."""

    def __init__(self, encoding: Encoding, opening: int, render_mode: str | None) -> None:
        self._opening = checked_opening(opening)
        self.encoding = encoding
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = {
            "name": encoding.name,
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self._seats = {f"seat_{seat}": seat for seat in range(encoding.game.seats)}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(encoding.actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, encoding.highest, encoding.shape, np.float32),
                action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
            )
            for agent in self._seats
        }
        self._luck = np.random.default_rng()
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[dict[str, Any]]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`seed` fixes the luck of this match and those after it, and the spaces' samples."""
        if seed is not None:
            self._luck = np.random.default_rng(seed)
            for agent, seat in self._seats.items():
                self.action_spaces[agent].seed(seed * len(self._seats) + seat)
        self._episode = Episode(self.encoding, int(self._luck.integers(1 << 53)), self._opening)
        self._episode.match.begin()
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        episode, seat = self._episode, self._seats[agent]
        return {"observation": episode.observation(seat), "action_mask": episode.mask(seat)}

    def step(self, action: SupportsIndex | None) -> None:
        if not self.agents:
            raise RuntimeError("the match is over; call reset() for another")
        if self._episode.match.over:
            self._was_dead_step(action)
            return
        seat = self._seats[self.agent_selection]
        # `take` refuses None, as it does all else that is not a number.
        if whole := self._episode.take(seat, action):  # type: ignore[arg-type]
            self._episode.match.impose(seat, whole)
        self._go_on()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._episode.render(self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this of whatever renders."""

    def record(self) -> dict[str, Any]:
        """The finished match, as a line of `arena export` has it."""
        return self._episode.record(self.possible_agents)

    def _go_on(self) -> None:
        episode = self._episode
        self.infos = {agent: episode.info() for agent in self.agents}
        if not episode.match.over:
            self.agent_selection = self.possible_agents[min(episode.match.owing)]
            return
        self.rewards = {agent: episode.reward(seat) for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()
