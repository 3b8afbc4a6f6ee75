"""Plays matches on the referee's rules and the native ones together, and compares every decision.

`python -m tests.native.side_by_side MATCHES` plays that many, shared among all ids and options.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from random import Random

from arenabot import native
from arenabot.builtin import pyramid_ball
from arenabot.builtin.heuristics import heuristic_for
from arenabot.builtin.pyramid_ball_plans import draw_plan
from referee.game import FORFEIT, IllegalAction
from referee.registry import game_box, load_game

VARIANTS = [
    ("ambush", {}),
    ("infiltrate", {}),
    ("infiltrate", {"turn_limit": 7}),
    ("capture-the-flag", {}),
    ("capture-the-flag", {"quiet_limit": 6}),
    ("capture-the-flag-3p", {}),
    ("capture-the-flag-3p", {"quiet_limit": 6}),
    ("martian-stratego", {}),
    ("martian-stratego", {"mountains": "centre", "quiet_limit": 30}),
    ("martian-stratego-scrambled", {}),
    ("martian-stratego-scrambled", {"mountains": "centre", "quiet_limit": 30}),
    ("pyramid-ball", {}),
    ("pyramid-ball", {"toss": True, "turn_limit": 5}),
    ("pyramid-ball-advanced", {}),
    ("pyramid-ball-advanced", {"toss": True, "turn_limit": 20}),
]


class Pair:
    """One match in both implementations."""

    def __init__(self, game_id, options):
        self.game = load_game(game_id, options)
        self.view = game_box(game_id).view(self.game)
        self.rules = native.load_game(game_id, options)
        self.state, self.native = self.game.start(), self.rules.start()

    def compare(self):
        game, rules, state, twin = self.game, self.rules, self.state, self.native
        text = self.view.position_text(state, None)
        assert rules.text(twin) == text
        assert rules.read(text, 0) == twin, text
        assert rules.to_act(twin) == game.to_act(state), text
        assert rules.ranks(twin) == game.ranks(state), text
        assert rules.scores(twin) == game.scores(state), text
        for seat in game.to_act(state):
            legal = game.legal_actions(state, seat)
            assert rules.legal_actions(twin, seat) == (legal and list(legal)), text

    def compare_closely(self, suspects, random):
        """Also what each seat sees, and whether `suspects` are legal."""
        game, rules, state, twin = self.game, self.rules, self.state, self.native
        for seat in range(game.seats):
            assert rules.text(twin, seat) == self.view.position_text(state, seat)
        for seat in game.to_act(state):
            assert rules.is_hidden(twin) == game.is_hidden(state)
            assert rules.late_action(twin, seat) == game.late_action(state, seat)
            game.check(state, seat, rules.random_action(twin, seat, random))
            for action in suspects:
                allowed = _allows(game, state, seat, action)
                assert _allows(rules, twin, seat, action) == allowed, (twin, action)

    def advance(self, *actions):
        self.state = self.game.advance(self.state, *actions)
        self.native = self.rules.advance(self.native, *actions)


def _allows(rules, state, seat, action):
    try:
        rules.check(state, seat, action)
    except IllegalAction:
        return False
    return True


def greedy(game, state, seat, random):
    """The best-looking of a few actions. Looking at them all would leave time for few matches."""
    if game.id.startswith("pyramid-ball"):
        if state.decision == "program":
            return draw_plan(state, seat, random)
        return pyramid_ball.greedy(game, state, seat, random)
    few = [game.random_action(state, seat, random) for _ in range(4)]
    if len(game.to_act(state)) > 1:
        return few[0]
    return max(few, key=lambda a: heuristic_for(game).value(game.advance(state, a), seat))


def play(variant, seed):
    """Returns how many decisions were compared. Seats play greedily or at random, by the seed."""
    pair, random = Pair(*variant), Random(seed)
    game = pair.game
    is_greedy = [random.random() < 0.5 for _ in range(game.seats)]
    lateness = random.choice((0, 0, 0, 0.02, 0.3 if "ball" in game.id else 0.01))
    played = ["pass"]
    while seats := game.to_act(pair.state):
        pair.compare()
        if random.random() < 0.1:
            pair.compare_closely(random.choices(played, k=4), random)
        actions = []
        for seat in seats:
            if random.random() < lateness:
                late, _ = game.late_action(pair.state, seat)
                actions.append(FORFEIT if random.random() < 0.05 else late)
            elif is_greedy[seat]:
                actions.append(greedy(game, pair.state, seat, random))
            else:
                actions.append(game.random_action(pair.state, seat, random))
        pair.advance(*actions)
        played += (action for action in actions if action != FORFEIT)
    pair.compare()
    return len(played)


def main(matches):
    variants = list(islice(cycle(VARIANTS), matches))
    actions = Counter()
    with ProcessPoolExecutor() as pool:
        played = pool.map(play, variants, range(matches), chunksize=50)
        for (game_id, _), count in zip(variants, played, strict=True):
            actions[game_id] += count
    print(f"{matches:,} matches agree. Actions:", *(f"{g} {n:,}" for g, n in actions.items()))


if __name__ == "__main__":
    main(int(sys.argv[1]))
