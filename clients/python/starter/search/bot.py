from contextlib import suppress
from math import inf
from typing import Any

from arenabot import Bot, MatchInfo, Turn, run
from arenabot.clock import now  # by the wall, or on the cpu clock by the processor
from arenabot.native import GAME_IDS, Piece, load_game
from referee.box import CannotImagine
from referee.game import CHANCE

WIN = 100_000.0
POSITIONS = 2000  # the most to look at for one decision: raise it, and the bot plays better
GUESSES = 12  # how many answers of the others to try, where seats decide at once


class OutOfTime(Exception):
    pass


class SearchBot(Bot):
    """Alpha-beta search on the native rules, in one guess at whatever is hidden."""

    def prepare(self, match: MatchInfo) -> None:
        self.seat = match.seat
        self.is_native = match.game in GAME_IDS  # a plug-in has only the referee's rules
        self.rules: Any = load_game(match.game, match.options) if self.is_native else match.rules

    def act(self, turn: Turn) -> str:
        # A twentieth of the clock leaves room for later turns, and for a busy machine.
        self.deadline = inf if turn.time_left is None else now() + turn.time_left / 20
        self.positions = POSITIONS
        actions = list(turn.legal_actions)
        turn.random.shuffle(actions)  # so that equals are chosen between at random
        try:
            state = self.rules.imagine(turn) if self.is_native else turn.imagine()
        except CannotImagine:  # some games with secrets
            return actions[0]
        if len(self.rules.to_act(state)) > 1:
            return self.choose_in_secret(turn, state, actions)

        depth, best = 0, None
        with suppress(OutOfTime):
            for depth in range(20):
                floor = -inf
                for place, action in enumerate(actions[:]):
                    value = self.search(self.rules.advance(state, action), depth, floor, inf)
                    if value > floor:  # the best goes first, so the next depth tries it first
                        floor = best = value
                        actions.insert(0, actions.pop(place))
        turn.note(f"{actions[0]} is the best at depth {depth + 1}", best)
        return actions[0]

    def evaluate(self, state: Any) -> float:
        """How good a position is for this bot. Write a better one for your game."""
        if ranks := self.rules.ranks(state):
            return WIN * sum(rank - ranks[self.seat] for rank in ranks)
        scores = self.rules.scores(state) or ()
        value = 100.0 * sum(scores[self.seat] - score for score in scores)
        if self.is_native:
            pieces = self.rules.pieces(state)
            homes = [piece for piece in pieces if piece.kind == "home"]
            goal_rows = self.rules.facts(state).goal_row
            for piece in pieces:
                if piece.kind == "pyramid":
                    worth = 30 + 10 * piece.size - steps_to_go(piece, homes, goal_rows)
                elif piece.kind == "ball":
                    worth = ball_s_worth(piece, pieces)
                else:
                    continue
                value += worth if piece.seat == self.seat else -worth
        return value

    def search(self, state: Any, depth: int, floor: float, ceiling: float) -> float:
        """The value of `state` if all the other seats play against this one."""
        self.spend()
        seats = self.rules.to_act(state)
        if depth and seats == (CHANCE,):
            return self.average(state, depth)
        is_plain = len(seats) == 1  # not the end or a secret decision
        actions = self.rules.legal_actions(state, seats[0]) if depth and is_plain else None
        if not actions:
            return self.evaluate(state) * (1 if seats else 1 + depth)  # a quick win is the best
        for action in actions:
            value = self.search(self.rules.advance(state, action), depth - 1, floor, ceiling)
            if seats[0] == self.seat:
                floor = max(floor, value)
            else:
                ceiling = min(ceiling, value)
            if floor >= ceiling:
                break
        return floor if seats[0] == self.seat else ceiling

    def average(self, state: Any, depth: int) -> float:
        """The value of a state in which a die is rolled or a card is drawn."""
        weights = self.rules.outcomes(state)
        return sum(
            weight * self.search(self.rules.advance(state, outcome), depth - 1, -inf, inf)
            for outcome, weight in weights.items()
        ) / sum(weights.values())

    def choose_in_secret(self, turn: Turn, state: Any, actions: list[str]) -> str:
        """The action that does best against some random answers of the other seats."""
        seats = self.rules.to_act(state)
        guesses = [
            {seat: self.rules.random_action(state, seat, turn.random) for seat in seats}
            for _ in range(GUESSES)
        ]
        totals = {}
        with suppress(OutOfTime):
            for action in actions:
                answers = [(guess | {self.seat: action}).values() for guess in guesses]
                states = (self.rules.advance(state, *each) for each in answers)
                totals[action] = sum(self.search(after, 0, -inf, inf) for after in states)
        return max(totals, key=totals.__getitem__, default=actions[0])

    def spend(self) -> None:
        self.positions -= 1
        if self.positions < 0 or now() > self.deadline:
            raise OutOfTime


def steps_to_go(piece: Piece, homes: list[Piece], goal_rows: tuple[int, ...]) -> int:
    """How far a pyramid is from where it wins. 0 in a game that is not a race."""
    offsets = [(h.column - piece.column, h.row - piece.row) for h in homes if h.seat != piece.seat]
    if offsets:
        return min(max(abs(q), abs(r), abs(q + r)) for q, r in offsets)
    return abs(goal_rows[piece.seat] - piece.row) if any(goal_rows) else 0


def ball_s_worth(ball: Piece, pieces: list[Piece]) -> int:
    """To the seat that attacks. It is safer far from the defenders, so they go after it."""
    defenders = [piece for piece in pieces if piece.seat != ball.seat]
    return 20 + 8 * min(abs(p.column - ball.column) + abs(p.row - ball.row) for p in defenders)


if __name__ == "__main__":
    run(SearchBot)
