"""The seats that a Gymnasium environment plays itself."""

import os
from collections.abc import Sequence
from typing import Any, Protocol

from arenabot import Bot
from arenabot.builtin import NAMES, builtin
from arenabot.learning.episode import Episode
from arenabot.learning.policy import Policy
from arenabot.local import LocalSeat
from referee.game import FORFEIT, Game
from referee.match import Match, Sampler


class OpponentError(RuntimeError):
    """An opponent spoilt the match. As a forfeit, that would reward the learner for nothing."""


class Opponents(Protocol):
    """`begin` and `answer` return when the learner is to act, or the match is over."""

    def begin(self, episode: Episode, learner: int, seeds: Sequence[int]) -> None: ...

    def answer(self, action: str) -> None: ...

    def close(self) -> None: ...


def opponents_for(
    opponent: str | os.PathLike[str] | type[Bot] | Policy, game: Game[Any], sandbox: bool | None
) -> Opponents:
    if isinstance(opponent, os.PathLike):
        return Launched(os.path.abspath(opponent), game, sandbox)
    if isinstance(opponent, str):
        return (
            InProcess(builtin(opponent)) if opponent in NAMES else Launched(opponent, game, sandbox)
        )
    if not callable(opponent) or (isinstance(opponent, type) and not issubclass(opponent, Bot)):
        raise TypeError(
            "an opponent is a BOT as on the command line, a subclass of Bot itself, or a function "
            f"of an observation and a mask, not {opponent!r}"
        )
    return InProcess(opponent)


class InProcess:
    def __init__(self, opponent: type[Bot] | Policy) -> None:
        self._opponent = opponent

    def begin(self, episode: Episode, learner: int, seeds: Sequence[int]) -> None:
        self._match, self._learner, opponent = episode.match, learner, self._opponent
        self._match.begin()
        self._seats = {
            seat: _BotSeat(opponent, episode, seat, seed)
            if isinstance(opponent, type)
            else _PolicySeat(opponent, episode, seat)
            for seat, seed in enumerate(seeds)
            if seat != learner
        }
        self._play_on()

    def answer(self, action: str) -> None:
        if action == FORFEIT:
            self._match.answer(self._learner, action, now=0)
        else:
            self._match.impose(self._learner, action)
        self._play_on()

    def close(self) -> None:
        pass

    def _play_on(self) -> None:
        match = self._match
        while not match.over and self._learner not in match.owing:
            self._seats[min(match.owing)].play()
        if match.over:
            for seat in self._seats.values():
                seat.finish()
        _require_fair_play(match)


class Launched:
    """A program in any language, which the arena builds, confines and starts as in a tournament."""

    def __init__(self, bot: str, game: Game[Any], sandbox: bool | None) -> None:
        from arena.authoring.partner import Partner

        self._partner = Partner(bot, game, sandbox)

    def begin(self, episode: Episode, learner: int, seeds: Sequence[int]) -> None:
        self._match = episode.match
        self._partner.begin(episode.match, episode.view, learner, seeds)
        _require_fair_play(self._match)

    def answer(self, action: str) -> None:
        self._partner.answer(action)
        _require_fair_play(self._match)

    def close(self) -> None:
        self._partner.close()


def _require_fair_play(match: Match) -> None:
    for forfeit in match.forfeits:
        if forfeit.reason != "resigned":
            what = "broke a rule" if forfeit.reason == "illegal" else f"failed ({forfeit.reason})"
            raise OpponentError(f"the opponent in seat {forfeit.seat} {what}: {forfeit.detail}")


class _BotSeat:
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


class _PolicySeat:
    """A function of an observation and its mask."""

    def __init__(self, policy: Policy, episode: Episode, seat: int) -> None:
        self._policy = policy
        self._episode = episode
        self._seat = seat

    def play(self) -> None:
        episode, seat = self._episode, self._seat
        if whole := episode.take(seat, self._policy(episode.observation(seat), episode.mask(seat))):
            episode.match.impose(seat, whole)

    def finish(self) -> None:
        pass


def _raise(seat: int, error: Exception) -> None:
    raise error
