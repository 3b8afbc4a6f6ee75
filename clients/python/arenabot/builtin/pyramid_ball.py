"""How `greedy` and `search` play Pyramid Ball, where both teams move at once."""

from operator import mul
from random import Random

from arenabot import clock
from arenabot.builtin.pyramid_ball_plans import distance, draw_plan
from referee.games.pyramid_ball.board import TEAMS
from referee.games.pyramid_ball.program import BLITZ, DASH, QUICK
from referee.games.pyramid_ball.rules import PyramidBall, State

STAND_STILL = ".../.../..."

FEW_PLANS = 12
"""How many plans `greedy` tries, and `search` for each side while the ball is loose."""
MOST_PLANS = 44
"""How many plans for each side are enough for `search`, whatever time is left."""
WILD_SHARE = 0.1
"""The share of the other team's candidates that are any legal program, not a plan."""
CARELESS_SHARE = 0.8
"""How often the other team is expected to play just any candidate, not its best mixture."""
MEMORY = 0.5
"""How much of its regrets a side keeps from one round to the next, as new candidates come in."""


def greedy(game: PyramidBall, state: State, seat: int, random: Random) -> str:
    """Of a few plans, the one that does best if the other team stands still."""
    if state.decision != "program":
        return _choose(game, state, seat, random)
    plans = [draw_plan(state, seat, random) for _ in range(FEW_PLANS)]
    return max(plans, key=lambda plan: _payoff(game, state, seat, plan, STAND_STILL))


def search(game: PyramidBall, state: State, seat: int, random: Random, deadline: float) -> str:
    """Play candidate programs of both sides against each other, until `clock.now` says stop.

    Any one program loses to an opponent who guesses it, so the answer is drawn from a mixture.
    The sides take turns to add a candidate and to adjust their mixtures by regret matching.
    """
    if state.decision != "program":
        return _choose(game, state, seat, random)
    ours, theirs = Candidates(seat), Candidates(1 - seat)
    ours.add(draw_plan(state, seat, random), [])
    for _ in range(FEW_PLANS if state.loose_ball else MOST_PLANS):
        for side, other in ((theirs, ours), (ours, theirs)):
            if side is theirs and random.random() < WILD_SHARE:
                program = game.random_action(state, side.seat, random)
            else:
                program = draw_plan(state, side.seat, random)
            payoffs = []
            for reply in other.programs:
                if clock.now() >= deadline:
                    return ours.draw(random)
                payoffs.append(_payoff(game, state, side.seat, program, reply))
            side.add(program, payoffs)
            other.meet(payoffs)
            side.learn(other.mixture(careless=CARELESS_SHARE if other is theirs else 0.0))
    return ours.draw(random)


class Candidates:
    """One side's programs, what each earns against the other side's, and how often to play it."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.programs: list[str] = []
        self.payoffs: list[list[float]] = []
        self.regrets: list[float] = []

    def add(self, program: str, payoffs: list[float]) -> None:
        """Add a program, with what it earns against each of the other side's."""
        self.programs.append(program)
        self.payoffs.append(payoffs)
        self.regrets.append(0.0)

    def meet(self, their_payoffs: list[float]) -> None:
        """Take in a new program of the other side. What it earns, this side loses."""
        for payoffs, theirs in zip(self.payoffs, their_payoffs, strict=True):
            payoffs.append(-theirs)

    def learn(self, their_mixture: list[float]) -> None:
        """Regret each program by how much better it does than the present mixture."""
        earnings = [sum(map(mul, payoffs, their_mixture)) for payoffs in self.payoffs]
        present = sum(map(mul, earnings, self.mixture()))
        self.regrets = [
            max(0.0, MEMORY * regret + earned - present)
            for regret, earned in zip(self.regrets, earnings, strict=True)
        ]

    def mixture(self, careless: float = 0.0) -> list[float]:
        """Each program's chance: in proportion to its regret, with a `careless` share for all."""
        count, total = len(self.regrets), sum(self.regrets)
        if total == 0:
            return [1 / count] * count
        return [careless / count + (1 - careless) * regret / total for regret in self.regrets]

    def draw(self, random: Random) -> str:
        """A program, drawn from the mixture."""
        return random.choices(self.programs, self.mixture())[0]


def evaluate(game: PyramidBall, state: State, seat: int) -> float:
    """What a position is worth to `seat`, in points. To the other seat it is worth the opposite."""
    lead = state.scores[seat] - state.scores[1 - seat]
    if state.decision == "over":
        return game.points_to_win * ((lead > 0) - (lead < 0))
    prospects = _attackers_prospects(state)
    return lead + (prospects if seat == state.attacker else -prospects)


def _attackers_prospects(state: State) -> float:
    """The ball is worth more near the scoring row, and less near defenders."""
    ball = state.ball
    if ball is None:
        return 0.0
    gaps = [distance(state.squares[defender], ball) for defender in TEAMS[1 - state.attacker]]
    if state.carrier is None:
        # Worse for the defenders than having it anywhere, so that they do pick it up.
        return 0.5 + 0.05 * min(gaps)
    # A carrier that won the ball on its scoring row has to go out and come back.
    rows_to_go = abs(int(state.scoring_row(state.attacker)) - int(ball[1])) or 2
    danger = sum(4 - gap for gap in gaps if gap < 4)
    return 0.35 - 0.06 * rows_to_go - 0.04 * danger


def _payoff(game: PyramidBall, state: State, seat: int, ours: str, theirs: str) -> float:
    programs = (ours, theirs) if seat == 0 else (theirs, ours)
    return evaluate(game, game.advance(state, *programs), seat)


def _choose(game: PyramidBall, state: State, seat: int, random: Random) -> str:
    """Answer any decision but a program."""
    legal = game.legal_actions(state, seat) or ()
    match state.decision:
        case "side":
            return "defend"
        case "pick":
            return next(special for special in (BLITZ, DASH, QUICK) if special in legal)
        case "place":
            # Both programs are known by now, so this sees the true end of the turn.
            return max(legal, key=lambda square: evaluate(game, game.advance(state, square), seat))
    return random.choice(legal)
