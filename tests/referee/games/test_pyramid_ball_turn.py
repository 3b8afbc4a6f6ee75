"""Passes, steps and the advanced game's rules: a position before, and the position after."""

import pytest

from tests.referee.games.pyramid_ball_positions import (
    ADVANCED,
    BASIC,
    STILL,
    at,
    ball,
    position,
    stunned,
    with_specials,
)


def test_the_rulebooks_example_program():
    state = position("b2 d2 f2 a8 b8 c8", "0S")
    frames = BASIC.frames(state, "een/.en:L/snn", STILL)
    assert [(frame.stage.name, at(frame)[:8], ball(frame)) for frame in frames] == [
        ("row 1 step", "c2 e2 f3", "0S"),
        ("row 2 pass", "c2 e2 f3", "0L"),
        ("row 2 step", "c2 f2 f4", "0L"),
        ("row 3 step", "c1 f3 f5", "0L"),
    ]


def test_the_rulebooks_completed_pass_touches_two_corners():
    after = BASIC.play(position("b2 a1 d4 c2 c4 g8", "0S"), ".../...:L/...", STILL)
    assert (ball(after), after.scores) == ("0L", (0, 0))


def test_the_rulebooks_interception_crosses_a_defenders_square():
    after = BASIC.play(position("b2 a1 d5 c3 g7 g8", "0S"), ".../...:L/...", STILL)
    assert (ball(after), after.scores, BASIC.ranks(after)) == ("1S", (0, 1), (2, 1))


# Seat 0's small has the ball. Each row: before, the program, who has the ball after, the scores.
PASSES = {
    "the nearest defender intercepts": ("a1 g1 a7 a5 a3 a6", ".../...:L/...", "1M", (0, 1)),
    "nearest, thrown south": ("a7 g1 a1 a5 a3 a6", ".../...:L/...", "1L", (0, 1)),
    "a team-mate is not in the way": ("a1 a3 a5 g6 g7 g8", ".../...:L/...", "0L", (0, 0)),
    "nor is a defender behind either end": ("a2 g1 a4 a1 a5 g8", ".../...:L/...", "0L", (0, 0)),
    "a knight's move crosses two squares": ("a1 g1 b3 b2 g7 g8", ".../...:L/...", "1S", (0, 1)),
    "a corner on a shallow line": ("a1 g1 d2 c1 b2 g8", ".../...:L/...", "0L", (0, 0)),
    "a carrier that moves doesn't throw": ("a1 g1 a5 g6 g7 g8", ".../e..:L/...", "0S", (0, 0)),
    "unless it is stunned": ("a1 g1 a5 g6 g7 g8", "w../e..:L/...", "0L", (0, 0)),
    "a stunned pyramid catches": ("a1 g1 a5 g6 g7 g8", "..w/.../...:L", "0L", (0, 0)),
    "a pass to the carrier is no goal": ("a8 g1 a5 g5 g6 g7", ".../...:S/...", "0S", (0, 0)),
    "caught on the scoring row": ("a1 g1 a7 g5 g6 g7", "..n/..s:L/...", "0L", (1, 0)),
    "thrown along the scoring row": ("a8 g1 c8 g5 g6 g7", ".../...:L/...", "0L", (1, 0)),
    "thrown before the step": ("a1 g1 a7 g5 g6 g7", ".../.../..s:L", "0L", (0, 0)),
}


@pytest.mark.parametrize(("before", "program", "carrier", "scores"), PASSES.values(), ids=PASSES)
def test_passes(before, program, carrier, scores):
    after = BASIC.play(position(before, "0S"), program, STILL)
    assert (ball(after), after.scores) == (carrier, scores)


def test_only_the_team_with_the_ball_at_the_start_of_a_row_throws():
    state = position("a1 g1 a7 a3 c3 g8", "0S")
    assert ball(ADVANCED.play(state, ".../...:L/...", ".../...:M/...")) == "1S"
    assert ball(ADVANCED.play(state, ".../...:L/...", ".../.../...:M")) == "1M"


