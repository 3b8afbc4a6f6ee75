"""Pyramid Ball programs with a purpose. There are millions of legal ones, and few are sensible."""

from random import Random

from referee.games.pyramid_ball.board import COLUMNS, COORDINATES, OFF_BOARD, TARGET, TEAMS
from referee.games.pyramid_ball.program import BLITZ, DASH, QUICK, Program
from referee.games.pyramid_ball.rules import State, usable_specials

PASS_CHANCE = 0.3
SPECIAL_CHANCE = 0.5
STEPS = 4
"""A route has a command for each row, and one more in case the small dashes."""

Route = list[str]


def draw_plan(state: State, seat: int, random: Random) -> str:
    """A legal program, drawn at random from those that run with the ball or go after it."""
    specials = [name for name in usable_specials(state, seat) if random.random() < SPECIAL_CHANCE]
    small, medium, large = routes = _routes(state, seat, random)

    pass_row, receiver = None, 0
    if state.carrier in TEAMS[seat] and random.random() < PASS_CHANCE:
        thrower = TEAMS[seat].index(state.carrier)
        is_quick = QUICK in specials and routes[thrower] is medium
        pass_row = 0 if is_quick else random.choice((1, 2))
        receiver = (thrower + random.choice((1, 2))) % 3
        routes[thrower][pass_row] = "."

    rows = tuple(small[row] + medium[row] + large[row] for row in range(3))
    dash = small[3] if DASH in specials and small[3] != "." else ""
    return str(Program(rows, pass_row, receiver, dash, BLITZ in specials))


def distance(square: str, other: str) -> int:
    """How many steps apart two squares are."""
    (x, y), (other_x, other_y) = COORDINATES[square], COORDINATES[other]
    return abs(x - other_x) + abs(y - other_y)


def _routes(state: State, seat: int, random: Random) -> list[Route]:
    """A route each for the small, the medium and the large."""
    squares = [state.squares[pyramid] for pyramid in TEAMS[seat]]
    ball = state.ball
    assert ball is not None
    if state.carrier is not None:
        if seat == state.attacker:
            return [_run(state, seat, random) for _ in squares]
        return [_walk(square, _guess_trail(state, ball, random), random) for square in squares]
    if seat == state.attacker:
        # Crowding a loose ball can jam the match for good, so the scorers fall back.
        row = "5" if seat == state.south else "4"
        return [_walk(square, [random.choice(COLUMNS) + row], random) for square in squares]
    # Team-mates that head for one square stop each other, so only one fetches the ball.
    fetcher = min(squares, key=lambda square: distance(square, ball) + 2 * random.random())
    stops = [ball]
    if ball in state.squares:
        # Whoever stands on it can't be pushed towards the edge, so come from the side.
        stops.append(_after(ball, random.choice("ew")))
    return [
        _walk(square, stops, random) if square == fetcher else _run(state, seat, random)
        for square in squares
    ]


def _run(state: State, seat: int, random: Random) -> Route:
    """Mostly towards the row where `seat` scores, with sidesteps."""
    forward, back = ("n", "s") if seat == state.south else ("s", "n")
    return random.choices(6 * forward + "eeww." + back, k=STEPS)


def _guess_trail(state: State, ball: str, random: Random) -> list[str]:
    """The carrier's square, and up to two that it may go to next."""
    trail = [ball]
    for command in _run(state, state.attacker, random)[: random.randrange(3)]:
        trail.append(_after(trail[-1], command))
    return trail


def _walk(square: str, stops: list[str], random: Random) -> Route:
    """A shortest way to the last of `stops`, then back along the others, then anywhere.

    On a carrier's trail, that first blocks its way and then tackles it where it was stopped.
    """
    route = []
    for _ in range(STEPS):
        while stops and stops[-1] == square:
            stops.pop()
        command = random.choice(_way(square, stops[-1]) if stops else "nesw.")
        route.append(command)
        square = _after(square, command)
    return route


def _way(square: str, goal: str) -> str:
    """The commands of a shortest way from one square to another, in no particular order."""
    (x, y), (goal_x, goal_y) = COORDINATES[square], COORDINATES[goal]
    return "e" * (goal_x - x) + "w" * (x - goal_x) + "n" * (goal_y - y) + "s" * (y - goal_y)


def _after(square: str, command: str) -> str:
    target = TARGET[square][command]
    return square if target == OFF_BOARD else target
