"""A turn: both programs, played stage by stage."""

from typing import Literal, NamedTuple

from referee.games.pyramid_ball.board import OFF_BOARD, PYRAMIDS, TARGET, interceptor
from referee.games.pyramid_ball.program import Program, read_program
from referee.games.pyramid_ball.state import Pause, State
from referee.games.pyramid_ball.step import Push, settle

__all__ = ["STAGES", "Event", "Frame", "Stage"]


class Stage(NamedTuple):
    """One part of a turn."""

    name: str
    kind: Literal["pass", "step", "blitz", "dash"]
    row: int
    """The row of the programs that it plays, from 0."""


STAGES = (
    Stage("row 1 pass", "pass", 0),
    Stage("row 1 step", "step", 0),
    Stage("first blitz step", "blitz", 1),
    Stage("second blitz step", "blitz", 2),
    Stage("row 2 pass", "pass", 1),
    Stage("row 2 step", "step", 1),
    Stage("row 3 pass", "pass", 2),
    Stage("row 3 step", "step", 2),
    Stage("dash step", "dash", 3),
)

EventKind = Literal["pass", "interception", "stop", "push", "tackle", "pickup", "goal"]

_SENTENCES: dict[EventKind, str] = {
    "pass": "{} throws to {}",
    "interception": "{} intercepts the pass from {}",
    "stop": "{} is stopped",
    "push": "{} pushes {}",
    "tackle": "{} tackles {}",
    "pickup": "{} picks up the ball",
    "goal": "{} makes a goal",
}


class Event(NamedTuple):
    """Something that a pyramid did in a stage. `str(event)` says it in words."""

    kind: EventKind
    pyramid: int
    other: int | None = None
    """The receiver of a pass, the thrower of an intercepted one, or who was pushed or tackled."""

    def __str__(self) -> str:
        names = [PYRAMIDS[who] for who in (self.pyramid, self.other) if who is not None]
        return _SENTENCES[self.kind].format(*names)


class Frame(NamedTuple):
    """The field just after a pass or a step. Fields are as in `State`."""

    stage: Stage
    squares: tuple[str, ...]
    carrier: int | None
    loose_ball: str | None
    attacker: int
    scores: tuple[int, ...]
    closed_to: int | None
    stunned: frozenset[int]
    commands: str
    """By pyramid, the command that it tried to obey in this step. Empty for a pass."""
    events: tuple[Event, ...]

    @property
    def is_step(self) -> bool:
        """False for a pass."""
        return self.stage.kind != "pass"


