"""Nothing is lost, nothing is played twice, and nothing stale is shown."""

import resource
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.harness import (
    BROKEN,
    Run,
    arena,
    games_played,
    leaderboard,
    records,
    stored,
    wait_for,
    words,
)

BOT = """\
from arenabot import Bot, run

class Mine(Bot):
    def act(self, turn):
        return turn.legal_actions[0]

run(Mine)
"""
LINE = "run --game ambush --bot a=random --bot b=random --bot c.py --workers 1"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    (folder / "c.py").write_text(BOT)
    arena(LINE, cwd=folder)
    return folder


@pytest.fixture
def folder(played, tmp_path):
    """A finished tournament of 12 matches, with a seed that was drawn."""
    return shutil.copytree(played, tmp_path / "moved here")


def test_a_finished_tournament_plays_nothing(folder):
    before = records(folder / "results")
    assert "Playing 0 matches" in arena(LINE, cwd=folder).stderr
    assert records(folder / "results") == before


def test_more_rounds_and_entrants_add_only_their_own_matches(folder):
    before = records(folder / "results")
    done = arena(f"{LINE} --rounds 3 --bot d=random", cwd=folder)
    after = records(folder / "results")
    assert "Playing 24 matches" in done.stderr
    assert len(after) == 36
    assert all(record in after for record in before)


@pytest.mark.parametrize(
    ("change", "difference"),
    [
        ("--time 1s/move", "time was 10s+0.1s, and is now 1s/move"),
        ("--seed 4", "seed was drawn at random, and is now 4"),
        ("--pairing swiss --opening 2", "opening was 0, and is now 2"),
    ],
)
def test_changed_terms_are_refused(folder, change, difference):
    refusal = arena(f"{LINE} {change}", cwd=folder, status=2).stderr
    assert difference in refusal
    assert "--fresh" in refusal


def test_a_changed_option_is_refused(tmp_path):
    line = "run cup.toml --game pyramid-ball --bot random --bot random --rounds 1 --workers 1"
    (tmp_path / "cup.toml").write_text("[options.pyramid-ball]\ntoss = true\n")
    arena(line, cwd=tmp_path)
    assert records(tmp_path / "results")[0]["options"] == {"toss": True}
    (tmp_path / "cup.toml").write_text("")
    refusal = arena(line, cwd=tmp_path, status=2).stderr
    assert "options.pyramid-ball.toss was true, and is now false" in refusal


def test_fresh_moves_the_old_tournament_aside(folder):
    before = records(folder / "results")
    arena(f"{LINE} --rounds 1 --time 5s --fresh", cwd=folder)
    assert records(folder / "results" / "previous-1") == before
    assert len(records(folder / "results")) == 6


def test_an_edited_bot_replays_its_own_matches_alone(folder):
    out = folder / "results"
    others = [record for record in records(out) if "c" not in record["bots"]]
    (folder / "c.py").write_text(BOT.replace("turn.legal_actions[0]", "'forfeit'"))
    assert "c has changed: 8 matches set aside" in arena(LINE, cwd=folder).stderr
    assert [record for record in records(out) if "c" not in record["bots"]] == others
    assert next(row for row in leaderboard(out) if row["bot"] == "c")["forfeits"] == "8"
    assert len(stored(out)) == 20


def test_a_void_match_is_kept_with_its_reason_and_replayed(folder):
    out = folder / "results"
    before, table = games_played(out), leaderboard(out)
    match = before[3]["match"]
    arena("void results --reason 'power cut'", match, cwd=folder)
    assert sum(int(row["matches"]) for row in leaderboard(out)) == 22
    assert "Playing 1 match " in arena(LINE, cwd=folder).stderr
    assert (games_played(out), leaderboard(out)) == (before, table)
    assert "is set aside: void: power cut" in arena("show", out, match).stdout


def test_a_withdrawn_bot_is_scheduled_no_more(folder):
    out = folder / "results"
    assert "'c'" in arena("withdraw results cc --reason x", cwd=folder, status=2).stderr
    arena("withdraw results c --reason plagiarism", cwd=folder)
    assert {row["bot"] for row in leaderboard(out)} == {"a", "b"}
    arena(f"{LINE} --rounds 3", cwd=folder)
    assert len(records(out)) == 6
    assert sum(match.set_aside == "c was withdrawn" for match in stored(out)) == 8


def test_a_run_outlives_whatever_was_reading_its_progress(folder):
    with subprocess.Popen(words(f"{LINE} --rounds 3"), cwd=folder, stderr=subprocess.PIPE) as run:
        run.stderr.close()
    assert (run.returncode, len(records(folder / "results"))) == (0, 18)


