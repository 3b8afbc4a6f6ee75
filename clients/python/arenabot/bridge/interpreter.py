"""Puts the referee's questions to a program, and tells its author what went wrong."""

import sys
from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import monotonic
from urllib.parse import unquote

from arenabot import clock
from arenabot.bridge import lines
from arenabot.bridge.lookahead import QUESTIONS, Lookahead
from arenabot.bridge.program import Exited, Program
from arenabot.builtin.warm_up import warm_up
from arenabot.rules.service import Rules
from arenabot.views import load_view, read_options
from pyramidarena.v1 import referee_pb2 as pb
from referee.game import FORFEIT
from referee.options import OptionError
from referee.record import LONGEST_NOTE
from referee.registry import UnknownGame

_QUIET_SECONDS = 2.0
"""How long a question with no clock may stay open before the author gets a hint."""
_LATE_SECONDS = 0.3
"""An answer within this long of the deadline was slow, and not stuck in a buffer."""
_LONGEST_QUOTE = 200
_READY_FOR_TEXT = "ready position_text"
_ANSWERS_ONLY = "Standard output is for answers only: print anything else to standard error."
_FLUSH = (
    "If the program has printed one, it must flush standard output: std::endl in C++, "
    "fflush(stdout) in C, print(..., flush=True) in Python."
)


def hint(text: str) -> None:
    print(f"Bridge: {text}", file=sys.stderr, flush=True)


class Interpreter:
    """Has one question open at a time, so that a line can't be taken for a later one's answer.

    A hint comes before the reply that it explains, since the arena reads the log at the verdict.
    """

    def __init__(self, program: Program) -> None:
        self._program = program
        self._seat = 0
        self._told = 0
        self._arrived = 0.0
        self._thinks_long = False
        self._rules = Rules()
        self._lookahead = Lookahead(self._rules, pb.MatchStart())

    def handle(self, message: pb.PlayResponse) -> pb.PlayRequest:
        """The answers to one message, if any."""
        self._arrived = clock.now()
        answers = pb.PlayRequest()
        prompt = None  # Any earlier one has run out of time.
        for event in message.events:
            kind = event.WhichOneof("event")
            if kind == "match_start":
                answers.events.add(ready=self._start(event.match_start))
            elif kind == "prompt":
                prompt = event.prompt
                self._program.send(list(lines.played_lines(prompt.history, prompt.history_start)))
                self._told = prompt.history_start + len(prompt.history)
                self._lookahead.follow(prompt)
            elif kind == "match_end":
                prompt = None
                self._end(event.match_end)
            elif kind == "notice":
                print(f"Referee: {event.notice.text}", file=sys.stderr)
        if prompt:
            answers.events.add(reply=self._reply(prompt))
        return answers

    def _start(self, start: pb.MatchStart) -> pb.Ready:
        self._seat, self._told = start.seat, 0
        self._program.send(list(lines.start_lines(start)))
        self._lookahead = Lookahead(self._rules, start)
        with suppress(UnknownGame, OptionError):
            # Importing a game makes its observation known, too.
            warm_up(load_view(start.game, read_options(start.options)).game)
        while (line := self._answer("start", None)) not in ("ready", _READY_FOR_TEXT):
            hint(f"skipped {_quoted(line)} while waiting for `ready`. {_ANSWERS_ONLY}")
        return pb.Ready(match_id=start.match_id, wants_position_text=line == _READY_FOR_TEXT)

    def _end(self, end: pb.MatchEnd) -> None:
        self._program.send([*lines.played_lines(end.history, self._told), *lines.end_lines(end)])
        for forfeit in end.forfeits:
            if forfeit.seat == self._seat:
                why = f"({forfeit.reason}): {forfeit.detail}"
                print(f"Referee: you forfeited match {end.match_id} {why}", file=sys.stderr)

    def _reply(self, prompt: pb.Prompt) -> pb.Reply:
        self._program.send(list(lines.prompt_lines(prompt)))
        allowed = prompt.seconds_left[self._seat] if prompt.seconds_left else None
        reply = pb.Reply(match_id=prompt.match_id, prompt_id=prompt.prompt_id)
        line = self._answer("go", allowed, lambda line: self._take_aside(line, prompt, reply))
        taken = clock.spent_since(self._arrived)
        keyword, _, failure = line.partition(" ")
        if keyword == "error" and line not in prompt.legal_actions:
            reply.error = failure or "the program answered `error`"
            return reply
        if allowed is not None and taken > allowed:
            times = f"after {taken * 1000:.0f} ms, and the clock had {allowed * 1000:.0f} ms"
            hint(f"{_quoted(line)} came too late: {times}. The `time` line says what is left.")
        elif _is_stray(line, prompt):
            hint(f"{_quoted(line)} was taken as the answer to `go`. {_ANSWERS_ONLY}")
        reply.action = unquote(line)
        return reply

    def _take_aside(self, line: str, prompt: pb.Prompt, reply: pb.Reply) -> bool:
        """Deal with a line that may come before the action. Returns whether it was one."""
        keyword, _, rest = line.partition(" ")
        if keyword not in ("note", "value", "left", *QUESTIONS) or line in prompt.legal_actions:
            return False
        if keyword == "note":
            note = "\n".join(filter(None, (reply.note, lines.from_text(rest))))
            reply.note = note[:LONGEST_NOTE]
        elif keyword == "left":
            self._program.send(self._time_left(prompt))
        elif keyword == "value":
            try:
                reply.value = float(rest)
            except ValueError:
                hint(f"skipped {_quoted(line)}: `value` takes one number, such as -0.25")
        else:
            self._program.send(self._lookahead.answer(line))
        return True

    def _time_left(self, prompt: pb.Prompt) -> list[str]:
        if not prompt.seconds_left:
            return ["done"]
        left = prompt.seconds_left[self._seat] - clock.spent_since(self._arrived)
        return [f"left {max(0, int(1000 * left))}", "done"]

    def _answer(
        self,
        question: str,
        allowed: float | None,
        is_aside: Callable[[str], bool] = lambda _: False,
    ) -> str:
        patience = _QUIET_SECONDS if allowed is None else allowed + _LATE_SECONDS
        try:
            if line := self._next_line(patience, is_aside):
                return line
            # On the cpu clock, a decision may rightly last longer than its time.
            is_overdue = allowed is not None and not clock.IS_CPU
            if is_overdue or not self._thinks_long:
                hint(f"no answer to `{question}` after {patience:.1f} s. {self._advice()}")
            line = self._next_line(inf, is_aside)
        except Exited as exited:
            what = "closed its standard output" if exited.status is None else "ended"
            hint(
                f"the program {what} without answering `{question}`. It must go on reading and "
                "answering, match after match, until its standard input ends."
            )
            raise
        self._thinks_long = True
        assert line
        return line

    def _next_line(self, patience: float, is_aside: Callable[[str], bool]) -> str | None:
        deadline = monotonic() + patience
        while (line := self._program.next_line(deadline - monotonic())) and is_aside(line):
            pass
        return line

    def _advice(self) -> str:
        if unfinished := self._program.unfinished_line:
            return f"The program has printed {_quoted(unfinished)}, but must end it with a newline."
        return _FLUSH


def _is_stray(line: str, prompt: pb.Prompt) -> bool:
    """Where the legal actions are only a sample, a line of one word may still be one."""
    if prompt.legal_actions_complete:
        return line != FORFEIT and unquote(line) not in prompt.legal_actions
    return " " in line


def _quoted(line: str) -> str:
    return repr(line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "...")
