"""The Gymnasium environment."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded

from arenabot.learning.episode import RENDER_MODES, Episode, checked_opening, checked_render_mode
from arenabot.learning.opponent import OpponentError, Opponents
from referee.encoding import Encoding, Mask, Planes
from referee.game import FORFEIT


class LegalActions(spaces.Discrete):
    """Samples within the environment's present mask, since Gymnasium's tools know of none."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.mask: Mask | None = None
        self.latest: np.int64 | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if probability is not None:
            return super().sample(mask, probability)
        self.latest = super().sample(self.mask if mask is None else mask)
        return self.latest


class OneSeat(Env[Planes, SupportsIndex]):
    """A step is the learner's, and then the opponent's until the learner is to act again."""

    def __init__(
        self,
        encoding: Encoding,
        opponents: Opponents,
        seat: int | None,
        opening: int,
        render_mode: str | None,
    ) -> None:
        if seat is not None and seat not in range(encoding.game.seats):
            raise ValueError(f"seat must be from 0 to {encoding.game.seats - 1}, not {seat!r}")
        self.encoding = encoding
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = {"name": encoding.name, "render_modes": list(RENDER_MODES), "render_fps": 2}
        self.observation_space = spaces.Box(0, encoding.highest, encoding.shape, np.float32)
        self.action_space = self._actions = LegalActions(encoding.actions)
        self._opponents = opponents
        self._opening = checked_opening(opening)
        self._fixed_seat = seat
        self._current: Episode | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        seats, random = self.encoding.game.seats, self.np_random
        self._seat = int(random.integers(seats) if self._fixed_seat is None else self._fixed_seat)
        # From a generator of its own, so that a game without chance keeps its episodes for a seed.
        luck = int(random.spawn(1)[0].integers(1 << 53))
        self._current = episode = Episode(self.encoding, luck, self._opening)
        seeds = [
            0 if seat == self._seat else int(random.integers(1 << 53)) for seat in range(seats)
        ]
        self._sampled_before_reset = self._actions.latest
        self._opponents.begin(episode, self._seat, seeds)
        self._show()
        if episode.match.over:
            raise OpponentError(f"the match ended before the learner, in seat {self._seat}, moved")
        return episode.observation(self._seat), self._info()

    def step(self, action: SupportsIndex) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        episode, seat = self._episode, self._seat
        if episode.match.over:
            raise ResetNeeded("the match is over; call reset() for another")
        stale, self._sampled_before_reset = self._sampled_before_reset, None
        if stale is not None and action is stale and not episode.mask(seat)[stale]:
            # Gymnasium's `check_env` samples, then resets, and allows the step no exception.
            self._opponents.answer(FORFEIT)
        elif whole := episode.take(seat, action):
            self._opponents.answer(whole)
        self._show()
        over = episode.match.over
        return episode.observation(seat), episode.reward(seat), over, False, self._info()

    def action_masks(self) -> Mask:
        """1 for each action that the learner may take now."""
        return self._episode.mask(self._seat)

    def render(self) -> Any:
        return self._episode.render(self.render_mode)

    def close(self) -> None:
        self._opponents.close()

    def record(self) -> dict[str, Any]:
        """The finished match, as a line of `arena export` has it."""
        episode, seats = self._episode, range(self.encoding.game.seats)
        return episode.record(["learner" if s == self._seat else f"opponent_{s}" for s in seats])

    @property
    def _episode(self) -> Episode:
        if self._current is None:
            raise ResetNeeded("there is no match yet; call reset() first")
        return self._current

    def _show(self) -> None:
        self._actions.mask = self.action_masks()
        if self.render_mode == "human":
            self.render()

    def _info(self) -> dict[str, Any]:
        return {"seat": self._seat, "action_mask": self.action_masks(), **self._episode.info()}
