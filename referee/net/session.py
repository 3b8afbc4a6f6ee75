"""One bot process as the referee knows it: what it has been asked, and what it has answered."""

from __future__ import annotations

from collections import OrderedDict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import filterfalse
from operator import attrgetter
from typing import Protocol

import grpc

from pyramidarena.v1 import referee_pb2 as pb
from referee.net import events
from referee.net.stream import Outlet
from referee.record import Reason

PROTOCOL_VERSION = 1

_MOST_NOISE = 100
_REMEMBERED_MATCHES = 4096
_is_ready = attrgetter("ready")


@dataclass(eq=False)
class LobbyState:
    """What the sessions and tables of one lobby share. Times are in nanoseconds."""

    ready_limit: int
    away_limit: int
    now: int = 0
    sessions: dict[str, Session] = field(default_factory=dict)
    """By token."""
    unsent: dict[Session, None] = field(default_factory=dict)
    """Sessions with something to send, in the order that they began to wait."""
    unflushed: deque[Outlet] = field(default_factory=deque)


class SeatedAt(Protocol):
    """What a session needs of a table."""

    id: str

    def question(self, seat: Seat, /) -> bytes: ...
    def ready(self, seat: Seat, /) -> None: ...
    def reply(self, seat: Seat, reply: pb.Reply, /) -> None: ...
    def rejoin(self, seat: Seat, /) -> None: ...
    def drop(self, seat: Seat, reason: Reason, detail: str, /) -> None: ...


@dataclass(eq=False, slots=True)
class Seat:
    """One bot's place in one match."""

    table: SeatedAt
    number: int
    session: Session
    events: events.SeatEvents
    ready: bool = False
    invited_at: int | None = None
    has_answered: bool = False
    prompt_id: int | None = None


