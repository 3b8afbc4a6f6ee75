"""The six kits as `arena new` writes them, in the real arena."""

import subprocess
import sys

from referee.registry import game_ids
from tests.clients import kits
from tests.contests.tournament.test_remote import LINE, invitation
from tests.harness import ROOT, Run, arena, games_played, reasons_of, records

GAMES = [f"--game={game}" for game in game_ids()]
# Loose, because a busy machine is no fault of a kit's.
CLOCK = "60s+1s"


def entrants(starter):
    return [f"--bot={starter(language)}" for language in kits.LANGUAGES]


def assert_all_played_without_forfeit(out, games):
    played = records(out)
    seen = {(record["game"], bot) for record in played for bot in record["bots"]}
    assert seen == {(game, language) for game in games for language in kits.LANGUAGES}
    assert [record["forfeits"] for record in played if record["forfeits"]] == []
    assert "foul" not in {action for record in played for _, action in record["actions"]}


def test_it_passes_arena_check_and_keeps_its_version(starter, language, tmp_path):
    untouched = kits.version(kits.new(language, tmp_path / "untouched"))
    assert kits.version(starter(language)) == untouched
    arena("check", starter(language), cwd=tmp_path)
    assert kits.version(starter(language)) == untouched


def test_all_play_all_games(starter, tmp_path):
    assert len(GAMES) == 8
    arena(f"run --rounds 1 --time {CLOCK}", *GAMES, *entrants(starter), cwd=tmp_path)
    assert_all_played_without_forfeit(tmp_path / "results", game_ids())


def test_each_plays_several_matches_at_once(starter, tmp_path):
    line = f"run --game ambush --pairing gauntlet --rounds 8 --parallel 8 --time {CLOCK} --seed 1"
    arena(line, "--bot=random", *entrants(starter), "--out=together", cwd=tmp_path)
    arena(line, "--bot=random", *entrants(starter), "--out=apart", "--parallel=1", cwd=tmp_path)
    assert not any(record["forfeits"] for record in records(tmp_path / "together"))
    assert games_played(tmp_path / "together") == games_played(tmp_path / "apart") != []


def test_all_play_a_plug_in(starter, tmp_path):
    site = tmp_path / "site"
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--no-cache-dir"]
    install = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", site]
    subprocess.run([*install, ROOT / "examples" / "plugin"], check=True)
    line = f"run --rounds 1 --time {CLOCK} --game summit"
    arena(line, *entrants(starter), cwd=tmp_path, env={"PYTHONPATH": str(site)})
    assert_all_played_without_forfeit(tmp_path / "results", ["summit"])


def test_it_plays_as_a_remote_entrant(starter, language, tmp_path):
    folder = starter(language)

    def dial(environment):
        options = {"cwd": folder, "env": environment, "capture_output": True, "text": True}
        return subprocess.run(kits.command_of(folder), timeout=120, **options)

    with Run(f"{LINE} --time {CLOCK}", cwd=tmp_path) as run:
        wrong = dial(invitation(run) | {"ARENA_TOKEN": "guess"})
        assert (wrong.returncode, "this token is not known" in wrong.stderr) == (1, True)
        assert dial(invitation(run)).returncode == 0
        assert run.wait() == 0
    assert reasons_of("me", tmp_path / "results") == [None] * 2
