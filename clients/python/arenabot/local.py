"""A `Bot` in the referee's own process. It is told what a prompt would say, with no encoding."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Protocol

from google.protobuf.message import Message

from arenabot import clock
from arenabot.awaiting import awaited, outside_any_loop
from arenabot.bot import Bot
from arenabot.calls import (
    IN_PROCESS_FAILURES,
    as_error,
    batch_actions,
    checked,
    error_line,
    prepared_bot,
)
from arenabot.match import MatchInfo, MatchResult
from arenabot.turn import History, Seat, Turn
from pyramidarena.v1 import referee_pb2 as pb
from referee.box import View
from referee.clock import SECOND, TimeControl

_NO_CLOCK, _NO_PROMPT, _NO_HISTORY = pb.TimeControl(), pb.Prompt(), History()
_NO_BATCHES = vars(Bot)["act_batch"].__func__


class _Match(Protocol):
    state: Any
    controls: Sequence[TimeControl | None]
    actions: list[tuple[int, str]]
    last_charge: list[int]
    parameters: Sequence[Mapping[str, float]]

    def history(
        self, seat: int, start: int = 0, stop: int | None = None
    ) -> list[tuple[int, str]]: ...

    def clocks(self, seat: int) -> Sequence[int]: ...

    def note(self, seat: int, text: str, value: float | None) -> None: ...


class LocalSeat:
    """One bot in one match. As in a process, its exception costs that match alone."""

    def __init__(
        self,
        make: Callable[[], Bot],
        match: _Match,
        view: View[Any],
        seat: int,
        seed: int,
        on_error: Callable[[int, Exception], None],
    ) -> None:
        self.error = ""
        self._match = match
        self._view = view
        self._number = seat
        self._on_error = on_error
        game, control, told = view.game, match.controls[seat], _NO_CLOCK
        options = dict(sorted(game.options.items()))
        parameters = {name: float(value) for name, value in sorted(match.parameters[seat].items())}
        info = MatchInfo(game.id, seat, game.seats, options, Random(seed), parameters)
        if control:
            told = pb.TimeControl(
                increment_seconds=control.increment / SECOND, per_move=control.per_move
            )
        self._seat: Seat | None = None
        try:
            bot = outside_any_loop(prepared_bot, make, info)
            self._seat = Seat(bot, info, told, _NO_HISTORY)
            self._has_batches = getattr(bot.act_batch, "__func__", None) is not _NO_BATCHES
        except IN_PROCESS_FAILURES as error:
            self._fail(error)

    def decide(self, offered: Sequence[str], complete: bool) -> str | None:
        """The bot's action, or None if it has failed, and `error` says how."""
        if self._seat is None:
            return None
        match, bot = self._match, self._seat.bot
        prompt = _NO_PROMPT
        if match.controls[self._number]:
            prompt = pb.Prompt(seconds_left=[left / SECOND for left in match.clocks(self._number)])
        turn = _LocalTurn(self._seat, prompt, clock.now(), 1)
        turn._offered, turn._complete, turn._local = offered, complete, self
        turn._state, turn._played = match.state, len(match.actions)
        turn._charge = match.last_charge[self._number]
        try:
            action = outside_any_loop(_from_a_batch if self._has_batches else bot.act, turn)
            return action if type(action) is str else checked(outside_any_loop(awaited, action))
        except IN_PROCESS_FAILURES as error:
            self._fail(error)
            return None
        finally:
            if turn._note is not None:
                match.note(self._number, turn._note, turn._value)

    def finish(self, ranks: tuple[int, ...], scores: tuple[int, ...]) -> None:
        if self._seat and type(self._seat.bot).finish is not Bot.finish:
            bot, result = (
                self._seat.bot,
                MatchResult(ranks, scores, self._match.history(self._number)),
            )
            try:
                outside_any_loop(lambda: awaited(bot.finish(result)))
            except IN_PROCESS_FAILURES as error:
                self._fail(error)

    def _fail(self, error: BaseException) -> None:
        error = as_error(error)
        self._on_error(self._number, error)
        self.error = error_line(error)


def _from_a_batch(turn: Turn) -> object:
    actions = batch_actions(type(turn.bot), [turn])
    return turn.bot.act(turn) if actions is None else actions[0]


class _LocalTurn(Turn):
    """It keeps the state of its decision, so it still tells the truth if it is read later."""

    __slots__ = ("_charge", "_complete", "_local", "_offered", "_played", "_state")
    _offered: Sequence[str]
    _complete: bool
    _state: Any
    _played: int
    _charge: int
    _local: LocalSeat

    @property
    def legal_actions(self) -> Sequence[str]:
        if self._actions is None:
            self._actions = list(self._offered)  # the bot may shuffle its copy
        return self._actions

    def random_action(self) -> str:
        return self._seat.match.random.choice(self._offered)

    @property
    def legal_actions_complete(self) -> bool:
        return self._complete

    def _decode(self) -> Message:
        view = self._local._view
        return view.observation_type.FromString(view.encode(self._state, self.seat))

    def _any_fit(self) -> Any:
        return self._state

    @property
    def history(self) -> list[tuple[int, str]]:
        return self._local._match.history(self.seat, 0, self._played)

    @property
    def last_charge(self) -> float:
        return self._charge / SECOND
