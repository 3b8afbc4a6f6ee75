"""A position of Martian Stratego as text, with `?` for each colour that a seat can't see."""

from referee.games.martian_stratego.rules import COLOURS, SMALL, MartianStratego, Pyramid, State
from referee.games.position_text import NOTHING

_CAPTURES = COLOURS.lower() + COLOURS


def fields(game: MartianStratego, state: State, seat: int | None) -> list[str]:
    sides = [
        ",".join(
            nest.square
            + (nest.colours if seat in (owner, None) else game.visible_colours(nest))
            + "!" * nest.shown
            for nest in nests
        )
        for owner, nests in enumerate(state.nests)
    ]
    return [
        *(sides or (NOTHING, NOTHING)),
        "/".join(map(_captures, state.captured)),
        str(state.quiet_turns),
        str(state.mover),
        state.retreating or NOTHING,
    ]


def _captures(pyramids: tuple[Pyramid, ...]) -> str:
    letters = [colour.lower() if pips == SMALL else colour for colour, pips in pyramids]
    return "".join(sorted(letters, key=_CAPTURES.index)) or NOTHING
