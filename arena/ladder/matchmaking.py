"""Who meets next on a ladder, and when nothing is left to learn."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from arena.ladder.fit import GameRatings, LadderRatings
from arena.ladder.rules import PROVISIONAL_MATCHES
from arena.pairing.chooser import choose
from arena.rating import SURE

SETTLED_PLACES = 3
"""A new version's rank is settled when it is sure to within this many places either way."""
MOST_TO_SETTLE = 100
MOST_MATCHES = 500
"""Bots that this many matches each can't tell apart are left as they stand."""

_TURNS = (True, True, False)  # whether new versions go first
_NEIGHBOURS = 2
_EXHAUSTED = 10**6


class Meeting(NamedTuple):
    """Bots that are to play a game once in every seat order."""

    game: str
    bots: tuple[str, ...]


class Matchmaker:
    def __init__(self, games: Mapping[str, int], random: Random) -> None:
        """`games` has each one's number of seats."""
        self._games, self._random = games, random
        self._turns = count()
        # By entrant, not by version, so that uploading often wins no more turns.
        self._last_turn: dict[str, int] = {}
        self._games_last_turn: dict[str, int] = {}

    def next_meeting(
        self, ratings: LadderRatings, may_play: Collection[str], pending: Sequence[Meeting]
    ) -> Meeting | None:
        """`pending` are under way, or have ended since `ratings`. None means rest."""
        fields = [
            _Field(game, seats, ratings.games[game], may_play, pending, self._random)
            for game, seats in self._games.items()
        ]
        fields = [field for field in fields if len(field.bots) >= field.seats]
        turn = next(self._turns)
        if _TURNS[turn % len(_TURNS)]:
            return self._for_new_version(fields, turn) or self._for_established(fields, turn)
        return self._for_established(fields, turn) or self._for_new_version(fields, turn)

    def _for_new_version(self, fields: Sequence["_Field"], turn: int) -> Meeting | None:
        waiting = [(bot, field) for field in fields for bot in field.new]
        if not waiting:
            return None
        bot, field = min(
            waiting, key=lambda one: (self._last_turn.get(one[0], -1), one[1].matches[one[0]])
        )
        self._last_turn[bot] = turn
        return field.best(field.bots, including=bot)

    def _for_established(self, fields: Sequence["_Field"], turn: int) -> Meeting | None:
        for field in sorted(fields, key=lambda field: self._games_last_turn.get(field.game, -1)):
            if meeting := field.where_least_sure():
                self._games_last_turn[field.game] = turn
                return meeting
        return None


class _Field:
    """One game's bots, and which of them still need matches."""

    def __init__(
        self,
        game: str,
        seats: int,
        ratings: GameRatings,
        may_play: Collection[str],
        pending: Sequence[Meeting],
        random: Random,
    ) -> None:
        self.game, self._ratings, self._random = game, ratings, random
        self.seats = seats
        self._orders = math.factorial(self.seats)
        self.bots = sorted(set(may_play) - ratings.benched)
        self._skills = ratings.estimate.evidence.among(self.bots)
        self._running = [meeting.bots for meeting in pending if meeting.game == game]
        coming = Counter(bot for bots in self._running for bot in bots * self._orders)
        self.matches = ratings.matches + coming
        self.new: list[str] = []
        self.unsure: set[str] = set()
        is_sure = self._skills.chances() > SURE
        told_apart = (is_sure | is_sure.T).sum(axis=1)
        for bot, close_rivals in zip(self.bots, len(self.bots) - 1 - told_apart, strict=True):
            matches = self.matches[bot]
            only_repeats = ratings.matches[bot] > 2 * ratings.distinct[bot]
            is_wide = close_rivals > 2 * SETTLED_PLACES and not only_repeats
            if matches < (MOST_TO_SETTLE if is_wide else PROVISIONAL_MATCHES):
                self.new.append(bot)
            elif close_rivals and matches < MOST_MATCHES and not only_repeats:
                self.unsure.add(bot)

    def where_least_sure(self) -> Meeting | None:
        established = [bot for bot in self.bots if bot not in self.new]
        if len(established) < self.seats:
            return None
        if (neighbours := self._strangers(established)) or not self.unsure:
            return neighbours
        meeting = self.best(established)
        if self.unsure.isdisjoint(meeting.bots):
            least_played = min(sorted(self.unsure), key=self.matches.__getitem__)
            return self.best(established, including=least_played)
        return meeting

    def _strangers(self, bots: Sequence[str]) -> Meeting | None:
        """The best bots that rank close and have never met, however sure their order seems."""
        skill = dict(zip(self.bots, self._skills.mean, strict=True))
        ranked = sorted(bots, key=skill.__getitem__, reverse=True)
        for place, bot in enumerate(ranked):
            for rival in ranked[place + 1 : place + 1 + _NEIGHBOURS]:
                pair = tuple(sorted((bot, rival)))
                if not (self._ratings.met[pair] or any({*pair} <= {*t} for t in self._running)):
                    others = sorted({*ranked} - {*pair}, key=lambda b: abs(skill[b] - skill[bot]))
                    return Meeting(self.game, tuple(sorted([*pair, *others[: self.seats - 2]])))
        return None

    def best(self, among: Collection[str], including: str | None = None) -> Meeting:
        different = self._ratings.met_distinct
        # A pair that only repeats its matches has nothing more to tell.
        met = {
            pair: _EXHAUSTED if matches >= 2 * different[pair] else matches // self._orders
            for pair, matches in self._ratings.met.items()
        }
        (chosen,) = choose(
            self._skills,
            self.seats,
            1,
            random=self._random,
            running=self._running,
            met=met,
            among=set(among),
            including=including,
        )
        return Meeting(self.game, chosen.bots)
