"""One match, with no I/O: answers and the time go in, and every verdict is made here."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from random import Random, SystemRandom
from typing import Any, Protocol

from referee.clock import MILLISECOND, SECOND, UNTIMED, TimeControl, format_time_control
from referee.game import CHANCE, FORFEIT, HIDDEN, Game, IllegalAction, check_action, outcome_at
from referee.record import LONGEST_NOTE, NOTES_PER_SEAT, Forfeit, Note, Reason, Record, Timing
from referee.seeds import luck_at

_LONGEST_QUOTE = 40
_OPENING_TRIES = 64
_SAMPLE = 8


class Timer(Protocol):
    """Measures a seat by more than the wall clock."""

    was_starved: bool
    """Whether its time ran out because other programs had its core."""
    sets_charge: bool
    """If not, the wall clock does, and `charge` is never called."""
    patience: int
    """How long past its time to wait for an answer, which may show that the time was not lost."""

    def start(self, time_left: int) -> int:
        """A decision begins. Returns for how long it need not be told of others."""

    def charge(self, wall: int) -> int:
        """What it has cost, this long after it began."""

    def overran(self, charge: int, earlier: int) -> Timing:
        """Its time has run out, with this charge on top of the earlier ones."""


class Match:
    """The state, the clocks and the verdicts. Times are nanoseconds from any fixed moment.

    After `begin`, and after each call that may complete a decision, `take_unasked` gives the seats
    to prompt. A seat's clock runs from `start_clock` to its `answer`, or until `expire` ends it.
    """

    def __init__(
        self,
        game: Game[Any],
        control: TimeControl | None,
        *,
        opening: int = 0,
        opening_seed: int = 0,
        luck: int | None = None,
        grace: Sequence[int] = (),
        start: Sequence[str] = (),
        parameters: Sequence[Mapping[str, float]] = (),
        controls: Sequence[TimeControl | None] = (),
    ) -> None:
        """`grace` is, by seat, what to take off each time for network delay.

        `start` is played first, and takes the place of `opening`. See `check_start`.
        `parameters` is, by seat, the numbers that its bot is given.
        `controls` is, by seat, its time control, if not all have `control`.
        `luck` is the seed of chance's draws. Without it, they differ from match to match.
        """
        self.game = game
        self._usual = control
        self.controls = controls or [control] * game.seats
        self.control = next(filter(None, self.controls), None)
        """That of some seat; None if no seat has a clock."""
        self._kept = [each or UNTIMED for each in self.controls] if self.control else []
        self.parameters = parameters or [{}] * game.seats
        self.state = game.start()
        self.over = False
        self.actions: list[tuple[int, str]] = []
        self.forfeits: list[Forfeit] = []
        # Clocks change only when a decision is complete, so that they tell nothing of a secret one.
        self.time_left = [each.start for each in self._kept]
        self.last_charge = [0] * game.seats
        # The seats that have yet to answer this decision, with their actions, once listed.
        self.owing: dict[int, Sequence[str] | None] = {}
        self.timers: dict[int, Timer] = {}
        self._timer_due = [0] * game.seats
        self._charged_by: dict[int, Timer] = {}
        self._deciding: tuple[int, ...] = ()
        self._unasked: list[int] = []
        self._started: dict[int, int] = {}
        self._answers: dict[int, tuple[str, int, Forfeit | None]] = {}
        self._gone: dict[int, Forfeit] = {}
        self._hidden: list[int] = []
        self._charges: list[int] = []
        self._notes: list[Note] = []
        self._unplayed_notes: dict[int, tuple[str, float | None]] = {}
        self._room_for_notes = [NOTES_PER_SEAT] * game.seats
        self._grace = grace or [0] * game.seats
        self._opening_left = opening if game.has_opening and not start else 0
        self._opening_random = Random(opening_seed) if self._opening_left else None
        self._drawn = 0
        self._start = start
        self._luck = luck
        self._draws = 0

    def begin(self) -> None:
        """Ask for the first decision."""
        while len(self.actions) < len(self._start):
            self._deciding = self.game.to_act(self.state)
            if self._deciding == (CHANCE,):
                self._play_outcome(self._start[len(self.actions)])
                continue
            for seat, action in zip(self._deciding, self._start[len(self.actions) :], strict=False):
                self._answers[seat] = action, 0, None
            self._play_answers()
        self.time_left = [each.start for each in self._kept]  # no increment for those
        self._next_decision()

    def take_unasked(self) -> list[int]:
        """The seats that owe a decision and have not been prompted for it."""
        seats, self._unasked = self._unasked, []
        return seats

    def legal_actions(self, seat: int) -> Sequence[str] | None:
        """What a seat that owes a decision may play. The list then spares checking its answer."""
        legal = self.owing[seat] = self.game.legal_actions(self.state, seat)
        return legal

    def start_clock(self, seat: int, now: int) -> None:
        """The seat's prompt is on its way. Sending it again gives no more time."""
        if seat not in self._started:
            self._started[seat] = now
            if now >= self._timer_due[seat] and (timer := self.timers.get(seat)):
                self._timer_due[seat] = now + timer.start(self.time_left[seat])
                if timer.sets_charge:
                    self._charged_by[seat] = timer

    @property
    def on_the_clock(self) -> bool:
        """Whether any seat's time is running out."""
        return self.control is not None and bool(self._started)

    def note(self, seat: int, text: str, value: float | None) -> None:
        """Keep what a seat thought, within the limits. Call it just before the seat's answer."""
        text = text[: min(LONGEST_NOTE, self._room_for_notes[seat])]
        self._room_for_notes[seat] -= len(text)
        if value is not None and not math.isfinite(value):
            value = None  # JSON has no such numbers
        if text or value is not None:
            self._unplayed_notes[seat] = text, value

    def thinking(self, now: int) -> dict[int, int]:
        """For each seat that has been asked, how long ago that was."""
        return {seat: now - started for seat, started in self._started.items()}

    def answer(self, seat: int, action: str, now: int) -> None:
        """Judge the answer of a seat that owes one."""
        charge = self._charge(seat, now)
        if self.control and charge > self.time_left[seat]:
            self._late(seat, charge)
        elif action == FORFEIT:
            self._accept(seat, FORFEIT, charge, Forfeit(seat, "resigned", "it answered `forfeit`"))
        elif refusal := self._refusal(seat, action):
            self._accept(seat, FORFEIT, charge, Forfeit(seat, "illegal", refusal))
        else:
            self._accept(seat, action, charge, None)

    def impose(self, seat: int, action: str) -> None:
        """Answer for a seat that owes a decision, unjudged and uncharged, as from a record."""
        self._accept(seat, action, 0, None)

    def is_late(self, seat: int, now: int) -> bool:
        """Whether the seat's time has run out."""
        if self.control is None:
            return False
        patience = self.timers[seat].patience if seat in self.timers else 0
        return self._charge(seat, now) > self.time_left[seat] + patience

    def expire(self, now: int) -> list[int]:
        """End the decision of each seat whose time has run out, and return those seats."""
        late = [seat for seat in self._started if self.is_late(seat, now)]
        for seat in late:
            self._late(seat, self._charge(seat, now))
        return late

    def drop(self, seat: int, reason: Reason, detail: str, now: int) -> None:
        """A seat can play no more. It forfeits when it owes a decision, so the record replays."""
        forfeit = self._gone.setdefault(seat, Forfeit(seat, reason, detail))
        if seat in self.owing:
            if seat in self._unasked:
                self._unasked.remove(seat)
            self._accept(seat, FORFEIT, self._charge(seat, now), forfeit)

    def history(self, seat: int, start: int = 0, stop: int | None = None) -> list[tuple[int, str]]:
        """The actions from number `start` up to `stop`, as `seat` may know them."""
        actions = self.actions[start:stop]
        if not self._hidden:
            return actions
        first, last = (bisect_left(self._hidden, n) for n in (start, start + len(actions)))
        for index in self._hidden[first:last]:
            actor, action = self.actions[index]
            if actor != seat and action != FORFEIT:
                actions[index - start] = actor, HIDDEN
        return _without_tries(actions) if self.game.hides_tries else actions

    def clocks(self, seat: int) -> Sequence[int]:
        """Each seat's time, as `seat` may know it."""
        if self.controls[seat] is None:
            return ()
        if self.game.hides_tries:  # the increments would count them
            own = self.time_left[seat]
            return [own if n == seat else each.start for n, each in enumerate(self._kept)]
        return self.time_left

    def record(self, match: str = "", bots: Sequence[str] = ()) -> Record:
        """The record of a match that is over."""
        game = self.game
        ranks = game.ranks(self.state)
        if ranks is None:
            raise ValueError("the match is not over")
        defaults = {option.name: option.default for option in game.offered_options}
        has_own_times = self.controls.count(self._usual) < game.seats
        return Record(
            game=game.id,
            options={
                name: value for name, value in game.options.items() if value != defaults[name]
            },
            actions=tuple(self.actions),
            ranks=ranks,
            scores=game.scores(self.state),
            match=match,
            bots=tuple(bots),
            time=format_time_control(self._usual),
            seat_times=tuple(map(format_time_control, self.controls)) if has_own_times else (),
            parameters=tuple(map(dict, self.parameters)) if any(self.parameters) else (),
            times_ms=tuple([charge // 1000 / 1000 for charge in self._charges]),
            opening=len(self._start) or self._drawn,
            book=bool(self._start),
            forfeits=tuple(self.forfeits),
            notes=tuple(self._notes),
        )

    def _charge(self, seat: int, now: int) -> int:
        charge = now - self._started.get(seat, now) - self._grace[seat]
        if self._charged_by and seat in self._charged_by and seat in self._started:
            return self._charged_by[seat].charge(charge)
        return charge if charge > 0 else 0

    def _refusal(self, seat: int, action: str) -> str | None:
        if action in (self.owing[seat] or ()):
            return None
        try:
            self.game.check(self.state, seat, action)
        except IllegalAction as error:
            shown = action if len(action) <= _LONGEST_QUOTE else action[:_LONGEST_QUOTE] + "..."
            return f"it answered {shown!r}: {error}"
        return None

    def _late(self, seat: int, charge: int) -> None:
        action, forfeits = self.game.late_action(self.state, seat)
        detail = f"no answer within the {_in_words(self.time_left[seat])} that it had"
        if action != FORFEIT:
            detail += f"; that was one {action} too many"
        forfeit = Forfeit(seat, "timeout", detail, self._timing(seat, charge))
        self._accept(seat, action, charge, forfeit if forfeits else None)

    def _timing(self, seat: int, charge: int) -> Timing:
        earlier = 0
        if self.control and not self._kept[seat].per_move:
            charged = zip(self.actions, self._charges, strict=True)
            earlier = sum(each for (actor, _), each in charged if actor == seat)
        if seat in self.timers:
            return self.timers[seat].overran(charge, earlier)
        return Timing(round((earlier + charge) / MILLISECOND, 1))

    def _accept(self, seat: int, action: str, charge: int, forfeit: Forfeit | None) -> None:
        del self.owing[seat]
        self._started.pop(seat, None)
        self._answers[seat] = action, charge, forfeit
        if not self.owing:
            self._play_answers()
            self._next_decision()

    def _play_answers(self) -> None:
        game, kept = self.game, self._kept
        hidden, actions = game.is_hidden(self.state), []
        for seat in self._deciding:
            action, charge, forfeit = self._answers.pop(seat)
            actions.append(action)
            if hidden:
                self._hidden.append(len(self.actions))
            if seat in self._unplayed_notes:
                self._notes.append(Note(len(self.actions), seat, *self._unplayed_notes.pop(seat)))
            self.actions.append((seat, action))
            self._charges.append(charge)
            self.last_charge[seat] = charge
            if kept:
                self.time_left[seat] = kept[seat].after(self.time_left[seat], charge)
            if forfeit:
                self.forfeits.append(forfeit)
        self.state = game.advance(self.state, *actions)

    def _next_decision(self) -> None:
        game = self.game
        while seats := game.to_act(self.state):
            if seats[0] == CHANCE:
                self._play_outcome(self._draw_outcome())
                continue
            if self._opening_left and self._draw_opening(seats):
                continue
            self._deciding = seats
            for seat in seats:
                if seat in self._gone:
                    self._answers[seat] = FORFEIT, 0, self._gone[seat]
                else:
                    self.owing[seat] = None
                    self._unasked.append(seat)
            if self.owing:
                return
            self._play_answers()
        self.over = True

    def _draw_outcome(self) -> str:
        if self._luck is None:
            self._luck = SystemRandom().getrandbits(128)
        return outcome_at(self.game.outcomes(self.state), luck_at(self._luck, self._draws))

    def _play_outcome(self, outcome: str) -> None:
        if self.game.is_hidden(self.state):
            self._hidden.append(len(self.actions))
        self.actions.append((CHANCE, outcome))
        self._charges.append(0)
        self._draws += 1
        self.state = self.game.advance(self.state, outcome)

    def _draw_opening(self, seats: tuple[int, ...]) -> bool:
        """Play this decision at random, unless it is secret or that would end the game."""
        game, random = self.game, self._opening_random
        if random is None or len(seats) > 1 or game.is_hidden(self.state):
            return False
        for _ in range(_OPENING_TRIES):
            action = game.random_action(self.state, seats[0], random)
            after = game.advance(self.state, action)
            if game.to_act(after):
                self.state = after
                self.actions.append((seats[0], action))
                self._charges.append(0)
                self._drawn += 1
                self._opening_left -= 1
                return True
        self._opening_left = 0
        return False


class Sampler:
    """What one seat is offered at a decision that has too many legal actions to list."""

    def __init__(self, match: Match, seat: int, seed: int) -> None:
        self._match = match
        self._seat = seat
        self._seed = seed
        self._random: Random | None = None

    def sample(self) -> list[str]:
        random = self._random = self._random or Random(self._seed + 1)
        draw, state = self._match.game.random_action, self._match.state
        return list(dict.fromkeys([draw(state, self._seat, random) for _ in range(_SAMPLE)]))


def check_start(game: Game[Any], actions: Sequence[str]) -> Any:
    """The state after `actions`. Raises `IllegalAction` unless a match can go on from there."""
    state, done = game.start(), 0
    while (seats := game.to_act(state)) and done < len(actions):
        answers = actions[done : done + len(seats)]
        if len(answers) < len(seats):
            raise IllegalAction(f"the last decision takes {len(seats)} actions, one for each seat")
        for seat, action in zip(seats, answers, strict=True):
            done += 1
            try:
                check_action(game, state, seat, action)
            except IllegalAction as error:
                raise IllegalAction(f"action {done}, {action[:40]!r}: {error}") from None
        state = game.advance(state, *answers)
    if not seats:
        raise IllegalAction(f"the game is over after action {done}, so nothing is left to play")
    return state


def _without_tries(history: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """With one `?` for each run of a player's hidden actions."""
    return [
        (seat, action)
        for index, (seat, action) in enumerate(history)
        if not (
            action == HIDDEN and seat != CHANCE and index and history[index - 1] == (seat, action)
        )
    ]


def _in_words(time: int) -> str:
    return f"{time / SECOND:.4g} s" if time >= SECOND else f"{time / MILLISECOND:.4g} ms"
