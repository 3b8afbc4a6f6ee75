from dataclasses import dataclass, field

from referee.encoding import Encoding
from referee.simple import CHANCE, IllegalAction, Option, SimpleGame


@dataclass
class State:
    totals: list[int] = field(default_factory=lambda: [0, 0, 0])
    roll: int = 0
    laps: int = 0


class RelayEncoding(Encoding):
    version = 1
    grid = (1, 1)
    planes = ("roll",)

    def words(self, side):
        return ["run", "walk"]

    def observe(self, observation, seat, chosen):
        return self.blank(observation["roll"] / 5)


class Relay(SimpleGame):
    """# The relay

    A loaded die is rolled. All three seats then `run` for its pips, or `walk` for 2.
    """

    id = "relay"
    seats = 3
    offered_options = (Option("laps", 4, "how often the die is rolled"),)
    encoding = RelayEncoding

    def start(self):
        return State()

    def to_act(self, state):
        if state.laps == self.options["laps"]:
            return []
        return [0, 1, 2] if state.roll else [CHANCE]

    def outcomes(self, state):
        return {"1": 0.5, "2": 0, "3": 1.5, "5": 3}

    def legal_actions(self, state, seat):
        return {"walk", "run"}

    def check(self, state, seat, action):
        if action == "fly":
            raise IllegalAction("nobody can fly")

    def advance(self, state, *actions):
        if not state.roll:
            state.roll = int(actions[0])
            return state
        for seat, action in enumerate(actions):
            state.totals[seat] += state.roll if action == "run" else 2
        return State(state.totals, 0, state.laps + 1)

    def scores(self, state):
        return state.totals

    def ranks(self, state):
        return [1 + sum(other > own for other in state.totals) for own in state.totals]
