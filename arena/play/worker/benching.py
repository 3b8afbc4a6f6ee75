"""Which bots are not asked to play a game, and why. A ladder has a rule of its own."""

from collections import Counter

from arena.model.settings import Entrant
from arena.play.host.diagnosis import Diagnosis
from arena.play.worker.messages import Benched, Playing
from referee.record import Reason

STRIKES = 3


class Bench:
    """Failing to start, or hanging, several times in a row benches a version for that game."""

    def __init__(self) -> None:
        self._strikes: Counter[Playing] = Counter()
        self.benched: dict[Playing, str] = {}

    def excuse(self, entrant: Entrant, game: str) -> tuple[Reason, str] | None:
        """Why the bot forfeits this game unasked, if it does."""
        if not entrant.plays(game):
            return "absent", f"`games` in its bot.toml leaves out {game}"
        why = self.benched.get((entrant.name, entrant.version, game))
        return None if why is None else ("benched", why)

    def clear(self, playing: Playing) -> None:
        """The bot has played properly."""
        self._strikes.pop(playing, None)

    def judge(self, playing: Playing, diagnosis: Diagnosis) -> Benched | None:
        """Count a failure, and say if it benches the bot."""
        if diagnosis.started and not diagnosis.hung:
            self.clear(playing)
            return None
        self._strikes[playing] += 1
        if self._strikes[playing] != STRIKES:
            return None
        what = "hung" if diagnosis.hung else "failed to start"
        why = f"it {what} {STRIKES} times in a row: {diagnosis.forfeit.detail}"
        return Benched(playing, self.benched.setdefault(playing, why))
