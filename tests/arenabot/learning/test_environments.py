import copy
import json
import pickle
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from arenabot import Bot
from arenabot.learning import gymnasium_env, pettingzoo_env
from referee.game import IllegalAction
from tests.arenabot.learning.playing import (
    OPTIONS,
    allowed,
    by_digest,
    digest,
    each_game,
    play_alone,
    play_out,
)
from tests.harness import arena


@each_game
@pytest.mark.filterwarnings("ignore:Observation space for each agent", "ignore:Action mask numpy")
def test_pettingzoos_own_tests(game):
    api_test(pettingzoo_env(game), num_cycles=200)
    seed_test(partial(pettingzoo_env, game), num_cycles=50)


@each_game
@pytest.mark.parametrize("opponent", ["random", by_digest])
@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
def test_gymnasiums_own_check(game, opponent):
    check_env(gymnasium_env(game, opponent, render_mode="ansi"))


@each_game
def test_rewards_follow_the_ranks(game):
    env = pettingzoo_env(game, **OPTIONS.get(game, {}))
    _, rewards = play_out(env)
    ranks = env.record()["ranks"]
    by_ranks = {
        (1, 1): [0, 0],
        (1, 2): [1, -1],
        (1, 1, 1): [0, 0, 0],
        (1, 1, 3): [0.5, 0.5, -1],
        (1, 2, 2): [1, -0.5, -0.5],
        (1, 2, 3): [1, 0, -1],
    }
    best_first = sorted(range(len(ranks)), key=ranks.__getitem__)
    assert [rewards[f"seat_{seat}"] for seat in best_first] == by_ranks[tuple(sorted(ranks))]


@each_game
def test_both_environments_give_a_seat_the_same_arrays_and_reward(game):
    seen, rewards = play_out(pettingzoo_env(game, **OPTIONS.get(game, {})))
    env = gymnasium_env(game, by_digest, seat=1, **OPTIONS.get(game, {}))
    assert play_alone(env, env.reset()[0]) == (seen["seat_1"], rewards["seat_1"])


def test_verify_accepts_the_records_of_every_game(tmp_path):
    records = []
    for game, options in {"ambush": {}, **OPTIONS}.items():
        together, alone = pettingzoo_env(game, **options), gymnasium_env(game, **options)
        play_out(together)
        play_alone(alone, alone.reset(seed=1)[0])
        records += together.unwrapped.record(), alone.unwrapped.record()
    (tmp_path / "all.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    assert "16 valid" in arena("verify", tmp_path / "all.jsonl").stderr


def test_an_unfinished_match_has_no_record():
    with pytest.raises(ValueError, match="not over"):
        pettingzoo_env("ambush").record()


@pytest.mark.parametrize("game", ["infiltrate", "martian-stratego-scrambled", "pyramid-ball"])
def test_a_seat_sees_nothing_of_the_steps_that_another_takes_in_secret(game):
    env, random, seen = pettingzoo_env(game), np.random.default_rng(1), set()
    for _ in range(10):
        env.reset()
        while True:
            seen.add(digest(*env.observe("seat_1").values()))
            if env.agent_selection == "seat_1":
                break
            env.step(random.choice(allowed(env.observe("seat_0")["action_mask"])))
    assert len(seen) == 1


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (36, r"action 36 \(M@a1\) is outside the mask: seat 0 may take 0 \(S@a1\), .* and 40 more"),
        (-180, "runs from 0 to 179"),
        (180, "runs from 0 to 179"),
        ("S@a1", "one whole number, not 'S@a1'"),
        (1.0, "one whole number"),
        (None, "one whole number, not None"),
    ],
)
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action, message):
    for env in pettingzoo_env("ambush"), gymnasium_env("ambush", seat=0):
        env.reset()
        before = env.render()
        with pytest.raises(IllegalAction, match=message):
            env.step(action)
        assert env.render() == before
        env.step(np.array(0))
        assert env.render() != before


def test_samples_are_legal_and_one_from_before_a_reset_forfeits_if_it_is_not():
    env = gymnasium_env("capture-the-flag", seat=0)
    env.reset(seed=1)
    at_first = env.action_masks()
    env.action_space.seed(1)
    while at_first[action := env.action_space.sample()]:
        env.step(action)
    env.reset()
    with pytest.raises(IllegalAction):
        copy.deepcopy(env).step(int(action))
    assert env.step(action)[1:3] == (-1, True)


