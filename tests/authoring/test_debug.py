"""`arena debug`, on matches that real bots have played."""

import os
import pty
import select
import shlex
import signal
import termios
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.check.checking import write_bot, write_shell_bot
from tests.harness import BROKEN, Run, arena, ended_afterwards, records, wait_for, words

WITNESS = f"python {shlex.quote(str(Path(__file__).with_name('witness.py')))}"
TOURNAMENT = """
games = ["pyramid-ball", "martian-stratego", "capture-the-flag-3p", "ambush"]
pairing = "gauntlet"
rounds = 1
time = "1s/move"
opening = 3
workers = 1
seed = 5
options.pyramid-ball.turn_limit = 5
options.martian-stratego.quiet_limit = 10
options.capture-the-flag-3p.quiet_limit = 12
"""


def listening(folder):
    return {"HEARD": str(folder), "PYTHONPATH": str(BROKEN)}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    (folder / "tournament.toml").write_text(TOURNAMENT)
    bots = [f"--bot={fault}={WITNESS} {fault}" for fault in ("illegal", "foul", "none")]
    arena("run tournament.toml", *bots, cwd=folder, env=listening(folder))
    return folder / "results"


def played(results, game, *bots):
    return next(r for r in records(results) if (r["game"], r["bots"]) == (game, list(bots)))


def ambush(results):
    return played(results, "ambush", "illegal", "none")["match"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("game", "bots", "seat", "holds", "summary"),
    [
        ("martian-stratego", ("illegal", "none"), 1, 'action: "?"', "It plays as recorded"),
        ("pyramid-ball", ("illegal", "foul"), 1, 'action: "foul"', "differently in 1 of"),
        ("capture-the-flag-3p", ("illegal", "foul", "none"), 2, '"forfeit"', "plays as recorded"),
        ("capture-the-flag-3p", ("illegal", "foul", "none"), 0, "nonsense", "fails again"),
    ],
)
def test_the_bot_is_told_what_the_seat_was_told(
    results, tmp_path, game, bots, seat, holds, summary
):
    record, before = played(results, game, *bots), contents(results)
    bot = f"{WITNESS} {bots[seat]}"
    done = arena(f"debug --seat {seat}", results, record["match"], bot, env=listening(tmp_path))
    (heard,) = tmp_path.iterdir()
    assert heard.read_text() == (results.parent / heard.name).read_text()
    assert holds in heard.read_text()
    assert summary in done.stdout.splitlines()[-1]
    assert contents(results) == before


def test_it_follows_the_record_whatever_the_bot_answers(results, tmp_path):
    record = played(results, "ambush", "illegal", "none")
    actions = [action for _, action in record["actions"]]
    act = f"""
        recorded = {actions!r}
        assert [action for _, action in turn.history] == recorded[: len(turn.history)]
        match len(turn.history):
            case 4: return next(action for action in turn.legal_actions if action != recorded[4])
            case 6: return "S@z9"
            case 8: return 1 / 0
            case 10: return "forfeit"
            case number: return recorded[number]
    """
    printed = arena("debug --seat 0", results, record["match"], write_bot(tmp_path, act)).stdout
    deeds = [line for line in printed.splitlines() if line.startswith("Now it")]
    expected = ["which is legal", "illegal answer (it answered 'S@z9'", "ZeroDivision", "resigns"]
    assert all(words in deed for words, deed in zip(expected, deeds, strict=True))
    assert printed.count("a    b    c") == 4
    assert f"The record has {actions[4]}." in printed
    assert f"13. {actions[12]}, as recorded" in printed
    assert "differently in 4 of" in printed and "first at action 5" in printed


def test_a_line_protocol_bot_that_dies_and_leaves_a_child(results, tmp_path):
    leave = "sleep 600 > /dev/null 2>&1 & echo $! > child; exit 3"
    bot = write_shell_bot(tmp_path, f'if [ "$asked" ]; then {leave}; fi; asked=1; echo forfeit')
    done = arena("debug --seat 0", results, ambush(results), bot, status=1)
    assert "Now it resigns" in done.stdout
    assert "did not last to the end of the match: exited with status 3" in done.stderr
    assert not psutil.pid_exists(int((tmp_path / "child").read_text()))


def test_a_wrong_seat_is_answered_with_the_right_ones(results):
    done = arena("debug --seat 2", results, ambush(results), "random", status=2)
    assert "no seat 2; its seats are 0 (illegal), 1 (none)" in done.stderr


class Terminal:
    def __init__(self, keys, process):
        self.keys, self.process, self.unread = keys, process, ""

    def expect(self, text):
        def shown():
            if select.select([self.keys], [], [], 0)[0]:
                self.unread += os.read(self.keys, 65536).decode()
            return text in self.unread

        wait_for(shown)
        self.unread = self.unread.partition(text)[2]

    def press(self, text):
        os.write(self.keys, text.encode())


@contextmanager
def debugging(results, bot):
    """On a terminal of its own, as a shell would run it."""
    keys, screen = pty.openpty()
    login = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    command = words("debug --seat 0", results, ambush(results), bot)
    try:
        with ended_afterwards([command[0], "-c", login, *command], stdin=screen) as process:
            yield Terminal(keys, process)
    finally:
        os.close(keys)
        os.close(screen)


def test_a_breakpoint_has_the_terminal_and_ctrl_c(results, tmp_path):
    act = """
        if len(turn.history) == 4:
            spinning = True
            breakpoint()
            print("spinning" + "!")
            while spinning: time.sleep(0.01)
    """
    with debugging(results, write_bot(tmp_path, act)) as terminal:
        terminal.expect("(Pdb)")
        terminal.press("p turn.game.upper(), turn.time_left\n")
        terminal.expect("('AMBUSH', None)")
        terminal.press("c\n")
        terminal.expect("spinning!")
        terminal.press("\x03")
        terminal.expect("(Pdb)")
        terminal.press("q\n")
        terminal.expect("Interrupted.")
        assert terminal.process.wait(60) == 130


@pytest.mark.parametrize("how", ["ctrl-c", "sigterm"])
def test_a_stubborn_bot_is_ended_and_the_terminal_restored(results, tmp_path, how):
    act = """
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        tty.setcbreak(0)
        print("stuck")
        time.sleep(600)
    """
    with debugging(results, write_bot(tmp_path, act, "import signal, tty")) as terminal:
        terminal.expect("stuck")
        started = psutil.Process(terminal.process.pid).children(recursive=True)
        (bot,) = [process for process in started if process.cmdline()[-1].endswith("bot.py")]
        if how == "sigterm":
            terminal.process.send_signal(signal.SIGTERM)
        else:
            wait_for(lambda: terminal.press("\x03") or not bot.is_running())
        terminal.process.wait(60)
        assert not bot.is_running()
        assert termios.tcgetattr(terminal.keys)[3] & termios.ECHO


def test_sigkill_leaves_no_bot(results, tmp_path):
    bot = write_bot(tmp_path, "os.fork(); open('stuck', 'w').close(); time.sleep(999)")
    with Run("debug", results, ambush(results), bot, "--seat=0", cwd=tmp_path) as run:
        wait_for((tmp_path / "stuck").exists)
        assert len(run.running("bot.py")) == 3
        run.process.kill()
        run.wait()
        wait_for(lambda: not run.processes())
