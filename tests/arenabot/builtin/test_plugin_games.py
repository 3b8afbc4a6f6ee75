"""Games that the built-in opponents have never heard of."""

from typing import NamedTuple

from google.protobuf.wrappers_pb2 import StringValue

from arenabot.builtin.greedy import Greedy
from arenabot.builtin.search import Search
from referee.box import View
from referee.game import Game
from tests.arenabot.builtin.table import Chair


class Played(NamedTuple):
    actions: tuple[str, ...] = ()


class Toy(Game):
    """A state is the actions so far."""

    id = "toy"

    def start(self):
        return Played()

    def check(self, state, seat, action):
        pass

    def advance(self, state, *actions):
        return Played(state.actions + actions)

    def most_decisions(self):
        return 10


class Open(View):
    observation_type = StringValue

    def observe(self, state, seat):
        return StringValue(value=" ".join(state.actions))

    def imagine(self, observation, seat, history, random):
        return Played(tuple(observation.value.split()))

    def diagram(self, state):
        return str(state)


class Nim(Toy):
    """Take one to three of seven counters, and win with the last. Leaving four wins."""

    def to_act(self, state):
        return (len(state.actions) % 2,) if self._left(state) else ()

    def legal_actions(self, state, seat):
        return "123"[: self._left(state)]

    def ranks(self, state):
        return None if self._left(state) else ((2, 1), (1, 2))[len(state.actions) % 2]

    def _left(self, state):
        return 7 - sum(map(int, state.actions))


class Auction(Toy):
    """Three seats name a number in secret, twice, and the highest total wins. Nothing is listed."""

    seats = 3

    def to_act(self, state):
        return (0, 1, 2) if len(state.actions) < 6 else ()

    def legal_actions(self, state, seat):
        return None

    def random_action(self, state, seat, random):
        return str(random.randrange(100))

    def scores(self, state):
        return tuple(sum(map(int, state.actions[seat::3])) for seat in range(3))

    def ranks(self, state):
        if self.to_act(state):
            return None
        totals = self.scores(state)
        return tuple(1 + sum(other > total for other in totals) for total in totals)


class Doors(Toy):
    """A prize is hidden behind a door, and seat 0 may open one or settle for a draw."""

    def to_act(self, state):
        return ((1,), (0,), ())[len(state.actions)]

    def legal_actions(self, state, seat):
        return "abcde" if seat else [*"abcde", "settle"]

    def ranks(self, state):
        if self.to_act(state):
            return None
        prize, choice = state.actions
        return (1, 1) if choice == "settle" else (1, 2) if choice == prize else (2, 1)


class Shut(Open):
    def observe(self, state, seat):
        return StringValue()

    def imagine(self, observation, seat, history, random):
        return Played((random.choice("abcde"),))


def choices(kind, view, state, seat=0):
    return {Chair(kind, view, seat, seed).act(state) for seed in range(4)}


def test_search_finds_the_winning_line_from_ranks_alone():
    assert choices(Search, Open(Nim()), Played()) == {"3"}
    assert choices(Search, Open(Nim()), Played(("1",)), seat=1) == {"2"}


def test_greedy_takes_a_win():
    assert choices(Greedy, Open(Nim()), Played(("3", "2"))) == {"2"}


def test_both_bid_high_with_three_seats_secret_decisions_and_unlisted_actions():
    for kind in (Greedy, Search):
        assert min(map(int, choices(kind, Open(Auction()), Played(), seat=2))) >= 60


def test_search_does_not_trust_a_single_guess_at_what_is_hidden():
    assert choices(Search, Shut(Doors()), Played(("a",))) == {"settle"}
