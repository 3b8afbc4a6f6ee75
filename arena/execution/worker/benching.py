"""Which bots are not asked to play a game, and why."""

from collections import Counter
from collections.abc import Iterable

from arena.execution.worker.messages import Benched
from arena.host.diagnosis import Diagnosis
from arena.model.settings import Entrant
from referee.record import Reason

STRIKES = 3


class Bench:
    """Failing to start, or hanging, several times in a row benches a bot for that game."""

    def __init__(self, entrants: Iterable[Entrant]) -> None:
        self._games = {entrant.name: entrant.games for entrant in entrants}
        self._strikes: Counter[tuple[str, str]] = Counter()
        self._benched: dict[tuple[str, str], str] = {}

    def excuse(self, bot: str, game: str) -> tuple[Reason, str] | None:
        """Why the bot forfeits this game unasked, if it does."""
        games = self._games[bot]
        if games is not None and game not in games:
            return "absent", f"`games` in its bot.toml leaves out {game}"
        why = self._benched.get((bot, game))
        return None if why is None else ("benched", why)

    def add(self, benched: Benched) -> None:
        self._benched.setdefault((benched.bot, benched.game), benched.why)

    def clear(self, bot: str, game: str) -> None:
        """The bot has played properly."""
        self._strikes.pop((bot, game), None)

    def judge(self, bot: str, game: str, finding: Diagnosis) -> Benched | None:
        """Count a failure, and say if it benches the bot."""
        if finding.started and not finding.hung:
            self.clear(bot, game)
            return None
        self._strikes[bot, game] += 1
        if self._strikes[bot, game] != STRIKES:
            return None
        what = "hung" if finding.hung else "failed to start"
        benched = Benched(
            bot, game, f"it {what} {STRIKES} times in a row: {finding.forfeit.detail}"
        )
        self.add(benched)
        return benched
