"""Pyramid Ball, drawn: the field after each pass and step, and both programs beside it."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import cos, radians, sin

from referee.drawing import Decision, Drawing, Field, Grid, Picture, Question, Scene, svg
from referee.drawing.svg import SEAT_COLOURS, SIZE_NAMES, Point, Svg
from referee.games.pyramid_ball.board import (
    COLUMNS,
    OFF_BOARD,
    PYRAMIDS,
    ROWS,
    SIZES,
    TARGET,
    TEAMS,
)
from referee.games.pyramid_ball.editor import ARROWS, program_form
from referee.games.pyramid_ball.program import FOUL, Program, read_program
from referee.games.pyramid_ball.rules import MOST_FOULS, PyramidBall
from referee.games.pyramid_ball.state import State
from referee.games.pyramid_ball.turn import Event, Frame

_GRID = Grid(len(COLUMNS), len(ROWS), tray=36)
_CENTRES = _GRID.centres
_WIDTH = _GRID.width + 190
_HEADINGS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
_QUESTIONS = {
    "toss": Question("Show a size for the toss, in secret: M beats S, L beats M, and S beats L."),
    "side": Question("You won the toss. Attack, starting with the ball, or defend."),
    "program": Question("Write this turn's program: three rows of commands.", "een/..n:L/snn"),
    "place": Question("You conceded a goal. Place the ball beside the scorer; the turn goes on."),
    "pick": Question(
        "You conceded a point, so pick a special move, to spend once: dash gives your small a "
        "fourth step, quick lets your medium pass in row 1, and blitz moves your large early."
    ),
}


class PyramidBallDrawing(Drawing[State]):
    game: PyramidBall
    legend = (
        "Each team scores on the row of its colour. The tables are the two programs, with the row "
        "in play marked. A dashed arrow is a pass, a cross is a tackle, and ! is a pyramid that "
        "was stopped or pushed, and is stunned for the rest of the turn."
    )
    example = ("nen/e.w/nn.", "wwe/.s./.se")

    def draw(self, state: State, last: Decision | None) -> Picture:
        parts = _field(state)
        if last and last.before.decision == "place":
            parts.append(_GRID.square(last.actions[0], "mark"))
        frames = self.game.frames(last.before, *last.actions) if last else []
        if last and frames:
            parts += _trails([last.before.squares, *(frame.squares for frame in frames)])
        parts += _players(state, state.squares, state.pause.stunned if state.pause else ())
        parts += _tables(state, _programs(last) if last else (), None)
        return self._picture(state, parts)

    def scenes(self, decision: Decision) -> Sequence[Scene]:
        state: State = decision.before
        scenes = []
        for frame in self.game.frames(state, *decision.actions):
            before, state = state, _during(state, frame)
            parts = [*_field(state), *_trails([before.squares, state.squares])]
            parts += _players(state, before.squares, frame.stunned, before.ball)
            parts += _incidents(frame)
            parts += _tables(state, _programs(decision), frame.stage.row)
            events = "; ".join(map(_in_words, frame.events))
            caption = frame.stage.name.capitalize() + (f": {events}." if events else ".")
            scenes.append(Scene(self._picture(state, parts), caption, frame.scores))
        return scenes

    def describe(self, decision: Decision, seat: int, action: str) -> str:
        if action == FOUL:
            return "was late, which is a foul"
        words = {
            "toss": f"showed {action}",
            "side": f"won the toss and chose to {action}",
            "place": f"put the ball on {action}",
            "pick": f"picked the special move {action}",
        }.get(decision.before.decision, f"played “{action}”")
        has_scored = decision.after.scores[seat] > decision.before.scores[seat]
        return f"{words}, and scored" if has_scored else words

    def ending(self, last: Decision) -> str:
        state: State = last.after
        if state.forfeited:
            return f"A team made {MOST_FOULS} fouls in a row."
        if max(state.scores) < self.game.points_to_win:
            return f"All {state.turns} turns were played."
        events = self.game.frames(last.before, *last.actions)[-1].events
        return f"The deciding point: {_in_words(events[-1])}."

    def question(self, state: State, seat: int) -> Question:
        return _QUESTIONS[state.decision]

    def spots(self) -> Mapping[str, Point]:
        return _CENTRES

    def form(self, state: State, seat: int) -> Sequence[Field]:
        return program_form(self.game, state, seat) if state.decision == "program" else ()

    def preview(self, state: State, seat: int, action: str) -> Picture:
        program, parts = read_program(action), _field(state)
        for size, pyramid in enumerate(TEAMS[seat]):
            commands = [row[size] for row in program.rows]
            route = _route(state.squares[pyramid], commands if size else [*commands, *program.dash])
            if len(route) > 1:
                parts.append(svg.arrow([_CENTRES[s] for s in route], f"arrow seat{seat}", short=0))
        parts += _players(state, state.squares, ())
        if why := _why_no_pass(state, seat, program):
            action = str(program._replace(pass_row=None))
        parts += _tables(state, ("", action) if seat else (action, ""), None)
        return self._picture(state, parts)._replace(note=why)

    def _picture(self, state: State, parts: list[Svg]) -> Picture:
        note = f"{state.turns} of {self.game.turn_limit} turns played"
        return Picture(_WIDTH, _GRID.height, parts, note if state.squares else "The toss")


def _why_no_pass(state: State, seat: int, program: Program) -> str:
    """Why the program's pass is not thrown if nobody is in the way; nothing if it is."""
    row, carrier = program.pass_row, state.carrier
    if row is None:
        return ""
    if carrier is None or carrier not in TEAMS[seat]:
        return "No pass is thrown unless your team wins the ball first."
    size = TEAMS[seat].index(carrier)
    name = SIZE_NAMES[size + 1]
    if size == program.receiver:
        return f"No pass is thrown: the {name} has the ball already."
    if row == 0 and SIZES[size] != "M":
        return "No pass is thrown: only the medium can throw in row 1."
    has_blitzed = program.blitz and row > 0 and SIZES[size] == "L"
    if program.rows[row][size] != "." and not has_blitzed:
        return f"No pass is thrown: the {name} has the ball, and must stand in row {row + 1}."
    return ""


