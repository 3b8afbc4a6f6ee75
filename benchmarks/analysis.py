"""Whether a losing blunder, planted among strong moves, is the costliest decision of its match.

Both seats play the choices of `judge` at level 7. A random action then replaces one of the
winner's last fifteen: earlier ones seldom lose by themselves, and are slow to test. It is a blunder
if playing shows that it loses, and the analysis has no say in that. Against itself, level 6 must
lose twenty matches of twenty after it, and score at least a half in ten after the winner's action.

Martian Stratego and Pyramid Ball are left out. Luck has a large part in them, so a random action
that loses every time takes too long to find.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from random import Random
from typing import Any

from arena.analysis.judging import judge_record
from arena.analysis.mistakes import LEVEL
from arenabot.builtin.heuristics.base import points
from arenabot.levels import judge
from benchmarks.figure import Figure
from referee.box import View
from referee.record import Record
from referee.registry import load_view
from referee.replay import Decision, decisions

GAMES = ("ambush", "infiltrate", "capture-the-flag")
_STRONG, _TRYING = 7, 6
_LAST, _TRIALS = 15, 10


def measure(matches: int = 100) -> Iterator[Figure]:
    games = list(islice(cycle(GAMES), matches))
    with ProcessPoolExecutor() as pool:
        found = list(zip(games, pool.map(is_found, games, range(matches)), strict=True))
    detail = ", ".join(f"{g} {found.count((g, True))} of {games.count(g)}" for g in GAMES)
    share = sum(hit for _, hit in found) / matches
    yield Figure("analyse, planted blunders that are the costliest", share, 0.9, True, detail)


def is_found(game: str, seed: int) -> bool:
    record, index = planted(load_view(game), Random(seed))
    return max(judge_record(record, LEVEL), key=lambda one: one.loss).index == index


def planted(view: View[Any], random: Random) -> tuple[Record, int]:
    """A match that was lost after a blunder, and the blunder's place in it."""
    game = view.game
    while True:
        actions, end = _played_out(view, game.start(), _STRONG, random)
        winner = {(1, 2): (0,), (2, 1): (1,)}.get(game.ranks(end) or ())
        steps = [step for step in decisions(game, actions) if step.seats == winner][-_LAST:]
        for step in random.sample(steps, len(steps)):
            (seat,) = step.seats
            blunder = game.random_action(step.before, seat, random)
            if blunder != step.actions[0] and _loses(view, step, blunder, random):
                rest, end = _played_out(view, game.advance(step.before, blunder), _STRONG, random)
                if (ranks := game.ranks(end)) and ranks[seat] > 1:
                    played = (*actions[: step.index], (seat, blunder), *rest)
                    scores = game.scores(end)
                    record = Record(game=game.id, actions=played, ranks=ranks, scores=scores)
                    return record, step.index


def _loses(view: View[Any], step: Decision, action: str, random: Random) -> bool:
    game, (seat,) = view.game, step.seats

    def scores(first: str, trials: int) -> Iterator[float]:
        state = game.advance(step.before, first)
        for _ in range(trials):
            yield points(game.ranks(_played_out(view, state, _TRYING, random)[1]) or (), seat)

    if any(scores(action, 2 * _TRIALS)):
        return False
    return sum(scores(step.actions[0], _TRIALS)) >= _TRIALS / 2


def _played_out(
    view: View[Any], state: Any, level: int, random: Random
) -> tuple[list[tuple[int, str]], Any]:
    actions: list[tuple[int, str]] = []
    while seats := view.game.to_act(state):
        texts = {seat: view.position_text(state, seat) for seat in seats}
        chosen = [judge(texts[s], s, level=level, seed=random.getrandbits(32)).best for s in seats]
        actions += zip(seats, chosen, strict=True)
        state = view.game.advance(state, *chosen)
    return actions, state
