"""Answers a program's questions about the rules, with a rules service in this process."""

import traceback
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from urllib.parse import unquote

from arenabot.bridge import lines
from arenabot.rules.errors import Refusal
from arenabot.rules.service import Rules
from pyramidarena.v1 import referee_pb2
from pyramidarena.v1 import rules_pb2 as pb

QUESTIONS = {
    "imagine": "imagine COUNT",
    "expand": "expand STATE",
    "advance": "advance STATE ACTION...",
    "observe": "observe STATE...",
    "playouts": "playouts COUNT DEPTH STATE...",
}
"""By keyword, the form of each."""


class Lookahead:
    """For one match. Values and observations are for the program's own seat."""

    def __init__(self, rules: Rules, match: referee_pb2.MatchStart) -> None:
        self._rules = rules
        self._seat = match.seat
        self._now = pb.ImagineRequest(match=match, detail=pb.Detail(seat=match.seat, value=True))
        # They follow from the match's seed, so that the match can be played again.
        self._seeds = count(match.seed + 1)

    def follow(self, prompt: referee_pb2.Prompt) -> None:
        del self._now.history[prompt.history_start :]
        self._now.history.extend(prompt.history)
        self._now.observation.CopyFrom(prompt.observation)

    def answer(self, question: str) -> list[str]:
        """The lines of the answer, of which the last is `done` or `refused`."""
        try:
            return [*self._answer(question.split()), "done"]
        except Refusal as refusal:
            return [f"refused {lines.as_text(str(refusal))}"]
        except Exception as error:  # A fault in a plug-in's rules should cost one match at most.
            traceback.print_exc()
            return [f"refused {lines.as_text(f'the rules failed: {error!r}')}"]

    def _answer(self, words: Sequence[str]) -> Iterator[str]:
        match words:
            case ["imagine", amount]:
                return self._imagine(_number(amount, bits=32))
            case ["expand", state]:
                return self._expand(_number(state))
            case ["advance", state, *actions]:
                return self._advance(_number(state), map(unquote, actions))
            case ["observe", *states]:
                return self._observe(map(_number, states))
            case ["playouts", amount, depth, *states]:
                limits = _number(amount, bits=32), _number(depth, bits=32)
                return self._playouts(map(_number, states), *limits)
        raise Refusal(f"write it as `{QUESTIONS[words[0]]}`")

    def _imagine(self, amount: int) -> Iterator[str]:
        self._now.count, self._now.seed = amount, next(self._seeds)
        return lines.position_lines(self._rules.imagine(self._now).positions)

    def _expand(self, state: int) -> Iterator[str]:
        detail = pb.Detail(seat=self._seat, value=True, skip_legal_actions=True)
        request = pb.ExpandRequest(states=[state], seed=next(self._seeds), detail=detail)
        return lines.position_lines(self._rules.expand(request).expansions[0].children)

    def _advance(self, state: int, actions: Iterable[str]) -> Iterator[str]:
        line = pb.Line(state=state, actions=actions)
        request = pb.AdvanceRequest(lines=[line], detail=pb.Detail(seat=self._seat, value=True))
        return lines.position_lines(self._rules.advance(request).positions)

    def _observe(self, states: Iterable[int]) -> Iterator[str]:
        request = pb.AdvanceRequest(
            lines=[pb.Line(state=state) for state in states],
            detail=pb.Detail(seat=self._seat, observation=True, skip_legal_actions=True),
        )
        for position in self._rules.advance(request).positions:
            yield from lines.observation_lines(position.observation)

    def _playouts(self, states: Iterable[int], amount: int, depth: int) -> Iterator[str]:
        request = pb.PlayoutsRequest(
            states=list(states),
            count=amount,
            depth=depth,
            seed=next(self._seeds),
            value_seat=self._seat,
        )
        return lines.outcome_lines(self._rules.playouts(request).outcomes)


def _number(word: str, bits: int = 64) -> int:
    if not (word.isdecimal() and len(word) <= 20 and int(word) < 2**bits):
        raise Refusal(f"{word[:40]!r} is not a whole number from 0 to {2**bits - 1}")
    return int(word)
