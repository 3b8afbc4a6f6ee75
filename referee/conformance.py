"""Checks, by seeded random play, that a game keeps the promises of `Game` and `View`.

They can't know whether its rules are the right ones: test those with positions of your own.
"""

from collections.abc import Mapping, Sequence
from math import inf
from pathlib import Path
from random import Random
from typing import Any

from referee.box import GameBox
from referee.errors import BrokenGame
from referee.game import CHANCE, FORFEIT, HIDDEN, Game, IllegalAction
from referee.record import Record
from referee.replay import decisions
from referee.wire import encoded_actions

__all__ = ["ConformanceError", "check_game"]

_SAMPLE = 4
_NONSENSE = ("", " ", HIDDEN, "\0", "\ud800", "\N{BLACK UP-POINTING TRIANGLE}", "a1-" * 1000)
_LONGEST_REFUSAL = 500
# A long match is examined in full at first, and then only now and then.
_IN_FULL, _NOW_AND_THEN = 500, 20

# The chances that an answer is a forfeit, and that it is late. Matches take these in turn.
_MISHAPS = ((0.0, 0.0), (0.0, 0.0), (0.05, 0.0), (0.0, 0.4))


class ConformanceError(AssertionError):
    """A game broke a promise. The message says which, and after what actions."""


def check_game(
    box: GameBox, options: Mapping[str, object] | None = None, *, matches: int = 20, seed: int = 0
) -> None:
    """Play `matches` matches at random, and raise `ConformanceError` at the first fault."""
    if isinstance(box.page, Path) and not box.page.is_file():
        raise ConformanceError(f"{box.rules.id}: its rules page, {box.page}, is missing")
    random = Random(seed)
    seen: list[str] = []
    for number in range(matches):
        trial = _Trial(box, box.rules(options), random, seen)
        try:
            trial.play(*_MISHAPS[number % len(_MISHAPS)])
        except Exception as error:
            is_told = isinstance(error, ConformanceError | BrokenGame)
            why = error if is_told else f"it raised {error!r}"
            raise ConformanceError(f"{box.rules.id}: {why}\nActions: {trial.actions}") from error


def _require(kept: object, promise: str) -> None:
    if not kept:
        raise ConformanceError(promise)