# Seat 0 attacks. Each row: before, the six commands, after, who is stunned.
STEPS = {
    "off the board": ("a1 d4 g4 g8 d6 b6", "w.en..", "a1 d4 g4 g8 d6 b6", "0S 0L 1S"),
    "team-mates, one target": ("a1 c1 g4 a8 c8 b6", "ew.ew.", "a1 c1 g4 a8 c8 b6", "0S 0M 1S 1M"),
    "team-mates swap": ("a1 b1 g4 a8 b8 b6", "ew.ew.", "a1 b1 g4 a8 b8 b6", "0S 0M 1S 1M"),
    "a defender wins a square": ("a1 d4 g4 a8 d6 b6", ".n..s.", "a1 d4 g4 a8 d5 b6", "0M"),
    "even a stopped one": ("a1 d4 g4 c5 d6 b6", ".n.es.", "a1 d4 g4 c5 d6 b6", "0M 1S 1M"),
    "a swap becomes a push": ("a1 d4 g4 a8 d5 b6", ".n..s.", "a1 d3 g4 a8 d4 b6", "0M"),
    "following in": ("a1 b1 c1 d1 d5 b6", "eeee..", "b1 c1 d1 e1 d5 b6", ""),
    "a ring of four turns": ("a1 a2 g4 b2 b1 b6", "ne.sw.", "a2 b2 g4 b1 a1 b6", ""),
    "a queue stops": ("a1 b1 c1 d1 d5 b6", "eee...", "a1 b1 c1 d1 d5 b6", "0S 0M 0L"),
    "no pushing a defender": ("a1 d4 g4 c5 d5 b6", "...e..", "a1 d4 g4 c5 d5 b6", "1S"),
    "a line shifts": ("b4 c4 d4 a4 d6 b6", "...e..", "c4 d4 e4 b4 d6 b6", "0S 0M 0L"),
    "a gap ends the line": ("b4 d4 g1 a4 d6 b6", "...e..", "c4 d4 g1 b4 d6 b6", "0S"),
    "landing off the board": ("a1 f4 g4 e4 d6 b6", "...e..", "a1 f4 g4 e4 d6 b6", "1S"),
    "landing on a defender": ("a1 b4 g4 a4 c4 b6", "...e..", "a1 b4 g4 a4 c4 b6", "1S"),
    "which may leave": ("a1 b4 g4 a4 c4 b6", "...en.", "a1 c4 g4 b4 c5 b6", "0M"),
    "a defender takes the landing": ("a1 b4 g4 a4 c5 b6", "...es.", "a1 b4 g4 a4 c4 b6", "1S"),
    "two pushes, one landing": ("b4 c5 g4 a4 c6 b6", "...es.", "b4 c5 g4 a4 c6 b6", "1S 1M"),
    "two pushes, lines cross": ("b4 c4 g4 a4 c5 b6", "...es.", "b4 c4 g4 a4 c5 b6", "1S 1M"),
    "an attacker loses the landing": ("b4 c5 g4 a4 d6 b6", ".s.e..", "c4 c5 g4 b4 d6 b6", "0S 0M"),
    "but not to a failed push": ("b4 c3 g4 a4 b5 b6", ".n.es.", "b4 c4 g4 a4 b5 b6", "1S 1M"),
    "a stopped attacker joins in": ("b4 c4 g4 a4 d6 b6", ".w.e..", "c4 d4 g4 b4 d6 b6", "0S 0M"),
}


@pytest.mark.parametrize(("before", "commands", "after", "stuns"), STEPS.values(), ids=STEPS)
def test_steps(before, commands, after, stuns):
    programs = commands[:3] + "/.../...", commands[3:] + "/.../..."
    frame = ADVANCED.frames(position(before, "0L"), *programs)[0]
    assert (at(frame), stunned(frame)) == (after, stuns)


# Seat 0's medium has the ball. Each row: before, the six commands, the carrier after, the scores.
POINTS = {
    "a tackle": ("a1 d4 g4 a8 d5 b6", "....s.", "1M", (0, 1)),
    "second in a line is not tackled": ("d4 d3 g4 a8 d5 b6", "....s.", "0M", (0, 0)),
    "nor is a carrier against the edge": ("a1 d1 g4 a8 d2 b6", "....s.", "0M", (0, 0)),
    "a run into the scoring row": ("a1 d7 g4 a8 d5 b6", ".n....", "0M", (1, 0)),
    "a shift into it": ("d6 d7 g4 a8 d5 b6", "....n.", "0M", (1, 0)),
    "a tackle into it is no goal": ("a1 d7 g4 a8 d6 b6", "....n.", "1M", (0, 1)),
    "nor is a move along it": ("a1 d8 g4 a8 d5 b6", ".e....", "0M", (0, 0)),
    "a tackle on the tackler's scoring row": ("a1 d1 g4 a8 c1 b6", "....e.", "1M", (0, 1)),
}


@pytest.mark.parametrize(("before", "commands", "carrier", "scores"), POINTS.values(), ids=POINTS)
def test_points(before, commands, carrier, scores):
    programs = commands[:3] + "/.../...", commands[3:] + "/.../..."
    after = BASIC.play(position(before, "0M"), *programs)
    assert (ball(after), after.scores) == (carrier, scores)


def test_a_stun_lasts_for_the_turn_only():
    after = BASIC.play(position("a1 d4 g4 a8 d6 b6", "0M"), "w../n../n..", STILL)
    assert after.squares[0] == "a1"
    assert BASIC.play(after, "n../.../...", STILL).squares[0] == "a2"


def test_the_winning_point_ends_the_turn():
    state = position("a1 d4 g4 a8 d5 b6", "0M", scores=(2, 5))
    after = ADVANCED.play(state, "n../n../n..", ".s./.../...")
    assert (at(after), ADVANCED.ranks(after)) == ("a2 d3 g4 a8 d4 b6", (2, 1))


