from arenabot import Bot, Turn, run


class MyBot(Bot):
    """One instance plays one match, so it can remember things between turns."""

    def act(self, turn: Turn) -> str:
        """Return the action to play, or "forfeit" to resign."""
        # Each game has its own type of observation, described in proto/.
        if turn.game == "ambush" and turn.observation.turn == 0 and "S@c3" in turn.legal_actions:
            return "S@c3"
        # A game in one file has JSON.
        if turn.game == "climb":
            pushes = turn.observation["roll"] == 1 and "push" in turn.legal_actions
            return "push" if pushes else "climb"
        return turn.random.choice(turn.legal_actions)


if __name__ == "__main__":
    run(MyBot)
