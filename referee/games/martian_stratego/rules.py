"""The rules of Martian Stratego, plain and scrambled."""

import re
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import ClassVar, NamedTuple

from referee.game import FORFEIT, HIDDEN, Game, IllegalAction, MalformedAction
from referee.games.martian_stratego.board import DIAGONALS, HOMES, MOUNTAINS, PLACES, is_nearer_home
from referee.options import Option

__all__ = ["BEATS", "MartianStratego", "MartianStrategoScrambled", "Nest", "Pyramid", "State"]

COLOURS = "RYGB"
SMALL, MEDIUM = 1, 2

BEATS = {"R": "Y", "Y": "G", "G": "B", "B": "R"}
"""The colour that each colour defeats."""

_ORDERS = tuple("".join(order) for order in permutations(COLOURS))
_WON_BY = ((1, 2), (2, 1))
_DRAWN = (1, 1)


class Nest(NamedTuple):
    square: str
    colours: str
    """The small's colour, then the medium's; or the medium's alone. The first one fights."""
    shown: bool = False
    """Whether an attack has shown everyone its present fighting colour."""


class Pyramid(NamedTuple):
    colour: str
    pips: int


Nests = tuple[tuple[Nest, ...], ...]


class State(NamedTuple):
    """A position of Martian Stratego, secrets included."""

    nests: Nests = ()
    """By seat, the nests on the board, in the order in which they began. Empty before the setup."""
    mover: int = 0
    """The seat whose turn it is. A retreat belongs to the attacker's turn, whoever makes it."""
    captured: tuple[tuple[Pyramid, ...], ...] = ((), ())
    """By seat, the opposing pyramids that it has taken."""
    quiet_turns: int = 0
    """How many turns in a row have ended without a capture."""
    retreating: str | None = None
    """The square of a nest that must retreat now."""
    ranks: tuple[int, ...] | None = None
    """The result, once there is one."""