def test_a_match_must_be_begun_and_not_over():
    alone, together = gymnasium_env("ambush"), pettingzoo_env("ambush")
    with pytest.raises(gymnasium.error.ResetNeeded, match="no match yet"):
        alone.step(0)
    play_alone(alone, alone.reset()[0])
    play_out(together)
    for env in alone, together:
        with pytest.raises(Exception, match="the match is over"):
            env.step(0)


def test_the_seed_settles_the_seat_and_the_opponent():
    env, records = gymnasium_env("ambush", "random"), []
    for seed in (1, 1, *range(2, 8)):
        play_alone(env, env.reset(seed=seed)[0])
        records.append(env.record())
    assert records[0] == records[1]
    assert len({str(record["actions"]) for record in records}) == 7
    assert {record["bots"].index("learner") for record in records} == {0, 1}


@each_game
def test_a_pickled_environment_plays_on_from_where_it_was(game):
    together = pettingzoo_env(game, **OPTIONS.get(game, {}))
    together.step(by_digest(*together.last()[0].values()))
    assert play_out(pickle.loads(pickle.dumps(together))) == play_out(together)

    alone = gymnasium_env(game, "random", seat=1, **OPTIONS.get(game, {}))
    observation, *_ = alone.step(by_digest(alone.reset(seed=1)[0], alone.action_masks()))
    pickled = pickle.dumps(alone)
    assert len(pickled) < 200_000
    assert play_alone(pickle.loads(pickled), observation) == play_alone(alone, observation)


@pytest.mark.slow
def test_a_vector_environment_in_other_processes():
    env = gymnasium_env("ambush", "greedy")
    envs = gymnasium.vector.AsyncVectorEnv([lambda: env] * 2, context="spawn")
    try:
        _, info = envs.reset(seed=1)
        ended = 0
        for _ in range(40):
            _, _, over, _, info = envs.step(info["action_mask"].argmax(axis=1))
            ended += over
    finally:
        envs.close()
    assert ended.tolist() == [2, 2]  # a seat has 15 turns


def test_rendering(capsys):
    assert "Turns played: 0 of 30" in pettingzoo_env("ambush", render_mode="ansi").render()
    pettingzoo_env("ambush", render_mode="human").step(0)
    assert "Turns played: 1 of 30" in capsys.readouterr().out


def test_a_bot_as_the_opponent_is_told_what_the_referee_would_tell_it():
    told = []

    class Witness(Bot):
        def prepare(self, match):
            told.append((match.seat, match.options["quiet_limit"]))

        def act(self, turn):
            told.append(turn.history)
            return "forfeit" if turn.history else "RYGB"

        def finish(self, result):
            told.append(result.ranks)

    env = gymnasium_env("martian-stratego", Witness, seat=0, quiet_limit=7)
    assert play_alone(env, env.reset()[0])[1] == 1
    move = tuple(env.record()["actions"][2])
    assert told == [(1, 7), [], [(0, "?"), (1, "RYGB"), move], (1, 2)]


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda self, turn: 1 / 0, "division by zero"),
        (lambda self, turn: "L@b1", "seat 1 broke a rule: it answered 'L@b1'"),
    ],
)
def test_a_broken_opponent_is_an_error_and_not_a_win(act, message):
    env = gymnasium_env("ambush", type("Broken", (Bot,), {"act": act}), seat=0)
    env.reset()
    with pytest.raises((ZeroDivisionError, RuntimeError), match=message):
        env.step(0)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: pettingzoo_env("ambsh"), "did you mean 'ambush'"),
        (lambda: pettingzoo_env("infiltrate", turn_limt=3), "did you mean 'turn_limit'"),
        (lambda: pettingzoo_env("ambush", render_mode="rgb_array"), "'ansi', 'human' or None"),
        (lambda: gymnasium_env("ambush", "gredy"), "did you mean 'greedy'"),
        (lambda: gymnasium_env("ambush", dict), "a subclass of Bot"),
        (lambda: gymnasium_env("ambush", seat=2), "from 0 to 1, not 2"),
    ],
)
def test_mistakes_are_named(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make()
