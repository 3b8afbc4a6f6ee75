"""Clock rules and verdicts, with the time passed in as integers."""

import pytest

from referee.clock import MILLISECOND as MS
from referee.clock import format_time_control, parse_time_control
from referee.match import Match
from referee.registry import game_ids, load_game
from referee.replay import replay

STILL = ".../.../..."


def begun(game="ambush", time="1s+0.1s", options=None, **more):
    match = Match(load_game(game, options), parse_time_control(time), **more)
    match.begin()
    return match


def answer(match, seat, action, after):
    match.start_clock(seat, 5000 * MS)
    match.answer(seat, action, 5000 * MS + after)


def verdicts(match):
    record = match.record()
    assert list(replay(record))
    return record.ranks, [(forfeit.seat, forfeit.reason) for forfeit in record.forfeits]


@pytest.mark.parametrize(
    ("text", "spelt"),
    [
        ("10s+0.1s", "10s+0.1s"),
        ("2m + 500ms", "120s+0.5s"),
        ("5s", "5s+0s"),
        ("50ms/move", "0.05s/move"),
        ("None", "none"),
    ],
)
def test_a_time_control_has_one_spelling(text, spelt):
    assert format_time_control(parse_time_control(text)) == spelt


@pytest.mark.parametrize(
    "text", ["", "10", "10+1", "-1s", "0s+1s", "1s+", "1s/turn", "nan s", "1s+1s/move"]
)
def test_a_bad_time_control_is_refused(text):
    with pytest.raises(ValueError, match="time"):
        parse_time_control(text)


def test_a_bank_is_charged_and_then_gets_the_increment():
    match = begun()
    answer(match, 0, "S@a1", after=300 * MS + 1)
    assert match.time_left == [800 * MS - 1, 1000 * MS]


def test_time_per_move_does_not_carry_over():
    match = begun(time="1s/move")
    answer(match, 0, "S@a1", after=300 * MS)
    assert match.time_left == [1000 * MS, 1000 * MS]


def test_the_last_nanosecond_is_in_time():
    match = begun()
    answer(match, 0, "S@a1", after=1000 * MS)
    assert (match.over, match.time_left[0]) == (False, 100 * MS)


@pytest.mark.parametrize("action", ["S@a1", "nonsense", "forfeit"])
def test_a_late_answer_is_a_timeout_whatever_it_says(action):
    match = begun()
    answer(match, 0, action, after=1000 * MS + 1)
    assert verdicts(match) == ((2, 1), [(0, "timeout")])


def test_silence_runs_out_only_after_the_prompt_is_sent():
    match = begun()
    assert match.expire(9000 * MS) == []
    match.start_clock(0, 9000 * MS)
    match.start_clock(0, 9900 * MS)
    assert match.expire(10_000 * MS) == []
    assert match.expire(10_000 * MS + 1) == [0]


def test_with_no_clock_nothing_is_late_but_times_are_kept():
    match = begun(time="none")
    match.start_clock(0, 0)
    assert match.expire(10**15) == []
    match.answer(0, "forfeit", 1_234_567)
    assert match.record().times_ms == (1.234,)
    assert verdicts(match) == ((2, 1), [(0, "resigned")])


def test_grace_is_taken_off_one_seat_s_times():
    match = begun(grace=[200 * MS, 0])
    answer(match, 0, "S@a1", after=1200 * MS)
    answer(match, 1, "S@a2", after=150 * MS)
    assert match.time_left == [100 * MS, 950 * MS]


def test_an_illegal_answer_is_told_the_rule():
    match = begun()
    answer(match, 0, "S@c3", after=0)
    answer(match, 1, "S@c3", after=0)
    assert verdicts(match) == ((1, 2), [(1, "illegal")])
    assert "'S@c3': c3 holds an opposing pyramid" in match.forfeits[0].detail


def test_a_secret_answer_shows_nowhere_until_all_are_in():
    match = begun("pyramid-ball")
    answer(match, 1, STILL, after=400 * MS)
    assert (match.history(0), match.time_left) == ([], [1000 * MS] * 2)
    answer(match, 0, "n../.../...", after=100 * MS)
    assert match.history(0) == [(0, "n../.../..."), (1, STILL)]
    assert match.time_left == [1000 * MS, 700 * MS]


def test_a_foul_empties_the_bank_and_then_adds_the_increment():
    match = begun("pyramid-ball")
    answer(match, 0, "nnn/nnn/nnn", after=3000 * MS)
    answer(match, 1, STILL, after=0)
    assert (match.actions[0], match.time_left[0], match.forfeits) == ((0, "foul"), 100 * MS, [])


def test_the_third_foul_running_forfeits_on_time():
    match = begun("pyramid-ball")
    for late in (True, True, False, True, True, True):
        answer(match, 0, STILL, after=late * 3000 * MS)
        answer(match, 1, STILL, after=0)
    assert verdicts(match) == ((2, 1), [(0, "timeout")])
    assert match.actions[-2] == (0, "foul")


def test_a_bot_may_not_send_foul():
    match = begun("pyramid-ball")
    answer(match, 0, "foul", after=0)
    answer(match, 1, STILL, after=0)
    assert verdicts(match) == ((2, 1), [(0, "illegal")])


def test_two_forfeits_of_one_secret_decision_draw():
    match = begun("infiltrate")
    match.start_clock(0, 0)
    match.start_clock(1, 0)
    assert match.expire(2000 * MS) == [0, 1]
    assert verdicts(match) == ((1, 1), [(0, "timeout"), (1, "timeout")])


def test_a_dead_seat_forfeits_when_it_next_owes_and_the_others_play_on():
    match = begun("capture-the-flag-3p")
    match.drop(1, "crash", "exited", 0)
    assert match.forfeits == []
    answer(match, 0, "i1-i3", after=0)
    assert (match.actions[-1], list(match.owing)) == ((1, "forfeit"), [2])
    answer(match, 2, "forfeit", after=0)
    assert verdicts(match) == ((1, 3, 2), [(1, "crash"), (2, "resigned")])


def test_an_opening_follows_its_seed_alone():
    first, again, other = (begun(opening=6, opening_seed=seed) for seed in (1, 1, 2))
    assert len(first.actions) == 6
    assert first.actions == again.actions != other.actions
    assert first.time_left == [1000 * MS] * 2


def test_an_opening_leaves_secret_decisions_to_the_bots():
    match = begun("martian-stratego", opening=3, opening_seed=1)
    assert match.actions == []
    answer(match, 0, "RYGB", after=0)
    answer(match, 1, "BGYR", after=0)
    assert len(match.actions) == 5
    assert match.history(0)[:2] == [(0, "RYGB"), (1, "?")]


@pytest.mark.parametrize("game", game_ids())
def test_an_opening_never_ends_the_game(game):
    match = begun(game, opening=1000, opening_seed=3)
    for seat in list(match.owing):
        if len(match.game.to_act(match.state)) > 1 and (legal := match.legal_actions(seat)):
            answer(match, seat, legal[0], after=0)
    assert match.owing
    assert bool(match.actions) == (not game.startswith("pyramid-ball"))
