"""The rules of Capture the Flag, for two seats and for three."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from random import Random
from typing import ClassVar, NamedTuple, TypeVar

from referee.game import FORFEIT, Game, IllegalAction, MalformedAction
from referee.games.capture_the_flag.board import Board, hexagon, spaces_in
from referee.options import Option

__all__ = ["CaptureTheFlag", "CaptureTheFlag3P", "Pyramid", "State"]

SMALL, MEDIUM, LARGE = 1, 2, 3
PYRAMIDS = 15

_MOST_TARGETS = {SMALL: 6, MEDIUM: 12, LARGE: 36}
_PLACES = _MOST_TARGETS[LARGE]

_SPACE = "([a-z][1-9][0-9]?)"
_NOTATION = re.compile(f"{_SPACE}-{_SPACE}|x{_SPACE}|{_SPACE}=M")

T = TypeVar("T")


class Pyramid(NamedTuple):
    space: int
    """`game.board.names[space]` is its name."""
    size: int
    """In pips."""


class State(NamedTuple):
    """A position. Sets of spaces are bit sets, which `spaces_in` lists."""

    armies: tuple[tuple[Pyramid, ...], ...]
    """By seat, its pyramids in reading order."""
    held: tuple[int, ...]
    """By seat, the spaces of its pyramids. It follows from `armies`."""
    removed: int
    """The spaces that have left the board."""
    seat: int
    """Who is to act."""
    quiet: int = 0
    """The turns since the last capture."""
    removing: bool = False
    """Whether `seat` has just captured, and must remove a space."""
    out: tuple[int, ...] = ()
    """The seats that have gone out, the earliest first."""
    winner: int | None = None


class CaptureTheFlag(Game[State]):
    """Race to an opponent's home, on a board that shrinks with each capture."""

    id = "capture-the-flag"
    offered_options = (
        Option("quiet_limit", 100, "turns in a row without a capture before a draw"),
    )

    _side: ClassVar[int] = 5
    _homes: ClassVar[tuple[str, ...]] = ("e1", "e9")
    # By seat, the spaces of its smalls, mediums and larges.
    _setup: ClassVar[tuple[tuple[str, str, str], ...]] = (
        ("a1 c2 e3 g2 i1", "b1 d2 e2 f2 h1", "c1 d1 e1 f1 g1"),
        ("a5 c6 e7 g6 i5", "b6 d7 e8 f7 h6", "c7 d8 e9 f8 g7"),
    )

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        self.board = hexagon(self._side)
        self.homes = tuple(self.board.numbers[name] for name in self._homes)
        """By seat, its home space."""
        self.quiet_limit = int(self.options["quiet_limit"])
        self._home_spaces = sum(1 << home for home in self.homes)

    def start(self) -> State:
        armies = tuple(self._army(by_size) for by_size in self._setup)
        return State(armies, held_spaces(armies), removed=0, seat=0)

    def to_act(self, state: State) -> tuple[int, ...]:
        if state.winner is not None or state.quiet >= self.quiet_limit:
            return ()
        return (state.seat,)

    def moves(self, state: State, seat: int) -> dict[int, int]:
        """For the space of each pyramid of `seat`, the set of spaces where it may end a move."""
        board, removed = self.board, state.removed
        empty = self._empty(state)
        allowed = ~(removed | state.held[seat])
        return {
            space: _reach(board, space, size, empty, removed) & allowed
            for space, size in state.armies[seat]
        }

    def legal_actions(self, state: State, seat: int) -> Sequence[str]:
        board = self.board
        if state.removing:
            removable = self._empty(state) & ~self._home_spaces
            return [f"x{board.names[space]}" for space in spaces_in(removable)]
        actions: list[str] = []
        for space, targets in self.moves(state, seat).items():
            actions += _spell_moves(board, space, targets)
        if _may_replace(state.armies[seat]):
            actions += [f"{board.names[space]}=M" for space, _ in state.armies[seat]]
        return actions

    def random_action(self, state: State, seat: int, random: Random) -> str:
        army = state.armies[seat]
        if state.removing or _may_replace(army):
            return super().random_action(state, seat, random)
        board, removed = self.board, state.removed
        empty = self._empty(state)
        allowed = ~(removed | state.held[seat])
        # Draw a pyramid and a place in its list of targets, until the list is that long. Every
        # move is equally likely, and most pyramids' lists are never made.
        while True:
            index, place = divmod(int(random.random() * len(army) * _PLACES), _PLACES)
            space, size = army[index]
            if place < _MOST_TARGETS[size]:
                targets = _reach(board, space, size, empty, removed) & allowed
                if place < targets.bit_count():
                    return _spellings(board, space)[spaces_in(targets)[place]]

    def check(self, state: State, seat: int, action: str) -> None:
        written = _NOTATION.fullmatch(action)
        if written is None:
            raise MalformedAction(
                f"{action[:40]!a} is not a Capture the Flag action: write e2-e4 to move, "
                "xc4 to remove a space, or e1=M to replace a pyramid by a medium"
            )
        spaces = [self._space(name) for name in written.groups() if name]
        if written[3]:
            self._check_removal(state, *spaces)
        elif state.removing:
            raise IllegalAction("you have captured, so you must remove an empty space, as in xc4")
        elif not state.held[seat] >> spaces[0] & 1:
            raise IllegalAction(f"you have no pyramid on {self.board.names[spaces[0]]}")
        elif written[1]:
            self._check_move(state, seat, *spaces)
        elif not _may_replace(state.armies[seat]):
            raise IllegalAction("a pyramid may be replaced only when you have no medium left")

    def advance(self, state: State, *actions: str) -> State:
        (action,) = actions
        numbers = self.board.numbers
        source, dash, target = action.partition("-")
        if dash:
            return self._move(state, numbers[source], numbers[target])
        if action == FORFEIT:
            return self._pass_on(self._put_out(state))
        if state.removing:
            removed = state.removed | 1 << numbers[action.removeprefix("x")]
            return self._pass_on(state._replace(removed=removed))
        return self._replace(state, numbers[action.removesuffix("=M")])

    def ranks(self, state: State) -> tuple[int, ...] | None:
        if self.to_act(state):
            return None
        ranks = [1 if state.winner in (None, seat) else 2 for seat in range(self.seats)]
        for earlier, seat in enumerate(state.out):
            ranks[seat] = self.seats - earlier
        return tuple(ranks)

    def most_decisions(self) -> int:
        # Each pyramid is captured at most once, after a run of quiet turns and before a removal.
        return self.seats * (PYRAMIDS * (self.quiet_limit + 1) + 1)

    def _army(self, by_size: tuple[str, ...]) -> tuple[Pyramid, ...]:
        army = [
            Pyramid(self.board.numbers[name], size)
            for size, names in enumerate(by_size, SMALL)
            for name in names.split()
        ]
        return tuple(sorted(army))

    def _empty(self, state: State) -> int:
        return self.board.everywhere ^ (state.removed | sum(state.held))

    def _space(self, name: str) -> int:
        if name not in self.board.numbers:
            raise MalformedAction(f"this board has no space {name}")
        return self.board.numbers[name]

    def _check_removal(self, state: State, space: int) -> None:
        name = self.board.names[space]
        if not state.removing:
            raise IllegalAction("a space is removed only after a capture")
        if state.removed >> space & 1:
            raise IllegalAction(f"{name} has already been removed")
        if space in self.homes:
            raise IllegalAction(f"{name} is a home, and a home can't be removed")
        if not self._empty(state) >> space & 1:
            raise IllegalAction(f"{name} holds a pyramid, and only an empty space can be removed")

    def _check_move(self, state: State, seat: int, source: int, target: int) -> None:
        if self.moves(state, seat)[source] >> target & 1:
            return
        board = self.board
        start, end = board.names[source], board.names[target]
        size = dict(state.armies[seat])[source]
        if source == target:
            why = "a move must end on another space"
        elif state.removed >> target & 1:
            why = f"{end} has been removed"
        elif state.held[seat] >> target & 1:
            why = f"{end} holds one of your own pyramids"
        elif size == SMALL:
            why = f"a small moves one space, and {end} is not next to {start}"
        elif size == MEDIUM and not board.in_line(source, target):
            why = f"a medium moves in a straight line, and none joins {start} to {end}"
        elif size == MEDIUM:
            why = "a medium moves more than two spaces only if all between have been removed"
        else:
            why = f"a large takes up to three steps through empty spaces, and can't reach {end}"
        raise IllegalAction(why)

    def _move(self, state: State, source: int, target: int) -> State:
        seat = state.seat
        armies, held = list(state.armies), list(state.held)
        army = list(armies[seat])
        mover = army.pop(_place_in_army(held[seat], source))
        held[seat] ^= 1 << source | 1 << target
        army.insert(_place_in_army(held[seat], target), Pyramid(target, mover.size))
        armies[seat] = tuple(army)
        quiet = state.quiet + 1
        for other, spaces in enumerate(state.held):
            if spaces >> target & 1:
                armies[other] = tuple(p for p in armies[other] if p.space != target)
                held[other] ^= 1 << target
                quiet = 0
        state = State(tuple(armies), tuple(held), state.removed, seat, quiet, False, state.out)
        # The home of a seat that is out has been removed, so nothing ends there.
        if target in self.homes and target != self.homes[seat]:
            return state._replace(winner=seat)
        return self._pass_on(state) if quiet else state._replace(removing=True)

    def _replace(self, state: State, space: int) -> State:
        army = tuple(
            Pyramid(space, MEDIUM) if pyramid.space == space else pyramid
            for pyramid in state.armies[state.seat]
        )
        armies = _with(state.armies, state.seat, army)
        return self._pass_on(state._replace(armies=armies, quiet=state.quiet + 1))

    def _put_out(self, state: State) -> State:
        seat = state.seat
        return state._replace(
            armies=_with(state.armies, seat, ()),
            held=_with(state.held, seat, 0),
            removed=state.removed | state.held[seat] | 1 << self.homes[seat],
            out=(*state.out, seat),
        )

    def _pass_on(self, state: State) -> State:
        """End the turn, and put out each next seat that can't act."""
        armies, held, removed, seat, quiet, _, out, _ = state
        seat = (seat + 1) % self.seats
        while seat in out:
            seat = (seat + 1) % self.seats
        winner = seat if len(out) == self.seats - 1 else None
        state = State(armies, held, removed, seat, quiet, False, out, winner)
        if not self.to_act(state) or self._can_act(state):
            return state
        return self._pass_on(self._put_out(state))

    def _can_act(self, state: State) -> bool:
        own = state.held[state.seat]
        # Every size may step to a neighbour, which nearly always settles it.
        if self.board.spread(own) & ~(own | state.removed):
            return True
        return bool(self.legal_actions(state, state.seat))