class MartianStratego(Game[State]):
    """Four nests each, whose hidden colours beat one another in a ring."""

    id = "martian-stratego"
    offered_options = (
        Option("mountains", "flanks", "on f4 and c5, or in the centre on e5 and d4", (*MOUNTAINS,)),
        Option("quiet_limit", 100, "turns in a row without a capture before a draw"),
    )
    scrambled: ClassVar[bool] = False
    """Whether a nest's two pyramids may differ in colour."""
    _setups: ClassVar[tuple[str, ...]] = _ORDERS

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        self.mountains = MOUNTAINS[str(self.options["mountains"])]
        """The square of each seat's mountain."""

    def visible_colours(self, nest: Nest) -> str:
        """`nest.colours` as its opponent and a spectator know them, with `?` for each unseen."""
        if not nest.shown:
            return HIDDEN * len(nest.colours)
        if self.scrambled:
            return nest.colours[0].ljust(len(nest.colours), HIDDEN)
        return nest.colours

    def start(self) -> State:
        return State()

    def to_act(self, state: State) -> tuple[int, ...]:
        if state.ranks:
            return ()
        if state.retreating:
            return (self._owners(state.nests)[state.retreating],)
        return (state.mover,) if state.nests else (0, 1)

    def is_hidden(self, state: State) -> bool:
        return not state.nests

    def legal_actions(self, state: State, seat: int) -> Sequence[str]:
        if not state.nests:
            return self._setups
        owners = self._owners(state.nests)
        if state.retreating:
            return self._retreats(owners, state.retreating)
        actions = []
        for nest in state.nests[seat]:
            actions += self._actions_from(owners, nest.square)
        return actions

    def check(self, state: State, seat: int, action: str) -> None:
        if not state.nests:
            self._check_setup(action)
            return
        origin, target = _parse_squares(action)
        owners = self._owners(state.nests)
        if state.retreating and (origin != state.retreating or "x" in action):
            raise IllegalAction(f"your nest on {state.retreating} must retreat now")
        if origin not in owners:
            raise IllegalAction(f"{origin} is empty")
        if origin in self.mountains:
            raise IllegalAction(f"{origin} holds a mountain, which neither moves nor attacks")
        if owners[origin] != seat:
            raise IllegalAction(f"{origin} holds an opposing nest")
        if action not in self._actions_from(owners, origin):
            raise IllegalAction(self._obstacle(owners, action))
        if state.retreating and not is_nearer_home(seat, origin, target):
            raise IllegalAction(f"a retreat must end on a row nearer your home than {origin}")

    def advance(self, state: State, *actions: str) -> State:
        if FORFEIT in actions:
            return self._forfeit(state, actions)
        if not state.nests:
            return State(tuple(_set_up(seat, setup) for seat, setup in enumerate(actions)))
        origin, target = actions[0][:2], actions[0][3:]
        if "x" in actions[0]:
            return self._attack(state, origin, target)
        seat, nest = _find(state.nests, origin)
        nests = _swap(state.nests, seat, nest, Nest(target, nest.colours, nest.shown))
        # The other seat moves in this turn only to retreat from a capture.
        return self._end_turn(state, nests, quiet=seat == state.mover)

    def ranks(self, state: State) -> tuple[int, ...] | None:
        return state.ranks

    def most_decisions(self) -> int:
        # A seat's sixth capture completes two colours at the latest, so there are at most 11.
        turns = 11 * int(self.options["quiet_limit"])
        return 2 + 2 * turns

    def _owners(self, nests: Nests) -> dict[str, int]:
        """The seat on each occupied square, mountains included."""
        owners = {self.mountains[0]: 0, self.mountains[1]: 1}
        for nest in nests[0]:
            owners[nest.square] = 0
        for nest in nests[1]:
            owners[nest.square] = 1
        return owners

    def _actions_from(self, owners: dict[str, int], origin: str) -> list[str]:
        actions = []
        can_jump = False
        for neighbour, beyond, step, attack in DIAGONALS[origin]:
            if neighbour not in owners:
                actions.append(step)
            elif owners[neighbour] == owners[origin]:
                can_jump = can_jump or (beyond is not None and beyond not in owners)
            elif neighbour not in self.mountains:
                actions.append(attack)
        return actions + _jumps(owners, origin) if can_jump else actions

    def _retreats(self, owners: dict[str, int], origin: str) -> list[str]:
        return [
            action
            for action in self._actions_from(owners, origin)
            if "-" in action and is_nearer_home(owners[origin], origin, action[3:])
        ]

    def _attack(self, state: State, origin: str, target: str) -> State:
        seat, attacker = _find(state.nests, origin)
        _, defender = _find(state.nests, target)
        if BEATS[attacker.colours[0]] == defender.colours[0]:
            return self._capture(state, attacker, defender)
        nests = _swap(state.nests, seat, attacker, Nest(origin, attacker.colours, True))
        nests = _swap(nests, 1 - seat, defender, Nest(target, defender.colours, True))
        lost = BEATS[defender.colours[0]] == attacker.colours[0]
        if lost and self._retreats(self._owners(nests), origin):
            return state._replace(nests=nests, retreating=origin)
        return self._end_turn(state, nests, quiet=True)

    def _capture(self, state: State, attacker: Nest, defender: Nest) -> State:
        seat = state.mover
        left = defender.colours[1:]
        survivor = Nest(defender.square, left, not self.scrambled) if left else None
        victor = Nest(attacker.square if left else defender.square, attacker.colours, True)
        nests = _swap(_swap(state.nests, seat, attacker, victor), 1 - seat, defender, survivor)
        captured = list(state.captured)
        captured[seat] += (Pyramid(defender.colours[0], SMALL if left else MEDIUM),)
        state = State(nests, seat, tuple(captured))
        pairs = len(captured[seat]) - len({pyramid.colour for pyramid in captured[seat]})
        if pairs == 2:
            return state._replace(ranks=_WON_BY[seat])
        if left and self._retreats(self._owners(nests), defender.square):
            return state._replace(retreating=defender.square)
        return self._end_turn(state, nests, quiet=False)

    def _end_turn(self, state: State, nests: Nests, *, quiet: bool) -> State:
        turns = state.quiet_turns + 1 if quiet else 0
        ranks = _DRAWN if turns == self.options["quiet_limit"] else None
        return State(nests, 1 - state.mover, state.captured, turns, None, ranks)

    def _forfeit(self, state: State, actions: Sequence[str]) -> State:
        if actions.count(FORFEIT) == 2:
            return state._replace(ranks=_DRAWN)
        loser = self.to_act(state)[actions.index(FORFEIT)]
        return state._replace(retreating=None, ranks=_WON_BY[1 - loser])

    def _check_setup(self, action: str) -> None:
        if self.scrambled and not re.fullmatch("[RYGB]{4}/[RYGB]{4}", action):
            raise _malformed(action, "a setup: give the smalls, then the mediums, as in RYGB/GBRY")
        if not self.scrambled and not re.fullmatch("[RYGB]{4}", action):
            raise _malformed(action, "a setup: give four colours from west to east, as in RYGB")
        if any(order not in _ORDERS for order in action.split("/")):
            raise IllegalAction("each size of pyramid comes once in each of R, Y, G and B")

    def _obstacle(self, owners: dict[str, int], action: str) -> str:
        """Why a seat's own nest can't play `action`."""
        origin, target = action[:2], action[3:]
        if target == origin:
            return f"the nest on {origin} must go to, or attack, another square"
        if target in self.mountains:
            return f"{target} holds a mountain, which can't be entered or attacked"
        if owners.get(target) == owners[origin]:
            return f"{target} holds your own nest"
        if "x" in action:
            if target not in owners:
                return f"{target} holds no nest to attack"
            return f"{target} is not next to {origin}, so it can't be attacked from there"
        if target in owners:
            return f"{target} holds an opposing nest; an attack is written with x"
        return f"no step, and no jumps over your own nests or mountain, lead {origin} to {target}"


