"""A position of Pyramid Ball as text."""

from referee.games.position_text import NOTHING, pair
from referee.games.pyramid_ball.program import SPECIALS, read_program
from referee.games.pyramid_ball.state import Pause, State

_PYRAMIDS = "SMLsml"


def fields(state: State) -> list[str]:
    if not state.squares:
        return ["toss", str(state.toss_ties)] if state.decision == "toss" else [state.decision]
    return [
        state.decision,
        ",".join(state.squares[:3]),
        ",".join(state.squares[3:]),
        (state.loose_ball or NOTHING) if state.carrier is None else _PYRAMIDS[state.carrier],
        str(state.attacker),
        pair(state.scores),
        str(state.turns),
        str(state.south),
        NOTHING if state.closed_to is None else str(state.closed_to),
        "/".join(map(_specials, state.held)),
        "/".join(map(_specials, state.picked)),
        pair(state.fouls),
        *(_pause(state.pause) if state.pause else ()),
    ]


def _specials(specials: tuple[str, ...]) -> str:
    return "".join(special[0] for special in SPECIALS if special in specials) or NOTHING


def _pause(pause: Pause) -> list[str]:
    return [
        *(str(read_program(program)) for program in pause.programs),
        str(pause.next_stage),
        _PYRAMIDS[pause.scorer],
        "".join(_PYRAMIDS[pyramid] for pyramid in sorted(pause.stunned)) or NOTHING,
    ]
