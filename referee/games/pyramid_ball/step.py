"""One step: six pyramids try to move at once, and their conflicts are settled."""

from typing import NamedTuple

from referee.games.pyramid_ball.board import OFF_BOARD, TARGET, TEAMS

__all__: list[str] = []

_DIRECTION = {
    (square, target): command
    for square, targets in TARGET.items()
    for command, target in targets.items()
}


class Push(NamedTuple):
    """A defender moves into a staying attacker."""

    pusher: int
    line: list[int]
    """The attackers that it would shift, nearest first."""
    path: list[str]
    """The line's squares, then its landing."""


def settle(
    squares: tuple[str, ...], targets: list[str], attacker: int
) -> tuple[tuple[str, ...], list[int], list[Push]]:
    """The squares after a step, the pyramids that were stopped, and the pushes that were made.

    A pyramid that stands still has its own square in `targets`.
    """
    ends = list(squares)
    stopped = []
    leaving = {}
    for pyramid, target in enumerate(targets):
        if target == OFF_BOARD:
            stopped.append(pyramid)
        elif target != squares[pyramid]:
            leaving[pyramid] = ends[pyramid] = target
    # In most steps everybody heads for an empty square of their own.
    if len({*squares, *ends}) == len(squares) + len(leaving):
        return tuple(ends), stopped, []

    pushes: list[Push] = []
    stopping = _clashing(squares, leaving, attacker)
    while True:
        for pyramid in stopping:
            del leaving[pyramid]
            ends[pyramid] = squares[pyramid]
        stopped += stopping
        staying = {square: who for who, square in enumerate(squares) if who not in leaving}
        stopping, pushes = _blocked(squares, leaving, staying, attacker)
        if pushes and not stopping:
            stopping = _failing(pushes, leaving, staying, attacker) or _cut_off(pushes, leaving)
        if not stopping:
            break

    for push in pushes:
        for pyramid, square in zip(push.line, push.path[1:], strict=True):
            ends[pyramid] = square
    return tuple(ends), stopped, pushes


def _clashing(squares: tuple[str, ...], leaving: dict[int, str], attacker: int) -> list[int]:
    """Those who share a target or would swap squares. A defender gives way only to a defender."""
    clashing = []
    for pyramid, target in leaving.items():
        square = squares[pyramid]
        for other, others_target in leaving.items():
            shares = others_target == target and other != pyramid
            swaps = others_target == square and squares[other] == target
            if (shares or swaps) and (pyramid // 3 == attacker or other // 3 != attacker):
                clashing.append(pyramid)
                break
    return clashing


def _blocked(
    squares: tuple[str, ...], leaving: dict[int, str], staying: dict[str, int], attacker: int
) -> tuple[list[int], list[Push]]:
    """The first test: of those whose target holds a staying pyramid, who stops and who pushes."""
    attackers = TEAMS[attacker]
    blocked, pushes = [], []
    for pyramid, target in leaving.items():
        if target not in staying:
            continue
        if pyramid in attackers or staying[target] not in attackers:
            blocked.append(pyramid)
            continue
        direction = _DIRECTION[squares[pyramid], target]
        line, path = [], [target]
        while staying.get(path[-1]) in attackers:
            line.append(staying[path[-1]])
            path.append(TARGET[path[-1]][direction])
        pushes.append(Push(pyramid, line, path))
    return blocked, pushes


def _failing(
    pushes: list[Push], leaving: dict[int, str], staying: dict[str, int], attacker: int
) -> list[int]:
    """The second test: pushers whose line has nowhere to land, or crosses another push."""
    defenders_targets = [leaving.get(defender) for defender in TEAMS[1 - attacker]]
    failing = []
    for push in pushes:
        landing = push.path[-1]
        # Whoever stays on a landing is a defender: an attacker would be part of the line.
        no_room = landing == OFF_BOARD or landing in staying or landing in defenders_targets
        others = [square for other in pushes if other is not push for square in other.path]
        if no_room or not set(push.path).isdisjoint(others):
            failing.append(push.pusher)
    return failing


def _cut_off(pushes: list[Push], leaving: dict[int, str]) -> list[int]:
    """The third test: those who head for a landing. After the second, they are all attackers."""
    landings = [push.path[-1] for push in pushes]
    return [pyramid for pyramid, target in leaving.items() if target in landings]
