"""A level makes the same moves on every machine, and in every release of one revision."""

from hashlib import sha256

import pytest

from arena.bots.source.version import BUILTIN_REVISIONS
from arenabot.levels import LEVELS
from arenabot.native import GAME_IDS
from referee.registry import load_view
from tests.arenabot.builtin.table import Chair
from tests.native.playthroughs import recorded_actions

# For each revision, a hash of each level's moves. Append to the list, and never edit it.
MOVES = [
    "46d6a14a 28ab41ca 73184217 5db7a433 3f60e88b fdca84d2 94ec0bf3 2bedb014 065acabb e0d1ca0b",
]
POSITIONS = (40, 40, 40, 40, 20, 20, 10, 5, 3, 2)
"""By level, how many of each game's playthrough it is asked about."""


def moves(number):
    chosen = []
    for game_id in GAME_IDS:
        view = load_view(game_id)
        states = [view.game.start()]
        for actions in recorded_actions(game_id)[:-1]:
            states.append(view.game.advance(states[-1], *actions))
        count = POSITIONS[number - 1]
        for place in range(count):
            state = states[(2 * place + 1) * len(states) // (2 * count)]
            seat = view.game.to_act(state)[-(place % 2)]
            chosen.append(Chair(LEVELS[f"level{number}"], view, seat, seed=place).act(state))
    return sha256(" ".join(chosen).encode()).hexdigest()[:8]


@pytest.mark.parametrize("number", range(1, 11))
def test_a_change_of_play_has_a_new_revision(number):
    assert moves(number) == MOVES[BUILTIN_REVISIONS["level"]].split()[number - 1], (
        "the levels play differently: add one to their BUILTIN_REVISIONS, and the hashes to MOVES"
    )
