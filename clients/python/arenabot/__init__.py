"""The Python kit: subclass `Bot`, write `act`, and call `run`."""

from arenabot.bot import Bot
from arenabot.client import run
from arenabot.match import MatchInfo, MatchResult
from arenabot.turn import Turn

__all__ = ["Bot", "MatchInfo", "MatchResult", "Turn", "run"]
