"""The opponent of a dry run. It resigns after a few decisions, which keeps the trial short."""

from arenabot import Bot, Turn, run
from referee.game import FORFEIT

_ACTIONS = 4


class SparringPartner(Bot):
    def act(self, turn: Turn) -> str:
        return FORFEIT if len(turn.history) >= _ACTIONS else turn.random.choice(turn.legal_actions)


if __name__ == "__main__":
    run(SparringPartner)
