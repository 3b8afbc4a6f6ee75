"""A bot whose every move depends on all that it is told, so that any difference shows."""

import zlib

from arenabot import Bot, run


class Witness(Bot):
    def prepare(self, match):
        self.terms = match.game, match.seat, match.seats, match.options, match.random.random()

    def act(self, turn):
        seen = turn.observation.SerializeToString(deterministic=True), turn.history
        clock = turn.time_left, turn.increment, turn.per_move
        told = self.terms, seen, clock, list(turn.legal_actions), turn.legal_actions_complete
        actions = turn.legal_actions
        action = actions[zlib.crc32(repr((told, turn.random_action())).encode()) % len(actions)]
        actions.clear()  # its own copy
        return action


if __name__ == "__main__":
    run(Witness)
