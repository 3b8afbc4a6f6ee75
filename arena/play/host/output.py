"""Sorts what a bot prints into its matches, and into the decisions that it was making."""

import re
from typing import cast
from weakref import WeakKeyDictionary

from arena.bots.process.bot import BotProcess
from arena.bots.process.supervised import DROPPED
from arena.model.results import Printed
from referee.game import FORFEIT
from referee.net.session import Seat, Session
from referee.net.table import Table

MATCH_CHARACTERS = 128 * 1024
_LEAST_IN_A_BATCH = 256
_FORFEIT_NOTICE = re.compile(r"^Referee: you forfeited match (\S+) .*\n?", re.MULTILINE)


class MatchLogs:
    """One process's logs. It does nothing until the bot prints, so silence costs no time."""

    def __init__(self, session: Session, process: BotProcess) -> None:
        self._session = session
        self._process = process
        self._logs: WeakKeyDictionary[object, _Log] = WeakKeyDictionary()
        process.on_output = self._expect
        if process.has_output():
            self._expect()

    def close(self, seat: Seat, *, failed: bool) -> list[Printed]:
        """All that the bot printed in this match, which is over."""
        if failed or (self._session.before_message and not self._session.seats):
            self._add(seat, _forfeit_of(seat) if failed else None, self._take())
        log = self._logs.pop(seat.table, None)
        return log.parts if log else []

    def _expect(self) -> None:
        # From now on the pipe is looked at directly: the event loop may bring an answer first.
        self._session.before_message = self._collect

    def _take(self) -> str:
        return self._process.take_output() if self._process.has_output() else ""

    def _collect(self) -> None:
        """The bot has sent something, so what it has printed belongs to what it was asked."""
        if not (asked := self._session.asked) or not (text := self._take()):
            return
        if len(asked) > 1:
            # Nothing tells which of a batch's matches a line is about, so each gets the end.
            share = max(_LEAST_IN_A_BATCH, MATCH_CHARACTERS // 4 // len(asked))
            cut = DROPPED if len(text) > share else ""
            text = f"[printed during {len(asked)} matches at once]\n{cut}{text[-share:]}"
        for seat in asked:
            self._add(seat, _decision_of(seat), text)

    def _add(self, seat: Seat, action: int | None, text: str) -> None:
        if "you forfeited match" in text:
            text = _without_earlier_forfeits(text, cast(Table, seat.table).id)
        if text:
            self._logs.setdefault(seat.table, _Log()).add(action, text)


class _Log:
    """Keeps the end."""

    def __init__(self) -> None:
        self.parts: list[Printed] = []
        self._size = 0

    def add(self, action: int | None, text: str) -> None:
        self.parts.append(Printed(action, text))
        self._size += len(text)
        if self._size > MATCH_CHARACTERS:
            while self._size > MATCH_CHARACTERS - len(DROPPED) and len(self.parts) > 1:
                self._size -= len(self.parts.pop(0).text)
            first = self.parts[0]
            self.parts[0] = first._replace(text=DROPPED + first.text.removeprefix(DROPPED))
            self._size += len(self.parts[0].text) - len(first.text)


def _without_earlier_forfeits(text: str, match: str) -> str:
    """A kit prints its forfeit once it is told, by when that match's log has been closed."""
    return _FORFEIT_NOTICE.sub(lambda line: line[0] if line[1] == match else "", text)


def _decision_of(seat: Seat) -> int | None:
    """Where the action that the seat owes will stand. A secret decision's stand in seat order."""
    match = cast(Table, seat.table).match
    if seat.number not in match.owing:
        return None
    return len(match.actions) + match.game.to_act(match.state).index(seat.number)


def _forfeit_of(seat: Seat) -> int | None:
    actions, forfeit = cast(Table, seat.table).match.actions, (seat.number, FORFEIT)
    return actions.index(forfeit) if seat.ready and forfeit in actions else None
