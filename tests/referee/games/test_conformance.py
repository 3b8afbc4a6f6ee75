"""Each conformance check catches a game that is broken in just that way."""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import pytest
from google.protobuf.wrappers_pb2 import BytesValue, StringValue

from referee.box import GameBox, View
from referee.conformance import ConformanceError, check_game
from referee.game import FORFEIT, Game, IllegalAction
from referee.games.capture_the_flag.rules import CaptureTheFlag3P
from referee.games.pyramid_ball.rules import PyramidBall
from referee.registry import game_box

SIZES = ["S", "M", "L"]


class State(NamedTuple):
    played: str = ""
    forfeited: bool = False


class Guess(Game):
    """Seat 0 hides a size, and seat 1 names one."""

    id = "guess"

    def start(self):
        return State()

    def to_act(self, state):
        return () if state.forfeited or len(state.played) == 2 else (len(state.played),)

    def is_hidden(self, state):
        return not state.played

    def legal_actions(self, state, seat):
        return SIZES

    def check(self, state, seat, action):
        if action not in SIZES:
            raise IllegalAction("name a size")

    def advance(self, state, action):
        return State(state.played, True) if action == FORFEIT else State(state.played + action)

    def ranks(self, state):
        if self.to_act(state):
            return None
        first_loses = not state.played if state.forfeited else len(set(state.played)) == 1
        return (2, 1) if first_loses else (1, 2)

    def most_decisions(self):
        return 2


class GuessView(View):
    observation_type = StringValue

    def observe(self, state, seat):
        return StringValue(value=state.played if seat == 0 else "?" * len(state.played))

    def imagine(self, observation, seat, history, random):
        return State(observation.value.replace("?", random.choice(SIZES)))

    def diagram(self, state):
        return f"Played: {state.played}"


BOX = GameBox(title="", designer="", summary="", rules=Guess, view=GuessView, page=Path(__file__))
COUNT = itertools.count()


def refuse(why):
    raise IllegalAction(why)


def refusing_with(why):
    return lambda self, state, seat, action: action in SIZES or refuse(why(state, action))


@dataclass(unsafe_hash=True)
class Mutable:
    played: str = ""
    forfeited: bool = False


def advance_and_scribble(self, state, action):
    after = Guess.advance(self, state, action)
    if isinstance(state, Mutable):
        state.forfeited = 0
    return after


def ranks_by_instance(self, state):
    if not hasattr(self, "number"):
        self.number = next(COUNT)
    if self.to_act(state) or state.forfeited:
        return Guess.ranks(self, state)
    return (1, 2) if self.number % 2 else (2, 1)


BROKEN_RULES = [
    ("end within most_decisions", {"most_decisions": lambda self: 1}),
    ("must be hashable", {"start": lambda self: State([])}),
    ("seats in order", {"to_act": lambda self, state: [0]}),
    ("ranks exactly when", {"ranks": lambda self, state: (1, 2)}),
    ("1 plus the number", {"ranks": lambda self, state: Guess.ranks(self, state) and (1, 3)}),
    ("scores must be", {"scores": lambda self, state: (0.5, 0)}),
    ("must have a legal action", {"legal_actions": lambda *_: []}),
    ("listed twice", {"legal_actions": lambda *_: SIZES * 2}),
    ("forfeit must not be listed", {"legal_actions": lambda *_: [*SIZES, FORFEIT]}),
    ("in one order", {"legal_actions": lambda *_: SIZES[:: (-1) ** next(COUNT)]}),
    ("only from the Random", {"random_action": lambda *_: SIZES[next(COUNT) % 3]}),
    ("is not listed", {"random_action": lambda *_: "XL"}),
    ("'XL' was offered, but is refused", {"legal_actions": lambda *_: [*SIZES, "XL"]}),
    ("is not legal, but is accepted", {"check": lambda *_: None}),
    (
        "is not legal, but is accepted",
        {"check": lambda self, state, seat, text: Guess.check(self, state, seat, text.strip())},
    ),
    ("with IllegalAction, not ValueError", {"check": lambda *given: SIZES.index(given[-1])}),
    ("must say why", {"check": refusing_with(lambda state, action: "")}),
    ("must be short", {"check": refusing_with(lambda state, action: "no" * 300)}),
    ("refusal of .* can't see", {"check": refusing_with(lambda state, _: f"not {state.played}")}),
    (
        "actions must not depend on what it can't see",
        {"legal_actions": lambda self, state, seat: sorted(SIZES, key=state.played.__eq__)},
    ),
    ("forfeit must lose at once", {"ranks": lambda self, s: Guess.ranks(self, s) and (1, 1)}),
    ("forfeit must keep the scores", {"scores": lambda self, state: (0, int(state.forfeited))}),
    ("say that a forfeit forfeits", {"late_action": lambda *_: (FORFEIT, False)}),
    ("'S' is not legal, but is accepted", {"late_action": lambda *_: ("S", False)}),
    ("record must replay", {"ranks": ranks_by_instance}),
    ("raised ZeroDivisionError", {"advance": lambda *_: 1 / 0}),
]

