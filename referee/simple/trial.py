"""A moment of random play, which finds most mistakes in a file before any match does."""

from random import Random

from referee.bare import BareState
from referee.errors import BrokenGame
from referee.game import CHANCE
from referee.simple.rules import SimpleRules, SimpleView

_MATCHES = 20
_DECISIONS = 500


def try_out(game: SimpleRules, twin: SimpleRules) -> None:
    """Raise `BrokenGame` at the first one. `twin` is from a second run of the same file."""
    view, random, decisions = SimpleView(game), Random(0), 0
    for number in range(_MATCHES):
        state, other, history = game.start(), twin.start(), list[tuple[int, str]]()
        _compare(game, "start", state, game.start(), other)
        if not state.to_act:
            raise game.mistake("to_act", "to_act says that the game is over before it begins")
        while state.to_act and decisions < _DECISIONS:
            decisions += 1
            actions = _examined(view, state, history, random)
            history += zip(state.to_act, actions, strict=True)
            after, other = game.advance(state, *actions), twin.advance(other, *actions)
            _compare(game, "advance", after, game.advance(state, *actions), other)
            state = after
        while state.to_act and not number:  # even a long game is played once to its end
            state = game.advance(
                state, *[game.random_action(state, n, random) for n in state.to_act]
            )
        view.diagram(state)
        game.ranks(state)
        game.scores(state)


def _compare(game: SimpleRules, method: str, *states: BareState) -> None:
    first, *others = [game.as_data(method, state.data) for state in states]
    if any(other != first for other in others):
        raise _unsteady(game, method)


def _unsteady(game: SimpleRules, method: str) -> BrokenGame:
    advice = "Leave dice and cards to CHANCE, and keep all that changes in the state"
    return game.mistake(method, f"{method} gave two answers to the same question. {advice}")


def _examined(
    view: SimpleView, state: BareState, history: list[tuple[int, str]], random: Random
) -> list[str]:
    """Ask all that a match would, and return an action for each seat that owes one."""
    game, before = view.game, repr(state)
    view.diagram(state)
    game.scores(state)
    if game.is_hidden(state) and not game.has_secrets:
        text = "is_hidden hides an action, but every seat sees the whole state. Override observe"
        raise game.mistake("is_hidden", text)
    for seat in range(game.seats):
        if view.observe(state, seat) != view.observe(state, seat):
            raise _unsteady(game, "observe")
    for seat in state.to_act:
        method = "outcomes" if seat == CHANCE else "legal_actions"
        legal = game.legal_actions(state, seat)
        if repr(state) != before:
            raise game.mistake(method, "the state was changed here. Only advance may change it")
        if legal != game.legal_actions(state, seat):
            raise _unsteady(game, method)
        if seat != CHANCE and game.has_secrets and not view.no_lookahead:
            seen = view.observe(state, seat)
            guess = view.imagine(seen, seat, history, random)
            if guess.to_act != state.to_act or view.observe(guess, seat) != seen:
                text = f"imagine returned a state that doesn't fit what seat {seat} sees"
                raise game.mistake("imagine", f"{text}: {seen.json:.200}")
    return [game.random_action(state, seat, random) for seat in state.to_act]
