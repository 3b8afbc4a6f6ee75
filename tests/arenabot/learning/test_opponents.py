"""A level or any BOT as the opponent, random openings, and Gymnasium's vector environments."""

import pickle
from functools import partial
from random import Random

import numpy as np
import psutil
import pytest
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv

from arenabot.learning import gymnasium_env, pettingzoo_env
from arenabot.learning.opponent import OpponentError

SCRIPT = """while read -r keyword first rest; do
  case $keyword in
    start) echo ready ;;
    go) {go} ;;
  esac
done
"""


def shell_bot(folder, go):
    (folder / "bot.sh").write_text(SCRIPT.format(go=go))
    (folder / "bot.toml").write_text('command = "sh bot.sh"\nprotocol = "stdio"\n')
    return folder


def finished(env, seed):
    random, (_, info), is_over = Random(seed), env.reset(seed=seed), False
    while not is_over:
        _, _, is_over, _, info = env.step(random.choice(np.flatnonzero(info["action_mask"])))
    return env.unwrapped.record()


def test_a_level_beats_a_random_learner_and_can_be_pickled():
    env = gymnasium_env("ambush", "level6", seat=0)
    record = finished(env, 1)
    assert record["ranks"] == [2, 1]
    assert finished(pickle.loads(pickle.dumps(env)), 1)["actions"] == record["actions"]


@pytest.mark.parametrize(
    "game", ["capture-the-flag-3p", pytest.param("pyramid-ball", marks=pytest.mark.slow)]
)
def test_a_program_plays_as_it_does_in_process_and_ends_with_the_environment(game):
    before = set(psutil.Process().children(recursive=True))
    launched = gymnasium_env(game, "python -m arenabot.builtin level5", opening=2)
    launched.reset(seed=9)  # a match that is left unfinished
    for seed in (1, 2):
        in_process = finished(gymnasium_env(game, "level5", opening=2), seed)
        assert finished(launched, seed)["actions"] == in_process["actions"]
    assert set(psutil.Process().children(recursive=True)) - before
    launched.close()
    assert not [p for p in set(psutil.Process().children(recursive=True)) - before if _is_bot(p)]


def _is_bot(process):
    return process.is_running() and "level5" in process.cmdline()


@pytest.mark.parametrize(("go", "words"), [("echo nonsense", "broke a rule"), ("exit 3", "failed")])
def test_a_program_s_fault_is_raised_and_it_starts_again(tmp_path, go, words):
    marker = tmp_path / "failed"
    (tmp_path / "bot").mkdir()
    once = f'if [ -e {marker} ]; then echo "$first"; else touch {marker}; {go}; fi'
    with gymnasium_env("ambush", shell_bot(tmp_path / "bot", once), seat=0) as env:
        with pytest.raises(OpponentError, match=f"seat 1 {words}"):
            finished(env, 1)
        assert len(finished(env, 1)["actions"]) >= 30


def test_an_opening_follows_the_seed():
    env = gymnasium_env("ambush", opening=4)
    records = [finished(env, seed) for seed in (1, 1, 2)]
    assert [record["opening"] for record in records] == [4, 4, 4]
    assert records[0]["actions"] == records[1]["actions"]
    assert records[0]["actions"][:4] != records[2]["actions"][:4]
    every_seat, starts = pettingzoo_env("ambush", opening=4), set()
    for seed in (1, 1, 2):
        every_seat.reset(seed=seed)
        starts.add(every_seat.last()[0]["observation"].tobytes())
    assert len(starts) == 2
    with pytest.raises(ValueError, match="opening must be a whole number"):
        gymnasium_env("ambush", opening=-1)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("vector", [SyncVectorEnv, AsyncVectorEnv])
def test_masks_survive_a_vector_environment(vector, mode):
    make = partial(gymnasium_env, "infiltrate", "level3", opening=2, turn_limit=5)
    envs, episodes = vector([make] * 3, autoreset_mode=mode), 0
    try:
        _, info = envs.reset(seed=1)
        envs.action_space.seed(1)
        for _ in range(80):
            masks = info["action_mask"]
            assert (masks == np.stack(envs.call("action_masks"))).all()
            # A step outside its mask would raise.
            _, _, over, _, info = envs.step(envs.action_space.sample(mask=tuple(masks)))
            has_moves = info["action_mask"].any(axis=1)
            assert (has_moves == (~over | (mode == AutoresetMode.SAME_STEP))).all()
            episodes += over.sum()
    finally:
        envs.close()
    assert episodes >= 6