class CaptureTheFlag3P(CaptureTheFlag):
    """Capture the Flag for three seats, on a larger board."""

    id = "capture-the-flag-3p"
    seats = 3

    _side = 6
    _homes = ("f1", "a6", "k6")
    _setup = (
        ("b1 d2 f3 h2 j1", "c1 e2 f2 g2 i1", "d1 e1 f1 g1 h1"),
        ("a2 b4 c6 d8 e10", "a3 b5 b6 c7 d9", "a4 a5 a6 b7 c8"),
        ("g10 h8 i6 j4 k2", "h9 i7 j5 j6 k3", "i8 j7 k4 k5 k6"),
    )


def held_spaces(armies: tuple[tuple[Pyramid, ...], ...]) -> tuple[int, ...]:
    """`State.held` for these armies."""
    return tuple(sum(1 << pyramid.space for pyramid in army) for army in armies)


def _reach(board: Board, space: int, size: int, empty: int, removed: int) -> int:
    if size == SMALL:
        return board.neighbours[space]
    return board.jumps(space, removed) if size == MEDIUM else board.walks(space, empty)


def _may_replace(army: tuple[Pyramid, ...]) -> bool:
    for pyramid in army:  # noqa: SIM110  # a generator costs more than the search
        if pyramid.size == MEDIUM:
            return False
    return True


def _place_in_army(held: int, space: int) -> int:
    """How many of an army's spaces come before this one."""
    return (held & (1 << space) - 1).bit_count()


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


@lru_cache(maxsize=1 << 13)
def _spell_moves(board: Board, source: int, targets: int) -> tuple[str, ...]:
    spellings = _spellings(board, source)
    return tuple([spellings[target] for target in spaces_in(targets)])


@cache
def _spellings(board: Board, source: int) -> dict[int, str]:
    return {target: f"{board.names[source]}-{name}" for target, name in board.names.items()}