class MartianStrategoScrambled(MartianStratego):
    """The variant in which smalls and mediums are arranged separately."""

    id = "martian-stratego-scrambled"
    scrambled = True
    _setups = tuple(f"{smalls}/{mediums}" for smalls in _ORDERS for mediums in _ORDERS)


def _set_up(seat: int, setup: str) -> tuple[Nest, ...]:
    smalls, mediums = setup[:4], setup[-4:]
    return tuple(
        Nest(square, small + medium)
        for square, small, medium in zip(HOMES[seat], smalls, mediums, strict=True)
    )


def _jumps(owners: dict[str, int], origin: str) -> list[str]:
    seat = owners[origin]
    reached = [origin]
    for square in reached:  # grows as it is read
        for neighbour, beyond, _, _ in DIAGONALS[square]:
            if owners.get(neighbour) != seat or beyond is None:
                continue
            if beyond not in owners and beyond not in reached:
                reached.append(beyond)
    return [f"{origin}-{square}" for square in reached[1:]]


def _find(nests: Nests, square: str) -> tuple[int, Nest]:
    for seat in (0, 1):
        for nest in nests[seat]:
            if nest.square == square:
                return seat, nest
    raise IllegalAction(f"{square} holds no nest")


def _swap(nests: Nests, seat: int, old: Nest, new: Nest | None) -> Nests:
    """`nests` with one of `seat`'s replaced or, for None, removed."""
    own = list(nests[seat])
    if new:
        own[own.index(old)] = new
    else:
        own.remove(old)
    return (nests[0], tuple(own)) if seat else (tuple(own), nests[1])


_NOTATION = re.compile("([a-h][1-8])[-x]([a-h][1-8])")


def _parse_squares(action: str) -> tuple[str, str]:
    found = _NOTATION.fullmatch(action)
    if not found:
        raise _malformed(action, "a move, such as c1-d2, or an attack, such as d4xe5")
    for square in found.groups():
        if square not in PLACES:
            raise IllegalAction(f"{square} is a light square, and play is on the dark ones")
    return found[1], found[2]


def _malformed(action: str, wanted: str) -> MalformedAction:
    return MalformedAction(f"{action[:40]!a} is not {wanted}")
