"""The native rules against the referee's, which are the authority."""

import json
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from arena.authoring.perft import perft
from arenabot import native
from tests.native.side_by_side import VARIANTS, Pair, play

VECTORS = Path(__file__).parents[1] / "vectors"


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_random_and_greedy_matches_agree_at_every_decision(variant):
    assert sum(play(variant, seed) for seed in range(20)) > 100


@pytest.mark.parametrize("game_id", native.GAME_IDS)
def test_the_vectors_replay(game_id):
    for line in (VECTORS / f"{game_id}.jsonl").read_text().splitlines():
        record = json.loads(line)
        pair = Pair(game_id, record["options"])
        rules, actions = pair.rules, (action for _, action in record["actions"])
        for moment in record["trace"]:
            pair.compare()
            seats = rules.to_act(pair.native)
            listed = [rules.legal_actions(pair.native, seat) for seat in seats]
            assert [legal and len(legal) for legal in listed] == moment["legal"]
            pair.advance(*islice(actions, len(seats)))
        assert list(rules.ranks(pair.native)) == record["ranks"]
        assert list(rules.scores(pair.native) or ()) == record.get("scores", [])


@pytest.mark.parametrize(
    ("game_id", "setups", "counts"),
    [
        ("ambush", (), [48, 2232, 207648]),
        ("capture-the-flag", (), [28, 784, 28112]),
        ("capture-the-flag-3p", (), [32, 1024, 32858]),
        ("martian-stratego", ("RYGB", "RYGB"), [7, 49, 413, 3481, 33626]),
        ("infiltrate", ("SSMMLLL", "MMMLLL"), [18, 216, 3240, 32400]),
    ],
)
def test_perft_gives_the_published_counts(game_id, setups, counts):
    rules = native.load_game(game_id)
    state = rules.play(rules.start(), *setups) if setups else rules.start()
    assert [rules.perft(state, depth) for depth in range(len(counts) + 1)] == [1, *counts]


@pytest.mark.parametrize("variant", [v for v in VARIANTS if "ball" not in v[0]], ids=str)
def test_perft_agrees_at_the_start_and_near_the_end(variant):
    pair, random, played = Pair(*variant), Random(1), []
    states = []
    while seats := pair.game.to_act(pair.state):
        states.append((pair.native, played[:]))
        actions = [pair.game.random_action(pair.state, seat, random) for seat in seats]
        pair.advance(*actions)
        played += actions
    # Python takes seconds over the scrambled game's 331,776 pairs of setups.
    first = states["scrambled" in pair.game.id]
    for (state, start), depth in ((first, 1), (states[-2], 2), (states[-1], 2)):
        counted = sum(count for _, count in perft(pair.game, depth, start))
        assert pair.rules.perft(state, depth) == counted