class _Trial:
    """One match, with every position on the way examined."""

    def __init__(self, box: GameBox, game: Game[Any], random: Random, seen: list[str]) -> None:
        self.game = game
        self.view = box.view(game)
        self.random = random
        self.seen = seen
        """Actions that were legal somewhere, which make good tries everywhere else."""
        self.actions: list[tuple[int, str]] = []
        self.hidden: set[int] = set()
        self.forfeited: set[int] = set()

    def play(self, forfeit_chance: float, late_chance: float) -> None:
        game = self.game
        state = game.start()
        kept = []
        while True:
            _check_state(game, state)
            seats, played = game.to_act(state), len(self.actions)
            if not seats or played < _IN_FULL or self.random.randrange(_NOW_AND_THEN) == 0:
                kept.append((state, _snapshot(state)))
                _require(self.view.diagram(state).strip(), "a diagram must not be empty")
                for seat in seats:
                    self._examine(state, seat)
            if not seats:
                break
            _require(self.forfeited.isdisjoint(seats), "a seat that forfeited must not act again")
            answers = [self._answer(state, seat, forfeit_chance, late_chance) for seat in seats]
            state = self._advance(state, answers)
        for old, snapshot in kept:
            _require(_snapshot(old) == snapshot, "a state must never change")
        self._check_record(state)

    def _examine(self, state: Any, seat: int) -> None:
        game = self.game
        if seat == CHANCE:
            self._check_outcomes(state)
            return
        before = _snapshot(state)
        legal = self._check_legal(state, seat)
        tries = self._tries(legal)
        self._check_refusals(state, seat, tries)
        self._check_view(state, seat, tries)
        self._check_leaving(state, seat)
        if game.is_hidden(state) and not game.has_secrets:
            self._check_secrecy(state, seat)
        _require(_snapshot(state) == before, "a state must never change")

    def _check_outcomes(self, state: Any) -> None:
        game = self.game
        outcomes = list(game.outcomes(state).items())
        _require(outcomes, "chance must have an outcome")
        _require(outcomes == list(game.outcomes(state).items()), "outcomes must be in one order")
        for action, weight in outcomes:
            is_action = isinstance(action, str) and action not in (FORFEIT, HIDDEN)
            _require(is_action, f"{action!r} can't be an outcome")
            _require(0 < weight < inf, f"the weight of {action!r} must be above 0, not {weight!r}")
        drawn = game.random_action(state, CHANCE, self.random)
        _require(drawn in dict(outcomes), "random_action must leave CHANCE to the base class")
        for action in self._sample([action for action, _ in outcomes]):
            self._try(state, CHANCE, action)

    def _answer(self, state: Any, seat: int, forfeit_chance: float, late_chance: float) -> str:
        if seat == CHANCE:
            return self.game.random_action(state, seat, self.random)
        if self.random.random() < forfeit_chance:
            action, forfeits = FORFEIT, True
        elif self.random.random() < late_chance:
            action, forfeits = self.game.late_action(state, seat)
        else:
            action, forfeits = self.game.random_action(state, seat, self.random), False
        if forfeits:
            self.forfeited.add(seat)
        return action

    def _advance(self, state: Any, answers: list[str]) -> Any:
        game = self.game
        for seat, action in zip(game.to_act(state), answers, strict=True):
            if game.is_hidden(state) and action != FORFEIT:
                self.hidden.add(len(self.actions))
            self.actions.append((seat, action))
        _require(len(self.actions) <= game.most_decisions(), "it must end within most_decisions")
        after = game.advance(state, *answers)
        again = game.advance(state, *answers)
        _require(after == again, "the same actions must give equal states")
        return after

    def _try(self, state: Any, seat: int, action: str) -> Any:
        """The state after `action`, with any other seats answering at random."""
        answers = [
            action if other == seat else self.game.random_action(state, other, self.random)
            for other in self.game.to_act(state)
        ]
        after = self.game.advance(state, *answers)
        _check_state(self.game, after)
        return after

    def _check_legal(self, state: Any, seat: int) -> list[str]:
        """Check the list of actions, and return a few legal ones."""
        game = self.game
        legal = _listed(game, state, seat)
        if legal is not None:
            _require(legal, "a seat that owes a decision must have a legal action")
            _require(len(set(legal)) == len(legal), "no action may be listed twice")
            _require(FORFEIT not in legal, "forfeit must not be listed")
            _require(legal == _listed(game, state, seat), "actions must be listed in one order")
        seed = self.random.getrandbits(32)
        drawn = game.random_action(state, seat, Random(seed))
        again = game.random_action(state, seat, Random(seed))
        _require(drawn == again, "random_action must draw only from the Random that it is given")
        _require(legal is None or drawn in legal, f"{drawn!r} was drawn, but is not listed")
        some = [drawn, *self._sample(legal or ())]
        for action in some:
            refusal = _refusal(game, state, seat, action)
            _require(refusal is None, f"{action!r} was offered, but is refused: {refusal}")
            self._try(state, seat, action)
        self.seen += some
        return some

    def _tries(self, legal: list[str]) -> list[str]:
        """Actions that may well be illegal: legal ones from elsewhere, and misspellings."""
        action, other = self.random.choice(legal), self.random.choice(self.seen)
        cut = self.random.randrange(len(action) + 1)
        misspelt = [action.swapcase(), action[:cut], action[:cut] + other[cut:], action + other]
        return [*self._sample(self.seen), *misspelt]

    def _check_refusals(self, state: Any, seat: int, tries: list[str]) -> None:
        game = self.game
        legal = _listed(game, state, seat)
        drawn = game.random_action(state, seat, self.random)
        never = [self.random.choice(_NONSENSE), drawn + "\n", " " + drawn]
        if (late := game.late_action(state, seat)[0]) != FORFEIT:
            never.append(late)
        for action in tries + never:
            refusal = _refusal(game, state, seat, action)
            shown = ascii(action[:40])
            if action in never or (legal is not None and action not in legal):
                _require(refusal is not None, f"{shown} is not legal, but is accepted")
                _require(refusal, f"the refusal of {shown} must say why")
            elif legal is not None:
                _require(refusal is None, f"{shown} was offered, but is refused: {refusal}")
            elif refusal is None:
                self._try(state, seat, action)
            _require(len(refusal or "") <= _LONGEST_REFUSAL, "a refusal must be short")

    def _check_view(self, state: Any, seat: int, tries: list[str]) -> None:
        game, view = self.game, self.view
        observation = view.observe(state, seat)
        _require(type(observation) is view.observation_type, "observe must give observation_type")
        sent = view.observation_type.FromString(view.encode(state, seat))
        _require(sent == observation, "encode must give the bytes of what observe gives")
        if (offered := view.encode_actions(state, seat)) is not None:
            listed = encoded_actions(_listed(game, state, seat) or ())
            _require(offered == listed, "encode_actions must give the bytes of the legal actions")
        if view.no_lookahead:
            return
        received = view.observation_type.FromString(observation.SerializeToString())
        history = [
            (actor, HIDDEN if index in self.hidden and actor != seat else action)
            for index, (actor, action) in enumerate(self.actions)
        ]
        imagined = view.imagine(received, seat, history, self.random)
        if history == self.actions and not game.has_secrets:
            _require(imagined == state, "with nothing hidden, imagine must give the true state")
        _require(view.observe(imagined, seat) == observation, "imagine must fit the observation")
        _require(game.to_act(imagined) == game.to_act(state), "imagine must keep who is to act")
        _require(
            _listed(game, imagined, seat) == _listed(game, state, seat),
            "a seat's actions must not depend on what it can't see",
        )
        for action in tries:
            _require(
                _refusal(game, imagined, seat, action) == _refusal(game, state, seat, action),
                f"the refusal of {action!r} must not depend on what the seat can't see",
            )

    def _check_secrecy(self, state: Any, seat: int) -> None:
        """A hidden action may have effects that show, but not such as always tell it."""
        game = self.game
        legal = _listed(game, state, seat) or []
        answers = {s: game.random_action(state, s, self.random) for s in game.to_act(state)}
        for other in set(range(game.seats)) - {seat}:
            views = set()
            for action in legal:
                after = game.advance(state, *(answers | {seat: action}).values())
                seen = self.view.observe(after, other).SerializeToString(deterministic=True)
                if seen in views or not game.to_act(after):
                    break
                views.add(seen)
            else:
                _require(len(legal) < 2, f"seat {other}'s observation gives a hidden action away")

    def _check_leaving(self, state: Any, seat: int) -> None:
        game = self.game
        self._check_forfeit(state, seat, FORFEIT)
        late, forfeits = game.late_action(state, seat)
        if not forfeits:
            _require(late != FORFEIT, "late_action must say that a forfeit forfeits")
            self._try(state, seat, late)
        elif late != FORFEIT:
            self._check_forfeit(state, seat, late)
        if game.seats == len(game.to_act(state)) == 2:
            ranks = game.ranks(game.advance(state, FORFEIT, FORFEIT))
            _require(ranks == (1, 1), "two seats that forfeit together must draw")

    def _check_forfeit(self, state: Any, seat: int, action: str) -> None:
        game = self.game
        after = self._try(state, seat, action)
        ranks = game.ranks(after)
        if game.seats == 2:
            _require(ranks and ranks[seat] == 2, f"with two seats, {action} must lose at once")
            _require(game.scores(after) == game.scores(state), f"{action} must keep the scores")
        _require(ranks is None or ranks[seat] > 1, f"{action} must not come first")
        _require(seat not in game.to_act(after), "a seat that forfeited must not act again")

    def _check_record(self, last: Any) -> None:
        game = self.game
        written = Record(
            game=game.id,
            options=game.options,
            actions=tuple(self.actions),
            ranks=game.ranks(last) or (),
            scores=game.scores(last),
        )
        record = Record.from_json(written.to_json())
        fresh = type(game)(record.options)
        state = fresh.start()
        for decision in decisions(fresh, record.actions):
            state = decision.after
        replayed = state, fresh.ranks(state), fresh.scores(state)
        _require(replayed == (last, record.ranks, record.scores), "its record must replay")

    def _sample(self, actions: Sequence[str]) -> list[str]:
        return self.random.sample(actions, min(_SAMPLE, len(actions)))