def _during(state: State, frame: Frame) -> State:
    return state._replace(
        squares=frame.squares,
        carrier=frame.carrier,
        loose_ball=frame.loose_ball,
        attacker=frame.attacker,
        closed_to=frame.closed_to,
    )


def _programs(decision: Decision) -> Sequence[str]:
    before: State = decision.before
    if before.pause:
        return before.pause.programs
    return decision.actions if before.decision == "program" else ()


@cache
def _squares() -> Svg:
    return svg.group([_GRID.chequered(), _GRID.labels()])


def _field(state: State) -> list[Svg]:
    parts = [_squares()]
    for seat in (0, 1) if state.squares else ():
        row = int(state.scoring_row(seat))
        words = "is kept out of this row" if state.closed_to == seat else "scores here"
        at = _GRID.width / 2, _GRID.trays[row > 1]
        parts.append(_GRID.row(row, f"seat{seat} tint"))
        parts.append(svg.text(at, f"{SEAT_COLOURS[seat]} {words}", size=26))
    return parts


def _trails(positions: Sequence[Sequence[str]]) -> Iterator[Svg]:
    for pyramid, squares in enumerate(zip(*positions, strict=True)):
        route = [s for step, s in enumerate(squares) if not step or s != squares[step - 1]]
        if len(route) > 1:
            yield svg.arrow([_CENTRES[square] for square in route], f"arrow seat{pyramid // 3}")


def _route(square: str, commands: Sequence[str]) -> list[str]:
    """Where these commands lead if nothing is in the way."""
    route = [square]
    for command in commands:
        if (target := TARGET[route[-1]][command]) == OFF_BOARD:
            break
        if command != ".":
            route.append(target)
    return route


