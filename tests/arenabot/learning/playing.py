"""Seeded random play, for the tests of the encodings and the environments."""

import hashlib
from random import Random

import pytest

from arenabot.learning import encoding
from referee.encoding import Steps
from referee.registry import game_box

IDS = (
    "ambush",
    "capture-the-flag",
    "capture-the-flag-3p",
    "infiltrate",
    "martian-stratego",
    "martian-stratego-scrambled",
    "pyramid-ball",
    "pyramid-ball-advanced",
)
each_game = pytest.mark.parametrize("game", IDS)

# Options that reach the rarer decisions, and keep matches short.
OPTIONS = {
    "capture-the-flag": {"quiet_limit": 30},
    "capture-the-flag-3p": {"quiet_limit": 30},
    "infiltrate": {"turn_limit": 40},
    "martian-stratego": {"quiet_limit": 40},
    "martian-stratego-scrambled": {"quiet_limit": 40, "mountains": "centre"},
    "pyramid-ball": {"toss": True, "turn_limit": 10},
    "pyramid-ball-advanced": {"toss": True, "turn_limit": 60},
}


class Position:
    """A seat that owes a decision."""

    def __init__(self, codec, view, state, seat):
        self.encoding, self.view, self.state, self.seat = codec, view, state, seat
        self.game = codec.game
        self.observation = view.observe(state, seat)
        self.legal = self.game.legal_actions(state, seat)

    def steps(self, *numbers):
        steps = Steps(self.encoding, self.observation, self.seat, self.legal or ())
        for number in numbers:
            steps.take(number)
        return steps

    def numbers(self, action):
        return self.encoding.numbers(self.observation, self.seat, action)

    def where(self, plane, *numbers):
        """The rows and columns in which a plane is not 0."""
        values = self.steps(*numbers).observation[self.encoding.planes.index(plane)]
        return {
            (int(r), int(c)): float(values[r, c]) for r, c in zip(*values.nonzero(), strict=True)
        }


def after(game, *decisions, seat=None, changed=None, **options):
    """The position after these decisions, each its seats' actions with spaces between."""
    codec = encoding(game, **options)
    state = codec.game.start()
    for decision in decisions:
        state = codec.game.play(state, *decision.split())
    state = state._replace(**changed or {})
    seat = codec.game.to_act(state)[0] if seat is None else seat
    return Position(codec, game_box(game).view(codec.game), state, seat)


def positions(game, count, seed=1):
    """Those of random matches, until there are at least `count`."""
    codec, random, found = encoding(game, **OPTIONS.get(game, {})), Random(seed), []
    rules, view = codec.game, game_box(game).view(codec.game)
    while len(found) < count:
        state = rules.start()
        while seats := rules.to_act(state):
            found += [Position(codec, view, state, seat) for seat in seats]
            state = rules.advance(state, *[rules.random_action(state, s, random) for s in seats])
    return found


def allowed(mask):
    return mask.nonzero()[0].tolist()


def digest(observation, mask):
    described = f"{observation.dtype}{observation.shape}{mask.dtype}{mask.shape}".encode()
    return hashlib.sha256(described + observation.tobytes() + mask.tobytes()).hexdigest()


def by_digest(observation, mask):
    """A policy whose choice changes with any bit of what it is given."""
    return Random(digest(observation, mask)).choice(allowed(mask))


def play_out(env, policy=by_digest):
    """Finish a match of a PettingZoo environment. Returns each agent's digests, and its reward."""
    seen, rewards = {agent: [] for agent in env.agents}, {}
    for agent in env.agent_iter():
        arrays, rewards[agent], over, _, _ = env.last()
        if not over:
            seen[agent].append(digest(arrays["observation"], arrays["action_mask"]))
        env.step(None if over else policy(arrays["observation"], arrays["action_mask"]))
    return seen, rewards


def play_alone(env, observation):
    """Finish a match of a Gymnasium environment. Returns the digests, and the last reward."""
    seen, over = [], False
    while not over:
        seen.append(digest(observation, env.action_masks()))
        observation, reward, over, _, _ = env.step(by_digest(observation, env.action_masks()))
        assert over or reward == 0
    return seen, reward
