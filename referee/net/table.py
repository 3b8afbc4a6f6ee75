"""A match in progress: carries questions from a `Match` to the bots, and their answers back."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from pyramidarena.v1 import referee_pb2 as pb
from referee.box import View
from referee.clock import format_duration
from referee.errors import BrokenGame
from referee.match import Match
from referee.net.events import SeatEvents
from referee.net.session import LobbyState, Seat, Session
from referee.record import Forfeit, Reason

_LONGEST_ERROR = 300

_Arguments = ParamSpec("_Arguments")

Player = Session | tuple[Reason, str] | None
"""A bot; or why the seat can't play; or None for a seat that the match itself answers for."""


def report_fault(error: Exception) -> str:
    """Print the traceback of a fault of ours, and return why its match is called off."""
    if isinstance(error, BrokenGame):
        return f"the game has a mistake ({error})"
    traceback.print_exception(error)
    return f"the referee failed ({type(error).__name__}: {error})"


def _step(
    method: Callable[Concatenate[Table, _Arguments], None],
) -> Callable[Concatenate[Table, _Arguments], None]:
    """Follow a change to the match with what comes next. A fault of ours calls the match off."""

    @wraps(method)
    def step(table: Table, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> None:
        if table.closed:
            return
        try:
            method(table, *args, **kwargs)
            table._go_on()
        except Exception as error:
            table._fail(error)

    return step


class Table:
    """Made by `Lobby.seat`. When it closes, either `called_off` is set or the match is over."""

    def __init__(
        self,
        lobby: LobbyState,
        match_id: str,
        match: Match,
        view: View[Any],
        on_close: Callable[[Table], None],
    ) -> None:
        self.id = match_id
        self.match = match
        self.seats: dict[int, Seat] = {}
        # By seat, why a bot stopped playing, even if the match ended before it had to forfeit.
        self.dropped: dict[int, Forfeit] = {}
        self.closed = False
        self.called_off: str | None = None
        self._lobby = lobby
        self._view = view
        self._on_close = on_close
        self._begun = False

    @property
    def was_playable(self) -> bool:
        """Whether any seat got as far as being ready."""
        return any(seat.ready for seat in self.seats.values())

    @_step
    def open(self, players: Sequence[Player], seeds: Sequence[int]) -> None:
        """Invite the players."""
        for number, player in enumerate(players):
            if player is None:
                continue
            if not isinstance(player, Session):
                self._drop(number, *player)
                continue
            events = SeatEvents(self.id, self.match, self._view, number, seeds[number])
            seat = self.seats[number] = Seat(self, number, player, events)
            if player.fault:
                self._drop(number, *player.fault)
            else:
                player.seats[self.id] = seat
                player.ask(seat)

    @_step
    def rejoin(self, seat: Seat) -> None:
        """Tell a remote bot that has come back all that it needs to go on."""
        seat.session.withdraw(seat)
        if seat.number in self.dropped:
            return
        if seat.ready:
            seat.session.tell(seat.events.start())
        if not seat.ready or seat.number in self.match.owing:
            seat.session.ask(seat)

    def question(self, seat: Seat) -> bytes:
        """The seat's prompt or invitation, which is about to leave. Its time starts."""
        if self.closed:
            return b""
        try:
            if not seat.ready:
                seat.invited_at = self._lobby.now if seat.invited_at is None else seat.invited_at
                return seat.events.start()
            seat.prompt_id = seat.session.last_prompt = seat.session.last_prompt + 1
            self.match.start_clock(seat.number, self._lobby.now)
            return seat.events.prompt(seat.prompt_id)
        except Exception as error:
            self._fail(error)
            return b""

    @_step
    def ready(self, seat: Seat) -> None:
        seat.ready = True

    def reply(self, seat: Seat, reply: pb.Reply) -> None:
        """Like a `_step`, whose wrapper would cost a twentieth of every move."""
        if self.closed:
            return
        seat.prompt_id, seat.has_answered, session = None, True, seat.session
        try:
            value = reply.value if reply.HasField("value") else None
            if reply.note or value is not None:
                self.match.note(seat.number, session.redacted(reply.note), value)
            if failure := reply.error:
                self._drop(seat.number, "crash", session.redacted(failure)[:_LONGEST_ERROR])
            else:
                self.match.answer(seat.number, session.redacted(reply.action), self._lobby.now)
            self._go_on()
        except Exception as error:
            self._fail(error)

    @_step
    def drop(self, seat: Seat, reason: Reason, detail: str) -> None:
        self._drop(seat.number, reason, detail)

    @_step
    def tick(self) -> None:
        """Give the verdicts that only the passing of time brings."""
        lobby, now = self._lobby, self._lobby.now
        for seat in self.seats.values():
            session = seat.session
            if seat not in session.asked:
                continue
            if not seat.ready:
                if seat.invited_at is not None and now - seat.invited_at > lobby.ready_limit:
                    limit = format_duration(lobby.ready_limit)
                    session.fail("timeout", f"it was not ready within {limit} of the match's start")
            elif session.stream is None and (
                self.match.is_late(seat.number, now) or now - session.away_since > lobby.away_limit
            ):
                self._drop(seat.number, "disconnect", "it dropped, and did not come back in time")
        for number in self.match.expire(now):
            seat = self.seats[number]
            seat.session.withdraw(seat)
            seat.session.silent = True

    def call_off(self, why: str) -> None:
        """End the match with no result, through no fault of a bot."""
        if not self.closed:
            self.called_off = why
            self._close()

    def _fail(self, error: Exception) -> None:
        self.call_off(report_fault(error))

    def _drop(self, number: int, reason: Reason, detail: str) -> None:
        self.dropped.setdefault(number, Forfeit(number, reason, detail))
        if seat := self.seats.get(number):
            seat.session.withdraw(seat)
        self.match.drop(number, reason, detail, self._lobby.now)

    def _go_on(self) -> None:
        match = self.match
        if not self._begun:
            if not all(seat.ready or seat.number in self.dropped for seat in self.seats.values()):
                return
            self._begun = True
            match.begin()
        for number in match.take_unasked():
            seat = self.seats[number]
            seat.session.ask(seat)
        if match.over and not self.closed:
            self._close()

    def _close(self) -> None:
        for seat in self.seats.values():
            session = seat.session
            if self.id not in session.seats:
                continue
            end = seat.events.end(called_off=self.called_off is not None)
            del session.seats[self.id]
            session.withdraw(seat)
            session.end(end)
        self.closed = True
        self._on_close(self)
