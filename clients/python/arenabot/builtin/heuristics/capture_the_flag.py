"""In Capture the Flag, keep your pyramids and bring them nearer an opposing home."""

from collections.abc import Sequence
from itertools import permutations

from arenabot.builtin.heuristics.base import Heuristic
from referee.games.capture_the_flag.board import spaces_in
from referee.games.capture_the_flag.rules import CaptureTheFlag, State

# By size. Each step still to go takes off as much as the pyramid has pips.
_MATERIAL = {1: 20, 2: 36, 3: 44}
_QUIET_MOVES = 2


class _Campaign:
    """One seat's view of the board, while certain seats are out."""

    def __init__(self, game: CaptureTheFlag, seat: int, out: tuple[int, ...]) -> None:
        goals = [home for other, home in enumerate(game.homes) if other not in (seat, *out)]
        self.goals = sum(1 << home for home in goals)
        self.to_go = {
            space: min(game.board.distance(space, goal) for goal in goals)
            for space in game.board.names
        }
        self.worth = {
            (space, size): material - steps * size
            for space, steps in self.to_go.items()
            for size, material in _MATERIAL.items()
        }


class FlagHeuristic(Heuristic[State]):
    guesses = 1
    game: CaptureTheFlag

    def __init__(self, game: CaptureTheFlag) -> None:
        super().__init__(game)
        seats = range(game.seats)
        self._campaigns = {
            out: [_Campaign(game, seat, out) for seat in seats]
            for count in range(game.seats - 1)
            for out in permutations(seats, count)
        }

    def estimate(self, state: State, seat: int) -> float:
        worth = [
            sum(map(campaign.worth.__getitem__, army))
            for campaign, army in zip(self._campaigns[state.out], state.armies, strict=True)
        ]
        own = worth.pop(seat)
        return own - sum(worth) / len(worth)

    def promising(self, state: State, seat: int) -> Sequence[str]:
        """A win; or else the captures, and the few moves that gain most ground."""
        if state.removing:
            return self.game.legal_actions(state, seat)[:1]
        names, campaign = self.game.board.names, self._campaigns[state.out][seat]
        opposing = sum(state.held) - state.held[seat]
        captures, advances = [], []
        for space, targets in self.game.moves(state, seat).items():
            for goal in spaces_in(targets & campaign.goals):
                return [f"{names[space]}-{names[goal]}"]
            captures += [(space, target) for target in spaces_in(targets & opposing)]
            if empty := targets & ~opposing:
                advances.append((space, min(spaces_in(empty), key=campaign.to_go.__getitem__)))
        advances.sort(key=lambda move: campaign.to_go[move[1]] - campaign.to_go[move[0]])
        moves = captures + advances[:_QUIET_MOVES]
        actions = [f"{names[space]}-{names[target]}" for space, target in moves]
        return actions or self.game.legal_actions(state, seat)

    def is_follow_up(self, state: State) -> bool:
        return state.removing
