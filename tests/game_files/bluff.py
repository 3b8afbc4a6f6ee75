from typing import NamedTuple

from referee.simple import CHANCE, SimpleGame

CARDS = ("jack", "queen", "king", "wizard")


class State(NamedTuple):
    cards: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()


class Bluff(SimpleGame):
    """Each seat is dealt a card and calls it `high` or `low`. Then the cards are shown.

    Each says `done`. A seat wins if it alone was right.
    """

    id = "bluff"

    def start(self):
        return State()

    def to_act(self, state):
        if len(state.cards) < 2:
            return (CHANCE,)
        return (len(state.calls) % 2,) if len(state.calls) < 4 else ()

    def outcomes(self, state):
        return {card: 1 for card in CARDS if card not in state.cards}

    def legal_actions(self, state, seat):
        return ["high", "low"] if len(state.calls) < 2 else ["done"]

    def advance(self, state, action):
        if action in CARDS:
            return state._replace(cards=(*state.cards, action))
        return state._replace(calls=(*state.calls, action))

    def scores(self, state):
        return tuple(100 + CARDS.index(card) for card in (*state.cards, "jack", "jack")[:2])

    def ranks(self, state):
        first, second = map(CARDS.index, state.cards)
        truth = ("high", "low") if first > second else ("low", "high")
        right = [call == true for call, true in zip(state.calls, truth, strict=False)]
        return (1, 1) if right[0] == right[1] else (1, 2) if right[0] else (2, 1)

    def observe(self, state, seat):
        cards = (*state.cards, None, None)
        shown = cards[1 - seat] if len(state.calls) >= 2 else None
        return {"card": cards[seat], "shown": shown, "calls": state.calls}