class Turn:
    """A turn in progress: the only mutable thing in the rules, and private to one `advance`."""

    def __init__(self, state: State, actions: tuple[str, ...], points_to_win: int) -> None:
        self.actions = actions
        self.programs = (read_program(actions[0]), read_program(actions[1]))
        self.points_to_win = points_to_win
        self.scoring_rows = "81" if state.south == 0 else "18"
        self.squares = state.squares
        self.carrier = state.carrier
        self.loose_ball = state.loose_ball
        self.attacker = state.attacker
        self.scores = state.scores
        self.closed_to = state.closed_to
        # A turn pauses only at a goal, and its scorers needn't leave until the next turn.
        self.must_leave = state.pause is None
        self.stunned = set(state.pause.stunned) if state.pause else set()
        self.next_stage = state.pause.next_stage if state.pause else 0
        self.scorer: int | None = None
        self.won = False
        self.commands: list[str] = []
        self.events: list[tuple[EventKind, int, int | None]] = []

    def play(self, frames: list[Frame] | None) -> Pause | None:
        """Play until the turn is complete, the match is won, or a goal pauses it."""
        for stage in STAGES[self.next_stage :]:
            _, kind, row = stage
            if kind == "pass":
                happened = self._throw(row)
            else:
                commands = self._commands(kind, row)
                happened = commands is not None
                if commands is not None:
                    self._step(commands)
            if not happened:
                continue
            if frames is not None:
                frames.append(self._frame(stage))
            if self.won:
                break
            if self.scorer is not None:
                next_stage = STAGES.index(stage) + 1
                return Pause(self.actions, next_stage, self.scorer, frozenset(self.stunned))
        return None

    def _throw(self, row: int) -> bool:
        """Play the pass of a row, and say whether one was thrown."""
        program = self.programs[self.attacker]
        thrower = self.carrier
        if program.pass_row != row or thrower is None:
            return False
        receiver = 3 * self.attacker + program.receiver
        stands = thrower in self.stunned or _row_commands(program, row)[thrower % 3] == "."
        if receiver == thrower or not stands or (row == 0 and PYRAMIDS[thrower][1] != "M"):
            return False

        self.closed_to = None
        self.events.append(("pass", thrower, receiver))
        squares = self.squares
        defenders = squares[3:] if self.attacker == 0 else squares[:3]
        if square := interceptor(squares[thrower], squares[receiver], defenders):
            self._win_ball("interception", squares.index(square), thrower)
        elif squares[receiver][1] == self.scoring_rows[self.attacker]:
            self._goal(receiver)
        else:
            self.carrier = receiver
        return True

    def _commands(self, kind: str, row: int) -> str | None:
        """The six commands of a step, or None if nobody takes part in it."""
        first, second = self.programs
        if kind == "step":
            return _row_commands(first, row) + _row_commands(second, row)
        if kind == "blitz" and (first.blitz or second.blitz):
            return "".join(".." + (p.rows[row][2] if p.blitz else ".") for p in self.programs)
        if kind == "dash" and (first.dash or second.dash):
            return "".join((p.dash or ".") + ".." for p in self.programs)
        return None

    def _step(self, commands: str) -> None:
        before = self.squares
        obeyed = list(commands)
        for pyramid in self.stunned:
            obeyed[pyramid] = "."
        targets = [TARGET[before[pyramid]][obeyed[pyramid]] for pyramid in range(6)]
        if self.closed_to is not None:
            self._keep_out(self.closed_to, obeyed, targets)
        self.commands = obeyed

        self.squares, stopped, pushes = settle(before, targets, self.attacker)
        for pyramid in stopped:
            self.stunned.add(pyramid)
            self.events.append(("stop", pyramid, None))
        for push in pushes:
            self.stunned.update(push.line)
            self.events += [("push", push.pusher, pyramid) for pyramid in push.line]
        self._follow_ball(before, pushes)

    def _keep_out(self, seat: int, commands: list[str], targets: list[str]) -> None:
        """Change the orders of a team whose scoring row is closed to it."""
        closed_row = self.scoring_rows[seat]
        for pyramid in range(3 * seat, 3 * seat + 3):
            square = self.squares[pyramid]
            if square[1] != closed_row:
                if targets[pyramid][1] == closed_row:
                    targets[pyramid] = OFF_BOARD
            # Everybody takes part in the first step, and whoever is in the row later is stunned.
            elif self.must_leave and pyramid not in self.stunned:
                commands[pyramid] = "s" if closed_row == "8" else "n"
                targets[pyramid] = TARGET[square][commands[pyramid]]

    def _follow_ball(self, before: tuple[str, ...], pushes: list[Push]) -> None:
        """See what a step did to the ball."""
        carrier = self.carrier
        if carrier is None:
            if self.loose_ball in self.squares:
                self._pick_up(self.squares.index(self.loose_ball))
            return
        for push in pushes:
            if push.line[0] == carrier:
                self._win_ball("tackle", push.pusher, carrier)
                return
        row = self.squares[carrier][1]
        if self.closed_to is not None and row != self.scoring_rows[self.closed_to]:
            self.closed_to = None
        if row == self.scoring_rows[self.attacker] and row != before[carrier][1]:
            self._goal(carrier)

    def _pick_up(self, pyramid: int) -> None:
        if pyramid // 3 != self.attacker:
            self.events.append(("pickup", pyramid, None))
            self.carrier, self.attacker, self.loose_ball = pyramid, pyramid // 3, None

    def _win_ball(self, how: EventKind, winner: int, loser: int) -> None:
        self.events.append((how, winner, loser))
        self.carrier, self.attacker, self.closed_to = winner, winner // 3, None
        self._score()

    def _goal(self, scorer: int) -> None:
        self.events.append(("goal", scorer, None))
        self._score()
        if self.won:
            self.carrier = scorer
        else:
            self.carrier, self.scorer, self.closed_to = None, scorer, self.attacker

    def _score(self) -> None:
        """Give a point to the team that now attacks."""
        first, second = self.scores
        self.scores = (first + 1, second) if self.attacker == 0 else (first, second + 1)
        self.won = self.scores[self.attacker] == self.points_to_win

    def _frame(self, stage: Stage) -> Frame:
        events = tuple(Event(*event) for event in self.events)
        self.events.clear()
        return Frame(
            stage,
            self.squares,
            self.carrier,
            self.loose_ball,
            self.attacker,
            self.scores,
            self.closed_to,
            frozenset(self.stunned),
            "" if stage.kind == "pass" else "".join(self.commands),
            events,
        )


def _row_commands(program: Program, row: int) -> str:
    """A team's commands in the step of a row. A large that blitzed has none left after row 1."""
    if program.blitz and row > 0:
        return program.rows[row][:2] + "."
    return program.rows[row]
