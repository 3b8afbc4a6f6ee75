"""How `search` spends its time, on a clock that ticks whenever it is read."""

from random import Random

import pytest

from arenabot.builtin.greedy import Greedy
from arenabot.builtin.search import Search
from pyramidarena.v1.referee_pb2 import TimeControl
from tests.arenabot.builtin.table import Chair, view_of
from tests.referee.games import test_infiltrate as infiltrate
from tests.referee.games.test_vectors import FILES

TICK = 0.0001
PER_MOVE = TimeControl(seconds=0.05, per_move=True)
GAMES = [file.stem for file in FILES]


class Clock:
    now = 0.0

    def __call__(self):
        self.now += TICK
        return self.now

    def time(self, chair, state, left, last_charge=0.0):
        """The action, and how long it took."""
        asked = self.now
        action = chair.act(state, now=asked, left=left, last_charge=last_charge)
        return action, self.now - asked


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("arenabot.clock.now", clock)
    return clock


def under_way(game_id, kind, control):
    """A bot, and a position that it has to think about."""
    view, random = view_of(game_id, ()), Random(3)
    game, state = view.game, view.game.start()
    while (game_id == "infiltrate" and state.phase != "move") or game.is_hidden(state):
        state = game.play(
            state, *(game.random_action(state, s, random) for s in game.to_act(state))
        )
    return Chair(kind, view, 0, control=control), state


@pytest.mark.parametrize("game_id", GAMES)
def test_it_uses_two_fifths_of_a_limit_for_each_move(game_id, clock):
    _, took = clock.time(*under_way(game_id, Search, PER_MOVE), left=0.05)
    assert took == pytest.approx(0.02, abs=5 * TICK)


@pytest.mark.parametrize("game_id", GAMES)
def test_it_answers_legally_with_no_time_at_all(game_id, clock):
    chair, state = under_way(game_id, Search, PER_MOVE)
    action, took = clock.time(chair, state, left=0.0)
    view_of(game_id, ()).game.check(state, 0, action)
    assert took <= 5 * TICK


@pytest.mark.parametrize(
    ("left", "increment", "expected"), [(10, 0.1, 0.075), (0.2, 0.002, 0.0015), (0.02, 5, 0.003)]
)
def test_its_share_of_a_bank(left, increment, expected, clock):
    control = TimeControl(seconds=left, increment_seconds=increment)
    _, took = clock.time(*under_way("ambush", Search, control), left=left)
    assert took == pytest.approx(expected, abs=5 * TICK)


def test_it_spends_none_of_an_increment_that_overhead_eats(clock):
    chair, state = under_way("ambush", Search, TimeControl(seconds=1, increment_seconds=0.02))
    _, took = clock.time(chair, state, left=1, last_charge=0.03)
    assert took == pytest.approx(0.005, abs=5 * TICK)


def test_it_allows_for_overhead_and_then_forgets_it(clock):
    chair, state = under_way("ambush", Search, PER_MOVE)
    _, took = clock.time(chair, state, left=0.05)
    _, took = clock.time(chair, state, left=0.05, last_charge=took + 0.01)
    assert took == pytest.approx(0.01, abs=10 * TICK)
    for _ in range(15):
        _, took = clock.time(chair, state, left=0.05, last_charge=took)
    assert took == pytest.approx(0.02, abs=10 * TICK)


@pytest.mark.parametrize("stacks", ["a1=S f6=m", "a1=M c5=M f6=m"], ids=["forced", "won"])
def test_it_does_not_think_without_need(stacks, clock):
    chair, _ = under_way("infiltrate", Search, PER_MOVE)
    _, took = clock.time(chair, infiltrate.position(stacks), left=60)
    assert took <= 5 * TICK


@pytest.mark.parametrize("game_id", GAMES)
def test_greedy_never_reads_a_clock(game_id, clock):
    clock.time(*under_way(game_id, Greedy, PER_MOVE), left=0.05)
    assert clock.now == 0
