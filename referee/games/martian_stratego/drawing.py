"""Martian Stratego, drawn: mountains, and nests with as much of their colours as may be seen."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from referee.drawing import Decision, Drawing, Field, Grid, Picture, Question, svg
from referee.drawing.svg import SEAT_COLOURS, SIZE_NAMES, Point, Svg
from referee.game import HIDDEN
from referee.games.martian_stratego.board import HOMES
from referee.games.martian_stratego.rules import (
    BEATS,
    COLOURS,
    MEDIUM,
    MartianStratego,
    Nest,
    Pyramid,
    State,
)

_GRID = Grid(8, 8, tray=56)
_CENTRES = _GRID.centres
_NAMES = {"R": "red", "Y": "yellow", "G": "green", "B": "blue", HIDDEN: "unknown"}


class MartianStrategoDrawing(Drawing[State]):
    game: MartianStratego
    legend = (
        "The discs on a nest are the pyramids under it, and the big disc is the one that fights: "
        "Red beats Yellow beats Green beats Blue beats Red. An eye marks a nest whose fighting "
        "colour an attack has shown. The grey peaks are mountains."
    )
    example = ("RYGB", "GBYR", "c1-d2", "f8-e7", "d2-e3", "e7-f6", "e3-d4", "f6-e5", "d4xe5")

    def draw(self, state: State, last: Decision | None) -> Picture:
        action = last.actions[0] if last and last.before.nests else ""
        touched = [action[:2], action[3:]] if action else []
        parts = [self._board, *(_GRID.square(square, "mark") for square in touched)]
        origins = {touched[1]: _CENTRES[touched[0]]} if "-" in action else {}
        if touched:
            parts.append(svg.arrow([_CENTRES[square] for square in touched], short=46))
        for seat, nests in enumerate(state.nests or _unfilled_nests()):
            parts += [self._nest(seat, nest, origins.get(nest.square)) for nest in nests]
        if state.retreating:
            parts.append(svg.circle(_CENTRES[state.retreating], 58, "ring dashed"))
        parts += map(_captured, (0, 1), state.captured)
        return Picture(_GRID.width, _GRID.height, parts, self._note(state))

    def describe(self, decision: Decision, seat: int, action: str) -> str:
        before: State = decision.before
        if not before.nests:
            return f"set up {action}"
        origin, target = action[:2], action[3:]
        if "-" in action:
            return f"{'retreated' if before.retreating else 'moved'} from {origin} to {target}"
        fighting = {nest.square: nest.colours[0] for nests in before.nests for nest in nests}
        ours, theirs = fighting[origin], fighting[target]
        outcome = "lost to" if BEATS[theirs] == ours else "drew with"
        if BEATS[ours] == theirs:
            outcome = "captured"
        return f"attacked {target} from {origin}: {_NAMES[ours]} {outcome} {_NAMES[theirs]}"

    def ending(self, last: Decision) -> str:
        state: State = last.after
        if state.ranks is None or state.ranks.count(1) > 1:
            return f"{state.quiet_turns} turns in a row passed without a capture."
        winner = SEAT_COLOURS[state.ranks.index(1)].title()
        return f"{winner} captured both the small and the medium of two colours."

    def question(self, state: State, seat: int) -> Question:
        if not state.nests:
            return Question("Choose, in secret, which colours go under each of your nests.")
        if state.retreating:
            return Question(
                f"Your nest on {state.retreating} lost the fight, and must retreat to a row "
                "nearer your home."
            )
        return Question("Move a nest, or attack with one: first the nest, then the square.")

    def spots(self) -> Mapping[str, Point]:
        return _CENTRES

    def clicks(self, state: State, action: str) -> Sequence[str]:
        return action[:2], action[3:]

    def form(self, state: State, seat: int) -> Sequence[Field]:
        if state.nests:
            return ()
        if self.game.scrambled:
            return [*_order("The smalls", seat), *_order("The mediums", seat, opening="/")]
        return list(_order("Your nests", seat))

    def preview(self, state: State, seat: int, action: str) -> Picture:
        nests = list(_unfilled_nests())
        nests[seat] = self.game.advance(state, action, action).nests[seat]
        return self.draw(State(tuple(nests)), None)._replace(note=self._note(state))

    @cached_property
    def _board(self) -> Svg:
        parts = [_GRID.chequered(), _GRID.labels()]
        for seat, square in enumerate(self.game.mountains):
            rock = svg.polygon([(-46, 38), (-8, -40), (14, 2), (25, -14), (46, 38)], "rock")
            cap = svg.polygon([(-8, -40), (9, -8), (-3, -15), (-11, -4), (-23, -10)], "lit")
            title = f"{square}: {SEAT_COLOURS[seat]}'s mountain"
            mountain = svg.group([rock, cap], f"seat{seat}")
            parts.append(svg.placed(_CENTRES[square], mountain, title=title))
        return svg.group(parts)

    def _nest(self, seat: int, nest: Nest, came_from: Point | None) -> Svg:
        colours = nest.colours if seat in self.sees else self.game.visible_colours(nest)
        fighting, beneath = colours[0], colours[1:]
        shapes = [svg.placed((0, -4), svg.pyramid(seat, 3, marked=False), scale=1.12)]
        shapes += [_colour((28, 31), colour, 16) for colour in beneath]
        shapes.append(_colour((-8 if beneath else 0, 24), fighting, 22))
        if nest.shown:
            shapes.append(svg.element("path", style="ball", d="M17,-30q15,-19 30,0q-15,19 -30,0z"))
            shapes.append(svg.circle((32, -30), 5, "seam"))
        title = f"{nest.square}: {', then '.join(_NAMES[colour] for colour in colours)}"
        return svg.placed(_CENTRES[nest.square], *shapes, came_from=came_from, title=title)

    def _note(self, state: State) -> str:
        if not state.nests:
            return "Setting up"
        if state.retreating:
            return f"The nest on {state.retreating} must retreat"
        return f"{state.quiet_turns} of {self.game.options['quiet_limit']} turns without a capture"


class ScrambledDrawing(MartianStrategoDrawing):
    example = ("RYGB/GRBY", "GBYR/BRGY", *MartianStrategoDrawing.example[2:])


def _unfilled_nests() -> tuple[tuple[Nest, ...], ...]:
    return tuple(tuple(Nest(square, HIDDEN * 2) for square in home) for home in HOMES)


def _colour(centre: Point, colour: str, radius: float) -> Svg:
    return svg.badge(centre, colour, f"badge {_NAMES[colour]}", radius)


def _captured(seat: int, pyramids: tuple[Pyramid, ...]) -> Svg:
    y = _GRID.trays[seat]
    words = f"{SEAT_COLOURS[seat]} has captured{'' if pyramids else ' nothing'}"
    shapes = [svg.text((36, y), words, "label left", 26)]
    for place, (colour, pips) in enumerate(sorted(pyramids)):
        disc = _colour((0, 0), colour, 23 if pips == MEDIUM else 17)
        title = f"{_NAMES[colour]} {SIZE_NAMES[pips]}"
        shapes.append(svg.placed((350 + 52 * place, y), disc, title=title))
    return svg.group(shapes)


def _order(group: str, seat: int, opening: str = "") -> Iterator[Field]:
    for square, initial in zip(HOMES[seat], COLOURS, strict=True):
        choices = {opening + colour: colour for colour in COLOURS}
        heading = f"{group}: each colour once"
        yield Field(heading, f"On {square}", choices, opening + initial, is_distinct=True)
        opening = ""