class Session:
    """Made by `Lobby.expect`. Call its methods inside `with lobby:`."""

    def __init__(
        self,
        lobby: LobbyState,
        name: str,
        token: str,
        *,
        capacity: int,
        remote: bool,
        takes_turns: bool,
    ) -> None:
        self.name = name
        self.token = token
        self.remote = remote
        self.takes_turns = takes_turns
        self.capacity = 1
        self.stream: Outlet | None = None
        # When a remote bot was last connected.
        self.away_since = lobby.now
        # Why a launched bot can play no more. A remote one may always come back.
        self.fault: tuple[Reason, str] | None = None
        # Whether it has sent nothing since it ran out of time.
        self.silent = False
        self.seats: dict[str, Seat] = {}
        # The seats that it has been sent a question for, and those whose question is still here.
        self.asked: set[Seat] = set()
        self.unasked: list[Seat] = []
        self.last_prompt = 0
        self.on_presence: Callable[[], None] = lambda: None
        self.on_turn: Callable[[bool], None] = lambda has_turn: None
        # While it is set, it is called before each message from the bot is acted on.
        self.before_message: Callable[[], None] | None = None
        self._lobby = lobby
        self._most_capacity = capacity
        self._events: list[bytes] = []
        self._ends: list[bytes] = []
        self._stale_up_to: OrderedDict[str, int] = OrderedDict()
        self._noise = 0

    def attach(self, stream: Outlet, hello: pb.Hello) -> None:
        """The bot has connected, or a remote one has come back."""
        if self.stream:
            self.stream.close(grpc.StatusCode.ABORTED, "a newer stream took over with this token")
        self.stream = stream
        self.capacity = max(1, min(hello.capacity, self._most_capacity))
        self._events.clear()
        self._ends.clear()
        self._noise = 0
        self.tell(events.welcome(PROTOCOL_VERSION, self.name, self.capacity))
        for seat in list(self.seats.values()):
            seat.table.rejoin(seat)
        self.on_presence()

    def detach(self, stream: Outlet, reason: Reason, detail: str) -> None:
        """The stream is over. A remote bot keeps the matches that it has begun."""
        if stream is not self.stream:
            return
        if self.remote and reason == "disconnect":
            self._part(grpc.StatusCode.OK, "")
            self._drop([seat for seat in self.seats.values() if not seat.ready], reason, detail)
        else:
            self.fail(reason, detail)

    def fail(self, reason: Reason, detail: str) -> None:
        """Forfeit all its matches."""
        if self.fault:
            return
        if not self.remote:
            self.fault = reason, detail
        self._part(grpc.StatusCode.INVALID_ARGUMENT, detail)
        self._drop(list(self.seats.values()), reason, detail)

    def dismiss(self, *, for_good: bool = True) -> None:
        """Tell the bot that it is no longer needed, or else that it should dial again."""
        self.send()
        self._lobby.sessions.pop(self.token, None)
        self.on_presence = lambda: None
        if for_good:
            self._part(grpc.StatusCode.OK, "")
        else:
            self._part(grpc.StatusCode.UNAVAILABLE, "the referee is being restarted")

    def _part(self, code: grpc.StatusCode, details: str) -> None:
        if self.stream:
            self.stream.close(code, details)
            self.stream = None
            self.away_since = self._lobby.now
        self.on_presence()

    def _drop(self, seats: list[Seat], reason: Reason, detail: str) -> None:
        for seat in seats:
            seat.table.drop(seat, reason, detail)

    def tell(self, event: bytes) -> None:
        """Send this when the referee's work is done."""
        self._lobby.unsent[self] = None
        self._events.append(event)

    def ask(self, seat: Seat) -> None:
        """Invite `seat`, or prompt it if it is ready, as soon as the bot is free."""
        self._lobby.unsent[self] = None
        self.unasked.append(seat)

    def redacted(self, text: str) -> str:
        """What the bot says may be quoted in a record, where its token must not be."""
        return text.replace(self.token, "[token]")

    def end(self, end: bytes) -> None:
        """Tell the bot that a match is over, once reading that can cost it no time."""
        self._lobby.unsent[self] = None
        self._ends.append(end)

    def withdraw(self, seat: Seat) -> None:
        """What `seat` has been asked so far needs no answer, and a late one is no fault."""
        self.asked.discard(seat)
        if seat in self.unasked:
            self.unasked.remove(seat)
        seat.prompt_id = None
        self._stale_up_to[seat.table.id] = self.last_prompt
        if len(self._stale_up_to) > _REMEMBERED_MATCHES:
            self._stale_up_to.popitem(last=False)

    def send(self) -> None:
        """Send the events and the waiting questions, and start their time."""
        # A bot prepares and tidies up off the clock, so prompts never travel with invitations.
        invited = list(filterfalse(_is_ready, self.unasked))
        if invited or not self.seats:
            self._events += self._ends
            self._ends.clear()
        asking = invited or self.unasked
        self.unasked = list(filter(_is_ready, self.unasked)) if invited else []
        self.asked.update(asking)
        for seat in asking:
            self._events.append(seat.table.question(seat))
        if not self.unasked:
            self._lobby.unsent.pop(self, None)
        message, self._events = b"".join(self._events), []
        if self.stream and message:
            self.stream.send(message)
            self._lobby.unflushed.append(self.stream)
            if self.stream.is_clogged:
                self.fail("protocol", "it stopped reading the referee's messages")

    def receive(self, message: pb.PlayRequest) -> None:
        if self.before_message:
            self.before_message()
        self.silent = False
        stream = self.stream
        received = message.events[:]  # a slice is quicker to walk
        if not received:
            self._count_noise()
        for event in received:
            kind = event.WhichOneof("event")
            if kind == "reply":
                self._reply(event.reply)
            elif kind == "ready":
                self._ready(event.ready)
            else:
                self._count_noise()
            if self.stream is not stream:
                return

    def _ready(self, ready: pb.Ready) -> None:
        seat = self.seats.get(ready.match_id)
        if seat is not None and seat in self.asked and not seat.ready:
            self.asked.remove(seat)
            seat.events.wants_position_text = ready.wants_position_text
            seat.table.ready(seat)
        else:
            self._count_noise()

    def _reply(self, reply: pb.Reply) -> None:
        match_id, prompt_id = reply.match_id, reply.prompt_id
        seat = self.seats.get(match_id)
        if seat is not None and seat.prompt_id == prompt_id and seat in self.asked:
            self._noise = 0
            self.asked.remove(seat)
            seat.table.reply(seat, reply)
        elif 0 < prompt_id <= self._stale_up_to.get(match_id, 0):
            text = f"your reply to prompt {prompt_id} came after it had closed, and was dropped"
            self.tell(events.notice(match_id, text))
            self._count_noise()
        elif seat is None:
            named = self.redacted(match_id)[:40]
            self.fail("protocol", f"it answered for match {named!r}, which it is not in")
        else:
            detail = f"it answered prompt {prompt_id} twice, or without being asked"
            seat.table.drop(seat, "protocol", detail)

    def _count_noise(self) -> None:
        # A whole batch may be answered late.
        self._noise += 1
        if self._noise > _MOST_NOISE + 3 * self.capacity:
            self.fail("protocol", "it flooded the referee with messages that answer nothing")
