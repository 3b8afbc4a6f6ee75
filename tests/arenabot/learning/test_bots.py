"""From a policy to an entrant."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from arenabot import Bot
from arenabot.learning import encoding, gymnasium_env, pettingzoo_env, policy_bot
from referee.encoding import NoEncoding
from referee.registry import game_box
from tests.arenabot.learning.playing import OPTIONS, by_digest, each_game, play_alone, play_out
from tests.course.test_submissions import needs_sandbox
from tests.harness import ROOT, arena, leaderboard, records
from tests.manual.pages import blocks

BOT = """
import sys
sys.modules.update(gymnasium=None, pettingzoo=None)  # as on a plain install
sys.path.insert(0, {root!r})

from arenabot import run
from arenabot.learning import policy_bot
from tests.arenabot.learning.playing import by_digest, digest

def policy(observation, mask):
    with open({log!r}, "a") as log:
        print(digest(observation, mask), file=log)
    return by_digest(observation, mask)

run(policy_bot(policy))
"""


def python(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)


@pytest.mark.slow
def test_a_bot_over_grpc_gets_the_arrays_of_the_environment(tmp_path):
    games = {"ambush": {}, **OPTIONS}
    lines = [f"games = {list(games)}", 'time = "none"', "rounds = 1", "opening = 0", "workers = 1"]
    for game, options in games.items():
        lines.append(f"[options.{game}]")
        lines += [f"{key} = {value!r}".lower() for key, value in options.items()]
    for name in "abc":
        log = str(tmp_path / f"{name}.log")
        (tmp_path / f"{name}.py").write_text(BOT.format(root=str(ROOT), log=log))
        lines += ["[[bots]]", f'command = "python {name}.py"']
    (tmp_path / "tournament.toml").write_text("\n".join(lines))
    arena("run --out out", cwd=tmp_path)

    expected, played = set(), records(tmp_path / "out")
    for game, options in games.items():
        env = pettingzoo_env(game, **options)
        expected.update(*play_out(env)[0].values())
        actions = [record["actions"] for record in played if record["game"] == game]
        assert actions == [env.record()["actions"]] * 6
    for name in "abc":
        assert set((tmp_path / f"{name}.log").read_text().split()) == expected


@each_game
def test_a_policy_plays_the_same_as_a_bot(game):
    options = OPTIONS.get(game, {})
    envs = [gymnasium_env(game, kind, **options) for kind in (by_digest, policy_bot(by_digest))]
    as_policy, as_bot = (play_alone(env, env.reset(seed=1)[0]) for env in envs)
    assert as_policy == as_bot


def test_weights_for_another_encoding_are_refused():
    env = gymnasium_env("ambush", policy_bot(by_digest, trained_on="ambush_v0"), seat=1)
    with pytest.raises(NoEncoding, match=r"trained on ambush_v0, but .* encoded as ambush_v1"):
        env.reset()


def test_an_encoding_refuses_a_turn_with_other_options():
    class Careless(Bot):
        def act(self, turn):
            return encoding("capture-the-flag").steps(turn).action

    with pytest.raises(NoEncoding, match=r"'quiet_limit': 5}; use encoding\(turn\)"):
        gymnasium_env("capture-the-flag", Careless, seat=1, quiet_limit=5).reset()


def test_the_rules_load_no_arrays_and_a_plain_install_is_told_of_the_extra():
    done = python(
        "-c",
        "import sys; sys.modules.update(gymnasium=None, pettingzoo=None)\n"
        "from referee.registry import game_ids, load_game\n"
        "[load_game(game) for game in game_ids()]; print('numpy' in sys.modules)\n"
        "from arenabot.learning import encoding, pettingzoo_env\n"
        "print(encoding('ambush').name); pettingzoo_env('ambush')",
    )
    assert done.stdout.split() == ["False", "ambush_v1"]
    assert "need the extra `learning`" in done.stderr.splitlines()[-1]


@pytest.mark.slow
@needs_sandbox
def test_a_short_training_gives_a_bot_that_beats_random_in_the_sandbox(tmp_path):
    ignored = shutil.ignore_patterns("*.npz", "*.png")
    folder = shutil.copytree(ROOT / "examples" / "selfplay", tmp_path / "selfplay", ignore=ignored)
    done = python(folder / "train.py", "--rounds", 60, "--test-matches", 2)
    assert re.search(r"against greedy: \d+% before, \d+% after", done.stdout), done.stderr
    assert (folder / "curve.png").read_bytes().startswith(b"\x89PNG")

    arena("pack selfplay --out trained.zip", cwd=tmp_path)
    run = "run --game ambush --bot trained.zip --bot random --sandbox --rounds 50 --seed 1"
    arena(run, "--workers", 1, "--out", "out", cwd=tmp_path)
    (row,) = (row for row in leaderboard(tmp_path / "out") if row["bot"] == "trained")
    assert (row["matches"], row["forfeits"]) == ("100", "0")
    # After a tenth of the training, seeds give from 86 to 99; an untrained network, about 30.
    assert float(row["points"]) >= 75


def test_a_game_without_an_encoding_says_so(monkeypatch):
    plain = replace(game_box("infiltrate"), encoding=None)
    monkeypatch.setattr("referee.encoding.game_box", lambda game: plain)
    with pytest.raises(NoEncoding, match="infiltrate has no encoding"):
        pettingzoo_env("infiltrate", turn_limit=9999)


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "manual"}
    for language, code in blocks("learning.md"):
        if language == "python":
            exec(code, names)
    assert json.loads((tmp_path / "episodes.jsonl").read_text())["game"] == "ambush"
    for bot in "MyBot", "OwnBot":
        env = gymnasium_env("ambush", names[bot], seat=1)
        play_alone(env, env.reset()[0])
        assert env.record()["actions"][0] == [0, "S@a1"]