def test_roles_change_at_once_after_a_tackle():
    after = ADVANCED.play(position("c4 d4 g4 a8 d5 b6", "0M"), ".../e../...", ".s./.../...")
    assert (ball(after), after.scores) == ("0S", (1, 1))


def test_a_goal_pauses_the_turn_for_the_ball_to_be_placed():
    paused = ADVANCED.play(position("a1 d7 e8 c8 d5 b6", "0M"), "wn./n../...", ".../e../w..")
    assert (ADVANCED.to_act(paused), ball(paused), paused.turns) == ((1,), None, 0)
    assert ADVANCED.legal_actions(paused, 1) == ["b8", "f8"]
    after = ADVANCED.play(paused, "b8")
    assert (at(after), ball(after), after.turns) == ("a1 e8 f8 c8 d5 b6", "b8", 1)


def test_a_ball_cant_be_placed_past_the_edge():
    paused = ADVANCED.play(position("a8 b7 g4 g8 d5 b5", "0M"), ".n./.../...", STILL)
    assert ADVANCED.legal_actions(paused, 1) == ["c8"]


def test_the_row_closes_at_the_goal_and_is_left_from_the_next_turn():
    state = with_specials("a7 d4 d8 g1 g2 g3", "0M")
    paused = ADVANCED.play(state, "n.e:L/.../...", STILL)
    after = ADVANCED.play(paused, "e8")
    assert (at(after)[:8], ball(after), after.attacker) == ("a7 d4 e8", "e8", 0)
    assert at(ADVANCED.play(after, "..w/..w/..n", STILL))[:8] == "a7 d4 d7"


def test_a_scorer_can_be_pushed_into_the_closed_row_and_is_stunned_there():
    after = ADVANCED.play(position("a7 d4 g4 a6 g2 g3", "e8"), STILL, "n../.../...")
    assert after.squares[0] == "a8"


def test_a_defender_picks_up_the_ball_and_the_row_stays_closed():
    after = ADVANCED.play(position("a7 d4 g4 e7 g2 g3", "e8"), STILL, "n../w../...")
    assert (ball(after), after.attacker, after.closed_to, after.scores) == ("1S", 1, 0, (0, 0))


@pytest.mark.parametrize(
    ("first", "second", "small"),
    [
        (".../.../n..", STILL, "a7"),
        (".../.../n..", "s../.../...", "a8"),
        (".../.../n..", ".../.../...:M", "a8"),
    ],
    ids=["still closed", "carried out", "a pass is thrown"],
)
def test_what_opens_the_row(first, second, small):
    state = position("a7 d4 g4 e8 e6 g3", "1S", closed_to=0)
    assert ADVANCED.play(state, first, second).squares[0] == small


def test_a_tackle_opens_the_row():
    paused = ADVANCED.play(with_specials("a7 d7 g4 e7 g2 g3", "0M"), ".n./.../.e.", ".../n../...")
    after = ADVANCED.play(paused, "e8")
    assert (ball(after), after.scores, after.closed_to) == ("0M", (5, 3), None)


def test_a_dash_is_a_fourth_step_for_the_small_alone():
    state = with_specials("a1 d4 g4 a8 e4 b6", "0M")
    after = ADVANCED.play(state, "n../n../n../e", ".../.../.../s")
    assert at(after) == "b4 d4 g4 a7 e4 b6"
    assert after.held == (("quick", "blitz"),) * 2


@pytest.mark.parametrize(("carrier", "after"), [("0M", "0L"), ("0S", "0S")])
def test_a_quick_pass_is_spent_but_thrown_only_by_the_medium(carrier, after):
    state = ADVANCED.play(with_specials("a1 d4 g4 a8 d6 b6", carrier), "...:L/.../...", STILL)
    assert (ball(state), state.held[0]) == (after, ("dash", "blitz"))


def test_a_blitz_comes_before_row_two_and_the_large_may_then_throw():
    state = with_specials("a1 b3 g4 a8 d6 b6", "0M")
    frames = ADVANCED.frames(state, ".../.e./...", "..s/..s:M/..s+blitz")
    assert [(frame.stage.name, frame.squares[5], ball(frame)) for frame in frames] == [
        ("row 1 step", "b5", "0M"),
        ("first blitz step", "b4", "0M"),
        ("second blitz step", "b3", "1L"),
        ("row 2 pass", "b3", "1M"),
        ("row 2 step", "b3", "1M"),
        ("row 3 step", "b3", "1M"),
    ]


def test_frames_tell_what_happened():
    frames = ADVANCED.frames(ADVANCED.start(), ".n./.../...", ".s./...:S/...")
    assert [[str(event) for event in frame.events] for frame in frames] == [
        ["0M is stopped", "1M pushes 0M", "1M tackles 0M"],
        ["1M throws to 1S"],
        [],
        [],
    ]
    assert [frame.commands for frame in frames] == [".n..s.", "", "......", "......"]
    assert sum(frame.is_step for frame in frames) == 3
