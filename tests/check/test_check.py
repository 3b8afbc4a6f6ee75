"""`arena check`, on real bots with real faults."""

import re

import pytest

from arena.bots.prepare import require_sandbox
from arena.model.errors import InputError
from arena.model.settings import Limits
from referee.clock import SECOND, parse_time_control
from referee.registry import game_ids
from tests.check.checking import checked, write_bot, write_shell_bot
from tests.harness import BROKEN, arena


def test_a_sound_bot_plays_every_seat_of_every_game_in_one_process(tmp_path):
    seen = tmp_path / "seen"
    act = f"""
        print(os.getpid(), turn.game, turn.seat, file=open({str(seen)!r}, "a"), flush=True)
        if len(turn.history) > 12:
            return "forfeit"
    """
    report = checked(write_bot(tmp_path, act))
    assert report.passed, report.text
    steps = ["build", "handshake", *game_ids(), "consecutive matches", "tight clock", "clean exit"]
    assert report.marks == dict.fromkeys(steps, "ok")
    played = {tuple(line.split()) for line in seen.read_text().splitlines()}
    assert len({process for process, _, _ in played}) == 1
    seats = {(game, seat) for game in game_ids() for seat in "01"} | {("capture-the-flag-3p", "2")}
    assert {(game, seat) for _, game, seat in played} >= seats


def test_a_fault_in_one_seat_of_one_game_is_shown_beside_the_output(tmp_path):
    act = """
        if turn.game == "ambush" and turn.seat == 1:
            print("feeling lucky\\x1b[2J")
            return "S@z9"
    """
    report = checked(write_bot(tmp_path, act), "ambush", "infiltrate")
    assert report.failures == ["ambush"]
    assert report.marks["infiltrate"] == "ok"
    assert report.says("seat 1, illegal: it answered 'S@z9'")
    assert report.says("What to change: Answer with a legal action, spelt exactly (here: S@")
    assert report.says("| feeling lucky\\x1b[2J")


def test_a_bot_that_dies_at_the_start_is_tried_no_further():
    report = checked(BROKEN / "exits_at_start.py", "ambush")
    assert list(report.marks.values()) == ["ok", "FAIL", "skip", "skip", "skip", "skip"]
    assert report.says("exited with status 1") and report.says("| no such model: weights.bin")


def test_a_bot_that_never_connects_is_told_how_to():
    report = checked(BROKEN / "hangs_at_start.py", "ambush", limits=Limits(start=SECOND // 5))
    assert report.failures == ["handshake"]
    assert report.says("run(MyBot)") and report.says('protocol = "stdio"')


def test_leaving_after_a_match_fails_only_consecutive_matches():
    report = checked(BROKEN / "exits_after_a_match.py", "ambush")
    assert report.failures == ["consecutive matches"]
    assert report.says("One process plays many matches")


def test_state_left_from_an_earlier_match_is_named_as_the_cause(tmp_path):
    bot = write_bot(tmp_path, "assert seats.setdefault(0, turn.seat) == turn.seat", "seats = {}")
    report = checked(bot, "ambush")
    assert report.failures == ["consecutive matches"]
    assert report.says("match 2 of one process, crash: AssertionError")
    assert report.says("Start each match afresh")


def test_a_hang_is_waited_for_once_in_full_and_once_briefly():
    clocks = {
        "clock": parse_time_control("0.3s"),
        "clock_after_a_timeout": parse_time_control("0.1s"),
    }
    report = checked(BROKEN / "hangs.py", **clocks)
    assert re.findall(r"no answer within the (\d+) ms", report.text) == ["300", "100"]
    assert [report.marks[game] for game in game_ids()[2:]] == ["skip"] * len(game_ids()[2:])
    assert report.says("a loop that never ends")


def test_a_slow_bot_is_cut_short_and_a_foul_fails_the_tight_clock(tmp_path):
    # It is late once at most, which is a foul and no forfeit.
    bot = write_bot(tmp_path, "time.sleep(0 if turn.history else 1.4)")
    report = checked(bot, "pyramid-ball", tight_clock=parse_time_control("1s+20s"))
    assert report.failures == ["tight clock"]
    assert re.search(r"pyramid-ball .* both seats, 4 decisions, .* cut short", report.text)
    assert report.says("which is a foul") and report.says("turn.time_left")


@pytest.mark.parametrize(
    ("after", "seconds", "what"),
    [("time.sleep(600)", 0.2, "still running 0.2 s after"), ("exit(3)", 60, "with status 3")],
)
def test_an_unclean_exit(tmp_path, after, seconds, what):
    report = checked(write_bot(tmp_path, "", after=after), "ambush", exit_seconds=seconds)
    assert report.failures == ["clean exit"]
    assert report.says(what)


def test_a_line_protocol_bot_is_tried_on_the_games_that_it_claims(tmp_path):
    write_shell_bot(tmp_path, 'echo "$first"')
    with (tmp_path / "bot.toml").open("a") as manifest:
        manifest.write('games = ["ambush"]')
    report = checked(tmp_path)
    assert report.passed, report.text
    assert set(report.marks) & set(game_ids()) == {"ambush"}
    report = checked(tmp_path, "infiltrate")
    assert report.failures == ["infiltrate"]
    assert report.says('Add "infiltrate" to `games`')


def test_the_sandbox_hides_what_lies_outside_the_bots_folder(tmp_path):
    try:
        require_sandbox()
    except InputError as error:
        pytest.skip(str(error))
    (tmp_path / "weights").touch()
    bot = write_bot(tmp_path, "", before=f"open({str(tmp_path / 'weights')!r})")
    printed = arena("check --sandbox", bot, status=1).stdout
    assert "FAIL  handshake" in printed and "FileNotFoundError" in printed


def test_a_failed_build_exits_1_with_the_compilers_words(tmp_path):
    (tmp_path / "bot.toml").write_text('command = "./bot"\nbuild = "sh build.sh"')
    (tmp_path / "build.sh").write_text("echo missing semicolon; exit 1")
    printed = arena("check", tmp_path, status=1).stdout
    assert printed.startswith("FAIL  build")
    assert "missing semicolon" in printed


@pytest.mark.parametrize(
    ("line", "error"),
    [("random --game ambsh", "did you mean 'ambush'"), ("remote", "a remote bot can't be checked")],
)
def test_bad_usage_exits_2(line, error):
    assert error in arena(f"check {line}", status=2).stderr
