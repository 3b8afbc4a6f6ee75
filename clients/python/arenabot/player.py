"""Turns the referee's events into calls on a `Bot`, and its answers into events. No network."""

import sys
import traceback
from contextlib import suppress
from random import Random
from time import perf_counter

from arenabot.bot import Bot, MatchInfo, MatchResult
from arenabot.turn import History, Seat, Turn
from pyramidarena.v1 import referee_pb2 as pb
from referee.registry import UnknownGame


class Player:
    """Plays all the matches of one stream. A bot's exception costs that match alone."""

    def __init__(self, kind: type[Bot]) -> None:
        self._kind = kind
        self._seats: dict[str, Seat] = {}
        self._failed: dict[str, str] = {}

    def handle(self, message: pb.PlayResponse) -> pb.PlayRequest:
        """The answers to one message, if any."""
        arrived = perf_counter()
        answers = pb.PlayRequest()
        prompts: dict[str, pb.Prompt] = {}
        for event in message.events[:]:  # a slice is quicker to walk
            kind = event.WhichOneof("event")
            if kind == "prompt":
                prompt = event.prompt
                # A newer prompt replaces one that has run out of time.
                prompts[prompt.match_id] = prompt
                if seat := self._seats.get(prompt.match_id):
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
                print(f"Referee: {event.notice.text}", file=sys.stderr)
        if prompts:
            self._decide(prompts, arrived, answers)
        return answers

    def _start(self, start: pb.MatchStart) -> None:
        options = {
            name: getattr(value, value.WhichOneof("value") or "text")
            for name, value in sorted(start.options.items())
        }
        match = MatchInfo(start.game, start.seat, start.seats, options, Random(start.seed))
        self._failed.pop(start.match_id, None)
        try:
            # Loaded now, off the clock. A remote bot can pick listed actions even without it.
            with suppress(UnknownGame):
                _ = match.rules
            bot = self._kind()
            bot.prepare(match)
        except Exception as error:
            self._failed[start.match_id] = _report(error)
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
                print(f"Referee: you forfeited match {end.match_id} {why}", file=sys.stderr)
        if type(seat.bot).finish is Bot.finish:
            return
        history = seat.history.read() + [(played.seat, played.action) for played in end.history]
        try:
            seat.bot.finish(MatchResult(tuple(end.ranks), tuple(end.scores), history))
        except Exception as error:
            _report(error)

    def _decide(
        self, prompts: dict[str, pb.Prompt], arrived: float, answers: pb.PlayRequest
    ) -> None:
        turns, replies = [], []
        for match_id, prompt in prompts.items():
            reply = answers.events.add().reply
            reply.match_id = match_id
            reply.prompt_id = prompt.prompt_id
            if match_id in self._failed:
                reply.error = self._failed[match_id]
            else:
                # All its matches share its time: other prompts may be on their way.
                turns.append(Turn(self._seats[match_id], prompt, arrived, len(self._seats)))
                replies.append(reply)
        try:
            actions = self._kind.act_batch(turns) if turns else None
            if actions is not None and len(actions) != len(turns):
                raise ValueError(f"act_batch gave {len(actions)} actions for {len(turns)} turns")
        except Exception as error:
            failure = _report(error)
            for reply in replies:
                reply.error = failure
            return
        for index, (turn, reply) in enumerate(zip(turns, replies, strict=True)):
            turn._begun = perf_counter()
            try:
                action = turn.bot.act(turn) if actions is None else actions[index]
                if not isinstance(action, str):
                    raise TypeError(f"an action is a string, but the bot returned {action!r}")
                reply.action = action
            except Exception as error:
                reply.error = _report(error)
            except KeyboardInterrupt:
                traceback.print_exc()  # shows where a bot that hangs had got to
                raise


def _report(error: Exception) -> str:
    """Print the traceback for the log, and return its last line for the referee."""
    if type(error).__name__ != "BdbQuit":  # leaving the debugger is no bug
        traceback.print_exception(error)
        sys.stderr.flush()
    line = f"{type(error).__name__}: {error}".removesuffix(": ")[:300]
    return line.encode(errors="backslashreplace").decode()
