"""A match in progress: carries questions from a `Match` to the bots, and their answers back."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from random import Random
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from pyramidarena.v1 import referee_pb2 as pb
from referee.box import View
from referee.clock import format_duration
from referee.match import Match
from referee.net import events
from referee.net.session import Session
from referee.record import Forfeit, Reason

if TYPE_CHECKING:
    from referee.net.lobby import Lobby

_LONGEST_ERROR = 300

_Arguments = ParamSpec("_Arguments")

Player = Session | tuple[Reason, str] | None
"""A bot; or why the seat can't play; or None for a seat that the match itself answers for."""


@dataclass(eq=False, slots=True)
class Seat:
    """One bot's place at a table."""

    table: Table
    number: int
    session: Session
    seed: int
    ready: bool = False
    invited_at: int | None = None
    has_answered: bool = False
    prompt_id: int | None = None
    told: int = 0
    """How many of the match's actions it has been sent."""
    sampler: Random | None = None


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

    def __init__(self, lobby: Lobby, match_id: str, match: Match, view: View[Any]) -> None:
        self.id = match_id
        self.match = match
        self.seats: dict[int, Seat] = {}
        # By seat, why a bot stopped playing, even if the match ended before it had to forfeit.
        self.dropped: dict[int, Forfeit] = {}
        self.closed = False
        self.called_off: str | None = None
        self._lobby = lobby
        self._view = view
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
            seat = self.seats[number] = Seat(self, number, player, seeds[number])
            if player.fault:
                self._drop(number, *player.fault)
            else:
                player.seats[self.id] = seat
                player.ask(seat)

    @_step
    def rejoin(self, seat: Seat) -> None:
        """Tell a remote bot that has come back all that it needs to go on."""
        seat.session.withdraw(seat)
        seat.told = 0
        if seat.number in self.dropped:
            return
        if seat.ready:
            self._write_start(seat)
        if not seat.ready or seat.number in self.match.owing:
            seat.session.ask(seat)

    def ask(self, seat: Seat) -> None:
        """Write the seat's question into the message that is about to leave, and start its time."""
        if self.closed:
            return
        try:
            if seat.ready:
                self._write_prompt(seat)
                self.match.start_clock(seat.number, self._lobby.now)
            else:
                self._write_start(seat)
                seat.invited_at = self._lobby.now if seat.invited_at is None else seat.invited_at
        except Exception as error:
            self._fail(error)

    @_step
    def ready(self, seat: Seat) -> None:
        seat.ready = True

    @_step
    def reply(self, seat: Seat, reply: pb.Reply) -> None:
        seat.prompt_id = None
        seat.has_answered = True
        if error := reply.error:
            self._drop(seat.number, "crash", error[:_LONGEST_ERROR])
        else:
            self.match.answer(seat.number, reply.action, self._lobby.now)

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
        traceback.print_exception(error)
        self.call_off(f"the referee failed ({type(error).__name__}: {error})")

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

    def _write_start(self, seat: Seat) -> None:
        start = seat.session.event().match_start
        events.write_start(start, self.id, self.match, seat.number, seat.seed)

    def _write_prompt(self, seat: Seat) -> None:
        match, number = self.match, seat.number
        # The game's own code runs first, so that a fault in it leaves no half prompt behind.
        observation = self._view.encode(match.state, number)
        legal = match.owing[number]
        complete = legal is not None
        if legal is None:
            seat.sampler = seat.sampler or Random(seat.seed + 1)
            legal = events.sample_actions(match, number, seat.sampler)
        prompt = seat.session.event().prompt
        events.write_position(prompt, match, number, seat.told, self._view, observation)
        prompt.legal_actions.extend(legal)
        prompt.legal_actions_complete = complete
        seat.told = len(match.actions)
        prompt.match_id = self.id
        prompt.prompt_id = seat.prompt_id = seat.session.next_prompt_id()

    def _close(self) -> None:
        for seat in self.seats.values():
            session = seat.session
            if self.id not in session.seats:
                continue
            end = pb.MatchEnd(match_id=self.id)
            if not self.called_off:
                events.write_result(end, self.match, seat.number, seat.told)
            del session.seats[self.id]
            session.withdraw(seat)
            session.end(end)
        self.closed = True
        self._lobby.closed.append(self)
