"""Which bots are not asked to play a game, and why."""

from collections import Counter

from arena.model.settings import Entrant
from arena.play.host.diagnosis import Diagnosis
from arena.play.worker.messages import Benched
from referee.record import Reason

STRIKES = 3


class Bench:
    """Failing to start, or hanging, several times in a row benches a bot for that game."""

    def __init__(self) -> None:
        self._strikes: Counter[tuple[str, str]] = Counter()
        self._benched: dict[tuple[str, str], str] = {}

    def excuse(self, entrant: Entrant, game: str) -> tuple[Reason, str] | None:
        """Why the bot forfeits this game unasked, if it does."""
        if entrant.games is not None and game not in entrant.games:
            return "absent", f"`games` in its bot.toml leaves out {game}"
        why = self._benched.get((entrant.name, game))
        return None if why is None else ("benched", why)

    def forget(self, bot: str, game: str) -> None:
        """A new version starts with a clean sheet."""
        self._benched.pop((bot, game), None)
        self.clear(bot, game)

    def add(self, benched: Benched) -> None:
        self._benched.setdefault((benched.bot, benched.game), benched.why)

    def clear(self, bot: str, game: str) -> None:
        """The bot has played properly."""
        self._strikes.pop((bot, game), None)

    def judge(self, bot: str, game: str, diagnosis: Diagnosis) -> Benched | None:
        """Count a failure, and say if it benches the bot."""
        if diagnosis.started and not diagnosis.hung:
            self.clear(bot, game)
            return None
        self._strikes[bot, game] += 1
        if self._strikes[bot, game] != STRIKES:
            return None
        what = "hung" if diagnosis.hung else "failed to start"
        benched = Benched(
            bot, game, f"it {what} {STRIKES} times in a row: {diagnosis.forfeit.detail}"
        )
        self.add(benched)
        return benched
