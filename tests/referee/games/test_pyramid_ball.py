"""Pyramid Ball's decisions, refusals, traces and view."""

import json
from itertools import product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramidarena.v1 import pyramid_ball_pb2 as pb
from pyramidarena.v1.pyramid_pb2 import SIZE_LARGE, SIZE_MEDIUM
from referee.game import FORFEIT, IllegalAction, MalformedAction
from referee.games.pyramid_ball.board import COORDINATES
from referee.games.pyramid_ball.program import check_notation, is_plain, read_program
from referee.games.pyramid_ball.rules import AdvancedPyramidBall, PyramidBall
from referee.games.pyramid_ball.view import PyramidBallView
from referee.record import Record
from referee.replay import game_of, replay
from tests.referee.games.pyramid_ball_positions import (
    ADVANCED,
    ALL_SPECIALS,
    BASIC,
    STILL,
    at,
    ball,
    position,
    with_specials,
)

TOSS = PyramidBall({"toss": True})
START = "f3 d4 b3 f6 d5 b6"
TACKLE = STILL, ".s./.../..."
GOAL = ADVANCED.play(position("a1 d7 g4 a8 d5 b6", "0M"), "wn./..e:L/...", STILL)


@pytest.mark.parametrize("game_id", ["pyramid-ball", "pyramid-ball-advanced"])
def test_the_vectors_squares_and_ball_in_states_frames_and_observations(game_id):
    lines = (Path(__file__).parents[2] / "vectors" / f"{game_id}.jsonl").read_text().splitlines()
    assert lines
    for line in lines:
        record = Record.from_json(line)
        game = game_of(record)
        view = PyramidBallView(game)
        for decision, trace in zip(replay(record), json.loads(line)["trace"], strict=True):
            before, after = decision.before, decision.after
            assert (at(before), ball(before)) == (trace.get("at", ""), trace.get("ball"))
            assert view.imagine(view.observe(after, 0), 0, [], Random(0)) == after
            for last in game.frames(before, *decision.actions)[-1:]:
                assert (at(last), ball(last), last.scores) == (at(after), ball(after), after.scores)


@pytest.mark.parametrize(("winner", "loser"), ["MS", "LM", "SL"])
def test_who_wins_the_toss(winner, loser):
    assert TOSS.to_act(TOSS.play(TOSS.start(), winner, loser)) == (0,)
    assert TOSS.to_act(TOSS.play(TOSS.start(), loser, winner)) == (1,)


def test_the_tenth_tie_gives_the_toss_to_seat_0():
    state = TOSS.start()
    for _ in range(10):
        assert TOSS.to_act(state) == (0, 1)
        state = TOSS.play(state, "L", "L")
    assert (TOSS.to_act(state), TOSS.legal_actions(state, 0)) == ((0,), ("attack", "defend"))


@pytest.mark.parametrize(
    ("side", "squares", "carrier"), [("attack", "f6 d5 b6 f3 d4 b3", "1M"), ("defend", START, "0M")]
)
def test_the_attacker_starts_in_the_south(side, squares, carrier):
    state = TOSS.play(TOSS.play(TOSS.start(), "S", "M"), side)
    assert (at(state), ball(state), state.scoring_row(state.attacker)) == (squares, carrier, "8")


def test_the_third_foul_running_forfeits_before_the_turn_is_played():
    state = BASIC.start()
    for _ in range(2):
        assert BASIC.late_action(state, 1) == ("foul", False)
        state = BASIC.advance(state, STILL, "foul")
    assert BASIC.late_action(state, 0) == ("foul", False)
    assert BASIC.late_action(state, 1) == ("foul", True)
    over = BASIC.advance(state, "nnn/nnn/nnn", "foul")
    assert (BASIC.ranks(over), at(over)) == ((1, 2), START)
    assert BASIC.ranks(BASIC.advance(state, FORFEIT, "foul")) == (1, 1)
    assert BASIC.late_action(BASIC.play(state, STILL, STILL), 1) == ("foul", False)


def test_other_decisions_dont_break_a_run_of_fouls():
    state = ADVANCED.advance(ADVANCED.start()._replace(fouls=(1, 0)), "foul", TACKLE[1])
    assert ADVANCED.late_action(state, 0) == (FORFEIT, True)
    assert ADVANCED.late_action(ADVANCED.play(state, "dash"), 0) == ("foul", True)


