"""Chance in a match and in its record."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from scipy.stats import chisquare

from pyramidarena.v1 import referee_pb2 as pb
from referee.clock import parse_time_control
from referee.game import CHANCE, FORFEIT, Game
from referee.match import Match, check_start
from referee.net.events import SeatEvents
from referee.record import InvalidRecord, Record
from referee.registry import load_game, load_view, named_game
from referee.replay import drawn_actions, replay
from referee.wire import read_history
from tests.game_files import BLUFF, CLIMB, played


class Loaded(Game):
    """A plug-in that rolls a loaded die 1,000 times, and asks nobody."""

    id = "loaded"
    legal_actions = check = None

    def start(self):
        return 0

    def to_act(self, state):
        return (CHANCE,) if state < 1000 else ()

    def outcomes(self, state):
        return {"a": 0.5, "b": 1.5, "c": 3}

    def advance(self, state, action):
        return state + 1

    def ranks(self, state):
        return (1, 1)

    def most_decisions(self):
        return 1000


def draws(match):
    return [action for seat, action in match.actions if seat == CHANCE]


def test_ten_thousand_draws_fit_their_weights_and_do_not_depend_on_the_one_before():
    drawn = [draw for luck in range(10) for draw in draws(played(Loaded(), luck=luck))]
    odds = {"a": 0.1, "b": 0.3, "c": 0.6}
    assert chisquare([drawn.count(a) for a in odds], [10_000 * p for p in odds.values()])[1] > 0.01
    pairs = Counter(pairwise(drawn))
    assert chisquare(list(pairs.values()), [9_999 * odds[a] * odds[b] for a, b in pairs])[1] > 0.01


def test_the_luck_alone_decides_the_draws():
    game = load_game(CLIMB)
    first, other = played(game, luck=1), played(game, Random(0).choice, luck=1)
    assert first.actions != other.actions
    assert draws(first)[:8] == draws(other)[:8] != draws(played(game, luck=2))[:8]
    assert draws(played(Loaded())) != draws(played(Loaded()))


def test_a_record_replays_with_no_seed_and_holds_only_possible_draws():
    record = Record.from_json(played(load_game(CLIMB)).record().to_json())
    assert [decision.seats for decision in replay(record)][:4] == [(-1,), (0,), (-1,), (1,)]
    for first, fault in [((-1, "7"), "illegal"), ((-1, FORFEIT), "illegal"), ((0, "1"), "seat")]:
        with pytest.raises(InvalidRecord, match=fault):
            list(replay(replace(record, actions=(first, *record.actions[1:]))))


def test_an_opening_counts_only_the_players_decisions():
    record = played(load_game(CLIMB), opening=2).record()
    by_chance = set(range(0, len(record.actions), 2))
    assert (record.opening, drawn_actions(record) - by_chance) == (2, {1, 3})


def test_a_given_start_may_hold_draws_and_chance_has_no_clock():
    game, control = load_game(CLIMB), parse_time_control("10s+1s")
    check_start(game, ["6", "climb"])
    match = Match(game, control, start=["6", "climb"])
    match.begin()
    assert match.actions[:2] == [(CHANCE, "6"), (0, "climb")]
    assert (len(match.actions), match.take_unasked()) == (3, [1])
    assert match.time_left == [control.start] * 2


def sent_to_seat_0(cards):
    view = load_view(named_game(BLUFF))
    match = Match(view.game, parse_time_control("10s+1s"), start=cards)
    events = SeatEvents("m", match, view, 0, 7)
    sent = [events.start()]
    match.begin()
    while seats := match.take_unasked():
        sent += [events.prompt(len(sent))] if seats == [0] else []
        match.answer(seats[0], match.legal_actions(seats[0])[0], 0)
    return sent


def test_a_hidden_draw_changes_no_byte_until_it_is_shown():
    low, high = sent_to_seat_0(["queen", "jack"]), sent_to_seat_0(["queen", "king"])
    assert low[:2] == high[:2]
    assert (b"jack" in low[2], b"king" in high[2]) == (True, True)
    prompt = pb.PlayResponse.FromString(low[1]).events[0].prompt
    assert read_history(prompt.history) == [(CHANCE, "?"), (CHANCE, "?")]
