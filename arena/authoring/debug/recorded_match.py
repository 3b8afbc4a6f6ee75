"""A recorded match played again, which follows the record whatever the bot answers."""

from collections.abc import Callable

from arena.authoring.debug.question import Question
from arena.model.text import counted
from arena.results.show import note_lines
from referee.clock import MILLISECOND, SECOND
from referee.game import CHANCE, FORFEIT
from referee.net.session import Session
from referee.record import Forfeit, Note, Reason
from referee.registry import game_box
from referee.replay import drawn_actions, game_of
from referee.solo import SoloMatch

QUIT = "BdbQuit"
"""What a Python bot reports as its error when its author leaves pdb with `q`."""


class RecordedMatch(SoloMatch):
    """Shows how each answer compares. Actions are numbered from 1, as by `arena show`."""

    def __init__(self, question: Question, session: Session, show: Callable[[str], None]) -> None:
        record = question.record
        super().__init__(game_of(record), question.control, question.seat)
        self.parameters = record.parameters or self.parameters
        self._question = question
        self.forfeits = list(record.forfeits)
        self.broken_off: Forfeit | None = None
        """Why the bot could not be asked any more."""
        self._record = record
        self._session = session
        self._show = show
        self._opening = drawn_actions(record)
        self._asked = 0
        self._differing: list[int] = []
        self._failed_again: int | None = None

    def stand_in(self, seat: int) -> None:
        index, only = self._index(seat), self._question.only
        is_wanted = index not in self._opening if only is None else index == only
        if self.broken_off:
            self.impose(seat, FORFEIT)
        elif seat != self.seat or not is_wanted:
            self.impose(seat, self._recorded(seat))
        elif not self._asked:
            self.time_left = list(self._question.time_left)

    def is_late(self, seat: int, now: int) -> bool:
        """The bot is told the clock, but may sit at a breakpoint for as long as it likes."""
        return False

    def answer(self, seat: int, action: str, now: int) -> None:
        if action == FORFEIT:
            self._compare(action, "resigns", "resigned", now)
        elif refusal := self._refusal(seat, action):
            self._compare(None, f"gives an illegal answer ({refusal})", "illegal", now)
        else:
            self._compare(action, f"plays {action}, which is legal", None, now)

    def drop(self, seat: int, reason: Reason, detail: str, now: int) -> None:
        # An error in a Reply, unlike any other fault, leaves the bot fit to be asked again.
        if reason == "crash" and detail != QUIT and not self._session.fault:
            self._compare(None, f"fails with {detail}", reason, now)
        else:
            self.broken_off = Forfeit(seat, reason, detail)
            super().drop(seat, reason, detail, now)

    def summary(self) -> str:
        """For a match that was followed to its end."""
        asked = counted(self._asked, "decision")
        if not self._asked:
            return "The match ended before this seat had a decision to make."
        if not self._differing:
            again = self._failed_again
            failing = f", and fails again at action {again}" if again else ""
            return f"It plays as recorded in {self._asked:,} of {asked}{failing}."
        text = (
            f"It now plays differently in {len(self._differing):,} of {asked}, "
            f"first at action {self._differing[0]}."
        )
        if (time := self._record.time_of(self.seat)) != "none" and not self.control:
            text += f" The match had a clock ({time}), which a bot may have read."
        return text

    def _draw_outcome(self) -> str:
        # Once the bot has broken off the record no longer holds, and its seat is forfeited.
        return super()._draw_outcome() if self.broken_off else self._recorded(CHANCE)

    def _compare(self, action: str | None, instead: str, fault: Reason | None, now: int) -> None:
        """Say how the bot's answer compares with the record's, and play the record's."""
        number, recorded = self._index(self.seat) + 1, self._recorded(self.seat)
        forfeit = self._forfeit_here()
        self._asked += 1
        charge = self._charge(self.seat, now)
        took = f"{charge / MILLISECOND:.3f} ms"
        if self.control:
            had = self.time_left[self.seat]
            took += f"{', over' if charge > had else ' of'} its {had / SECOND:.3f} s"
        if action == recorded and not forfeit:
            self._show(f"{number}. {recorded}, as recorded  [{took}]")
        else:
            if forfeit and forfeit.reason == fault:
                self._failed_again = None if fault == "resigned" else number
                it = "Again it"
            else:
                self._differing.append(number)
                it = "Now it"
            why = f" ({forfeit.reason}): {forfeit.detail}" if forfeit else ""
            self._show(f"\n{number}. In this position:")
            self._show(game_box(self.game.id).view(self.game).diagram(self.state).rstrip())
            self._show(f"The record has {recorded}{why}.\n{it} {instead}.  [{took}]")
        if note := self._unplayed_notes.get(self.seat):
            self._show("\n".join(note_lines(Note(number - 1, self.seat, *note))))
        self._accept(self.seat, recorded, charge, None)

    def _forfeit_here(self) -> Forfeit | None:
        later = self._record.actions[self._index(self.seat) + 1 :]
        if any(seat == self.seat for seat, _ in later):
            return None
        return next((f for f in self._record.forfeits if f.seat == self.seat), None)

    def _index(self, seat: int) -> int:
        return len(self.actions) + self.game.to_act(self.state).index(seat)

    def _recorded(self, seat: int) -> str:
        return self._record.actions[self._index(seat)][1]