def test_a_forfeit_loses_whatever_the_score():
    ahead = position(START, "0M", scores=(5, 0))
    over = ADVANCED.play(ahead, FORFEIT, STILL)
    assert (ADVANCED.ranks(over), over.scores, ADVANCED.to_act(over)) == ((2, 1), (5, 0), ())
    assert ADVANCED.ranks(ADVANCED.play(ahead, FORFEIT, FORFEIT)) == (1, 1)
    assert ADVANCED.ranks(ADVANCED.play(GOAL, FORFEIT)) == (1, 2)


@pytest.mark.parametrize(("game", "limit"), [(BASIC, 50), (ADVANCED, 200)])
def test_the_turn_limit_draws_a_level_match(game, limit):
    state = game.play(game.start()._replace(turns=limit - 2), STILL, STILL)
    assert game.ranks(state) is None
    assert game.ranks(game.play(state, STILL, STILL)) == (1, 1)


def test_the_last_turn_has_its_placing_but_no_pick():
    game = AdvancedPyramidBall({"turn_limit": 1})
    assert game.ranks(game.play(game.start(), *TACKLE)) == (2, 1)
    paused = game.play(position("a1 d7 g4 a8 d5 b6", "0M"), ".../.../.n.", STILL)
    assert game.ranks(paused) is None
    assert game.ranks(game.play(paused, "c8")) == (1, 2)


def test_seat_0_picks_first_and_nobody_picks_a_special_twice():
    state = position("c4 d4 g4 a8 d5 b6", "0M", scores=(1, 0), picked=((), ("quick",)))
    state = ADVANCED.play(state, ".../e../...", TACKLE[1])
    assert ADVANCED.to_act(state) == (0,)
    state = ADVANCED.play(state, "dash")
    assert (ADVANCED.to_act(state), ADVANCED.legal_actions(state, 1)) == ((1,), ["dash", "blitz"])
    state = ADVANCED.play(state, "blitz")
    assert (state.decision, state.held) == ("program", (("dash",), ("blitz",)))


def test_a_fourth_point_earns_no_pick():
    assert ADVANCED.play(with_specials(START, "0M"), *TACKLE).decision == "program"


