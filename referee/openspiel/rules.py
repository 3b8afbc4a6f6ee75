"""The adapter: an OpenSpiel game as bare rules."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, ClassVar

import pyspiel

from pyramidarena.v1.referee_pb2 import JsonObservation
from referee.bare import BareGame, BareState, BareView, ranks_by
from referee.game import CHANCE, FORFEIT, HIDDEN
from referee.openspiel.traits import has_secrets, refusal
from referee.options import OptionError

_SPACES = re.compile(r"\s+")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_NO_NAMES = ("", FORFEIT, HIDDEN)
_LONGEST_QUICK_PLAYOUT = 2_000
"""A playout in C++ can't be stopped when a clock runs out, so only short games use it."""


class Spiel:
    """One of OpenSpiel's states, which is never changed. Its actions so far tell it from others."""

    __slots__ = ("_numbers", "state")

    def __init__(self, state: Any) -> None:
        self.state = state
        self._numbers: dict[int, dict[str, int]] = {}

    def numbers(self, seat: int) -> dict[str, int]:
        """The legal actions of a seat or of chance: OpenSpiel's number for each name."""
        if seat not in self._numbers:
            state = self.state
            if seat == CHANCE:
                legal = [number for number, weight in state.chance_outcomes() if weight > 0]
            else:
                legal = state.legal_actions(seat)
            names = [_SPACES.sub("_", state.action_to_string(seat, number)) for number in legal]
            self._numbers[seat] = _told_apart(names, legal)
        return self._numbers[seat]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spiel) and self.state.history() == other.state.history()

    def __hash__(self) -> int:
        return hash(tuple(self.state.history()))

    def __repr__(self) -> str:
        return f"Spiel({self.state.history_str()})"


def _told_apart(names: list[str], legal: list[int]) -> dict[str, int]:
    numbers = dict(zip(names, legal, strict=True))
    while len(numbers) < len(legal) or any(name in numbers for name in _NO_NAMES):
        uses = Counter([*names, *_NO_NAMES])
        names = [name if uses[name] == 1 else str(n) for name, n in zip(names, legal, strict=True)]
        numbers = dict(zip(names, legal, strict=True))
    return numbers


class SpielRules(BareGame):
    """Each game has a subclass, which names it."""

    name: ClassVar[str]

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        defaults = {option.name: option.default for option in self.offered_options}
        changed = {name: value for name, value in self.options.items() if value != defaults[name]}
        try:
            self._game = game = pyspiel.load_game(self.name, changed)
            self._start = Spiel(game.new_initial_state())
        except Exception as error:  # each C++ exception has a class of its own
            why = " ".join(str(error).split())[:300]
            raise OptionError(f"OpenSpiel refuses these options of {self.name}: {why}") from None
        if why := refusal(game):
            raise OptionError(f"{self.id} can't be played with these options: {why}")
        self.seats = game.num_players()
        self.has_secrets = self.hides_tries = has_secrets(game)
        self._is_quick = game.max_game_length() <= _LONGEST_QUICK_PLAYOUT
        # Twice what OpenSpiel states, which some games pass. Its own end must always come first.
        self._most: int = 2 * max(game.max_history_length(), game.max_move_number())

    @property
    def has_chance(self) -> bool:
        return bool(self._game.max_chance_outcomes())

    def bare_start(self) -> Spiel:
        return self._start

    def bare_to_act(self, data: Spiel) -> tuple[int, ...]:
        player = data.state.current_player()
        if player >= CHANCE:  # OpenSpiel's chance is -1 too
            return (player,)
        if data.state.is_terminal():
            return ()
        return tuple(seat for seat in range(self.seats) if data.state.legal_actions(seat))

    def bare_actions(self, data: Spiel, seat: int) -> Sequence[str]:
        return list(data.numbers(seat))

    def outcomes(self, state: BareState) -> Mapping[str, float]:
        weights = dict(state.data.state.chance_outcomes())
        return {name: weights[number] for name, number in state.data.numbers(CHANCE).items()}

    def bare_advance(self, data: Spiel, actions: Sequence[str]) -> Spiel:
        seats = self.bare_to_act(data)
        chosen = {n: data.numbers(n)[action] for n, action in zip(seats, actions, strict=True)}
        if not data.state.is_simultaneous_node():
            return Spiel(data.state.child(chosen[seats[0]]))
        after = data.state.clone()
        after.apply_actions([chosen.get(n, pyspiel.INVALID_ACTION) for n in range(self.seats)])
        return Spiel(after)

    def bare_ranks(self, data: Spiel) -> tuple[int, ...]:
        return _ranks(data.state.returns())

    def most_decisions(self) -> int:
        return self._most

    def quick_playout(self, state: BareState, random: Random) -> tuple[int, ...] | None:
        if state.left or not self._is_quick:
            return None
        seats, seed = range(self.seats), partial(random.getrandbits, 31)
        bots = [pyspiel.make_uniform_random_bot(seat, seed()) for seat in seats]
        return _ranks(pyspiel.evaluate_bots(state.data.state.clone(), bots, seed()))


def _ranks(returns: Sequence[float]) -> tuple[int, ...]:
    return ranks_by([-gain for gain in returns])


class SpielView(BareView):
    def __init__(self, game: SpielRules) -> None:
        super().__init__(game)
        if game.has_secrets:
            self.no_lookahead = (
                f"{game.id} has secrets, and OpenSpiel can't make a state from what one seat "
                "knows, so no bot can look ahead in it"
            )

    def observe(self, state: BareState, seat: int) -> JsonObservation:
        if self.game.has_secrets:
            key, text = "information_state", state.data.state.information_state_string(seat)
        else:
            key, text = "state", self.diagram(state)
        return JsonObservation(json=json.dumps({key: text}, separators=(",", ":")), text=text)

    def diagram(self, state: BareState) -> str:
        text = _COLOURS.sub("", str(state.data.state))
        return text if text.strip() else f"After {state.played} actions."