@pytest.mark.slow
def test_a_full_disk_stops_the_run_and_loses_nothing(folder):
    out, line = folder / "results", f"{LINE} --rounds 60 --parallel 16"
    before = records(out)
    most = (out / "arena.db").stat().st_size + 100_000

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

    full = subprocess.run(
        words(line), cwd=folder, preexec_fn=fill_the_disk, capture_output=True, text=True
    )
    assert full.returncode == 1
    assert "run the same command again" in full.stderr
    assert "Traceback" not in full.stderr
    kept = records(out)
    assert all(record in kept for record in before)
    assert f"Playing {360 - len(kept)} matches" in arena(line, cwd=folder).stderr
    assert len(stored(out)) == 360


class TestDisturbances:
    """In each, a bot is thinking when something happens to the host."""

    @pytest.fixture
    def run(self, tmp_path):
        patient = shlex.join([sys.executable, str(BROKEN / "waits_for_a_file.py"), str(tmp_path)])
        self.bots = "--bot", f"patient={patient}", "--bot", BROKEN / "forks.py"
        self.line = "run --game ambush --time 100s --workers 1"
        self.out, self.go = tmp_path / "results", tmp_path / "go"
        with Run(self.line, *self.bots, cwd=tmp_path) as run:
            self.thinking = tmp_path / "thinking"
            wait_for(self.thinking.exists)
            assert run.running("617")  # the child that a bot left behind
            yield run
            wait_for(lambda: not run.processes(), seconds=10)

    def test_a_second_run_is_refused_and_ctrl_c_lets_the_match_finish(self, run):
        second = arena(self.line, *self.bots, cwd=self.out.parent, status=2)
        assert "another `arena run`" in second.stderr
        run.process.send_signal(signal.SIGINT)
        wait_for(lambda: "Ctrl-C again" in run.stderr)
        self.go.touch()
        assert run.wait() == 130
        assert [record["forfeits"] for record in records(self.out)] == [[]]
        assert "Playing 3 matches" in arena(self.line, *self.bots, cwd=self.out.parent).stderr

    def test_a_second_ctrl_c_stops_at_once(self, run):
        run.process.send_signal(signal.SIGINT)
        wait_for(lambda: "Ctrl-C again" in run.stderr)
        run.process.send_signal(signal.SIGINT)
        assert run.wait() == 130
        assert records(self.out) == []

    @pytest.mark.parametrize("worker_too", [False, True])
    def test_sigkill_leaves_no_process_and_no_forfeit(self, run, worker_too):
        for worker in run.running("arena.play.worker") if worker_too else ():
            worker.kill()
        run.process.kill()
        run.wait()
        assert records(self.out) == []

    def test_a_dead_worker_s_match_is_replayed(self, run):
        (worker,) = run.running("arena.play.worker")
        worker.kill()
        self.go.touch()
        assert run.wait() == 0
        assert [record["forfeits"] for record in records(self.out)] == [[]] * 4

    def test_a_stalled_referee_s_match_is_replayed(self, run):
        (worker,) = run.running("arena.play.worker")
        # Again if it was stopped in the middle of its own work, when no clock runs.
        for _ in range(3):
            worker.suspend()
            with pytest.raises(subprocess.TimeoutExpired):
                run.process.wait(1.2)
            worker.resume()
            with suppress(AssertionError):
                wait_for(lambda: "held up" in run.stderr, seconds=5)
                break
        self.go.touch()
        assert run.wait() == 0
        assert "void and will be replayed: the referee was held up" in run.stderr
        assert [record["forfeits"] for record in records(self.out)] == [[]] * 4


FAULTY_GAME = """\
import dataclasses, os
from referee.games.ambush.box import AMBUSH

class Faulty(AMBUSH.rules):
    id = "faulty"

    def advance(self, state, *actions):
        {fault}

BOX = dataclasses.replace(AMBUSH, rules=Faulty)
"""


@pytest.mark.parametrize("fault", ["raise KeyError('bug')", "os._exit(9)"])
@pytest.mark.slow
def test_a_match_that_the_host_keeps_failing_is_given_up_and_the_rest_are_played(tmp_path, fault):
    (tmp_path / "faulty.py").write_text(FAULTY_GAME.format(fault=fault))
    info = tmp_path / "faulty-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pyramid_arena.games]\nfaulty = faulty:BOX\n")
    line = "run --game faulty --game ambush --bot random --bot random --rounds 1 --workers 1"
    done = arena(line, cwd=tmp_path, env={"PYTHONPATH": str(tmp_path)}, status=1)
    assert "2 matches could not be played" in done.stderr
    assert [match.game for match in stored(tmp_path / "results")] == ["ambush"] * 2
