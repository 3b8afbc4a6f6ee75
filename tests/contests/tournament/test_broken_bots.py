"""Each bot in tests/broken_bots, as a real process, against `random`."""

import shlex

import pytest

from tests.harness import BROKEN, Run, arena, forfeits_of, leaderboard, reasons_of, records, stored

VERDICTS = {
    "exits_at_start": ("crash", "exited with status 1"),
    "exits_mid_match": ("crash", "exited with status 3"),
    "raises": ("crash", "ZeroDivisionError"),
    "noisy": ("crash", "the needle at the end"),
    "hangs": ("timeout", "no answer within the 1.5 s"),
    "late": ("timeout", "no answer within the 1.5 s"),
    "illegal": ("illegal", "S@z9"),
    "resigns": ("resigned", "forfeit"),
    "twice": ("protocol", "twice"),
    "wrong_match": ("protocol", "'another', which it is not in"),
    "garbage": ("protocol", "not a PlayRequest"),
    "huge": ("protocol", "the limit is 1 MiB"),
    "enormous": ("protocol", "the limit is 1 MiB"),
    "floods": ("protocol", "flooded"),
    "wrong_version": ("protocol", "protocol version 1"),
    "hangs_up": ("disconnect", "stream"),
}
HARMLESS = ["forks"]


def bots(*names):
    return " ".join(f"--bot {shlex.quote(str(BROKEN / f'{name}.py'))}" for name in names)


def with_limits(folder, limits, line):
    (folder / "limits.toml").write_text(f"[limits]\n{limits}\n")
    return arena(f"run limits.toml --workers 1 {line}", cwd=folder)


@pytest.fixture(scope="module")
def gauntlet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gauntlet")
    line = "run --game ambush --pairing gauntlet --rounds 1 --time 1.5s/move --bot random"
    with Run(f"{line} {bots(*VERDICTS, *HARMLESS)}", cwd=folder) as run:
        assert run.wait() == 0, run.stderr
        run.left_behind = run.processes()
    run.out = folder / "results"
    return run


@pytest.mark.parametrize("bot", VERDICTS)
def test_it_forfeits_each_match_for_the_right_reason(gauntlet, bot):
    reason, words = VERDICTS[bot]
    assert reasons_of(bot, gauntlet.out) == [reason, reason]
    assert all(words in forfeit["detail"] for forfeit in forfeits_of(bot, gauntlet.out))
    assert f"{bot} forfeited 2 matches ({reason})" in gauntlet.stderr


@pytest.mark.parametrize("bot", [*HARMLESS, "random"])
def test_nobody_else_forfeits(gauntlet, bot):
    assert set(reasons_of(bot, gauntlet.out)) == {None}


def test_no_process_is_left_and_the_referee_never_fails(gauntlet):
    assert gauntlet.left_behind == []
    assert "Traceback" not in gauntlet.stderr


def test_every_record_replays(gauntlet):
    (gauntlet.out / "all.jsonl").write_text(arena("export", gauntlet.out).stdout)
    assert "34" in arena("verify", gauntlet.out / "all.jsonl").stderr


def test_a_log_is_capped_and_keeps_its_end(gauntlet):
    log = (gauntlet.out / "logs" / "noisy.log").read_bytes()
    assert len(log) < 5_000_000
    assert b"RuntimeError: the needle at the end" in log[-2000:]


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("noisy", "| RuntimeError: the needle"),
        ("exits_at_start", "| no such model"),
        ("illegal", "\\x1b[2J"),
    ],
)
def test_show_says_why_beside_the_end_of_the_output(gauntlet, bot, words):
    match = next(record["match"] for record in records(gauntlet.out) if bot in record["bots"])
    shown = arena("show", gauntlet.out, match[:10]).stdout
    assert words in shown.partition(f"{bot} forfeited")[2]
    assert "\x1b" not in shown


@pytest.mark.slow
def test_a_bot_that_keeps_hanging_is_benched_but_a_slow_one_is_not(tmp_path):
    line = "run --game ambush --pairing gauntlet --time 0.25s/move --workers 1 --bot random"
    done = arena(f"{line} {bots('hangs', 'late')}", cwd=tmp_path)
    assert reasons_of("hangs", tmp_path / "results") == ["timeout"] * 3 + ["benched"]
    assert reasons_of("late", tmp_path / "results") == ["timeout"] * 4
    assert "hangs is benched for ambush" in done.stderr


@pytest.mark.slow
def test_benching_is_for_one_game_and_one_run(tmp_path):
    line = f"run --game ambush --game infiltrate --workers 1 --bot random {bots('exits_at_start')}"
    arena(line, cwd=tmp_path)
    arena(f"{line} --rounds 3", cwd=tmp_path)
    for game in ("ambush", "infiltrate"):
        played = [record for record in records(tmp_path / "results") if record["game"] == game]
        reasons = [record["forfeits"][0]["reason"] for record in played]
        assert reasons == ["crash"] * 3 + ["benched"] + ["crash"] * 2


def test_a_match_that_no_seat_could_play_is_unrated(tmp_path):
    line = f"--game ambush {bots('hangs_at_start', 'hangs_at_start')}"
    with_limits(tmp_path, 'start = "0.2s"', line)
    matches = stored(tmp_path / "results")
    assert [match.reasons for match in matches] == [("timeout",) * 2] * 3 + [("benched",) * 2]
    assert not any(match.rated for match in matches)
    assert {row["matches"] for row in leaderboard(tmp_path / "results")} <= {"0"}


@pytest.mark.slow
def test_a_bot_that_exits_after_every_match_never_forfeits(tmp_path):
    line = "run --game ambush --rounds 3 --workers 1 --bot random"
    arena(f"{line} {bots('exits_after_a_match')}", cwd=tmp_path)
    assert reasons_of("exits_after_a_match", tmp_path / "results") == [None] * 6


@pytest.mark.slow
def test_a_bot_that_never_reads_is_never_ready(tmp_path):
    line = f"--game ambush --rounds 1 {bots('never_reads')} --bot random --workers 2"
    with_limits(tmp_path, 'start = "8s"', line)
    assert reasons_of("never_reads", tmp_path / "results") == ["timeout"] * 2
    assert "not ready" in forfeits_of("never_reads", tmp_path / "results")[0]["detail"]


def test_a_bot_that_eats_memory(tmp_path):
    line = f"--game ambush --rounds 1 {bots('eats_memory')} --bot random"
    with_limits(tmp_path, "memory_mb = 400", line)
    assert reasons_of("eats_memory", tmp_path / "results") == ["memory"] * 2


def test_a_late_program_is_a_foul_and_never_the_next_program(tmp_path):
    arena(
        f"run --game pyramid-ball --rounds 1 --time 1s/move --seed 1 --bot random {bots('late')}",
        cwd=tmp_path,
    )
    for record in records(tmp_path / "results"):
        seat = record["bots"].index("late")
        first, *later = [action for actor, action in record["actions"] if actor == seat]
        assert (first, set(later), record["forfeits"]) == ("foul", {".../.../..."}, [])


def test_with_three_seats_play_goes_on_after_a_crash(tmp_path):
    line = "run --game capture-the-flag-3p --rounds 1 --workers 1 --parallel 6 --bot a=random"
    arena(f"{line} --bot b=random {bots('raises')}", cwd=tmp_path)
    played = records(tmp_path / "results")
    assert len(played) == 6
    for record in played:
        assert record["ranks"][record["bots"].index("raises")] == 3
        assert len(record["actions"]) > 5
