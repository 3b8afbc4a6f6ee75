"""A history in memory, and a runner that decides matches by a rule instead of playing them."""

import json
import random
from collections import Counter

from arena.model.results import Result, Tally
from arena.pairing import PAIRINGS, Plan


def names(count):
    return [f"bot{number:03}" for number in range(count)]


def plan(bots, rounds=1, seats=2, withdrawn=(), matches=None):
    bots = names(bots) if isinstance(bots, int) else bots
    return Plan("game", seats, bots, rounds, withdrawn, matches=matches)


def by_name(fixture):
    """The earlier name always wins."""
    return tuple(1 + sorted(fixture.bots).index(bot) for bot in fixture.bots)


def by_luck(seed):
    def decide(fixture):
        luck = random.Random(f"{seed}{fixture.id}")
        rolls = [luck.randrange(4) for _ in fixture.bots]
        return tuple(1 + sum(other > roll for other in rolls) for roll in rolls)

    return decide


class Memory:
    def __init__(self):
        self.results = {}
        self.draws = {}
        self.just_played = []

    def ranks(self, fixture):
        return self.results.get(fixture)

    def tallies(self):
        counts = Counter(Result(f.game, f.bots, r, ()) for f, r in self.results.items())
        return [Tally(result, count, count) for result, count in counts.items()]

    def drawn(self, game, stage):
        return json.loads(self.draws.get((game, stage), "null"))

    def remember_draw(self, game, stage, value):
        self.draws[game, stage] = json.dumps(value)

    def run(self, pairing, plan, decide=by_name, stop_after=None):
        """Plays what is missing, each stage backwards. Returns the whole schedule."""
        schedule, self.just_played = [], []
        for stage in PAIRINGS[pairing].stages(plan, self):
            fixtures = list(stage)
            schedule += fixtures
            for fixture in reversed(fixtures):
                if len(self.just_played) == stop_after:
                    return schedule
                if fixture not in self.results:
                    self.results[fixture] = decide(fixture)
                    self.just_played.append(fixture)
        return schedule

    def set_aside(self, bot):
        self.results = {f: ranks for f, ranks in self.results.items() if bot not in f.bots}


def tables(schedule, stage=None):
    """Who met, each table of each round once."""
    met = {(f.round, tuple(sorted(f.bots))): None for f in schedule if stage in (None, f.stage)}
    return [table for _, table in met]
