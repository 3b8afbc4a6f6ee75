"""The running score of a duel, and when it is over."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from arena.contests.duel.elo import Elo, estimate_elo
from arena.contests.duel.sprt import Sprt
from arena.model.fixture import Fixture
from arena.model.results import fingerprint
from referee.record import Forfeit, Record

MOST_REPEATED_PAIRS = 20
"""After this many pairs in a row with no new match, playing on would teach nothing."""

UNASKED = ("benched", "absent")


class Ending(Enum):
    H0 = auto()
    H1 = auto()
    CAP = auto()
    REPEATS = auto()
    UNFIT = auto()
    """A bot forfeits without being asked to play, which says nothing of its strength."""


class Duel:
    """Counts pairs in the order of the schedule, from the first bot's side.

    In order of finishing, short matches would count first, and the verdict would depend on the
    number of workers.
    """

    def __init__(
        self,
        game: str,
        bots: tuple[str, str],
        sprt: Sprt,
        most_pairs: int,
        book: Sequence[tuple[str, ...]] = (),
    ) -> None:
        self.game = game
        self.bots = bots
        self.sprt = sprt
        self.most_pairs = most_pairs
        self._book = book or [()]
        self.reset()

    def reset(self) -> None:
        """Forget every match."""
        self.pairs = [0] * 5
        """How many pairs gave the first bot 0, ½, 1, 1½ and 2 points."""
        self.results = [0] * 3
        """Its losses, draws and wins."""
        self.distinct = 0
        self.forfeits: Counter[str] = Counter()
        self.first_forfeit: dict[str, tuple[str, Forfeit]] = {}
        """By bot, with its match's id."""
        self.ending: Ending | None = None
        self.course = [(0, 0.0)]
        """After each pair, the number of matches and the log-likelihood ratio."""
        self._waiting: dict[int, list[Record]] = {}
        self._seen: set[bytes] = set()
        self._repeated_pairs = 0

    def fixtures(self) -> Iterator[Fixture]:
        """A pair is a round, so its two matches share an opening: the book's next."""
        for round in range(1, self.most_pairs + 1):
            for seating in (self.bots, self.bots[::-1]):
                if self.ending:
                    return
                yield Fixture(
                    self.game, seating, round, start=self._book[(round - 1) % len(self._book)]
                )

    def add(self, fixture: Fixture, record: Record) -> None:
        """Take a finished match, in any order. Those scheduled after the ending are ignored."""
        self._waiting.setdefault(fixture.round, []).append(record)
        while not self.ending and len(self._waiting.get(sum(self.pairs) + 1, ())) == 2:
            pair = self._waiting.pop(sum(self.pairs) + 1)
            self._count_pair(sorted(pair, key=lambda match: match.bots != self.bots))

    @property
    def matches(self) -> int:
        return sum(self.results)

    @property
    def elo(self) -> Elo:
        return estimate_elo(self._evidence())

    @property
    def llr(self) -> float:
        return self.course[-1][1]

    @property
    def stronger(self) -> str | None:
        """Accepting one hypothesis says only that the other is wrong, so there may be none."""
        if self.ending is Ending.H1 and (self.sprt.elo0 >= 0 or self.elo.low > 0):
            return self.bots[0]
        if self.ending is Ending.H0 and (self.sprt.elo1 <= 0 or self.elo.high < 0):
            return self.bots[1]
        return None

    def _evidence(self) -> list[float]:
        """Repeats count towards the estimate, but only distinct matches towards its certainty."""
        return [count * self.distinct / max(1, self.matches) for count in self.pairs]

    def _count_pair(self, pair: list[Record]) -> None:
        distinct_before = self.distinct
        self.pairs[sum(self._count_match(record) for record in pair)] += 1
        self._repeated_pairs = 0 if self.distinct > distinct_before else self._repeated_pairs + 1
        self.course.append((self.matches, self.sprt.llr(self._evidence())))
        unfit = any(f.reason in UNASKED for match in pair for f in match.forfeits)
        self.ending = Ending.UNFIT if unfit else self._ending()

    def _count_match(self, record: Record) -> int:
        """Returns the first bot's half points."""
        own, other = (record.ranks[record.bots.index(bot)] for bot in self.bots)
        half_points = 2 if own < other else 1 if own == other else 0
        self.results[half_points] += 1
        mark = fingerprint(record)
        self.distinct += mark not in self._seen
        if mark is not None:
            self._seen.add(mark)
        for forfeit in record.forfeits:
            bot = record.bots[forfeit.seat]
            self.forfeits[bot] += 1
            self.first_forfeit.setdefault(bot, (record.match, forfeit))
        return half_points

    def _ending(self) -> Ending | None:
        llr = self.llr
        if llr >= self.sprt.upper:
            return Ending.H1
        if llr <= self.sprt.lower:
            return Ending.H0
        if self._repeated_pairs >= MOST_REPEATED_PAIRS:
            return Ending.REPEATS
        return Ending.CAP if sum(self.pairs) >= self.most_pairs else None
