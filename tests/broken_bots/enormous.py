"""Answers with more than gRPC lets through to the referee."""

from arenabot import Bot, run


class Broken(Bot):
    def act(self, turn):
        return "S" * 65 * 2**20


run(Broken)
