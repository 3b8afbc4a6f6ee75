"""Calls an author's methods and checks their answers, so that a mistake is told with its line."""

import json
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from math import inf
from numbers import Real
from random import Random
from typing import Any, ClassVar

from pyramidarena.v1.referee_pb2 import JsonObservation
from referee.bare import BareGame, BareState, BareView, ranks_by
from referee.errors import BrokenGame
from referee.game import CHANCE, FORFEIT, HIDDEN, IllegalAction
from referee.simple.data import NotPlain, as_json, as_lines, plain
from referee.simple.game import SimpleGame
from referee.simple.mistakes import in_method, raised

_NO_ACTIONS = frozenset(("", FORFEIT, HIDDEN))


class SimpleRules(BareGame):
    """Each file has a subclass, which names the author's class."""

    written: ClassVar[type[SimpleGame]]
    file: ClassVar[str]

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        try:
            self._own = self.written(options)
        except Exception as error:
            raise raised(self.file, error, self.written.__init__) from error
        self._most = self.ask("most_decisions")
        if type(self._most) is not int or self._most < 1:
            raise self.wrong("most_decisions", self._most, "It must be a whole number above 0")

    @property
    def has_chance(self) -> bool:
        return self._own.has_chance

    def ask(self, method: str, *arguments: Any) -> Any:
        try:
            answer = getattr(self._own, method)(*arguments)
            # A generator runs the author's code only now.
            return list(answer) if hasattr(answer, "__next__") else answer
        except (Exception, SystemExit) as error:
            if method == "check" and isinstance(error, IllegalAction):
                raise
            raise raised(self.file, error, getattr(self.written, method)) from error

    def wrong(self, method: str, answer: object, advice: str) -> BrokenGame:
        return self.mistake(method, f"{method} returned {answer!r:.80}. {advice}")

    def mistake(self, method: str, text: str) -> BrokenGame:
        return in_method(self.file, self.written, method, text)

    def as_data(self, method: str, answer: Any) -> Any:
        """What `method` returned, as JSON data."""
        try:
            return plain(answer)
        except NotPlain as error:
            raise self.mistake(
                method, f"what {method} returned is no plain data: {error}"
            ) from None

    def bare_start(self) -> Any:
        return self._state("start")

    def bare_advance(self, data: Any, actions: Sequence[str]) -> Any:
        return self._state("advance", _own_copy(data), *actions)

    def bare_to_act(self, data: Any) -> tuple[int, ...]:
        answer = self.ask("to_act", data)
        seats = tuple(answer) if isinstance(answer, tuple | list | range) else None
        if seats == (CHANCE,):
            return (CHANCE,)
        in_order = tuple(seat for seat in range(self.seats) if seat in (seats or ()))
        if seats != in_order:
            raise self.wrong(
                "to_act",
                answer,
                f"It must return a tuple of seats from 0 to {self.seats - 1} in rising order, such "
                "as (0,); or (CHANCE,); or () when the game is over",
            )
        return in_order

    def bare_actions(self, data: Any, seat: int) -> Sequence[str]:
        answer = self.ask("legal_actions", data, seat)
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            raise self.wrong("legal_actions", answer, "It must return a list of strings")
        if not (actions := list(answer)):
            advice = f"Seat {seat} is to act, so it needs an action, such as 'pass'"
            raise self.wrong("legal_actions", answer, advice)
        self._check_spelling("legal_actions", actions)
        return sorted(actions) if isinstance(answer, set | frozenset) else [*dict.fromkeys(actions)]

    def outcomes(self, state: BareState) -> Mapping[str, float]:
        if not self.has_chance:
            advice = "The class needs outcomes(self, state), which returns {action: weight}"
            raise self.mistake("to_act", f"to_act returned (CHANCE,). {advice}")
        answer = self.ask("outcomes", state.data)
        weights = answer.values() if isinstance(answer, Mapping) else ()
        if not all(isinstance(w, Real) and 0 <= float(w) < inf for w in weights) or not any(
            weights
        ):
            advice = "It must return {action: weight}, with no weight below 0 and one above"
            raise self.wrong("outcomes", answer, advice)
        self._check_spelling("outcomes", answer)
        return {action: float(weight) for action, weight in answer.items() if weight}

    def bare_ranks(self, data: Any) -> tuple[int, ...]:
        answer = self.ask("ranks", data)
        if not self._is_by_seat(answer) or ranks_by(answer) != tuple(answer):
            raise self.wrong(
                "ranks",
                answer,
                f"It must give each of the {self.seats} seats 1 plus the number of seats that did "
                "better. With two seats, (1, 2) is a win for seat 0 and (1, 1) is a draw",
            )
        return ranks_by(answer)

    def scores(self, state: BareState) -> tuple[int, ...] | None:
        answer = self.ask("scores", state.data)
        if answer is not None and not self._is_by_seat(answer):
            advice = f"It must return a whole number for each of the {self.seats} seats"
            raise self.wrong("scores", answer, advice)
        return answer and tuple(map(int, answer))

    def check(self, state: BareState, seat: int, action: str) -> None:
        """The list of actions decides. The author's `check` can only say why."""
        try:
            super().check(state, seat, action)
        except IllegalAction:
            if seat != CHANCE and self.written.check is not SimpleGame.check:
                self.ask("check", state.data, seat, action)
            raise

    def is_hidden(self, state: BareState) -> bool:
        return bool(self.ask("is_hidden", state.data))

    def most_decisions(self) -> int:
        return int(self._most)

    def _state(self, method: str, *arguments: Any) -> Any:
        data = self.ask(method, *arguments)
        if data is None:
            raise self.wrong(method, data, "It must return a state")
        return data

    def _is_by_seat(self, answer: Any) -> bool:
        return (
            isinstance(answer, tuple | list)
            and len(answer) == self.seats
            and all(isinstance(number, int) and abs(number) < 2**31 for number in answer)
        )

    def _check_spelling(self, method: str, actions: Iterable[Any]) -> None:
        for action in actions:
            if not isinstance(action, str):
                advice = "An action is a string, so use str()"
            elif action in _NO_ACTIONS or not action.isprintable() or action != action.strip():
                advice = "An action is one line with no space around it, and not 'forfeit' or '?'"
            else:
                continue
            raise self.mistake(method, f"{method} gave the action {action!r:.80}. {advice}")