def _snapshot(state: object) -> tuple[int, str]:
    try:
        return hash(state), repr(state)
    except TypeError as error:
        raise ConformanceError(f"a state must be hashable: {error}") from None


def _check_state(game: Game[Any], state: Any) -> None:
    seats, ranks, scores = game.to_act(state), game.ranks(state), game.scores(state)
    in_order = tuple(seat for seat in range(game.seats) if seat in seats)
    _require(
        seats in (in_order, (CHANCE,)),
        f"to_act must give a tuple of seats in order, or (CHANCE,), not {seats!r}",
    )
    _require((ranks is None) == bool(seats), "there must be ranks exactly when nobody is to act")
    if ranks is not None:
        counted = tuple(1 + sum(other < rank for other in ranks) for rank in ranks)
        _require(
            len(ranks) == game.seats and ranks == counted,
            f"each seat's rank must be 1 plus the number that did better, not {ranks!r}",
        )
    if scores is not None:
        _require(
            type(scores) is tuple and list(map(type, scores)) == [int] * game.seats,
            f"scores must be a tuple with a whole number for each seat, not {scores!r}",
        )


def _listed(game: Game[Any], state: Any, seat: int) -> list[str] | None:
    legal = game.legal_actions(state, seat)
    return None if legal is None else list(legal)


def _refusal(game: Game[Any], state: Any, seat: int, action: str) -> str | None:
    try:
        game.check(state, seat, action)
    except IllegalAction as error:
        return str(error)
    except Exception as error:
        raise ConformanceError(
            f"check must refuse {action[:40]!a} with IllegalAction, not {error!r}"
        ) from error
    return None