def test_the_scorers_may_blitz_while_the_ball_is_loose():
    after = ADVANCED.play(with_specials(START, "a8"), STILL + "+blitz", STILL)
    assert after.held[0] == ("dash", "quick")


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ("", "write three rows"),
        ("nnn/nnn", "write three rows"),
        ("nnn/nnn/nnn/n/n", "write three rows"),
        ("NNN/nnn/nnn", "row 1 needs three commands"),
        ("nnn/nn/nnn", "row 2 needs three commands"),
        ("nnn/nnn/nnn:l", "row 3 needs three commands"),
        ("nnn/nnn/nnn\n", "row 3 needs three commands"),
        ("nnn/nnn:S/nnn:M", "more than one pass"),
        ("nnn:S/nnn:S/nnn", "more than one pass"),
        ("nnn/nnn/nnn/.", "a fourth row is a dash"),
        ("nnn/nnn/nnn/n:M", "a fourth row is a dash"),
        ("nnn/nnn/nnn+blitz/n", r"only \+blitz may follow"),
        ("nnn/nnn/nnn+dash", r"only \+blitz may follow"),
        ("\x1b\u202e" * 999, "write three rows"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_malformed_program_is_told_its_mistake(action, why):
    with pytest.raises(MalformedAction, match=why) as refusal:
        ADVANCED.check(with_specials(START, "0M"), 1, action)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 400


SPENT = position(START, "0M", picked=ALL_SPECIALS)
PICK = position(START, "0M", scores=(0, 2), picked=(("dash",), ()))._replace(decision="pick")


@pytest.mark.parametrize(
    ("game", "state", "action", "error", "why"),
    [
        (BASIC, BASIC.start(), "foul", IllegalAction, "only the referee calls a foul"),
        (BASIC, BASIC.start(), "...:S/.../...", IllegalAction, "pass in row 1.*basic game"),
        (ADVANCED, ADVANCED.start(), STILL + "/n", IllegalAction, "dash .* not picked"),
        (ADVANCED, SPENT, STILL + "/n", IllegalAction, "dash .* already spent"),
        (ADVANCED, with_specials(START, "0S"), STILL + "+blitz", IllegalAction, "with the ball"),
        (ADVANCED, GOAL, "b8", IllegalAction, "west or east: c8 or e8, not b8"),
        (ADVANCED, GOAL, "C8", MalformedAction, "not a square; place the ball on c8 or e8"),
        (ADVANCED, PICK, "dash", IllegalAction, "picked dash before; pick quick or blitz"),
        (ADVANCED, PICK, "foul", MalformedAction, "not a special move"),
        (TOSS, TOSS.start(), "s", MalformedAction, "show S or M or L"),
        (TOSS, TOSS.play(TOSS.start(), "M", "S"), "M", MalformedAction, "attack or defend"),
    ],
)
def test_a_refusal_names_the_rule(game, state, action, error, why):
    with pytest.raises(IllegalAction, match=why) as refusal:
        game.check(state, game.to_act(state)[0], action)
    assert refusal.type is error


@pytest.mark.parametrize(("seat", "usable"), [(0, {"dash", "quick"}), (1, set(ALL_SPECIALS[1]))])
def test_random_programs_are_legal_and_cover_passes_and_specials(seat, usable):
    state, random = with_specials(START, "0M"), Random(1)
    actions = [ADVANCED.random_action(state, seat, random) for _ in range(200)]
    programs = [read_program(action) for action in actions]
    for action in actions:
        ADVANCED.check(state, seat, action)
    assert [str(program) for program in programs] == actions
    assert {special for program in programs for special in program.specials} == usable
    assert len({(program.pass_row, program.receiver) for program in programs}) == 10


CROWDS = st.permutations([column + row for column in "abc" for row in "678"])


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(CROWDS, st.sampled_from(["0S", "0M", "1M", "1L"]), st.integers(0, 2**32))
def test_in_a_crowd_six_pyramids_keep_apart_and_move_one_square_a_step(squares, carrier, seed):
    state, random = with_specials(" ".join(squares[:6]), carrier), Random(seed)
    for _ in range(4):
        actions = [ADVANCED.random_action(state, seat, random) for seat in ADVANCED.to_act(state)]
        before = state.squares
        for frame in ADVANCED.frames(state, *actions):
            assert len(set(frame.squares)) == 6
            assert frame.carrier is None or frame.loose_ball is None
            for old, new in zip(before, frame.squares, strict=True):
                (x, y), (new_x, new_y) = COORDINATES[old], COORDINATES[new]
                assert abs(x - new_x) + abs(y - new_y) <= frame.is_step
            before = frame.squares
        state = ADVANCED.advance(state, *actions)
        if not ADVANCED.to_act(state):
            break


def test_an_observation_of_a_pause_shows_both_programs():
    seen = PyramidBallView(ADVANCED).observe(GOAL, 1)
    assert (seen.decision, seen.ball_square) == (pb.PYRAMID_BALL_DECISION_PLACE, "")
    assert (seen.turn_limit, seen.points_to_win) == (200, 6)
    assert seen.teams[0] == pb.PyramidBallTeam(score=1, scoring_row=8, scoring_row_closed=True)
    assert seen.pyramids[1] == pb.PyramidBallPyramid(size=SIZE_MEDIUM, square="d8", column=4, row=8)
    assert [pyramid.stunned for pyramid in seen.pyramids] == [True] + [False] * 5
    assert [program.action for program in seen.pause.programs] == ["wn./..e:L/...", STILL]
    row = seen.pause.programs[0].rows[1]
    assert (row.large, row.receiver) == (pb.PYRAMID_BALL_COMMAND_EAST, SIZE_LARGE)
    assert seen.pause.next_stage == pb.PYRAMID_BALL_STAGE_FIRST_BLITZ


def test_the_diagram_shows_the_ball_carried_loose_or_stood_on():
    diagram = PyramidBallView(ADVANCED).diagram
    assert "4  .   .   .  0M*  .   .   ." in diagram(ADVANCED.start())
    assert "8  .   o   .   .   .   .   ." in diagram(position(START, "b8"))
    assert "8  .  0So  .   .   .   .   ." in diagram(position("b8 d4 b3 f6 d5 b6", "b8"))
    assert "0M made a goal in the row 1 step. Stunned: 0S." in diagram(GOAL)
    assert "0 tied, won by nobody yet" in diagram(TOSS.start())


def test_a_plain_program_is_one_that_is_well_written_and_has_no_special_move():
    rows = ["ne.", "sw.:M", "ne", "ne.:X"]
    for *three, ending in product(rows, rows, rows, ["", "/n", "+blitz", "\n"]):
        action = "/".join(three) + ending
        try:
            check_notation(action)
        except MalformedAction:
            assert not is_plain(action), action
        else:
            assert is_plain(action) == (not read_program(action).specials), action