class SimpleView(BareView):
    game: SimpleRules

    def __init__(self, game: SimpleRules) -> None:
        super().__init__(game)
        if game.has_secrets and game.written.imagine is SimpleGame.imagine:
            self.no_lookahead = (
                f"{game.id} has secrets, so no bot can look ahead in it until its class has "
                "imagine(self, observation, seat, random), which returns a state that fits what "
                "the seat sees"
            )

    def observe(self, state: BareState, seat: int) -> JsonObservation:
        game = self.game
        if not game.has_secrets:
            data = game.as_data("advance" if state.played else "start", state.data)
            return JsonObservation(json=as_json(data), text=self._drawn(state) or as_lines(data))
        data = game.as_data("observe", game.ask("observe", _own_copy(state.data), seat))
        return JsonObservation(json=as_json(data), text=as_lines(data))

    def imagine(
        self, observation: Any, seat: int, history: Sequence[tuple[int, str]], random: Random
    ) -> BareState:
        if self.no_lookahead or not self.game.has_secrets:
            return super().imagine(observation, seat, history, random)
        left = tuple((actor, n) for n, (actor, action) in enumerate(history) if action == FORFEIT)
        return self.game.state_of(self._guess(observation, seat, random), len(history), left)

    def redraw(
        self, state: BareState, seat: int, random: Random, history: Sequence[tuple[int, str]] = ()
    ) -> BareState:
        if self.no_lookahead or not self.game.has_secrets or not state.to_act:
            return super().redraw(state, seat, random)
        guess = self._guess(self.observe(state, seat), seat, random)
        return self.game.state_of(guess, state.played, state.left)

    def diagram(self, state: BareState) -> str:
        method = "advance" if state.played else "start"
        return self._drawn(state) or as_lines(self.game.as_data(method, state.data))

    def _drawn(self, state: BareState) -> str | None:
        text: str | None = self.game.ask("diagram", state.data)
        if not isinstance(text, str | None):
            raise self.game.wrong("diagram", text, "It must return a string")
        return text

    def _guess(self, observation: JsonObservation, seat: int, random: Random) -> Any:
        return self.game._state("imagine", json.loads(observation.json), seat, random)


def _own_copy(data: Any) -> Any:
    """So that an author may change a list or a dict in place."""
    try:
        hash(data)
    except TypeError:
        return deepcopy(data)
    return data