BROKEN_VIEWS = [
    ("encode_actions must give", {"encode_actions": lambda *_: b"S"}),
    ("must give observation_type", {"observe": lambda *_: BytesValue()}),
    ("must give the true state", {"imagine": lambda *_: State("S")}),
    ("must fit the observation", {"imagine": lambda *_: State()}),
    (
        "keep who is to act",
        {"imagine": lambda self, seen, seat, *_: State("S" * seat, forfeited=seat == 1)},
    ),
    ("gives a hidden action away", {"observe": lambda self, s, seat: StringValue(value=s.played)}),
    ("diagram must not be empty", {"diagram": lambda *_: ""}),
]


def broken(rules=None, view=None):
    return replace(
        BOX,
        rules=type("Broken", (Guess,), rules or {}),
        view=type("BrokenView", (GuessView,), view or {}),
    )


def test_a_sound_game_passes():
    assert check_game(broken(), matches=40) is None


@pytest.mark.parametrize(("complaint", "methods"), BROKEN_RULES, ids=[c for c, _ in BROKEN_RULES])
def test_broken_rules_are_caught(complaint, methods):
    with pytest.raises(ConformanceError, match=complaint):
        check_game(broken(rules=methods))


@pytest.mark.parametrize(("complaint", "methods"), BROKEN_VIEWS, ids=[c for c, _ in BROKEN_VIEWS])
def test_a_broken_view_is_caught(complaint, methods):
    with pytest.raises(ConformanceError, match=complaint):
        check_game(broken(view=methods))


def test_a_state_that_changes_is_caught():
    rules = {"start": lambda self: Mutable(), "advance": advance_and_scribble}
    view = {"imagine": lambda *_: Mutable()}
    with pytest.raises(ConformanceError, match="must never change"):
        check_game(broken(rules, view))


def test_a_game_of_chance_is_caught():
    def advance(self, state, action):
        return Guess.advance(self, state, action if action == FORFEIT else SIZES[next(COUNT) % 3])

    with pytest.raises(ConformanceError, match="same actions must give equal states"):
        check_game(broken({"advance": advance}))


def test_a_missing_page_is_caught(tmp_path):
    with pytest.raises(ConformanceError, match=r"rules\.md, is missing"):
        check_game(replace(BOX, page=tmp_path / "rules.md"))


def test_a_fault_comes_with_the_actions_that_led_to_it():
    with pytest.raises(ConformanceError, match=r"^guess: .*\nActions: \[\(0, '.'\), \(1, '.'\)\]"):
        check_game(broken({"most_decisions": lambda self: 1}))


def with_rules(game_id, **methods):
    box = game_box(game_id)
    return replace(box, rules=type("Broken", (box.rules,), methods))


def test_a_winner_among_two_who_forfeit_together_is_caught():
    def ranks(self, state):
        return (1, 2) if len(state.forfeited) == 2 else PyramidBall.ranks(self, state)

    with pytest.raises(ConformanceError, match="forfeit together must draw"):
        check_game(with_rules("pyramid-ball", ranks=ranks))


def test_a_seat_that_returns_after_its_forfeit_is_caught():
    def advance(self, state, action):
        if action == FORFEIT:
            return state._replace(seat=(state.seat + 1) % 3, removing=False)
        return CaptureTheFlag3P.advance(self, state, action)

    with pytest.raises(ConformanceError, match="must not act again"):
        check_game(with_rules("capture-the-flag-3p", advance=advance), {"quiet_limit": 6})


def test_a_late_action_that_only_claims_to_forfeit_is_caught():
    with pytest.raises(ConformanceError, match=r"foul must (lose at once|keep the scores)"):
        check_game(with_rules("pyramid-ball", late_action=lambda *_: ("foul", True)))
