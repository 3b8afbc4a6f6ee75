"""Random playouts with the rules alone, beside python-chess's."""

import time
from collections.abc import Iterator
from random import Random
from typing import Any

import chess

from benchmarks.figure import Figure
from referee.game import Game
from referee.games.pyramid_ball.rules import PyramidBall
from referee.registry import game_ids, load_game

_SECONDS = 0.4
_REPEATS = 5


def measure() -> Iterator[Figure]:
    for game in map(load_game, game_ids()):
        # Each is measured right after its baseline, since a shared machine's speed drifts.
        pairs = [(_chess(), _playouts(game)) for _ in range(_REPEATS)]
        theirs, ours = sorted(pairs, key=lambda pair: pair[1] / pair[0])[_REPEATS // 2]
        unit = "steps" if isinstance(game, PyramidBall) else "plies"
        detail = f"{ours:,.0f} {unit}/s against {theirs:,.0f}"
        yield Figure(f"{game.id}, playouts ÷ python-chess", ours / theirs, 2, True, detail)


def _chess() -> float:
    random, began, plies = Random(1), time.perf_counter(), 0
    while time.perf_counter() - began < _SECONDS:
        board = chess.Board()
        while not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
        plies += board.ply()
    return plies / (time.perf_counter() - began)


def _playouts(game: Game[Any]) -> float:
    random, seconds, plies = Random(1), 0.0, 0
    while seconds < _SECONDS:
        began, state, decisions = time.perf_counter(), game.start(), []
        while seats := game.to_act(state):
            actions = [game.random_action(state, seat, random) for seat in seats]
            decisions.append((state, actions))
            state = game.advance(state, *actions)
        seconds += time.perf_counter() - began
        plies += sum(_plies(game, *decision) for decision in decisions)
    return plies / seconds


def _plies(game: Game[Any], state: Any, actions: list[str]) -> int:
    if isinstance(game, PyramidBall):
        return sum(frame.is_step for frame in game.frames(state, *actions))
    return 1