def _players(
    state: State,
    came_from: Sequence[str],
    stunned: Collection[int],
    ball_was: str | None = None,
) -> Iterator[Svg]:
    for pyramid, (square, origin) in enumerate(zip(state.squares, came_from, strict=True)):
        shapes = [svg.pyramid(pyramid // 3, pyramid % 3 + 1)]
        if pyramid in stunned:
            shapes.append(svg.badge((-30, -28), "!"))
        title = f"{square}: {_name(pyramid)}"
        yield svg.placed(_CENTRES[square], *shapes, came_from=_CENTRES[origin], title=title)
    if state.ball:
        is_alone = state.ball not in state.squares
        ball = svg.placed((0, 0) if is_alone else (25, -22), _ball())
        start = _CENTRES[ball_was or state.ball]
        title = "the ball, loose" if state.loose_ball else "the ball"
        yield svg.placed(_CENTRES[state.ball], ball, came_from=start, title=title)


@cache
def _ball() -> Svg:
    corners = [(sin(angle), -cos(angle)) for angle in map(radians, range(0, 360, 72))]
    patch = svg.polygon([(8 * x, 8 * y) for x, y in corners], "seam")
    seams = [svg.element("line", style="stitch", x2=19 * x, y2=19 * y) for x, y in corners]
    return svg.group([svg.circle((0, 0), 19, "ball"), *seams, patch])


def _incidents(frame: Frame) -> Iterator[Svg]:
    for kind, pyramid, other in frame.events:
        x, y = here = _CENTRES[frame.squares[pyramid]]
        there = here if other is None else _CENTRES[frame.squares[other]]
        if kind == "pass":
            yield svg.arrow([here, there], "arrow dashed")
        elif kind == "stop":
            east, south = _HEADINGS[frame.commands[pyramid]]
            wall = (x + 48 * east, y + 48 * south)
            yield svg.rect(wall, 7 if east else 56, 7 if south else 56, "strong", 3)
        elif kind != "push":
            yield svg.circle(here, 54, "ring")
        if kind == "tackle":
            yield svg.cross(((x + there[0]) / 2, (y + there[1]) / 2), 14)


def _tables(state: State, programs: Sequence[str], row: int | None) -> Iterator[Svg]:
    for seat, action in enumerate(programs or ("", "")):
        top = 500 if seat == state.south else 70
        yield svg.placed((_GRID.width + 76, top), _table(seat, action, state.held[seat]))
        if action and row is not None:
            yield svg.rect((_GRID.width + 76, top + 62 + 66 * row), 176, 62, "ring", 8)


@lru_cache(maxsize=256)
def _table(seat: int, action: str, held: tuple[str, ...]) -> Svg:
    """A program under its team's pyramids, around x = 0."""
    shapes = [svg.rect((0, 128), 176, 198, "light", 8)]
    for size in range(3):
        shapes.append(svg.placed((56 * size - 56, 0), svg.pyramid(seat, size + 1), scale=0.6))
    remarks = [f"holds {special}" for special in held]
    if action:
        program = read_program(action)
        for row, commands in enumerate([*program.rows, program.dash]):
            y = 62 + 66 * row
            if row == program.pass_row:
                shapes.append(svg.text((0, y + 18), f"pass to {SIZES[program.receiver]}", size=21))
                y -= 12
            for size, command in enumerate(commands):
                shapes.append(svg.text((56 * size - 56, y), ARROWS[command], "strong", 36))
        remarks += ["blitz"] * program.blitz + ["foul"] * (action == FOUL)
    shapes += [svg.text((0, 308 + 26 * line), words) for line, words in enumerate(remarks)]
    return svg.group(shapes)


def _name(pyramid: int) -> str:
    return f"the {SEAT_COLOURS[pyramid // 3]} {SIZE_NAMES[pyramid % 3 + 1]}"


def _in_words(event: Event) -> str:
    return re.sub("[01][SML]", lambda found: _name(PYRAMIDS.index(found[0])), str(event))
