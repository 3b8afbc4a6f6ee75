"""Infiltrate, drawn: the home rows, the stacks, and what is left to deploy."""

from collections.abc import Mapping, Sequence
from functools import cache

from referee.drawing import Decision, Drawing, Field, Grid, Picture, Question, svg
from referee.drawing.svg import SEAT_COLOURS, SIZE_NAMES, Point, Svg
from referee.games.infiltrate.board import SIDE, SQUARES, STEPS
from referee.games.infiltrate.rules import MOST_OF_A_SIZE, MOST_PIPS, PASS, PIPS, SMALL, State

_GRID = Grid(SIDE, SIDE, tray=56)
_CENTRES = _GRID.centres
_SUGGESTED_ARMY = {"S": 2, "M": 2, "L": 3}


class InfiltrateDrawing(Drawing[State]):
    legend = (
        "Each seat starts on the row of its colour, and wins by reaching the other. Dots are "
        "pips. A stack shows its top pyramid, which alone can move, over the bases of the others."
    )
    example = (
        *("SSMMLLL", "SMMMML", "L@a1", "M@a6", "M@b1", "L@b6", "S@c1", "S@c6", "S@d1", "M@d6"),
        *("M@e1", "M@e6", "L@f1", "M@f6", "L@d1", "b1-b2", "f1-e2", "b6-c5", "e6-e5", "e2-d3"),
    )

    def draw(self, state: State, last: Decision | None) -> Picture:
        action = last.actions[0] if last else ""
        trail = _trail(last.before, action) if last else []
        marked = [action[2:]] if "@" in action else trail
        came_from = dict(zip(trail[1:], map(_CENTRES.get, trail), strict=False))
        parts = [_board(), *(_GRID.square(square, "mark") for square in marked)]
        if trail:
            parts.append(svg.arrow([_CENTRES[square] for square in trail[:2]]))
        for square, stack in zip(SQUARES, state.board, strict=True):
            if stack:
                pyramids = ", ".join(f"{SEAT_COLOURS[s]} {SIZE_NAMES[pips]}" for s, pips in stack)
                title = f"{square}, from the bottom: {pyramids}"
                at, origin = _CENTRES[square], came_from.get(square)
                parts.append(svg.placed(at, svg.stack(stack), came_from=origin, title=title))
        parts += map(_tray, (0, 1), state.reserves)
        return Picture(_GRID.width, _GRID.height, parts, self._note(state))

    def describe(self, decision: Decision, seat: int, action: str) -> str:
        before: State = decision.before
        if before.phase == "army":
            return f"raised the army {action}"
        if before.phase == "deploy":
            return f"deployed a {SIZE_NAMES[PIPS[action[0]]]} on {action[2:]}"
        if action == PASS:
            return "had no move, and passed"
        step, (origin, target, *beyond) = STEPS[action], _trail(before, action)
        size = SIZE_NAMES[before.board[step.origin][-1].pips]
        words = f"moved a {size} from {origin} to {target}"
        if beyond:
            return f"{words}, pushing a pyramid to {beyond[0]}"
        return f"{words}, covering a pyramid" if before.board[step.target] else words

    def ending(self, last: Decision) -> str:
        state: State = last.after
        if state.ranks is None or state.ranks.count(1) > 1:
            return f"No pyramid reached the far row in {state.turns} turns."
        square = _trail(last.before, last.actions[0])[-1]
        winner = SEAT_COLOURS[state.ranks.index(1)].title()
        return f"{winner} reached the far row, on {square}."

    def question(self, state: State, seat: int) -> Question:
        if state.phase == "army":
            return Question(f"Choose your army, of up to {MOST_PIPS} pips, in secret.", "SSMMLLL")
        if state.phase == "deploy":
            return Question("Deploy a pyramid on your home row: first the square, then its size.")
        if self.game.legal_actions(state, seat) == [PASS]:
            return Question("None of your pyramids can move, so you must pass.")
        which = "first move of two" if state.moved is None else "second move, with another pyramid"
        return Question(f"Make this turn's {which}: first the pyramid, then where it goes.")

    def spots(self) -> Mapping[str, Point]:
        return _CENTRES

    def clicks(self, state: State, action: str) -> Sequence[str]:
        if "@" in action:
            return action[2:], f"Deploy a {SIZE_NAMES[PIPS[action[0]]]}"
        return action.split("-")

    def form(self, state: State, seat: int) -> Sequence[Field]:
        if state.phase != "army":
            return ()
        return [
            Field(
                f"Your army, of up to {MOST_PIPS} pips",
                f"{SIZE_NAMES[pips].title()}s, at {pips} each",
                {letter * count: str(count) for count in range(MOST_OF_A_SIZE + 1)},
                letter * _SUGGESTED_ARMY[letter],
            )
            for letter, pips in PIPS.items()
        ]

    def preview(self, state: State, seat: int, action: str) -> Picture:
        return self.draw(state._replace(reserves=("", action) if seat else (action, "")), None)

    def _note(self, state: State) -> str:
        if state.phase != "move":
            return "Raising the armies" if state.phase == "army" else "Deploying"
        played = f"{state.turns} of {self.game.options['turn_limit']} turns played"
        return played if state.moved is None else f"{played}; a second move is to come"


@cache
def _board() -> Svg:
    homes = [_GRID.row(1, "seat0 tint"), _GRID.row(SIDE, "seat1 tint")]
    return svg.group([_GRID.chequered(), *homes, _GRID.labels()])


def _trail(before: State, action: str) -> list[str]:
    """A move's origin and target, and then where it pushed a pyramid to."""
    if (step := STEPS.get(action)) is None:
        return []
    trail = [SQUARES[step.origin], SQUARES[step.target]]
    if step.onward and before.board[step.origin][-1].pips == SMALL:
        trail.append(SQUARES[step.onward.target])
    return trail


def _tray(seat: int, reserve: str) -> Svg:
    middle, y = _GRID.width / 2, _GRID.trays[seat]
    if not reserve:
        return svg.text((middle, y), f"{SEAT_COLOURS[1 - seat]} wins by reaching this row")
    left = middle - 27 * (len(reserve) - 1)
    return svg.group(
        svg.placed((left + 54 * place, y), svg.pyramid(seat, PIPS[letter]), scale=0.65)
        for place, letter in enumerate(reserve)
    )
