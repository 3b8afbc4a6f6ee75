"""Ambush, drawn: four coasters, the stacks on them, and each seat's trees."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import cos, radians, sin

from referee.drawing import Decision, Drawing, Grid, Picture, Question, svg
from referee.drawing.svg import SIZE_NAMES, Point, Svg
from referee.games.ambush.board import COASTERS, NUMBERS, PIPS, SQUARES, WIDTH, Stack, rotated
from referee.games.ambush.rules import TURNS, State, Trees

_GRID = Grid(WIDTH, WIDTH, tray=76)
_CENTRES = _GRID.centres
_MIDDLE_SQUARES = {name: sorted(squares)[4] for name, squares in COASTERS.items()}
_MIDDLES = {name: _CENTRES[SQUARES[square]] for name, square in _MIDDLE_SQUARES.items()}
_COASTER_NAMES = {"sw": "south-west", "se": "south-east", "nw": "north-west", "ne": "north-east"}


class AmbushDrawing(Drawing[State]):
    legend = (
        "Dots are pips. A stack shows its top pyramid over the bases of those beneath, and the "
        "number is its strength. A cross marks a capture, and a dashed coaster can't be turned. "
        "The trees beside the board are what each seat has left."
    )
    example = ("S@b2", "S@c3", "M@b2", "M@d3", "S@e5", "L@d4", "L@b4", "S@d4", "M@e2", "S@c5")

    def draw(self, state: State, last: Decision | None) -> Picture:
        parts = [_board()]
        for name, middle in _MIDDLE_SQUARES.items():
            if not state.board[middle]:
                parts.append(svg.text(_MIDDLES[name], name, "label", 34))
        if state.locked:
            parts.append(svg.rect(_MIDDLES[state.locked], 296, 296, "ring dashed", 14))
        if last:
            parts += _marks(last.actions[0])
        parts += [_stack(name, s) for name, s in zip(SQUARES, state.board, strict=True) if s]
        for square in _captures(last) if last else ():
            x, y = _CENTRES[square]
            covered = state.board[NUMBERS[square]]
            parts.append(svg.cross((x - 30, y - 30), 11) if covered else svg.cross((x, y)))
        for line in state.threats:
            parts.append(svg.circle(_CENTRES[SQUARES[line.middle]], 46, "ring dashed"))
        parts += map(_trees, (0, 1), state.trees)
        return Picture(_GRID.width, _GRID.height, parts, f"{state.turn} of {TURNS} turns played")

    def describe(self, decision: Decision, seat: int, action: str) -> str:
        if action[0] == "x":
            words = f"chose the capture on {action[1:]}"
        elif "@" in action:
            words = f"placed a {_size(action)} on {action[2:]}"
        else:
            coaster = _COASTER_NAMES[action[2:4]]
            words = f"gave up a {_size(action)} to turn the {coaster} coaster by {action[4:]}°"
        captures = _captures(decision)
        return f"{words}; captured: {', '.join(captures)}" if captures else words

    def ending(self, last: Decision) -> str:
        first, second = last.after.scores
        outcome = "the scores level" if first == second else "the higher score winning"
        return f"All {TURNS} turns were played, with {outcome}."

    def question(self, state: State, seat: int) -> Question:
        if state.threats:
            return Question(
                "Your rotation has trapped stacks of both seats. Choose the one that loses its "
                "top pyramid first."
            )
        return Question("Place a pyramid on a square, or give one up to turn a coaster.")

    def spots(self) -> Mapping[str, Point]:
        return _CENTRES

    def clicks(self, state: State, action: str) -> Sequence[str]:
        if action[0] == "x":
            return (action[1:],)
        if "@" in action:
            return action[2:], f"Place a {_size(action)}"
        coaster = _COASTER_NAMES[action[2:4]]
        return f"Turn {coaster}", f"{action[4:]}° clockwise", f"Give up a {_size(action)}"


def _size(action: str) -> str:
    return SIZE_NAMES[PIPS[action[0]]]


@cache
def _board() -> Svg:
    parts = [_GRID.chequered(), _GRID.labels()]
    for middle in _MIDDLES.values():
        parts.append(svg.element("path", style="paper", d=_rim(middle), fill_rule="evenodd"))
        parts.append(svg.rect(middle, 292, 292, "frame", 14))
    return svg.group(parts)


def _rim(middle: Point) -> str:
    """What to cut away from nine squares, to leave a coaster with round corners."""
    x, y = middle
    return (
        f"M{x - 151},{y - 151}h302v302h-302z M{x - 132},{y - 146}h264q14,0 14,14v264q0,14 -14,14"
        "h-264q-14,0 -14,-14v-264q0,-14 14,-14z"
    )


def _marks(action: str) -> Iterator[Svg]:
    if ":" not in action:
        yield svg.rect(_CENTRES[action[-2:]], 92, 92, "mark", 10)
        return
    x, y = middle = _MIDDLES[action[2:4]]
    turn = map(radians, range(0, int(action[4:]) + 1, 15))
    yield svg.rect(middle, 292, 292, "mark", 14)
    yield svg.arrow([(x + 66 * sin(angle), y - 66 * cos(angle)) for angle in turn], short=-8)


def _stack(square: str, stack: Stack) -> Svg:
    shapes = [svg.stack(tuple((stack.seat, size) for size in stack.sizes))]
    if len(stack.sizes) > 1:
        shapes.append(svg.badge((31, -31), str(stack.strength)))
    sizes = ", ".join(SIZE_NAMES[size] for size in stack.sizes)
    title = f"{square}, from the bottom: {sizes}. Strength {stack.strength}."
    return svg.placed(_CENTRES[square], *shapes, title=title)


@cache
def _trees(seat: int, trees: Trees) -> Svg:
    tops = [top for top, count in enumerate(trees, 1) for _ in range(count)]
    left = _GRID.width / 2 - 36 * (len(tops) - 1)
    return svg.group(
        svg.placed(
            (left + 72 * place, _GRID.trays[seat]),
            svg.stack(tuple((seat, size) for size in range(3, top - 1, -1))),
            scale=0.75,
        )
        for place, top in enumerate(tops)
    )


def _captures(decision: Decision) -> list[str]:
    """The squares that lost a pyramid."""
    board, action = decision.before.board, decision.actions[0]
    if ":" in action:
        board = rotated(board, action[2:4], int(action[4:]))
    return [
        square
        for square, before, after in zip(SQUARES, board, decision.after.board, strict=True)
        if before and (after is None or len(after.sizes) < len(before.sizes))
    ]
