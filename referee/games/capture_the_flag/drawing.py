"""Capture the Flag, drawn: hexes, the holes among them, homes and pyramids."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from math import cos, radians, sin, sqrt

from referee.drawing import Decision, Drawing, Picture, Question, svg
from referee.drawing.svg import SEAT_COLOURS, SIZE_NAMES, Point, Svg
from referee.games.capture_the_flag.board import spaces_in
from referee.games.capture_the_flag.rules import MEDIUM, CaptureTheFlag, State

_ACROSS = 100
_DOWN = _ACROSS * sqrt(3) / 2


class CaptureTheFlagDrawing(Drawing[State]):
    game: CaptureTheFlag
    legend = (
        "Land on an opposing home, a hex with a flag, to win. Dots are pips. "
        "Dark hexes are holes, where a space was removed after a capture."
    )

    def draw(self, state: State, last: Decision | None) -> Picture:
        names, centres = self.game.board.names, self._centres
        action = last.actions[0] if last else ""
        touched = _spaces(action)
        parts = [self._board]
        parts += [_hex(centres[names[space]], "hole") for space in spaces_in(state.removed)]
        for name in touched:
            parts.append(_hex(centres[name], "cross hole" if action[0] == "x" else "mark"))
        parts += self._homes(state)
        origins = {touched[1]: centres[touched[0]]} if len(touched) == 2 else {}
        for seat, army in enumerate(state.armies):
            for space, size in army:
                name = names[space]
                parts.append(_pyramid(name, centres[name], seat, size, origins.get(name)))
        if origins:
            parts.append(svg.arrow([centres[name] for name in touched]))
        if last and origins and self._size_on(last.before, touched[1]):
            x, y = centres[touched[1]]
            parts.append(svg.cross((x + 28, y - 24), 11))
        note = f"{state.quiet} of {self.game.quiet_limit} turns without a capture"
        out = "".join(f"; {SEAT_COLOURS[seat]} is out" for seat in state.out)
        return Picture(*self._size, parts, note + out)

    def describe(self, decision: Decision, seat: int, action: str) -> str:
        spaces = _spaces(action)
        if action[0] == "x":
            return f"removed the space {spaces[0]}"
        size = self._size_on(decision.before, spaces[0])
        if len(spaces) == 1:
            return f"replaced the {size} on {spaces[0]} by a medium"
        words = f"moved a {size} from {spaces[0]} to {spaces[1]}"
        if decision.after.winner == seat and self.game.board.numbers[spaces[1]] in self.game.homes:
            return f"{words}, and took the flag"
        taken = self._size_on(decision.before, spaces[1])
        return f"{words}, capturing a {taken}" if taken else words

    def ending(self, last: Decision) -> str:
        state: State = last.after
        if state.winner is None:
            return f"{self.game.quiet_limit} turns in a row passed without a capture."
        winner = SEAT_COLOURS[state.winner].title()
        if len(state.out) == self.game.seats - 1:
            return f"{winner} is the last seat in: {SEAT_COLOURS[state.out[-1]]} had no move left."
        return f"{winner} took the flag on {_spaces(last.actions[0])[1]}."

    def question(self, state: State, seat: int) -> Question:
        if state.removing:
            return Question("You captured, so remove an empty space. It leaves the board for good.")
        if any(size == MEDIUM for _, size in state.armies[seat]):
            return Question("Move a pyramid: first the pyramid, then where it goes.")
        return Question("Move a pyramid or, as you have no medium, replace one by a medium.")

    def spots(self) -> Mapping[str, Point]:
        return self._centres

    def clicks(self, state: State, action: str) -> Sequence[str]:
        spaces = _spaces(action)
        return ("Replace a pyramid by a medium", *spaces) if "=" in action else spaces

    @cached_property
    def _size(self) -> Point:
        rows = len(self.game.board.rows)
        return rows * _ACROSS + 24, round((rows - 1) * _DOWN + 136)

    @cached_property
    def _centres(self) -> dict[str, Point]:
        board, (width, height) = self.game.board, self._size
        centres = {}
        for space, name in board.names.items():
            q, r = board.coordinates(space)
            centres[name] = width / 2 + (q + r / 2) * _ACROSS, height / 2 + r * _DOWN
        return centres

    @cached_property
    def _board(self) -> Svg:
        hexes = [_hex(centre, "tile") for centre in self._centres.values()]
        # Low enough for a small to cover.
        names = [svg.text((x, y + 9), n, "label", 21) for n, (x, y) in self._centres.items()]
        return svg.group([*hexes, *names])

    def _homes(self, state: State) -> Iterator[Svg]:
        for seat, home in enumerate(self.game.homes):
            if seat not in state.out:
                centre = self._centres[self.game.board.names[home]]
                pole = svg.rect((-36, -22), 4, 56, "strong")
                flag = svg.polygon([(-34, -50), (-2, -39), (-34, -27)], "lit")
                shapes = [_hex(centre, "home"), svg.placed(centre, pole, flag)]
                yield svg.group(shapes, f"seat{seat}")

    def _size_on(self, state: State, name: str) -> str | None:
        sizes = {space: size for army in state.armies for space, size in army}
        return SIZE_NAMES.get(sizes.get(self.game.board.numbers[name], 0))


def _spaces(action: str) -> list[str]:
    return action.removeprefix("x").removesuffix("=M").split("-") if action else []


@lru_cache(maxsize=1024)
def _hex(centre: Point, style: str) -> Svg:
    (x, y), corners = centre, map(radians, range(0, 360, 60))
    return svg.polygon([(x + 55 * sin(angle), y - 55 * cos(angle)) for angle in corners], style)


@lru_cache(maxsize=4096)
def _pyramid(name: str, centre: Point, seat: int, size: int, came_from: Point | None) -> Svg:
    title = f"{name}: {SEAT_COLOURS[seat]} {SIZE_NAMES[size]}"
    # Raised, so that a large's base fits where the hex narrows.
    raised = svg.placed((0, -3 * size + 2), svg.pyramid(seat, size))
    return svg.placed(centre, raised, came_from=came_from, title=title)
