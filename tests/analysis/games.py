"""Games in one file whose best play is known."""

GUESS = '''
from referee.simple import CHANCE, SimpleGame


class Guess(SimpleGame):
    """A card is dealt face down. Seat 0 wins if it names the card."""

    id = "guess"

    def start(self):
        return ()

    def to_act(self, state):
        return [(CHANCE,), (0,), ()][len(state)]

    def outcomes(self, state):
        return {"red": 9, "black": 1}

    def legal_actions(self, state, seat):
        return ["red", "black"]

    def advance(self, state, action):
        return (*state, action)

    def ranks(self, state):
        return (1, 2) if state[0] == state[1] else (2, 1)

    def observe(self, state, seat):
        return len(state)

    def imagine(self, observation, seat, random):
        return tuple(random.choices(["red", "black"], [9, 1], k=observation))
'''

HANDS = '''
from referee.simple import SimpleGame

HANDS = ["rock", "paper", "scissors"]


class Hands(SimpleGame):
    """Both seats show a hand at once."""

    id = "hands"

    def start(self):
        return ()

    def to_act(self, state):
        return () if state else (0, 1)

    def legal_actions(self, state, seat):
        return HANDS

    def advance(self, state, *actions):
        return actions

    def ranks(self, state):
        return [(1, 1), (1, 2), (2, 1)][(HANDS.index(state[0]) - HANDS.index(state[1])) % 3]
'''
