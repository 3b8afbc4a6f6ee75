"""Plays a record through the rules again, to show it or to find out whether it is valid."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from referee.game import CHANCE, Game, IllegalAction, check_recorded
from referee.options import OptionError
from referee.record import InvalidRecord, Record
from referee.registry import UnknownGame, has_rules, load_game

__all__ = ["Decision", "decisions", "game_of", "replay"]


class Decision(NamedTuple):
    """One step of a match."""

    before: Any
    """The state in which it was asked."""
    seats: tuple[int, ...]
    actions: tuple[str, ...]
    """One for each of `seats`."""
    after: Any
    index: int  # type: ignore[assignment]  # hides tuple.index
    """Where its first action stands among all those of the match, from 0."""


def game_of(record: Record) -> Game[Any]:
    """The rules that `record` was played by. Raises `InvalidRecord` if there are none such."""
    try:
        return load_game(record.game, record.options)
    except (UnknownGame, OptionError) as error:
        raise InvalidRecord(str(error)) from None


def replay(record: Record) -> Iterator[Decision]:
    """The decisions of a finished match. Raises `InvalidRecord` on reaching what is wrong.

    The result is checked after the last decision, so only a walk to the end proves a record valid.
    """
    game = game_of(record)
    state = game.start()
    answered = 0
    for decision in decisions(game, record.actions):
        yield decision
        state = decision.after
        answered += len(decision.seats)
    if seats := game.to_act(state):
        waiting = seats[len(record.actions) - answered]
        raise InvalidRecord(
            f"early end: the game is not over, and seat {waiting} owes "
            f"action {len(record.actions) + 1}"
        )
    _compare("ranks", record.ranks, game.ranks(state))
    _compare("scores", record.scores, game.scores(state))


def decisions(game: Game[Any], actions: Sequence[tuple[int, str]]) -> Iterator[Decision]:
    """The decisions of a match that may be unfinished. Raises `InvalidRecord` at a bad action.

    A secret decision that still lacks an answer is checked, but not yielded.
    """
    state = game.start()
    index = 0
    while index < len(actions):
        seats = game.to_act(state)
        if not seats:
            raise InvalidRecord(
                f"late end: the game is over after action {index}, but there are {len(actions)}"
            )
        answers = actions[index : index + len(seats)]
        for offset, answer in enumerate(answers):
            _check(game, state, seats[offset], answer, index + offset + 1)
        if len(answers) < len(seats):
            return
        played = tuple(action for _, action in answers)
        after = game.advance(state, *played)
        yield Decision(state, seats, played, after, index)
        state = after
        index += len(seats)


def drawn_actions(record: Record) -> set[int]:
    """The numbers, from 0, of the actions that no bot chose: the opening's, and chance's."""
    by_chance = {index for index, (seat, _) in enumerate(record.actions) if seat == CHANCE}
    if record.book or not record.opening:
        return by_chance.union(range(record.opening))
    if has_rules(record.game):
        game = game_of(record)
        walk = decisions(game, record.actions)
        drawable = (d.index for d in walk if len(d.seats) == 1 and not game.is_hidden(d.before))
    else:
        drawable = (index for index, charge in enumerate(record.times_ms) if not charge)
    return by_chance.union(islice((n for n in drawable if n not in by_chance), record.opening))


def _check(game: Game[Any], state: Any, owing: int, answer: tuple[int, str], number: int) -> None:
    seat, action = answer
    if seat != owing:
        raise InvalidRecord(f"wrong seat: action {number} is seat {owing}'s, not seat {seat}'s")
    try:
        check_recorded(game, state, seat, action)
    except IllegalAction as error:
        raise InvalidRecord(
            f"illegal action: action {number}, {action[:40]!a} by seat {seat}: {error}"
        ) from None


def _compare(what: str, recorded: Sequence[int] | None, true: Sequence[int] | None) -> None:
    if recorded != true:
        raise InvalidRecord(
            f"wrong {what}: the record has {_shown(recorded)}, but the rules give {_shown(true)}"
        )


def _shown(numbers: Sequence[int] | None) -> str:
    return "none" if numbers is None else str(list(numbers))
