"""The starters in games of one file."""

import pytest

from tests.clients import kits
from tests.harness import ROOT, arena, records

WAGER = '''
from referee.simple import CHANCE, SimpleGame


class Wager(SimpleGame):
    """Seat 0 picks a number, and wins unless a die beats it."""

    id = "wager"

    def start(self):
        return []

    def to_act(self, state):
        return [(0,), (CHANCE,), ()][len(state)]

    def outcomes(self, state):
        return {"1": 1, "6": 8, "7": 1}

    def legal_actions(self, state, seat):
        return ["0", "1", "2", "3", "6", "4"]

    def advance(self, state, action):
        return [*state, int(action)]

    def ranks(self, state):
        return (1, 2) if state[0] >= state[1] else (2, 1)
'''
SECRETS = """
    def observe(self, state, seat):
        return len(state)
"""


def gauntlet(game, bots, folder, rounds):
    entrants = [f"--bot={bots(language)}" for language in kits.LANGUAGES]
    line = f"run --pairing gauntlet --rounds {rounds} --seed 1 --time none --bot random --game"
    arena(line, game, *entrants, cwd=folder)
    played = records(folder / "results")
    assert not any(record["forfeits"] for record in played)
    return played


def test_each_starter_plays_climb_by_its_observation(starter, tmp_path):
    seen = set()
    for record in gauntlet(ROOT / "examples/climb.py", starter, tmp_path, rounds=10):
        steps, actions = [0, 0], record["actions"]
        for (_, roll), (seat, action) in zip(actions[::2], actions[1::2], strict=True):
            if (bot := record["bots"][seat]) != "random":
                assert action == ("push" if roll == "1" and steps[1 - seat] else "climb")
                seen.add((bot, action))
            if action == "climb":
                steps[seat] += int(roll)
            else:
                steps[1 - seat] = max(0, steps[1 - seat] - 2)
    assert len(seen) == 2 * len(kits.LANGUAGES)


@pytest.mark.parametrize("has_secrets", [False, True])
def test_one_that_searches_weighs_the_odds_or_else_plays_legally(searcher, has_secrets, tmp_path):
    (tmp_path / "wager.py").write_text(WAGER + SECRETS * has_secrets)
    played = gauntlet("./wager.py", searcher, tmp_path, rounds=2)
    picks = [record["actions"][0][1] for record in played if record["bots"][0] != "random"]
    assert len(picks) == 2 * len(kits.LANGUAGES)
    assert (set(picks) == {"6"}) != has_secrets
