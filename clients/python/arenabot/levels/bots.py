"""The ten bots."""

from math import inf
from typing import ClassVar

from arenabot import Bot, MatchInfo, Turn
from arenabot.builtin.budget import Budget
from arenabot.builtin.montecarlo import MonteCarlo
from arenabot.levels import engine
from arenabot.levels.strengths import PLUG_IN_POSITIONS, STRENGTHS
from arenabot.native import GAME_IDS, NativeGame, load_game


class Level(Bot):
    """It never reads its clock. Its moves follow from what its seat sees, and from its seed."""

    number: ClassVar[int]

    def prepare(self, match: MatchInfo) -> None:
        self._rules = load_game(match.game, match.options) if match.game in GAME_IDS else None

    def act(self, turn: Turn) -> str:
        if rules := self._rules:
            return self._ask_the_engine(rules, turn)
        if turn.legal_actions_complete and len(turn.legal_actions) == 1:
            return turn.legal_actions[0]
        return MonteCarlo(turn, Budget(inf, PLUG_IN_POSITIONS[self.number - 1])).choose()

    def _ask_the_engine(self, rules: NativeGame, turn: Turn) -> str:
        strengths = STRENGTHS[rules.id]
        slips, work = strengths.of_level(self.number)
        if turn.random.random() < slips:
            return turn.random_action()
        state, seed = rules.imagine(turn), turn.random.getrandbits(64)
        weights = engine.weights_of(rules.id)
        best, _, _ = engine.ask(state, turn.seat, work, seed, weights, boldness=strengths.boldness)
        return rules.action_text(best)


LEVELS: dict[str, type[Level]] = {
    f"level{number}": type(f"Level{number}", (Level,), {"number": number, "__module__": __name__})
    for number in range(1, 11)
}
"""By name, from the weakest."""

# `builtin` and pickle look a class up by its name.
globals().update({level.__name__: level for level in LEVELS.values()})
