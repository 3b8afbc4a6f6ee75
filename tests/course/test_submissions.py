"""An inbox of strangers' bots, some of them broken, in the sandbox."""

import os
import shutil
import zipfile

import pytest

from tests.harness import BROKEN, arena, forfeits_of, leaderboard, reasons_of, records

GOOD = """\
from arenabot import Bot, run

class Good(Bot):
    def act(self, turn):
        return turn.random.choice(turn.legal_actions)

run(Good)
"""
SLOW = GOOD.replace("        return", "        __import__('time').sleep(1)\n        return")
MANIFEST = 'command = ["python", "bot.py"]\n'

needs_sandbox = pytest.mark.skipif(
    not shutil.which("bwrap") and not os.environ.get("CI"), reason="needs bubblewrap"
)


def submit(folder, name, code=GOOD, manifest=MANIFEST):
    (folder / "inbox" / name).mkdir(parents=True, exist_ok=True)
    (folder / "inbox" / name / "bot.py").write_text(code)
    (folder / "inbox" / name / "bot.toml").write_text(manifest)


@pytest.fixture
def cup(tmp_path):
    settings = 'games = ["ambush"]\nrounds = 1\nworkers = 1\nsubmissions = "inbox"\n'
    (tmp_path / "tournament.toml").write_text(settings)
    return tmp_path


@needs_sandbox
def test_each_faulty_submission_is_left_out_alone_and_a_dry_run_finds_them_all(cup):
    submit(cup, "alice")
    submit(cup, "bad toml", manifest="command = [")
    submit(
        cup, "bad build", manifest=MANIFEST + 'build = "python -c \'exit(\\"no Makefile\\")\'"\n'
    )
    submit(cup, "crashes", code="import missing_module")
    submit(cup, "other games", manifest=MANIFEST + 'games = ["infiltrate"]\n')
    (cup / "inbox" / "bad zip.zip").write_bytes(b"PK not really")
    with zipfile.ZipFile(cup / "inbox" / "bob.zip", "w") as archive:
        archive.writestr("final version/bot.py", GOOD)
        archive.writestr("final version/bot.toml", MANIFEST)

    rehearsal = arena("run --dry-run", cwd=cup, status=1)
    for line in ["alice: ok", "bob: ok", "crashes: FAILED", "missing_module", "will take about"]:
        assert line in rehearsal.stdout
    assert all(f"bad {part}: left out" in rehearsal.stdout for part in ("toml", "build", "zip"))
    assert "other games: left out" in rehearsal.stdout
    assert "no Makefile" in rehearsal.stderr
    assert not (cup / "results" / "arena.db").exists()

    arena("run", cwd=cup)
    out = cup / "results"
    assert {row["bot"] for row in leaderboard(out)} == {"alice", "bob", "crashes"}
    assert reasons_of("alice", out) == reasons_of("bob", out) == [None] * 4


@pytest.mark.parametrize("pairing", ["round-robin", "knockout"])
@pytest.mark.slow
def test_a_broken_resubmission_with_no_earlier_copy_shows_no_stale_results_or_rank(cup, pairing):
    for name in ("alice", "bob", "carol"):
        submit(cup, name)
    arena(f"run --no-sandbox --pairing {pairing}", cwd=cup)
    submit(cup, "carol", manifest="command = [")
    shutil.rmtree(cup / "results" / "entrants")
    arena(f"run --no-sandbox --pairing {pairing}", cwd=cup)
    assert {frozenset(r["bots"]) for r in records(cup / "results")} == {frozenset(["alice", "bob"])}
    ranks = {row["bot"]: row["rank"] for row in leaderboard(cup / "results")}
    assert set(ranks) == {"alice", "bob"}
    assert pairing != "knockout" or sorted(ranks.values()) == ["1", "2"]


@needs_sandbox
@pytest.mark.slow
def test_a_sandboxed_bot_gets_no_processor_time_off_turn(cup):
    submit(cup, "burner", (BROKEN / "burns_cpu.py").read_text())
    submit(cup, "thinker", SLOW)
    arena("run", cwd=cup)
    for forfeit in forfeits_of("burner", cup / "results"):
        # Left running, it would have had the whole second for which its opponent slept.
        assert float(forfeit["detail"].removeprefix("RuntimeError: spun ")) < 0.25


def test_without_bubblewrap_submissions_are_refused_unless_the_organiser_insists(cup):
    submit(cup, "alice")
    submit(cup, "bob")
    bare = {"PATH": str(cup)}
    refusal = arena("run", cwd=cup, env=bare, status=2).stderr
    assert "bubblewrap" in refusal
    assert "--no-sandbox" in refusal
    arena("run --no-sandbox", cwd=cup, env=bare)
    assert reasons_of("alice", cup / "results") == [None] * 2
