"""The seats that a Gymnasium environment plays itself."""

from arenabot import Bot
from arenabot.builtin import builtin
from arenabot.learning.episode import Episode
from arenabot.learning.policy import Policy
from arenabot.local import LocalSeat
from referee.match import Sampler
from referee.options import suggest

_BUILT_INS = ("random", "greedy", "search")


class OpponentError(RuntimeError):
    """An opponent spoilt the match. As a forfeit, that would reward the learner for nothing."""


class BotOpponent:
    """A `Bot`, which is told what a prompt would tell it."""

    def __init__(self, kind: type[Bot], episode: Episode, seat: int, seed: int) -> None:
        self._match = episode.match
        self._seat = seat
        self._bot = LocalSeat(kind, episode.match, episode.view, seat, seed, on_error=_raise)
        self._sampler = Sampler(episode.match, seat, seed)

    def play(self) -> None:
        legal = self._match.legal_actions(self._seat)
        action = self._bot.decide(legal or self._sampler.sample(), legal is not None)
        assert action is not None  # its exception has been raised
        self._match.answer(self._seat, action, now=0)

    def finish(self) -> None:
        record = self._match.record()
        self._bot.finish(record.ranks, record.scores or ())
        for forfeit in record.forfeits:
            if (forfeit.seat, forfeit.reason) == (self._seat, "illegal"):
                raise OpponentError(
                    f"the opponent in seat {self._seat} broke a rule: {forfeit.detail}"
                )


class PolicyOpponent:
    """A function of an observation and its mask."""

    def __init__(self, policy: Policy, episode: Episode, seat: int) -> None:
        self._policy = policy
        self._episode = episode
        self._seat = seat

    def play(self) -> None:
        episode, seat = self._episode, self._seat
        episode.take(seat, self._policy(episode.observation(seat), episode.mask(seat)))

    def finish(self) -> None:
        pass


def checked_opponent(opponent: str | type[Bot] | Policy) -> type[Bot] | Policy:
    if isinstance(opponent, str):
        if opponent not in _BUILT_INS:
            raise ValueError(f"unknown opponent {opponent!r}; {suggest(opponent, _BUILT_INS)}")
        return builtin(opponent)
    if not callable(opponent) or (isinstance(opponent, type) and not issubclass(opponent, Bot)):
        raise TypeError(
            "an opponent is a built-in's name, a subclass of Bot itself, or a function of an "
            f"observation and a mask, not {opponent!r}"
        )
    return opponent


def seated(
    opponent: type[Bot] | Policy, episode: Episode, seat: int, seed: int
) -> BotOpponent | PolicyOpponent:
    if isinstance(opponent, type):
        return BotOpponent(opponent, episode, seat, seed)
    return PolicyOpponent(opponent, episode, seat)


def _raise(seat: int, error: Exception) -> None:
    raise error
