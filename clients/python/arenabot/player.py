"""Turns the referee's events into calls on a `Bot`, and its answers into events. No network."""

import sys
import traceback
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from inspect import isawaitable
from operator import itemgetter
from random import Random

from arenabot import clock
from arenabot.awaiting import await_together, awaited, outside_any_loop
from arenabot.bot import Bot
from arenabot.calls import as_error, batch_actions, checked, error_line, prepared_bot
from arenabot.match import MatchInfo, MatchResult
from arenabot.turn import History, Seat, Turn
from arenabot.views import read_options
from pyramidarena.v1 import referee_pb2 as pb
from referee.registry import UnknownGame
from referee.wire import read_history

_first = itemgetter(0)


class Player:
    """Plays all the matches of one stream. A bot's exception costs that match alone.

    `make_bot` is called once for each match. `on_error` gets each exception of the bot's, and
    `on_message` each remark of the referee's. By default both print to standard error.
    """

    def __init__(
        self,
        make_bot: Callable[[], Bot],
        on_error: Callable[[Exception], None] | None = None,
        on_message: Callable[[str], None] | None = None,
        failures: tuple[type[BaseException], ...] = (Exception,),
    ) -> None:
        self._make_bot = make_bot
        self._failures = failures
        self._on_error = on_error or _print_error
        self._on_message = on_message or _print_message
        self._seats: dict[str, Seat] = {}
        self._failed: dict[str, str] = {}

    def handle(self, message: pb.PlayResponse) -> pb.PlayRequest:
        """The answers to one message, if any."""
        return outside_any_loop(self._handle, message)

    def _handle(self, message: pb.PlayResponse) -> pb.PlayRequest:
        arrived = clock.now()
        answers = pb.PlayRequest()
        prompts: dict[str, pb.Prompt] = {}
        for event in message.events[:]:  # a slice is quicker to walk
            kind = event.WhichOneof("event")
            if kind == "prompt":
                prompt = event.prompt
                # A newer prompt replaces one that has run out of time.
                prompts[match_id := prompt.match_id] = prompt
                if seat := self._seats.get(match_id):
                    seat.history.add(prompt)
            elif kind == "match_start":
                self._start(event.match_start)
                answers.events.add().ready.match_id = event.match_start.match_id
            elif kind == "match_end":
                prompts.pop(event.match_end.match_id, None)
                self._end(event.match_end)
            elif kind == "welcome":
                # After a reconnect, the matches that still run are started again.
                self._seats.clear()
                self._failed.clear()
            elif kind == "notice":
                self._on_message(event.notice.text)
        if prompts:
            self._decide(prompts, arrived, answers)
        return answers

    def _start(self, start: pb.MatchStart) -> None:
        options = dict(read_options(start.options))
        random, parameters = Random(start.seed), dict(sorted(start.parameters.items()))
        match = MatchInfo(start.game, start.seat, start.seats, options, random, parameters)
        self._failed.pop(start.match_id, None)
        try:
            # Loaded now, off the clock. A remote bot can pick listed actions even without it.
            with suppress(UnknownGame):
                _ = match.rules
            bot = prepared_bot(self._make_bot, match)
        except self._failures as error:
            self._failed[start.match_id] = self._report(error)
        else:
            self._seats[start.match_id] = Seat(bot, match, start.time_control, History())

    def _end(self, end: pb.MatchEnd) -> None:
        self._failed.pop(end.match_id, None)
        seat = self._seats.pop(end.match_id, None)
        if seat is None or not end.ranks:
            return
        for forfeit in end.forfeits:
            if forfeit.seat == seat.match.seat:
                why = f"({forfeit.reason}): {forfeit.detail}"
                self._on_message(f"you forfeited match {end.match_id} {why}")
        if type(seat.bot).finish is Bot.finish:
            return
        history = seat.history.read() + read_history(end.history)
        try:
            result = MatchResult(tuple(end.ranks), tuple(end.scores), history)
            awaited(seat.bot.finish(result))
        except self._failures as error:
            self._report(error)

    def _decide(
        self, prompts: dict[str, pb.Prompt], arrived: float, answers: pb.PlayRequest
    ) -> None:
        batches: defaultdict[type[Bot], list[tuple[Turn, pb.Reply]]] = defaultdict(list)
        # All its matches share its time: other prompts may be on their way.
        sharing, add_event = len(self._seats), answers.events.add
        for match_id, prompt in prompts.items():
            reply = add_event().reply
            reply.match_id = match_id
            reply.prompt_id = prompt.prompt_id
            if match_id in self._failed:
                reply.error = self._failed[match_id]
                continue
            seat = self._seats[match_id]
            batches[type(seat.bot)].append((Turn(seat, prompt, arrived, sharing), reply))
        for kind, turns in batches.items():
            self._answer(kind, turns)
            for turn, reply in turns:
                if turn._note is not None:
                    reply.note = turn._note
                    if turn._value is not None:
                        reply.value = turn._value

    def _answer(self, kind: type[Bot], turns: list[tuple[Turn, pb.Reply]]) -> None:
        try:
            actions = batch_actions(kind, list(map(_first, turns)))
        except self._failures as error:
            failure = self._report(error)
            for _, reply in turns:
                reply.error = failure
            return
        waiting = []
        for index, (turn, reply) in enumerate(turns):
            turn._begun = clock.now()
            try:
                action = turn._seat.bot.act(turn) if actions is None else actions[index]
                if isinstance(action, str):
                    reply.action = action
                elif isawaitable(action):
                    waiting.append(self._await_action(turn, action, reply))
                else:
                    checked(action)
            except self._failures as error:
                reply.error = self._report(error)
        if waiting:
            await_together(waiting)

    async def _await_action(self, turn: Turn, action: Awaitable[str], reply: pb.Reply) -> None:
        turn._begun = clock.now()
        try:
            reply.action = checked(await action)
        except self._failures as error:
            reply.error = self._report(error)

    def _report(self, error: BaseException) -> str:
        """Pass it on, and return the last line of its traceback for the referee."""
        self._on_error(error := as_error(error))
        return error_line(error)


def _print_error(error: Exception) -> None:
    if type(error).__name__ != "BdbQuit":  # leaving the debugger is no bug
        traceback.print_exception(error)
        sys.stderr.flush()


def _print_message(text: str) -> None:
    print(f"Referee: {text}", file=sys.stderr)
