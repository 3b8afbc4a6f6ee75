"""A ladder of made-up bots with known skills: the real store, fit and matchmaker, with no games."""

from itertools import count, permutations

from arena.ladder.matchmaking import Matchmaker
from arena.ladder.rater import Rater
from arena.ladder.rules import LADDER
from arena.ladder.store.keys import KeyTable
from arena.ladder.store.uploads import Upload, UploadTable
from arena.model.fixture import Fixture
from arena.model.results import Played
from arena.rating import BETA
from arena.results.leaderboard import leaderboard_of
from arena.results.store import Tournament
from referee.record import Forfeit, Record
from referee.registry import load_game


class Simulation:
    def __init__(self, store, random, games=("ambush",)):
        terms = {"rounds": 1, "time": "none", "seed": 1, "opening": 0, "rating": "batch"}
        terms["seats"] = {game: load_game(game).seats for game in games}
        store.save_tournament(
            Tournament(
                name="Made up", games=list(games), options={}, pairing=LADDER, kind=LADDER, **terms
            )
        )
        self.store, self.random, self.game = store, random, games[0]
        self.skills, self.versions = {}, {}
        self.crashing, self.predictable = set(), False
        self.rater, self._matchmaker = Rater(), Matchmaker(terms["seats"], random)
        self.rounds, self._uploads = count(1), count(1)

    def upload(self, skills, version=None):
        """Give each name a new version of this skill."""
        table = UploadTable(self.store)
        KeyTable(self.store).invite({name: name for name in skills})
        for name, skill in skills.items():
            upload = Upload(str(next(self._uploads)), name, 0, "bot.py", 1, 0, "queued", "")
            self.skills[name], self.versions[name] = skill, version or f"v{upload.id}"
            table.add(upload)
            table.accept(upload, self.versions[name], "")

    def played(self, bots, game=None):
        """One meeting, in every seat order."""
        game, number = game or self.game, next(self.rounds)
        for seated in permutations(bots):
            luck = 0 if self.predictable else BETA
            shown = [self.random.gauss(self.skills[bot], luck) for bot in seated]
            forfeits = [Forfeit(s, "crash", "") for s, b in enumerate(seated) if b in self.crashing]
            for forfeit in forfeits:
                shown[forfeit.seat] = -1000
            ranks = tuple(1 + sum(other > own for other in shown) for own in shown)
            fixture = Fixture(game, seated, number)
            record = Record(
                game=game,
                actions=((0, "the same" if self.predictable else fixture.id),),
                times_ms=(1,),
                ranks=ranks,
                bots=seated,
                match=fixture.id,
                forfeits=tuple(forfeits),
            )
            versions = tuple(self.versions[bot] for bot in seated)
            yield Played(fixture, 0, record, True, {}, versions=versions)

    def meet(self, *bots, times=1):
        self.store.add([match for _ in range(times) for match in self.played(bots)])
        self.rater.refit(self.store)

    def play(self, meetings=1):
        """Refit, and play the matchmaker's next meetings. Returns them: none if it rests."""
        self.rater.refit(self.store)
        ratings, chosen = self.rater.latest[1], []
        for _ in range(meetings):
            if meeting := self._matchmaker.next_meeting(ratings, ratings.versions, chosen):
                chosen.append(meeting)
        self.store.add([match for game, bots in chosen for match in self.played(bots, game)])
        return chosen

    def play_until_rest(self, meetings=10, most=1000):
        for _ in range(most):
            if not self.play(meetings):
                return
        raise AssertionError("it never rested")

    def block(self):
        return leaderboard_of(self.store).blocks[-1]

    def rows(self):
        return {row.bot: row for row in self.block().rows}
