"""The weakest opponent."""

from arenabot import Bot, Turn


class RandomBot(Bot):
    """Plays any of the listed actions."""

    def act(self, turn: Turn) -> str:
        return turn.random_action()
